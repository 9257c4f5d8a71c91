// The answer is a number, or several: a shape, a vector or a box.

import { AS_TYPED, all, element, one, say } from "../../site.js";
import { markParts, proofread } from "../follow-through.js";
import { feedbackOf, finalWordOn, typedInto } from "./common.js";

/** @import { Outcome, Part } from "../follow-through.js" */

/**
 * @typedef {object} Asked one part of a problem
 * @property {Part} part
 * @property {(typed: string) => Outcome} outcomeOf
 * @property {(outcome: Outcome) => HTMLElement[]} feedbackOn
 */

/**
 * A drill or a lesson's question, whose choices hold its one part's key and slips.
 * @param {HTMLElement} question
 * @returns {Asked}
 */
export function onlyPartOf(question) {
  const choices = Object.fromEntries(
    all(question, "[data-choice]").map((x) => [x.dataset.choice, x]),
  );
  const { right, ...slips } = Object.fromEntries(
    Object.entries(choices).map(([name, { dataset }]) => [name, JSON.parse(dataset.values ?? "")]),
  );
  const { places, unit } = question.dataset;
  const part = { name: "answer", right, slips, routes: [], places: Number(places), unit };
  return {
    part,
    outcomeOf: (answer) =>
      markParts([part], { given: {}, keys: { answer: right } }, { answer }).answer,
    feedbackOn: ({ isRight, hint, slip = "" }) =>
      isRight || hint ? [] : [feedbackOf(choices[slip])],
  };
}

/** @param {Part} part */
function whatIsWanted({ right: { length: count }, places }) {
  const shape = count > 1 ? say("want_shape", { count }) : "";
  const digits = places ? say("want_places", { places }) : shape ? "" : say("want_whole");
  return element("small", {}, `${shape} ${digits}`);
}

/**
 * @param {HTMLElement} question
 * @param {Asked} [asked] for a part that is marked along with the others of its problem
 * @returns {import("./common.js").Fields}
 */
export function calculate(question, asked = onlyPartOf(question)) {
  const { part, outcomeOf, feedbackOn } = asked;
  const input = element("input", AS_TYPED);
  const label = element("label", { class: "typed" }, say("your_answer"), input, whatIsWanted(part));
  one(question, ":scope > details").before(label);

  function markFinally() {
    const outcome = outcomeOf(input.value);
    const { isRight, slip, follows, hint } = outcome;
    const feedback = [...(hint ? [finalWordOn(hint)] : []), ...feedbackOn(outcome)];
    const [isCarried, repeatsSlip] = [slip ?? follows, slip].map((x) => isRight && Boolean(x));
    return { isRight, feedback, isCarried, repeatsSlip };
  }

  return {
    ...typedInto([input]),
    proofread: () => proofread(part, input.value),
    mark: () => outcomeOf(input.value).hint ?? markFinally(),
    markFinally,
  };
}
