// What the street's steps have in common.

import { centreOf } from "../../shared/maths/boxes.js";
import { range } from "../../shared/maths/lists.js";
import { f, lastStep } from "../../shared/maths/steps.js";
import { drawn } from "../../shared/scenery.js";
import { say } from "../../shared/site.js";
import { grid, label, rectangle, tag } from "../../shared/stage.js";

/** @import { Drawing } from "../../shared/scenery.js" */

/**
 * @typedef {{name: string, box: number[]}} Thing
 *
 * @typedef {object} Street as snippets/lessons/yolo/street.py records it
 * @property {number} size
 * @property {number} grid
 * @property {Drawing} street
 * @property {Record<string, Drawing>} things
 * @property {string[]} classes
 * @property {Thing[]} objects
 * @property {Record<string, number[]>} anchors
 * @property {{box: number[], objectness: number}[]} predictions
 * @property {Record<string, number>} class_scores
 * @property {(Thing & {score: number, corner: string})[]} candidates
 * @property {{confidence: number, overlap: number}} thresholds
 *
 * @callback MakeStep
 * @param {Street} street
 * @param {import("../../shared/stage.js").Stage} stage
 * @param {(...lines: import("../kit/frame.js").Line[]) => void} explain
 * @returns {{draw: () => void, marks: Record<string, () => void>, controls?: Node[], spots?: Node[]}}
 */

/** @param {string} name */
export const called = (name) => say(`yolo_${name}`);

/** @type {(street: Street, objects: Thing[]) => Element[]} */
export const scenery = ({ size, street, things }, objects) => [
  drawn(street, [0, 0, size, size]),
  ...objects.map(({ name, box }) => drawn(things[name], box)),
];

/**
 * The working for the row and the column that hold a box's centre.
 * @type {(street: Street, box: number[]) => import("../../shared/maths/steps.js").Step[]}
 */
export function cellOf({ size, grid }, box) {
  const [x, y] = centreOf(box);
  return [
    lastStep(f`⌊${y} / ${size} × ${grid}⌋`, say("yolo_row")),
    lastStep(f`⌊${x} / ${size} × ${grid}⌋`, say("yolo_column")),
  ];
}

/** @type {(street: Street, box: number[]) => number[]} its row and column */
export const placeOf = (street, box) => cellOf(street, box).map(({ value }) => value);

/** @type {(street: Street, place: number[]) => number[]} */
export const cellBox = ({ size, grid }, [row, column]) =>
  [column, row, column + 1, row + 1].map((line) => (line * size) / grid);

/** @param {Street} street */
export function numberedGrid({ size, grid: cells }) {
  const numbers = range(cells).flatMap((at) => {
    const [along, edge] = [((at + 0.5) * size) / cells, size / 40];
    return [label([along, edge], String(at), "grey"), label([edge, along], String(at), "grey")];
  });
  return [grid([0, 0, size, size], [cells, cells]), ...numbers];
}

/**
 * Its tag goes below a box that has no room above.
 * @type {(thing: Thing) => Element[]}
 */
export const trueBox = ({ name, box }) => [
  rectangle(box, "green thick"),
  tag(box, called(name), box[1] < 12 ? "green below" : "green"),
];
