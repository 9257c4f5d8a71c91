// A fresh diagram, and its code with gaps. From there on it is marked as a lesson's listing is.

import { block } from "../../elements.js";
import { element, givenTo, one } from "../../site.js";
import { fill } from "../forms/fill.js";
import { blankPage } from "./blank-page.js";
import { adviceOn, GAP, listingOf, setProgram } from "./program.js";

/** @import { Gap } from "./program.js" */

/** Its right answers and its slips, as markdown/questions.py writes them. @type {(gap: Gap, number: number) => HTMLElement[]} */
function choicesFor(gap, number) {
  /** @type {(slip: string, texts: string[]) => HTMLElement} */
  const choice = (slip, texts) =>
    element(
      "li",
      { "data-gap": number, "data-choice": slip, "data-texts": JSON.stringify(texts) },
      block("feedback", ...adviceOn(gap, slip)),
    );
  const slips = Object.entries(gap.slips).map(([slip, text]) => choice(slip, [text]));
  return [choice("", gap.right), ...slips];
}

/** @param {HTMLElement} question */
export async function freshFill(question) {
  const program = await setProgram(question);
  /** @type {string[] | undefined} */
  const open = givenTo(question).gaps;
  if (!open) return blankPage(question, program);

  /** @type {Gap[]} in reading order */
  const asked = [];
  /** @param {string} name */
  function shown(name) {
    const gap = program.gaps[name];
    if (!open?.includes(name)) return gap.right[0];
    const number = asked.push(gap);
    return element("span", { class: "gap", "data-gap": number }, String(number));
  }
  const lines = program.lines.map((line) =>
    line.split(GAP).map((x, at) => (at % 2 ? shown(x) : x)),
  );
  const key = asked.map((gap) =>
    element("li", {}, element("code", {}, gap.right[0]), element("br"), ...adviceOn(gap)),
  );
  one(question, ".prompt").append(listingOf(lines));
  one(question, ".choices").append(...asked.flatMap((gap, at) => choicesFor(gap, at + 1)));
  one(question, ":scope > details").append(element("ol", {}, ...key));
  return fill(question);
}
