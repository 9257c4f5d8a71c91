// Opens a folded slip or Going deeper for a link to anything inside it, and again after Back.
// The browser opens them for find-in-page, and the theme for printing.

import { anchorInAddress, problemsInAddress } from "../shared/place.js";
import { tryStorage } from "../shared/site.js";

const folds = /** @type {HTMLDetailsElement[]} */ ([
  ...document.querySelectorAll("details.deeper, details.slip"),
]);
const KEY = `convnet-guide:folds:${location.pathname}`;

function reveal() {
  const target = document.getElementById(anchorInAddress());
  const round = folds.filter((fold) => fold.contains(target));
  for (const fold of round) fold.open = true;
  // The browser finds no heading by a fragment that also holds a problem.
  if (round.length || problemsInAddress()) target?.scrollIntoView();
}

/** Back and reload return to a height on the page, which is right only with the same folds open. */
function keepAcrossVisits() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const kept = visit?.type === "navigate" ? null : tryStorage(() => sessionStorage.getItem(KEY));
  const store = (/** @type {string} */ states) =>
    tryStorage(() => sessionStorage.setItem(KEY, states));
  const keep = () => store(folds.map(({ open }) => Number(open)).join(""));
  store(kept ?? "");
  for (const fold of folds) fold.addEventListener("toggle", keep);
  for (const [at, state] of [...(kept ?? "")].entries()) {
    folds[at]?.toggleAttribute("open", state === "1");
  }
  return Boolean(kept);
}

export function watchFolds() {
  if (!keepAcrossVisits()) reveal();
  addEventListener("hashchange", reveal);
  // A link to the address that is already showing changes no hash.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.href === location.href) reveal();
  });
}
