// Compares typed numbers with the answers that a question foresees.

import { readList, readQuantity, tidy } from "../numbers.js";

/** @import { Hint, Reading } from "../numbers.js" */

/** @typedef {{match: number} | Hint} Verdict `match` indexes the foreseen answers; -1 is none */

export const LONGEST_ANSWER = 200;
const ROUGHLY = 0.1;
export const EMPTY = { hint: "hint_empty" };
export const TOO_LONG = { hint: "hint_long", values: { limit: LONGEST_ANSWER } };

/**
 * Keys are recorded to seven significant digits.
 * @param {number} a
 * @param {number} b
 */
const same = (a, b) => Math.abs(a - b) <= (Number.isInteger(b) ? 1e-9 : 1e-6 * Math.abs(b));

/**
 * @param {Reading} reading
 * @param {number} key
 */
const isRoundingOf = ({ value, places }, key) =>
  Math.abs(value - key) <= 0.5 * 10 ** -places + 1e-9;

/**
 * @param {Reading} reading
 * @param {number} key
 * @param {number} wanted decimal places
 */
function agrees(reading, key, wanted) {
  if (same(reading.value, key)) return true;
  if (Number.isInteger(key)) return false;
  // Zeros at the end go without saying: 0.3 is 0.30.
  if (reading.places < wanted) return isRoundingOf({ ...reading, places: wanted }, key);
  // Past the places wanted, a last digit that was cut off instead of rounded is forgiven.
  const isCutOff = reading.places > wanted && Math.abs(reading.value - key) < 10 ** -reading.places;
  return isRoundingOf(reading, key) || isCutOff;
}

/** @type {typeof agrees} */
function isRoundedTooFar(reading, key, wanted) {
  // 13 is a rough 12.7, but 1 is another answer than 0.6, or than a share of 0.96.
  const keepsItsSize = reading.places > 0 || Math.abs(reading.value / key - 1) < ROUGHLY;
  const isTelling = reading.value !== 0 && (reading.places > 0 || Math.abs(key) > 1);
  return keepsItsSize && isTelling && reading.places < wanted && isRoundingOf(reading, key);
}

/** @type {typeof agrees} */
function isCutShort({ value, places }, key, wanted) {
  const kept = Math.trunc(Number((key * 10 ** places).toPrecision(12))) / 10 ** places;
  return places >= wanted && value !== 0 && Math.abs(value - kept) < 1e-9;
}

/**
 * @param {Reading[]} readings
 * @param {number[][]} foreseen the right answer first
 * @param {number} wanted
 * @returns {Verdict}
 */
function compare(readings, foreseen, wanted) {
  /** @param {(reading: Reading, key: number) => boolean} test */
  const find = (test) =>
    foreseen.findIndex(
      (keys) => keys.length === readings.length && readings.every((x, at) => test(x, keys[at])),
    );
  const exact = find((reading, key) => same(reading.value, key));
  const match = exact >= 0 ? exact : find((reading, key) => agrees(reading, key, wanted));
  if (match >= 0) return { match };
  const [right] = foreseen;
  if (readings.length !== right.length)
    return { hint: "hint_shape", values: { count: right.length } };
  /** @param {typeof agrees} isNear */
  const isNearly = (isNear) =>
    wanted > 0 && readings.every((x, at) => [agrees, isNear].some((f) => f(x, right[at], wanted)));
  if (isNearly(isRoundedTooFar)) return { hint: "hint_places", values: { places: wanted } };
  if (isNearly(isCutShort)) return { hint: "hint_cut_off", values: { places: wanted } };
  const asPercent = find((x, key) =>
    agrees({ value: x.value / 100, places: x.places + 2 }, key, wanted),
  );
  if (asPercent === 0 && wanted > 0 && Math.abs(foreseen[0][0]) <= 1)
    return { hint: "hint_percent" };
  if (
    find((x, key) => x.places === 3 && wanted === 0 && same(Math.round(x.value * 1000), key)) === 0
  ) {
    return { hint: "hint_point" };
  }
  return { match };
}

/**
 * One number, or several: a shape, a vector or a box.
 * @param {string} typed
 * @param {number[][]} foreseen the right answer first
 * @param {number} wanted decimal places
 * @param {string} [unit] of the answers, if it is one that can be converted
 * @returns {Verdict}
 */
export function markNumbers(typed, foreseen, wanted, unit) {
  if (typed.length > LONGEST_ANSWER) return TOO_LONG;
  const count = foreseen[0].length;
  const read = readNumbers(typed, count, unit);
  return "hint" in read ? read : compare(read, foreseen, wanted);
}

/** @type {(typed: string, count: number, unit?: string) => Reading[] | Hint} */
export function readNumbers(typed, count, unit) {
  if (!tidy(typed)) return EMPTY;
  const list = readList(typed, count);
  if (count > 1) return "hint" in list ? { hint: "hint_shape", values: { count } } : list;
  const reading = readQuantity(typed, unit);
  if (!("hint" in reading)) return [reading];
  // A length may come as Keras prints it: (None, 1568).
  return unit || "hint" in list || list.length > 1 ? reading : list;
}

/**
 * Why an answer can't be read, knowing nothing of the key.
 * @type {(typed: string, count: number, unit?: string) => Hint | null}
 */
export function proofreadNumbers(typed, count, unit) {
  const verdict = markNumbers(typed, [Array(count).fill(NaN)], 0, unit);
  return "hint" in verdict && verdict.hint !== "hint_empty" ? verdict : null;
}
