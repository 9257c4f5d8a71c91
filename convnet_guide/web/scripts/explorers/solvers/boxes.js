// The ways to write a box. Mirrors snippets/core/boxes.py.

import { centreOf, sizeOf } from "../../shared/maths/boxes.js";
import { carried, f, given, step } from "../../shared/maths/steps.js";
import { say } from "../../shared/site.js";
import { signed } from "../kit/columns.js";

/** @import { Step } from "../../shared/maths/steps.js" */
/** @import { Quantity } from "../../shared/maths/tree.js" */
/** @import { Parser } from "../kit/inputs.js" */

export const FURTHEST = 100_000;
/** In the order of snippets/explorers.py. */
export const [CORNERS, LECTURE, TOP_LEFT, CENTRE] = [0, 1, 2, 3];
/** The form in which a question gives the IoUs, and no coordinates. */
export const OVERLAPS = 4;
const SYMBOLS = ["x₁ y₁ x₂ y₂", "bx by bh bw", "x y w h", "x y w h"].map((each) => each.split(" "));

export const formNames = () =>
  ["corners", "lecture", "top_left", "centre"].map(
    (name, form) => `${say(`box_${name}`)} (${SYMBOLS[form].join(", ")})`,
  );

/** @param {number} form */
export const boxColumns = (form) =>
  SYMBOLS[form].map((title, at) =>
    signed(title, FURTHEST, form !== CORNERS && at > 1 ? { min: 0 } : {}),
  );

/**
 * The lecture's form has the height first. The others, and all the working, have the width.
 * @type {(box: number[], form: number) => number[]}
 */
export const widthFirst = ([a, b, c, d], form) => (form === LECTURE ? [a, b, d, c] : [a, b, c, d]);

/**
 * Marks corners that are the wrong way round. The box starts at `column` of its row.
 * @type {(parser: Parser, name: string, row: number, column: number, box: number[], form: number) => void}
 */
export function checkCorners(parser, name, row, column, box, form) {
  for (const axis of form === CORNERS ? [0, 1].filter((at) => box[at + 2] < box[at]) : []) {
    const why = say("box_reversed", { near: SYMBOLS[CORNERS][axis], value: carried(box[axis]) });
    parser.reject(name, row, column + axis + 2, why);
  }
}

/** @type {(box: number[], form: number) => {corners: Quantity[], steps: Step[]}} */
export function cornersOf(box, form) {
  if (form === CORNERS) return { corners: box.map(given), steps: [] };
  const [x, y, w, h] = widthFirst(box, form);
  const formulas =
    form === TOP_LEFT
      ? [f`${x}`, f`${y}`, f`${x} + ${w}`, f`${y} + ${h}`]
      : [f`${x} − ${w} / 2`, f`${y} − ${h} / 2`, f`${x} + ${w} / 2`, f`${y} + ${h} / 2`];
  const steps = formulas.map((formula, at) => step(formula, SYMBOLS[CORNERS][at]));
  return { corners: steps, steps };
}

/**
 * A box that was dragged or drawn, as it would be typed.
 * @type {(corners: number[], form: number) => number[]}
 */
export function inForm(corners, form) {
  const at = form === TOP_LEFT ? corners.slice(0, 2) : centreOf(corners);
  const box = form === CORNERS ? corners : widthFirst([...at, ...sizeOf(corners)], form);
  return box.map((value) => Number(value.toFixed(8)));
}
