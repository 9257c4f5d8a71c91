// What NumPy does for snippets/core.

/** @type {(values: number[]) => number} */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(values: number[]) => number} */
export const mean = (values) => sum(values) / values.length;
