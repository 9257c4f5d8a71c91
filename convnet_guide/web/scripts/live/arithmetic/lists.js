// What NumPy does for snippets/core.

/** @type {(values: number[]) => number} */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(values: number[]) => number} */
export const mean = (values) => sum(values) / values.length;

/** @type {(length: number) => number[]} */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Indices, best score first. Equal scores keep their order.
 * @type {(scores: number[]) => number[]}
 */
export const ranking = (scores) => range(scores.length).sort((a, b) => scores[b] - scores[a]);
