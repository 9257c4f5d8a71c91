// Boxes and their overlap, as in snippets/core/boxes.py. These are floats: the explorers' exact
// fractions write out a working, which boxes that follow a finger have no use for.

/** @typedef {number[]} Box x1, y1, x2, y2 */

/** @type {(box: Box) => number} */
export const area = ([x1, y1, x2, y2]) => (x2 - x1) * (y2 - y1);

/**
 * The width and height that two boxes share. Each is clamped, or two gaps would make an area.
 * @type {(a: Box, b: Box) => number[]}
 */
const sharedSides = (a, b) =>
  [0, 1].map((i) => Math.max(Math.min(a[i + 2], b[i + 2]) - Math.max(a[i], b[i]), 0));

/** @type {(a: Box, b: Box) => number} */
export function intersection(a, b) {
  const [width, height] = sharedSides(a, b);
  return width * height;
}

/** @type {(a: Box, b: Box) => number} */
const union = (a, b) => area(a) + area(b) - intersection(a, b);

/** @type {(a: Box, b: Box) => number} */
export const iou = (a, b) => (union(a, b) ? intersection(a, b) / union(a, b) : 0);
