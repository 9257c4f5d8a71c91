// Asks for a size that only the reader's own files or data could give.

import { block, sentence, worded } from "../shared/elements.js";
import { plainSigns } from "../shared/numbers.js";
import { AS_TYPED, element, say } from "../shared/site.js";

/**
 * @typedef {{key: string, name: string, line: number}} Question its line is 0 for an input's shape
 * @typedef {number | boolean | number[]} Value
 * @typedef {Question & {typed: string, value: Value}} Answer
 */

const EXAMPLES = { number: "10000", shape: "(28, 28, 1)" };

/** Nothing, unless it can be read in just one way. @param {string} typed @returns {Value | undefined} */
function readValue(typed) {
  const text = plainSigns(typed);
  if (/^(true|false)$/i.test(text)) return /^t/i.test(text);
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  const couldBeThousands = /^\d{1,3}(,\d{3})+$/.test(text);
  const sides = text.replace(/^[([](.*?),?\s*[)\]]$/, "$1").split(/[,x×]/);
  const isShape = sides.every((side) => /^\s*(0|[1-9]\d*)\s*$/.test(side));
  return isShape && !couldBeThousands ? sides.map(Number) : undefined;
}

/**
 * The earlier answers stay in view, since the explanation rests on them.
 * @param {Answer[]} answers
 * @param {Question | undefined} question
 * @param {(answers: Answer[]) => void} onAnswer
 */
export function questionForm(answers, question, onAnswer) {
  const asked = [...answers, ...(question ? [{ ...question, typed: "" }] : [])];
  const inputs = asked.map(({ typed }) =>
    element("input", { ...AS_TYPED, value: typed, required: "" }),
  );
  const labels = asked.map((each, at) => {
    const words = worded(each.line ? "py_ask_value" : "py_ask_shape", each);
    return element("label", {}, element("span", {}, ...words), inputs[at]);
  });
  const fault = element("p", { role: "alert" });
  const form = element(
    "form",
    { class: "unknowns" },
    sentence(question ? "py_unknown" : "py_answered"),
    ...labels,
    fault,
    block("actions", element("button", { class: "action primary" }, say("py_use_answers"))),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const given = [];
    for (const [at, input] of inputs.entries()) {
      const value = readValue(input.value);
      if (value === undefined) {
        fault.replaceChildren(...worded("py_unreadable", EXAMPLES));
        return input.focus();
      }
      if (at < answers.length && input.value !== answers[at].typed) {
        // A changed answer may lead the script to other questions.
        return onAnswer([...given, { ...asked[at], typed: input.value, value }]);
      }
      given.push({ ...asked[at], typed: input.value, value });
    }
    onAnswer(given);
  });
  return form;
}
