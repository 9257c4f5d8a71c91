// Runs on every page, and loads the rest only where the page has a use for it.

import { offer, started } from "./features.js";
import { watchForUpdates } from "./offline/updates.js";
import { offerPython } from "./python/offer.js";
import { watchFolds } from "./reading/folds.js";
import { guardShortcuts } from "./reading/shortcuts.js";
import { watchTerms } from "./reading/terms.js";
import { watchSearchBox } from "./search/box.js";
import { keepLastRead } from "./shared/last-read.js";
import { currentAnchor, keepPlaceInHistory, problemsInAddress } from "./shared/place.js";
import { all, isPublished, one } from "./shared/site.js";

const languageSwitch = /** @type {HTMLAnchorElement} */ (one(document, ".language-switch"));
for (const event of ["click", "auxclick", "contextmenu"]) {
  languageSwitch.addEventListener(event, () => {
    languageSwitch.search = location.search;
    languageSwitch.hash = (currentAnchor()?.id ?? "") + problemsInAddress();
  });
}

// A picture that was never scrolled to would otherwise print blank.
addEventListener("beforeprint", () => {
  for (const image of document.images) image.loading = "eager";
});

// Without this, or if it can't be loaded, a figure's link opens its file.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a.enlarge");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  import("./reading/enlarge.js")
    .then(({ enlarge }) => enlarge(link))
    .catch(() => location.assign(link.href));
});

watchForUpdates();
watchFolds();
guardShortcuts();
watchSearchBox();
offerPython();
watchTerms();
keepLastRead();

offer({
  on: "[data-question][data-page]:not([data-form=write])",
  script: () => "shared/questions/question",
});
offer({ on: "[data-form=write]", script: () => "shared/questions/question", waitsUntilNear: true });
offer({ on: "[data-drill]", script: () => "practice/problems", waitsUntilNear: true });
offer({ on: "[data-app=standing]", script: () => "practice/home", words: ["home"] });
offer({
  on: "[data-app]:not([data-app=standing])",
  script({ dataset: { app } }) {
    if (app === "plan" && new URLSearchParams(location.search).has("check")) return "exam/check";
    return app === "exam" ? "exam/exam" : `practice/${app}`;
  },
  isApp: true,
});
const explorers = new Set(all(document, "[data-explorer]").map(({ dataset }) => dataset.explorer));
for (const name of explorers) {
  const on = `[data-explorer="${name}"]`;
  if (isPublished(`assets/scripts/live/${name}.js`)) {
    offer({
      on,
      script: () => `live/${name}`,
      words: ["explorers", "live"],
      styles: ["live"],
      own: () => `live-${name}`,
      waitsUntilNear: true,
    });
  } else {
    offer({
      on,
      script: () => `explorers/${name}`,
      words: ["explorers"],
      own: () => `explorer-${name}`,
      // An explorer waits its turn, unless the address holds a problem.
      waitsUntilNear: !location.search && !problemsInAddress(),
    });
  }
}
/** @param {HTMLElement} figure named NAME, or NAME.variant */
const nameOf = (figure) => figure.dataset.figure?.split(".")[0];
offer({
  on: "[data-figure]",
  script: (figure) => `figures/${nameOf(figure)}`,
  words: ["figures"],
  own: (figure) => `figure-${nameOf(figure)}`,
  waitsUntilNear: true,
});
offer({ on: ".solver-menu", script: () => "explorers/menu" });
offer({ on: ".offline", script: () => "offline/controls" });

keepPlaceInHistory(started());
document.documentElement.dataset.started = "true"; // until here, the page reports any error itself
