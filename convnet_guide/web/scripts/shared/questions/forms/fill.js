// The answers are typed into the gaps of a listing.

import { AS_TYPED, all, element, say } from "../../site.js";
import { markCode } from "../mark-code.js";
import { LONGEST_ANSWER, TOO_LONG } from "../mark-numbers.js";
import { feedbackOf, finalWordOn, typedInto } from "./common.js";

/** @param {HTMLElement} gap */
function textRound(gap) {
  const [before, after] = [new Range(), new Range()];
  for (const range of [before, after]) range.selectNodeContents(gap.closest("code") ?? gap);
  before.setEndBefore(gap);
  after.setStartAfter(gap);
  return { before: before.toString(), after: after.toString() };
}

/**
 * @param {HTMLElement} question
 * @returns {import("./common.js").Fields}
 */
export function fill(question) {
  const gaps = all(question, ".gap").map((place) => {
    const number = place.dataset.gap ?? "";
    // A slip is named after its blank, as in "source.chained", so the right answer sorts first.
    const choices = all(question, `li[data-gap="${number}"]`).sort(
      (a, b) => (a.dataset.choice ?? "").length - (b.dataset.choice ?? "").length,
    );
    /** @type {string[][]} */
    const foreseen = choices.map((choice) => JSON.parse(choice.dataset.texts ?? ""));
    const unimported = JSON.parse(choices[0].dataset.unimported ?? "[]");
    const label = say("gap", { number });
    const input = element("input", {
      ...AS_TYPED,
      "aria-label": label,
      placeholder: `#${number}`,
      size: Math.ceil((foreseen[0][0].length + 1) / 8) * 8,
    });
    return { place, input, label, choices, foreseen, unimported, ...textRound(place) };
  });
  for (const { place, input } of gaps) place.replaceWith(input);
  const verdicts = () => gaps.map((gap) => markCode(gap.input.value, gap));

  function markFinally() {
    const feedback = verdicts().flatMap((verdict, at) => {
      const { input, label, choices } = gaps[at];
      const isRight = "match" in verdict && verdict.match === 0;
      const lead = element("b", {}, `${label}: `);
      input.setAttribute("aria-invalid", String(!isRight));
      if ("hint" in verdict) return finalWordOn(verdict, lead);
      return isRight ? [] : feedbackOf(choices[verdict.match] ?? choices[0], lead);
    });
    return { isRight: !feedback.length, feedback, share: 1 - feedback.length / gaps.length };
  }

  return {
    ...typedInto(gaps.map(({ input }) => input)),
    proofread: () =>
      gaps.some(({ input }) => input.value.length > LONGEST_ANSWER) ? TOO_LONG : null,
    markFinally,
    mark() {
      const hints = verdicts().map((verdict) => ("hint" in verdict ? verdict : undefined));
      const hint = hints.find((each) => each?.hint === "hint_gaps") ?? hints.find(Boolean);
      if (!hint) return markFinally();
      for (const [at, { input }] of gaps.entries()) {
        input.setAttribute("aria-invalid", String(hints[at]?.hint === hint.hint));
      }
      return hint;
    },
  };
}
