// The working of an IoU: of two boxes, or of two shapes on one centre.

import { f, lastStep, step } from "./steps.js";

/** @import { Step } from "./steps.js" */

/** @typedef {(number | import("./tree.js").Quantity)[]} Values */

/** @type {(corners: Values, name?: string) => Step} */
export const areaOf = ([x1, y1, x2, y2], name) =>
  step(f`(${x2} − ${x1}) × (${y2} − ${y1})`, `|${name}|`);

/** @type {(a: Values, b: Values, name?: string) => {sides: Step[], shared: Step}} */
export function intersectionOf(a, b, name) {
  const sides = ["w", "h"].map((side, i) =>
    step(f`min(${a[i + 2]}, ${b[i + 2]}) − max(${a[i]}, ${b[i]})`, side),
  );
  // Each side is clamped, or two gaps would make an area.
  const [w, h] = sides.map((side) => (side.value < 0 ? f`max(${side}, 0)` : side));
  return { sides, shared: step(f`${w} × ${h}`, `|${name}|`) };
}

/**
 * Boxes with no area between them have an IoU of 0.
 * @type {(shared: Step, first: Step, second: Step, name: string) => Step}
 */
export const iouOf = (shared, first, second, name) =>
  lastStep(
    first.value || second.value ? f`${shared} / (${first} + ${second} − ${shared})` : f`0`,
    name,
  );

/** @type {(a: Values, b: Values, name?: string) => Step} from corners, in one line */
export const boxIou = (a, b, name = "IoU") =>
  iouOf(intersectionOf(a, b).shared, areaOf(a), areaOf(b), name);

/** @type {(a: Values, b: Values, name: string) => {shared: Step, iou: Step}} from (w, h) */
export function shapeIou(a, b, name) {
  const shared = step(f`min(${a[0]}, ${b[0]}) × min(${a[1]}, ${b[1]})`);
  const [first, second] = [a, b].map(([width, height]) => step(f`${width} × ${height}`));
  return { shared, iou: iouOf(shared, first, second, name) };
}
