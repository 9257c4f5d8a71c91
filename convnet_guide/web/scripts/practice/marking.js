// Reads what a student typed, and compares it with the answers that a question foresees.
// Nothing typed is ever evaluated.

import { readList, readNumber, tidy } from "../numbers.js";

/**
 * @typedef {import("../numbers.js").Reading} Reading
 * @typedef {import("../numbers.js").Hint} Hint input that is not counted
 * @typedef {{match: number} | Hint} Verdict `match` indexes the foreseen answers; -1 is none
 */

export const LONGEST_ANSWER = 200;
const TOO_LONG = { hint: "hint_long", values: { limit: LONGEST_ANSWER } };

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
  if (Number.isInteger(key) || reading.places < wanted) return false;
  // Past the places wanted, a last digit that was cut off instead of rounded is forgiven.
  const isCutOff = reading.places > wanted && Math.abs(reading.value - key) < 10 ** -reading.places;
  return isRoundingOf(reading, key) || isCutOff;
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
  if (readings.length !== foreseen[0].length) {
    return { hint: "hint_shape", values: { count: foreseen[0].length } };
  }
  if (
    find(
      (x, key) =>
        same(x.value, key) || (x.value !== 0 && x.places < wanted && isRoundingOf(x, key)),
    ) === 0
  ) {
    return { hint: "hint_places", values: { places: wanted } };
  }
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
 * @param {string} typed
 * @param {number[][]} foreseen the right answer first
 * @param {number} wanted decimal places
 * @returns {Verdict}
 */
export function markNumber(typed, foreseen, wanted) {
  if (typed.length > LONGEST_ANSWER) return TOO_LONG;
  if (!tidy(typed)) return { hint: "hint_empty" };
  const reading = readNumber(typed);
  return "hint" in reading ? reading : compare([reading], foreseen, wanted);
}

/**
 * Several numbers: a shape, a vector or a box.
 * @param {string} typed
 * @param {number[][]} foreseen the right answer first
 * @param {number} wanted decimal places
 * @returns {Verdict}
 */
export function markShape(typed, foreseen, wanted) {
  if (typed.length > LONGEST_ANSWER) return TOO_LONG;
  if (!tidy(typed)) return { hint: "hint_empty" };
  const count = foreseen[0].length;
  const readings = readList(typed, count);
  if ("hint" in readings) return { hint: "hint_shape", values: { count } };
  return compare(readings, foreseen, wanted);
}

/** @param {string} code */
function canonical(code) {
  return tidy(code)
    .replace(/[‘’‚“”„'`´]/g, '"')
    .replaceAll(" ", "")
    .replace(/,\]/g, "]")
    .replace(/(?<![\w.])\d*\.\d+/g, (decimal) => String(Number(decimal)));
}

/**
 * @param {string} typed
 * @param {string[][]} foreseen each answer's spellings, the right answer first
 * @returns {Verdict}
 */
export function markCode(typed, foreseen) {
  if (typed.length > LONGEST_ANSWER) return TOO_LONG;
  const code = canonical(typed);
  if (!code) return { hint: "hint_gaps" };
  const spellings = foreseen.map((texts) => texts.map(canonical));
  const match = spellings.findIndex((texts) => texts.includes(code));
  const differsInCase = spellings[0].some((text) => text.toLowerCase() === code.toLowerCase());
  return match < 0 && differsInCase ? { hint: "hint_case" } : { match };
}
