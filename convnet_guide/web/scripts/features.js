// Brings parts of a page to life, loading each one's script, words and styles only when it is needed.

import { STALL_MS, Unreachable } from "./shared/download.js";
import { keepingPlace } from "./shared/place.js";
import {
  addressOf,
  all,
  element,
  fetchJson,
  isPublished,
  language,
  loadStyles,
  loadWords,
  one,
  root,
  sayWhy,
} from "./shared/site.js";

/**
 * @typedef {object} Feature
 * @property {string} on selects the elements to start it on
 * @property {(part: HTMLElement) => string} script a module in scripts/ that exports `start(part)`
 * @property {string[]} [words] topics in web/interface
 * @property {string[]} [styles] names in web/styles
 * @property {(part: HTMLElement) => string} [own] a further topic and style sheet, where they exist
 * @property {boolean} [waitsUntilNear] until the element is within a screen of the viewport
 * @property {boolean} [isApp] the element holds only a note that it needs scripts
 */

/** @type {Promise<void>[]} */
const starting = [];
/** Settles once the features that start at once have done so. */
export const started = () => Promise.all(starting);

/** Data that was too long for the page to hold. @param {HTMLElement} part */
async function fetchGiven({ dataset }) {
  const path = dataset.givenAt;
  if (path) dataset.given = JSON.stringify(await fetchJson(path, new URL(path, root)));
}

/**
 * @param {Feature} feature
 * @param {HTMLElement} part
 */
async function start({ script, words = [], styles = [], own, isApp }, part) {
  const note = element("p", { class: "not-started", role: "note" });
  /** @param {unknown} error */
  function explain(error) {
    note.textContent = sayWhy(error);
    keepingPlace(part, () => (isApp ? part.replaceChildren(note) : part.prepend(note)));
  }
  // An import can't be given up, so the part still starts if it comes in the end.
  const stall = setTimeout(() => explain(new Unreachable()), STALL_MS);
  const name = own?.(part) ?? "";
  try {
    const [module] = await Promise.all([
      import(addressOf(`assets/scripts/${script(part)}.js`).href),
      fetchGiven(part),
      ...words.map(loadWords),
      ...styles.map(loadStyles),
      isPublished(`assets/words/${name}-${language}.json`) && loadWords(name),
      isPublished(`assets/styles/${name}.css`) && loadStyles(name),
    ]).finally(() => clearTimeout(stall));
    note.remove();
    await keepingPlace(part, () => module.start(part));
  } catch (error) {
    explain(error);
    console.error(error);
  }
}

/** What is only near gives way, on a slow link, to what starts at once and to an open search. */
async function turn() {
  await started();
  const search = /** @type {HTMLInputElement} */ (one(document, "#__search"));
  if (search.checked) await new Promise((go) => search.addEventListener("change", go));
}

/** @param {Feature} feature */
export function offer(feature) {
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        observer.unobserve(target);
        turn().then(() => start(feature, /** @type {HTMLElement} */ (target)));
      }
    },
    { rootMargin: "100% 0px" },
  );
  for (const part of all(document, feature.on)) {
    if (feature.waitsUntilNear) observer.observe(part);
    else starting.push(start(feature, part));
  }
}
