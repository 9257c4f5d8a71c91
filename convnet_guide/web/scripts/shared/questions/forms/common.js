// What every form gives, and the feedback and inputs that several share.

import { element, one, say } from "../../site.js";

/** @import { Hint } from "../../numbers.js" */

/**
 * @typedef {object} Marked
 * @property {boolean} isRight
 * @property {HTMLElement[]} feedback
 * @property {number} [share] the part of a question's gaps that is right
 * @property {boolean} [isPending] neither right nor wrong until the reader has it run
 * @property {boolean} [isCarried] it earns its mark, though an earlier slip took it off the key
 * @property {boolean} [repeatsSlip] it earns its mark only because its slip has already cost one
 * @typedef {object} Fields
 * @property {() => string[]} read
 * @property {(answers: string[]) => void} write
 * @property {() => Marked | Hint} mark with a hint, if another try should be free
 * @property {() => Marked} markFinally when there is no other try
 * @property {() => Hint | null} proofread says what can't be read, knowing nothing of the key
 * @property {(onMarked: (marked: Marked) => void, onTicked: () => void) => void} [selfMark] for a
 *   form that the reader marks: locks the answer, and shows what to tick. The ticks are then part
 *   of what is read, and `write` unlocks it
 * @property {(onMarked: (marked: Marked) => void) => void} [markLater] called once a paper is
 *   handed in and locked, for a form that can better its mark by running the answer
 */

/**
 * @param {HTMLElement | undefined} choice
 * @param {(Node | string)[]} lead
 */
export function feedbackOf(choice, ...lead) {
  const nodes = choice ? Array.from(one(choice, ".feedback").cloneNode(true).childNodes) : [];
  return element("p", {}, ...lead, ...(nodes.length ? nodes : [say("no_known_slip")]));
}

/**
 * @param {Hint} hint
 * @param {(Node | string)[]} lead
 */
export function finalWordOn({ hint, values }, ...lead) {
  const isBlank = hint === "hint_empty" || hint === "hint_gaps";
  return element("p", {}, ...lead, say(isBlank ? "left_blank" : hint, values));
}

/** @param {HTMLInputElement[]} inputs */
export function typedInto(inputs) {
  return {
    read: () => inputs.map((input) => input.value),
    /** @param {string[]} answers */
    write(answers) {
      for (const [at, input] of inputs.entries()) input.value = answers[at] ?? "";
    },
  };
}
