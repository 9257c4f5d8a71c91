// A square of numbers on the stage.

import { centreOf } from "../../shared/maths/boxes.js";
import { digits } from "../../shared/maths/steps.js";
import { svg } from "../../shared/site.js";
import { grid, rectangle, text } from "../../shared/stage.js";

/**
 * Where the cells of a square lie.
 * @param {number[]} centre
 * @param {number} count of cells along a side
 * @param {number} cell a cell's side
 */
export function placeSquare([x, y], count, cell) {
  const [left, top] = [x - (count * cell) / 2, y - (count * cell) / 2];
  /** The corners of `span` cells each way. @type {(at: number[], span?: number) => number[]} */
  const boxOf = ([row, column], span = 1) => {
    const [x1, y1] = [left + column * cell, top + row * cell];
    return [x1, y1, x1 + span * cell, y1 + span * cell];
  };
  /** The row and column under a point, in fractions of a cell. @param {number[]} point */
  const under = (point) => [(point[1] - top) / cell, (point[0] - left) / cell];
  return { boxOf, under, box: boxOf([0, 0], count) };
}

/**
 * The larger a positive number, the stronger its tint. A cell that is `NaN` is left empty.
 * @param {number[][]} values
 * @param {ReturnType<typeof placeSquare>} place
 * @param {string} hue
 * @param {number} most the value with the strongest tint
 */
export function drawSquare(values, { box, boxOf }, hue, most) {
  const cells = values.flatMap((row, r) =>
    row.flatMap((value, c) => {
      if (Number.isNaN(value)) return [];
      const number = text(centreOf(boxOf([r, c])), digits(value), value ? "" : "grey");
      if (value <= 0) return [number];
      const shade = rectangle(boxOf([r, c]), `shade ${hue}`);
      shade.style.setProperty("--share", String(Math.min(value / most, 1)));
      return [shade, number];
    }),
  );
  return [rectangle(box, "paper"), ...cells, grid(box, [values.length, values.length])];
}

/** What a box has beyond one inside it. @type {(outer: number[], inner: number[], style: string) => SVGElement} */
export function between(outer, inner, style) {
  const d = [outer, inner].map(([x1, y1, x2, y2]) => `M${x1} ${y1}H${x2}V${y2}H${x1}z`).join("");
  return svg("path", { d, class: style, "fill-rule": "evenodd" });
}
