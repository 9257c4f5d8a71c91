// The reader's place on the page.

import { all } from "./site.js";

/** @param {Element} element */
const topOf = (element) => element.getBoundingClientRect().top;

/** The heading in the address, unless the reader has moved on. */
function targetInView() {
  const target = document.getElementById(location.hash.slice(1));
  return target && topOf(target) >= 0 && topOf(target) < innerHeight ? target : undefined;
}

export function currentHeading() {
  const headings = all(document, ".md-content :is(h2, h3)[id]").filter(
    (heading) => !heading.matches("details:not([open]) > :not(summary)"),
  );
  return targetInView() ?? headings.filter((heading) => topOf(heading) < innerHeight / 3).at(-1);
}

/**
 * Lets a part of the page grow without pushing what is being read out of place.
 * @template Result
 * @param {Element} part
 * @param {() => Result} grow
 */
export function keepingPlace(part, grow) {
  const isAbove = part.getBoundingClientRect().bottom < 0;
  const anchor = targetInView() ?? (isAbove ? part.nextElementSibling : null);
  const before = anchor ? topOf(anchor) : 0;
  const result = grow();
  if (anchor?.isConnected) scrollBy(0, topOf(anchor) - before);
  return result;
}
