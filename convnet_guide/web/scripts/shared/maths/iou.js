// The IoU of two boxes, or of two shapes on one centre, in one line of working.

import { f, lastStep, step } from "./steps.js";

/** @typedef {import("./steps.js").Step} Step */

/**
 * Boxes with no area between them have an IoU of 0.
 * @type {(shared: Step, first: Step, second: Step, name: string) => Step}
 */
export const iouOf = (shared, first, second, name) =>
  lastStep(
    first.value || second.value ? f`${shared} / (${first} + ${second} − ${shared})` : f`0`,
    name,
  );

/** @type {(a: number[], b: number[], name: string) => Step} from corners */
export function boxIou(a, b, name) {
  const [width, height] = [0, 1].map((i) =>
    step(f`max(min(${a[i + 2]}, ${b[i + 2]}) − max(${a[i]}, ${b[i]}), 0)`),
  );
  const [first, second] = [a, b].map(([x1, y1, x2, y2]) =>
    step(f`(${x2} − ${x1}) × (${y2} − ${y1})`),
  );
  return iouOf(step(f`${width} × ${height}`), first, second, name);
}

/** @type {(a: number[], b: number[], name: string) => {shared: Step, iou: Step}} from (w, h) */
export function shapeIou(a, b, name) {
  const shared = step(f`min(${a[0]}, ${b[0]}) × min(${a[1]}, ${b[1]})`);
  const [first, second] = [a, b].map(([width, height]) => step(f`${width} × ${height}`));
  return { shared, iou: iouOf(shared, first, second, name) };
}
