// Marks a problem's parts in order. A slip costs one mark: a later part earns its own if it follows
// from the student's earlier answers, or only repeats that slip. A drill is a problem of one part.

import { evaluate } from "../maths/tree.js";
import { tidy } from "../numbers.js";
import { LONGEST_ANSWER, markNumbers, proofreadNumbers, readNumbers } from "./mark-numbers.js";

/** @import { Known, Tree } from "../maths/tree.js" */
/** @import { Hint } from "../numbers.js" */

/**
 * @typedef {object} Part as in snippets/problems/problem.py
 * @property {string} name
 * @property {Tree[]} right
 * @property {Record<string, Tree[]>} slips
 * @property {Tree[][]} routes
 * @property {number} places
 * @property {string} [unit]
 * @property {boolean} [isFlags]
 * @typedef {{given: Known, keys: Record<string, number[]>}} Variant
 * @typedef {{values: number[], slip?: string}} Foreseen
 * @typedef {object} Outcome
 * @property {boolean} isRight
 * @property {number[]} [follows] what an earlier slip leads to, where that isn't the key
 * @property {string} [slip] in an answer that is right, one that has already cost its mark
 * @property {Hint} [hint]
 * @property {HTMLElement[]} [remarks] from a form that has more to say
 */

/** @type {(part: Part, typed: string) => string} */
const plain = ({ isFlags }, typed) =>
  isFlags && typed.length <= LONGEST_ANSWER
    ? tidy(typed)
        .replace(/tp/gi, "1")
        .replace(/fp/gi, "0")
        .replace(/^[01]+$/, (run) => [...run].join(" "))
    : typed;

/** @type {(part: Part, typed: string) => Hint | null} */
export const proofread = (part, typed) =>
  proofreadNumbers(plain(part, typed), part.right.length, part.unit);

/**
 * An answer that later parts can build on. Zeros can't be, since zeros would follow with no work.
 * @param {Part} part
 * @param {string} typed
 */
function usable(part, typed) {
  if (proofread(part, typed)) return undefined;
  const readings = readNumbers(plain(part, typed), part.right.length, part.unit);
  const values = "hint" in readings ? [] : readings.map(({ value }) => value);
  const isSound = !part.isFlags || values.every((value) => value === 0 || value === 1);
  return isSound && values.some(Boolean) ? values : undefined;
}

/**
 * Nothing follows from numbers that lead to a division by zero, or past the largest float.
 * @type {(trees: Tree[], known: Known) => number[] | undefined}
 */
function workedOut(trees, known) {
  try {
    const values = trees.map((tree) => evaluate(tree, known));
    return values.every(Number.isFinite) ? values : undefined;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}

/**
 * Every answer that can be accounted for, the key first and the slips last.
 * @type {(part: Part, key: number[], readings: Known[]) => Foreseen[]}
 */
function foreseenFor({ right, routes, slips }, key, readings) {
  /** @type {(trees: Tree[], slip?: string) => Foreseen[]} */
  const from = (trees, slip) =>
    readings.flatMap((known) => {
      const values = workedOut(trees, known);
      return values ? [{ values, slip }] : [];
    });
  return [
    { values: key },
    ...[right, ...routes].flatMap((trees) => from(trees)),
    ...Object.entries(slips).flatMap(([slip, trees]) => from(trees, slip)),
  ];
}

/** @type {(foreseen: Foreseen[], part: Part, typed: string) => {found?: Foreseen, hint?: Hint}} */
function matchAmong(foreseen, part, typed) {
  const candidates = foreseen.map(({ values }) => values);
  const verdict = markNumbers(plain(part, typed), candidates, part.places, part.unit);
  return "hint" in verdict ? { hint: verdict } : { found: foreseen[verdict.match] };
}

/**
 * @param {Part[]} parts
 * @param {Variant} variant
 * @param {Record<string, string>} answers by part. One that isn't asked is taken as given
 * @returns {Record<string, Outcome>}
 */
export function markParts(parts, { given, keys }, answers) {
  // A student may go on from an answer's exact value, or from the rounded one that they typed.
  const [exact, rounded] = [
    { ...given, ...keys },
    { ...given, ...keys },
  ];
  /** @type {Record<string, Outcome>} */
  const outcomes = {};
  for (const part of parts.filter(({ name }) => name in answers)) {
    const [typed, key] = [answers[part.name], keys[part.name]];
    const foreseen = foreseenFor(part, key, [exact, rounded]);
    const missed = Object.values(outcomes).filter(({ isRight }) => !isRight);
    const earning = foreseen.filter(({ slip }) => !slip || missed.some((x) => x.slip === slip));
    // A rounded answer that earns the mark may also be just what some slip gives.
    const earned = matchAmong(earning, part, typed);
    const isRight = Boolean(earned.found);
    const { found, hint } = isRight ? earned : matchAmong(foreseen, part, typed);
    const follows = found && !found.slip ? found.values : (workedOut(part.right, exact) ?? key);
    const isOffKey = follows.some((value, at) => Math.abs(value - key[at]) > 1e-6);
    outcomes[part.name] = {
      isRight,
      slip: found?.slip,
      follows: missed.length && isOffKey ? follows : undefined,
      hint,
    };
    const own = usable(part, typed);
    exact[part.name] = found?.values ?? own ?? follows;
    rounded[part.name] = own ?? exact[part.name];
  }
  return outcomes;
}
