// How a number is printed, as in snippets/working/numbers.py.

import { reaches } from "./detection.js";
import * as exact from "./ratios.js";
import { given } from "./tree.js";

/** @import { Ratio } from "./ratios.js" */
/** @import { Quantity } from "./tree.js" */

/** @typedef {{text: string, read: Ratio, places: number}} Printed `read` is what the text says. */

const USUAL_PLACES = 3;
/** A value that later steps use keeps more. */
const CARRIED_PLACES = 6;
const MOST_EXACT_PLACES = 4;
const MOST_EXACT_CARRIED_PLACES = 8;
const LARGEST_DENOMINATOR = 2000n;

/** @type {(x: Ratio, places: number) => Printed} */
const toPlaces = (x, places) => ({
  text: exact.decimal(x, places),
  read: exact.rounded(x, places),
  places,
});

/**
 * A small value gets further places, so that it doesn't read as zero.
 * @type {(x: Ratio, places: number) => number}
 */
const enough = (x, places) =>
  Math.max(places, places - 2 - Math.floor(Math.log10(Math.abs(exact.toNumber(x)) || 1)));

/**
 * `places` decimals; by default the exact value if it is short, and otherwise three.
 * A line of working asks for up to `extra` more when it would not add up without them.
 * @type {(x: Ratio, places?: number, extra?: number) => Printed}
 */
export function rounded(x, places, extra = 0) {
  const most = (places ?? enough(x, USUAL_PLACES)) + extra;
  const short = exact.exactPlaces(x, Math.max(most, places === undefined ? MOST_EXACT_PLACES : 0));
  return toPlaces(x, Math.max(short ?? most, places ?? 0));
}

/** @type {(x: Ratio) => Printed} */
export const fraction = (x) => ({ text: x.join("/").replace("-", "−"), read: x, places: 0 });

/**
 * A short decimal or a simple fraction if the value is one, and otherwise six places.
 * @type {(x: Ratio, extra?: number) => Printed}
 */
export function inFull(x, extra = 0) {
  const short = exact.exactPlaces(x, MOST_EXACT_CARRIED_PLACES);
  if (short === undefined && x[1] <= LARGEST_DENOMINATOR) return fraction(x);
  return toPlaces(x, short ?? enough(x, CARRIED_PLACES + extra));
}

/**
 * A number as an answer gives it: exact if that takes at most one place more than `places`.
 * @param {number | Quantity} part
 */
export function digits(part, places = USUAL_PLACES) {
  const { ratio } = given(part);
  return exact.decimal(ratio, exact.exactPlaces(ratio, places + 1) ?? enough(ratio, places));
}

/**
 * A number to just so many places, as in a column or a label.
 * @type {(part: number | Quantity, places: number) => string}
 */
export const fixed = (part, places) => exact.decimal(given(part).ratio, places);

/**
 * A number as a later step uses it, and as a field shows it.
 * @type {(part: number | Quantity) => string}
 */
export const carried = (part) => inFull(given(part).ratio).text;

/**
 * The end of an answer, which says whether it was rounded.
 * @type {(part: number | Quantity) => string}
 */
export function equals(part) {
  const { ratio } = given(part);
  const { text, read } = rounded(ratio);
  return `${exact.isEqual(read, ratio) ? "=" : "≈"}\u00a0${text}`;
}

/**
 * A value against its threshold, with enough digits to tell a near miss from a tie.
 * @type {(part: number | Quantity, threshold: number) => string}
 */
export function against(part, threshold) {
  const { value } = given(part);
  const isReached = reaches(value, threshold);
  const isNear = Math.abs(value - threshold) < 0.001;
  const shown = isNear ? carried(isReached && value < threshold ? threshold : part) : digits(part);
  return [shown, isReached ? "≥" : "<", carried(threshold)].join("\u00a0");
}
