// The reader's place on the page, kept while parts of it grow and when they come back to it.

import { all, tryStorage } from "./site.js";

const HEADER_HEIGHT = 48;
const PLACE = "convnet-guide:place:";
/** @type {Element | undefined} What the reader was looking at before they left. */
let returnedTo;

/** @param {Element} element */
const topOf = (element) => element.getBoundingClientRect().top;
const blocks = () => all(document, ".md-content__inner > *");

/** @param {Element | null | undefined} element */
function ifInView(element) {
  const box = element?.getBoundingClientRect();
  return element && box && box.bottom > 0 && box.top < innerHeight ? element : undefined;
}

/** The fragment names a heading, and may go on to hold problems: #iou&iou.form=0. */
export const anchorInAddress = () => location.hash.slice(1).split("&")[0];
export const problemsInAddress = () => location.hash.replace(/^[^&]*/, "");

/** The heading in the address, unless the reader has moved on. */
const targetInView = () => ifInView(document.getElementById(anchorInAddress()));

/** The heading, term or row being read, which has the same id in the other language. */
export function currentAnchor() {
  const onlySolver = document.querySelector(".solver-menu ~ h2:not([hidden])");
  if (onlySolver) return onlySolver;
  const above = (/** @type {string} */ selector, /** @type {number} */ line) =>
    all(document, `.md-content :is(${selector})[id]`).filter(
      (x) => !x.matches("details:not([open]) > :not(summary)") && topOf(x) < line,
    );
  const entry = above("dt, .gathered td a", innerHeight).find((x) => topOf(x) > HEADER_HEIGHT);
  const isInList = entry && scrollY > 0 && topOf(entry) < innerHeight / 3;
  return targetInView() ?? (isInList ? entry : above("h2, h3, dt", innerHeight / 3).at(-1));
}

/**
 * Lets a part of the page grow without pushing what is being read out of place.
 * @template Result
 * @param {Element} part
 * @param {() => Result} grow
 */
export function keepingPlace(part, grow) {
  const { top, bottom } = part.getBoundingClientRect();
  const isAbove = top < 0 && bottom < innerHeight / 2;
  const anchor =
    ifInView(returnedTo) ?? targetInView() ?? (isAbove ? part.nextElementSibling : null);
  const before = anchor ? topOf(anchor) : 0;
  const result = grow();
  const shift = anchor?.isConnected ? topOf(anchor) - before : 0;
  if (shift) scrollBy(0, shift); // even a scroll of nothing stops a flick
  return result;
}

/**
 * A browser restores a distance from the top, and does so before the questions have grown.
 * @param {Promise<unknown>} grown
 */
export async function keepPlaceInHistory(grown) {
  addEventListener("pagehide", () => {
    const at = blocks().findIndex((block) => ifInView(block) && topOf(block) >= 0);
    const index = at >= 0 ? at : blocks().findIndex((block) => ifInView(block));
    const isPinned = document.body.hasAttribute("data-md-scrolllock");
    const place = index >= 0 && (scrollY || isPinned) ? [index, topOf(blocks()[index])] : null;
    tryStorage(() => sessionStorage.setItem(PLACE + location.href, JSON.stringify(place)));
  });
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const place = tryStorage(() => JSON.parse(sessionStorage.getItem(PLACE + location.href) ?? ""));
  const moves = ["wheel", "touchmove", "keydown", "hashchange"];
  if (!place || visit?.type === "navigate") return;
  const moved = new Promise((go) => moves.map((x) => addEventListener(x, go, { passive: true })));
  const loaded = new Promise((go) =>
    document.readyState === "complete" ? go(true) : addEventListener("load", go),
  );
  const settled = Promise.all([grown, loaded]).then(() => new Promise(requestAnimationFrame));
  if ((await Promise.race([moved, settled])) instanceof Event) return;
  returnedTo = blocks()[place[0]];
  if (returnedTo) scrollBy(0, topOf(returnedTo) - place[1]);
}
