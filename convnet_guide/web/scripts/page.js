// Runs on every page, and loads the rest only where the page has a use for it.

import { offer } from "./features.js";
import { watchFolds } from "./folds.js";
import { currentHeading } from "./place.js";
import { watchSearchBox } from "./search/box.js";
import { one } from "./site.js";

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

watchFolds();
watchSearchBox();

offer({ on: "[data-question][data-page]", script: () => "practice/lesson" });
offer({ on: "[data-app]", script: ({ dataset }) => `practice/${dataset.app}` });
offer({ on: "[data-explorer]", script: ({ dataset }) => `explorers/${dataset.explorer}` });
offer({ on: ".offline", script: () => "offline" });
