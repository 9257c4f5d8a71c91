/** @type {(length: number) => number[]} */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** @type {(values: number[]) => number} */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Indices, best score first. Equal scores keep their order.
 * @type {(scores: number[]) => number[]}
 */
export const ranking = (scores) => range(scores.length).sort((a, b) => scores[b] - scores[a]);

/**
 * A to Z, and then round again with a prime.
 * @type {(index: number) => string}
 */
export const letter = (index) => String.fromCharCode(65 + (index % 26)) + "′".repeat(index / 26);

/** @type {(number: number) => string} */
export const subscript = (number) => String(number).replace(/\d/g, (d) => "₀₁₂₃₄₅₆₇₈₉"[Number(d)]);

/** @type {(value: number, unit: number) => number} to the nearest whole number of units */
export const snapped = (value, unit) => Number((Math.round(value / unit) * unit).toPrecision(12));
