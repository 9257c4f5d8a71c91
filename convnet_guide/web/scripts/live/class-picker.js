// The likeliest classes, and a search through all the others.

import { aside, block } from "../shared/elements.js";
import { range } from "../shared/maths/lists.js";
import { AS_TYPED, element, say } from "../shared/site.js";
import { shareBar } from "./parts.js";

/** @typedef {{label: number, name: string, probability: number}} Guess */

const SHOWN = 5;

/** @param {string} text */
const folded = (text) =>
  text
    .toLowerCase()
    .replace(/[\s_'’-]+/g, " ")
    .trim();

/**
 * The likeliest of the classes that have every word of the query. Whole words come first.
 * @type {(guesses: Guess[], query: string) => Guess[]}
 */
function matching(guesses, query) {
  const words = folded(query).split(" ");
  /** @param {Guess} guess */
  const closeness = ({ name }) =>
    Number(folded(name) === words.join(" ")) +
    Number(words.every((word) => folded(name).split(" ").includes(word)));
  const found = guesses.filter(({ name }) => words.every((word) => folded(name).includes(word)));
  return found.sort((a, b) => closeness(b) - closeness(a)).slice(0, SHOWN);
}

/** @param {(label: number) => void} choose */
export function classPicker(choose) {
  /** @type {{guesses: Guess[], chosen: number}} */
  let state = { guesses: [], chosen: 0 };
  /** @type {Guess[]} */
  let listed = [];
  const name = say("photo_search");
  const search = element("input", {
    ...AS_TYPED,
    type: "search",
    maxlength: 200,
    "aria-label": name,
    placeholder: name,
  });
  const rows = range(SHOWN).map((place) => {
    const row = element("button", { type: "button" });
    row.addEventListener("click", () => choose(listed[place].label));
    return row;
  });
  const nothing = aside(say("photo_no_class"));
  nothing.setAttribute("aria-live", "polite");

  function draw() {
    const { guesses, chosen } = state;
    listed = search.value.trim() ? matching(guesses, search.value) : guesses.slice(0, SHOWN);
    nothing.hidden = listed.length > 0;
    for (const [place, row] of rows.entries()) {
      const guess = listed[place];
      row.hidden = !guess;
      if (!guess) continue;
      row.setAttribute("aria-pressed", String(guess.label === chosen));
      row.replaceChildren(
        element("span", { lang: "en" }, guess.name),
        " ",
        shareBar(guess.probability),
      );
    }
  }
  search.addEventListener("input", draw);
  search.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" && listed.length) choose(listed[0].label);
  });

  const group = { class: "classes", role: "group", "aria-label": say("photo_classes") };
  return {
    element: block("picker", search, element("div", group, ...rows, nothing)),
    /** @type {(guesses: Guess[], chosen: number) => void} Guesses come best first. */
    show(guesses, chosen) {
      state = { guesses, chosen };
      search.hidden = guesses.length <= SHOWN;
      draw();
    },
    clear() {
      search.value = "";
    },
  };
}
