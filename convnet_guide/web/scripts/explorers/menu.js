// The page of explorers shows one at a time: the one that the address names.

import { anchorInAddress, problemsInAddress } from "../shared/place.js";
import { all } from "../shared/site.js";

/** @param {HTMLElement} menu its links name the headings that follow it */
export function start(menu) {
  const links = /** @type {HTMLAnchorElement[]} */ (all(menu, "a"));
  const contents = /** @type {HTMLAnchorElement[]} */ (all(document, ".md-nav--secondary a"));
  const names = links.map((link) => link.hash.slice(1));
  /** @type {Map<Element, string>} */
  const sectionOf = new Map();
  let section = "";
  for (let part = menu.nextElementSibling; part; part = part.nextElementSibling) {
    if (names.includes(part.id)) section = part.id;
    sectionOf.set(part, section);
  }
  // A link of release 2 may hold a problem and name no heading.
  let shown =
    names.find((name) => `${location.search}${location.hash}`.includes(`${name}.`)) ?? names[0];

  /** Gives what the address names, if that is in one of the sections. */
  function follow() {
    const target = document.getElementById(anchorInAddress());
    const named = [...sectionOf].find(([part]) => part.contains(target))?.[1];
    shown = named || shown;
    for (const [part, name] of sectionOf) part.toggleAttribute("hidden", name !== shown);
    for (const link of [...links, ...contents])
      link.setAttribute("aria-current", String(link.hash === `#${shown}`));
    menu.classList.add("live");
    return named ? target : null;
  }

  for (const link of links) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault(); // the menu stays where it is, and so do the problems in the address
      history.replaceState(history.state, "", link.hash + problemsInAddress());
      follow();
    });
  }
  addEventListener("hashchange", () => follow()?.scrollIntoView());
  follow()?.scrollIntoView();
}
