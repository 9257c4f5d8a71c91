// Boxes by their corners (x1, y1, x2, y2), as in snippets/core/boxes.py. These are floats, for
// pictures and networks. iou.js writes out the working, in exact fractions.

import { ranking } from "./lists.js";

/** @type {(box: number[]) => number[]} */
export const centreOf = ([x1, y1, x2, y2]) => [(x1 + x2) / 2, (y1 + y2) / 2];

/** @type {(box: number[]) => number[]} */
export const sizeOf = ([x1, y1, x2, y2]) => [x2 - x1, y2 - y1];

/** @type {(centred: number[]) => number[]} from a centre, a width and a height */
export const toCorners = ([x, y, w, h]) => [x - w / 2, y - h / 2, x + w / 2, y + h / 2];

/** @type {(a: number[], b: number[]) => number[]} from any two opposite corners */
export const boxBetween = (a, b) =>
  [Math.min, Math.max].flatMap((end) => [end(a[0], b[0]), end(a[1], b[1])]);

/** @type {(box: number[], inner: number[]) => boolean} whether it holds a point, or another box */
export const holds = (box, inner) =>
  inner.every((value, at) => value >= box[at % 2] && value <= box[2 + (at % 2)]);

/** @type {(boxes: number[][], point: number[]) => number} which one is centred nearest to it */
export const nearest = (boxes, [x, y]) =>
  ranking(boxes.map(centreOf).map(([a, b]) => -Math.hypot(a - x, b - y)))[0];

/** @type {(box: number[]) => number} */
export const area = ([x1, y1, x2, y2]) => (x2 - x1) * (y2 - y1);

/** @type {(a: number[], b: number[]) => number[] | undefined} the box that they share, if any */
export function overlapOf(a, b) {
  const shared = a.map((edge, at) => (at < 2 ? Math.max : Math.min)(edge, b[at]));
  return sizeOf(shared).every((side) => side > 0) ? shared : undefined;
}

/** @type {(a: number[], b: number[]) => number} */
export function iou(a, b) {
  const shared = overlapOf(a, b);
  return shared ? area(shared) / (area(a) + area(b) - area(shared)) : 0;
}
