// The answer is a given that leads to a stated result. It is put through the rule, so that every
// right answer is accepted, and a wrong one shows where it leads.

import { digits } from "../../maths/digits.js";
import { evaluate } from "../../maths/tree.js";
import { line } from "../../maths/writing.js";
import { element, givenTo, say } from "../../site.js";
import { readNumbers } from "../mark-numbers.js";
import { calculate, onlyPartOf } from "./calculate.js";

/**
 * From snippets/problems/backwards.py.
 * @typedef {{names: string[], rules: import("../../maths/tree.js").Tree[], results: number[], isCount: boolean}} Rules
 */

const CLOSE = 1e-9;

/** Why an answer doesn't lead to the result: nothing, if it does. @type {(rules: Rules, answer: number[]) => HTMLElement[]} */
function objectionsTo({ names, rules, results, isCount }, answer) {
  if (isCount && !answer.every((x) => Number.isSafeInteger(x) && x > 0)) {
    return [element("p", {}, say("backwards_count"))];
  }
  return rules.flatMap((rule, at) => {
    if (Math.abs(evaluate(rule, { answer }) - results[at]) < CLOSE) return [];
    const said = say(`leads_to_${names[at]}`, { result: digits(results[at]) });
    return element("p", {}, said, element("br"), line([rule], { answer }));
  });
}

/** @param {HTMLElement} question */
export function backwards(question) {
  /** @type {Rules} */
  const rules = givenTo(question);
  const { part, outcomeOf, feedbackOn } = onlyPartOf(question);
  return calculate(question, {
    part,
    outcomeOf(typed) {
      const foreseen = outcomeOf(typed);
      const readings = foreseen.hint ?? readNumbers(typed, part.right.length);
      if ("hint" in readings || foreseen.isRight) return foreseen;
      const objections = objectionsTo(
        rules,
        readings.map(({ value }) => value),
      );
      if (!objections.length)
        return { isRight: true, remarks: [element("p", {}, say("backwards_also"))] };
      return { ...foreseen, remarks: objections };
    },
    feedbackOn: (outcome) => [
      ...(outcome.slip ? feedbackOn(outcome) : []),
      ...(outcome.remarks ?? []),
    ],
  });
}
