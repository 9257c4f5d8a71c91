// Runs on every page, and loads the rest only where the page has a use for it.

import { offerOffline } from "./offline.js";
import { watchSearchBox } from "./search/box.js";
import { all, one } from "./site.js";

/** @param {Element} element */
const topOf = (element) => element.getBoundingClientRect().top;

/** The heading in the address, unless the reader has moved on. */
function targetInView() {
  const target = document.getElementById(location.hash.slice(1));
  return target && topOf(target) >= 0 && topOf(target) < innerHeight ? target : undefined;
}

function currentHeading() {
  const headings = all(document, ".md-content :is(h2, h3)[id]");
  return targetInView() ?? headings.filter((heading) => topOf(heading) < innerHeight / 3).at(-1);
}

/**
 * Brings part of the page to life. It grows, which must not push a linked heading out of place.
 * @param {string} path
 * @param {HTMLElement} [root]
 */
async function start(path, root) {
  const module = await import(path);
  const target = targetInView();
  const before = target ? topOf(target) : 0;
  module.start(root);
  if (target) scrollBy(0, topOf(target) - before);
}

const languageSwitch = /** @type {HTMLAnchorElement} */ (one(document, ".language-switch"));
for (const event of ["click", "auxclick", "contextmenu"]) {
  languageSwitch.addEventListener(event, () => {
    languageSwitch.search = location.search;
    languageSwitch.hash = currentHeading()?.id ?? "";
  });
}

// A picture that was never scrolled to would otherwise print blank.
addEventListener("beforeprint", () => {
  for (const image of document.images) image.loading = "eager";
});

watchSearchBox();
offerOffline(one(document, ".offline"));

if (document.querySelector("[data-question]")) start("./practice/lesson.js");
for (const app of all(document, "[data-app]")) start(`./practice/${app.dataset.app}.js`, app);
for (const figure of all(document, "[data-explorer]")) {
  start(`./explorers/${figure.dataset.explorer}.js`, figure);
}
