// The answer is one of several choices.

import { shuffled } from "../../shuffle.js";
import { all, element, one, say } from "../../site.js";
import { EMPTY } from "../mark-numbers.js";
import { feedbackOf, finalWordOn } from "./common.js";

/** Choices of up to this many characters fit two to a row on a phone. */
const SHORT_CHOICE = 13;

/**
 * @param {HTMLElement} question
 * @param {{seed: string}} context the seed decides the order of the choices
 * @returns {import("./common.js").Fields}
 */
export function choose(question, { seed }) {
  const list = one(question, ".choices");
  const id = question.dataset.question ?? "";
  const choices = shuffled(all(list, "li"), seed + id, (choice) => choice.dataset.choice ?? "");
  const radios = choices.map(({ dataset }) =>
    element("input", { type: "radio", name: id, value: dataset.choice ?? "" }),
  );
  const labels = choices.map((choice, at) =>
    element(
      "label",
      { class: "option" },
      radios[at],
      element("span", {}, ...one(choice, ".choice").childNodes),
    ),
  );
  const options = element("fieldset", { class: "options", "aria-label": say("choices") });
  options.append(...labels);
  const areShort = labels.every(({ textContent }) => (textContent ?? "").length <= SHORT_CHOICE);
  options.classList.toggle("short", areShort);
  list.before(options);
  list.hidden = true;

  const chosen = () => choices[radios.findIndex((radio) => radio.checked)];
  function markFinally() {
    if (!chosen()) return { isRight: false, feedback: [finalWordOn(EMPTY)] };
    const isRight = chosen().dataset.choice === "right";
    return { isRight, feedback: isRight ? [] : [feedbackOf(chosen())] };
  }

  return {
    read: () => radios.filter((radio) => radio.checked).map((radio) => radio.value),
    write(answers) {
      for (const radio of radios) radio.checked = answers.includes(radio.value);
    },
    proofread: () => null,
    mark: () => (chosen() ? markFinally() : EMPTY),
    markFinally,
  };
}
