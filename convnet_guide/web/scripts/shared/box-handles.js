// Handles that move a box and resize it.

import { clamp, snapped } from "./maths/lists.js";
import { say } from "./site.js";

/**
 * @typedef {object} Bounds by default, a box is in the stage's own units and moves by whole ones
 * @property {number[]} frame the part that is in view
 * @property {number} tick how far an arrow key moves a box
 * @property {(coordinates: number[]) => number[]} [place] from the box's units to the stage's
 * @property {number} [scale]
 * @property {number} [snap] what a drag rounds to
 * @property {number} [leastSide]
 * @property {number} [overhang] how far a box may be moved out of view
 */

/**
 * The box itself, which moves it, and its far corner, which resizes it.
 * @param {number[]} box corners
 * @param {Bounds} bounds
 * @param {{name: string, style: string}} look
 * @param {(box: number[]) => void} onChange
 * @returns {import("./stage.js").Handle[]}
 */
export function boxHandles(box, bounds, { name, style }, onChange) {
  const { tick, place, scale = 1, snap = 1, leastSide = snap, overhang = 0 } = bounds;
  const frame = bounds.frame.map((edge, at) => edge + (at < 2 ? -overhang : overhang));
  const onStage = place?.(box) ?? box;
  const keyStep = [tick * scale, tick * scale];
  /** @type {(by: number[], least: (axis: number) => number) => number[]} */
  const within = (by, least) =>
    by.map((far, axis) =>
      clamp(
        snapped(far / scale, snap),
        Math.min(least(axis), 0),
        Math.max(frame[axis + 2] - box[axis + 2], 0),
      ),
    );
  return [
    {
      name: say("move_handle", { name }),
      style,
      at: onStage,
      keyStep,
      move(by) {
        const moved = within(by, (axis) => frame[axis] - box[axis]);
        onChange(box.map((corner, at) => corner + moved[at % 2]));
      },
    },
    {
      name: say("resize_handle", { name }),
      style: `${style} resize`,
      at: onStage.slice(2),
      keyStep,
      move(by) {
        const [across, down] = within(by, (axis) => leastSide + box[axis] - box[axis + 2]);
        onChange([box[0], box[1], box[2] + across, box[3] + down]);
      },
    },
  ];
}
