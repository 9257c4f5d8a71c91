// The inputs of each kind of question, made from the markup that reads with scripts off.

import { all, element, one, say } from "../site.js";
import { markCode, markNumber, markShape } from "./marking.js";
import { shuffled } from "./shuffle.js";

/**
 * @typedef {import("./marking.js").Hint} Hint
 * @typedef {{isRight: boolean, feedback: HTMLElement[]}} Marked
 * @typedef {{read: () => string[], write: (answers: string[]) => void, mark: () => Marked | Hint}} Fields
 */

/** A phone would otherwise capitalise, correct and curl what is typed. */
const AS_TYPED = {
  type: "text",
  autocapitalize: "off",
  autocomplete: "off",
  autocorrect: "off",
  spellcheck: "false",
  enterkeyhint: "done",
};

/**
 * @param {HTMLElement | undefined} choice
 * @param {(Node | string)[]} lead
 */
function feedbackOf(choice, ...lead) {
  const nodes = choice ? Array.from(one(choice, ".feedback").cloneNode(true).childNodes) : [];
  return element("p", {}, ...lead, ...(nodes.length ? nodes : [say("no_known_slip")]));
}

/** @param {HTMLInputElement[]} inputs */
function typedInto(inputs) {
  return {
    read: () => inputs.map((input) => input.value),
    /** @param {string[]} answers */
    write(answers) {
      for (const [at, input] of inputs.entries()) input.value = answers[at] ?? "";
    },
  };
}

/**
 * @param {HTMLElement} question
 * @param {string} seed
 * @returns {Fields}
 */
function choiceFields(question, seed) {
  const list = one(question, ".choices");
  const id = question.dataset.question ?? "";
  const choices = shuffled(all(list, "li"), seed + id, (choice) => choice.dataset.choice ?? "");
  const radios = choices.map(({ dataset }) =>
    element("input", { type: "radio", name: id, value: dataset.choice ?? "" }),
  );
  const labels = choices.map((choice, at) =>
    element("label", {}, radios[at], element("span", {}, ...one(choice, ".choice").childNodes)),
  );
  list.before(element("fieldset", { class: "options", "aria-label": say("choices") }, ...labels));
  list.hidden = true;
  return {
    read: () => radios.filter((radio) => radio.checked).map((radio) => radio.value),
    write(answers) {
      for (const radio of radios) radio.checked = answers.includes(radio.value);
    },
    mark() {
      const chosen = choices[radios.findIndex((radio) => radio.checked)];
      if (!chosen) return { hint: "hint_empty" };
      const isRight = chosen.dataset.choice === "right";
      return { isRight, feedback: isRight ? [] : [feedbackOf(chosen)] };
    },
  };
}

/**
 * @param {HTMLElement} question
 * @returns {Fields}
 */
function numberFields(question) {
  const list = one(question, ".choices");
  const choices = [
    one(list, '[data-choice="right"]'),
    ...all(list, 'li:not([data-choice="right"])'),
  ];
  /** @type {number[][]} */
  const foreseen = choices.map((choice) => JSON.parse(choice.dataset.values ?? ""));
  const places = Number(question.dataset.places);
  const isShape = question.dataset.kind === "shape";
  const wanted = [
    isShape ? say("want_shape", { count: foreseen[0].length }) : "",
    places ? say("want_places", { places }) : isShape ? "" : say("want_whole"),
  ];
  const input = element("input", AS_TYPED);
  const note = element("small", {}, wanted.join(" "));
  list.before(element("label", { class: "typed" }, say("your_answer"), input, note));
  return {
    ...typedInto([input]),
    mark() {
      const verdict = (isShape ? markShape : markNumber)(input.value, foreseen, places);
      if ("hint" in verdict) return verdict;
      const isRight = verdict.match === 0;
      return { isRight, feedback: isRight ? [] : [feedbackOf(choices[verdict.match])] };
    },
  };
}

/**
 * @param {HTMLElement} question
 * @returns {Fields}
 */
function blankFields(question) {
  const gaps = all(question, ".gap").map((gap) => {
    const number = gap.dataset.gap ?? "";
    // A slip is named after its blank, as in "source.chained", so the right answer sorts first.
    const choices = all(question, `li[data-gap="${number}"]`).sort(
      (a, b) => (a.dataset.choice ?? "").length - (b.dataset.choice ?? "").length,
    );
    /** @type {string[][]} */
    const foreseen = choices.map((choice) => JSON.parse(choice.dataset.texts ?? ""));
    const label = say("gap", { number });
    const size = Math.ceil((foreseen[0][0].length + 1) / 8) * 8;
    const input = element("input", {
      ...AS_TYPED,
      "aria-label": label,
      placeholder: `#${number}`,
      size,
    });
    gap.replaceWith(input);
    return { input, label, choices, foreseen };
  });
  return {
    ...typedInto(gaps.map(({ input }) => input)),
    mark() {
      const verdicts = gaps.map(({ input, foreseen }) => markCode(input.value, foreseen));
      const unreadable = verdicts.findIndex((verdict) => "hint" in verdict);
      const feedback = [];
      for (const [at, verdict] of verdicts.entries()) {
        const { input, label, choices } = gaps[at];
        const isWrong = "match" in verdict && verdict.match !== 0 && unreadable < 0;
        input.setAttribute("aria-invalid", String(isWrong || "hint" in verdict));
        if (isWrong) {
          feedback.push(
            feedbackOf(choices[verdict.match] ?? choices[0], element("b", {}, `${label}: `)),
          );
        }
      }
      const hint = verdicts.find((verdict) => "hint" in verdict);
      return hint ?? { isRight: !feedback.length, feedback };
    },
  };
}

/**
 * @param {HTMLElement} question
 * @param {string} seed decides the order of choices
 */
export function addFields(question, seed) {
  const { kind } = question.dataset;
  if (kind === "choice") return choiceFields(question, seed);
  return kind === "blanks" ? blankFields(question) : numberFields(question);
}
