// From DETR's outputs to its queries' answers. Mirrors snippets/models/detr.py.

import { toCorners } from "../../shared/maths/boxes.js";
import { clamp, letter, range, ranking } from "../../shared/maths/lists.js";

/**
 * @typedef {object} Answers a value for each query
 * @property {number[]} labels the likeliest class, leaving "no object" aside
 * @property {number[]} scores its probability
 * @property {number[]} nothing the probability of "no object"
 * @property {number[][]} boxes corners, in fractions of the photo
 *
 * @typedef {object} Query
 * @property {number} index among the network's outputs
 * @property {string} name its box's letter, which follows its score's rank
 * @property {string} label
 * @property {number} score
 * @property {number} nothing
 * @property {number[]} box corners, in the pixels that the network saw
 */

/**
 * The width and height that a photo is scaled to.
 * @type {(sides: number[], input: {short: number, long: number}) => number[]}
 */
export function fitted(sides, { short, long }) {
  const [least, most] = [Math.min(...sides), Math.max(...sides)];
  const shorter = Math.min(short, Math.ceil((long * least) / most));
  return sides.map((side) => Math.round((side * shorter) / least));
}

/** @type {(tensor: import("../network.js").Tensor) => number[][]} */
export const rowsOf = ({ values, shape: [count, length] }) =>
  range(count).map((row) => [...values.subarray(row * length, (row + 1) * length)]);

/** @type {(outputs: import("../network.js").Outputs) => Answers} */
export function answersOf({ probabilities, boxes }) {
  const rows = rowsOf(probabilities);
  const scores = rows.map((row) => Math.max(...row.slice(0, -1)));
  return {
    labels: rows.map((row, at) => row.indexOf(scores[at])),
    scores,
    nothing: rows.map((row) => row[row.length - 1]),
    boxes: rowsOf(boxes).map(toCorners),
  };
}

/**
 * Whole pixels inside the photo, so that a reader can redo any sum from the corners shown.
 * @type {(fractions: number[], sides: number[]) => number[]}
 */
export const inPixels = (fractions, sides) =>
  fractions.map((share, at) => Math.round(clamp(share, 0, 1) * sides[at % 2]));

/**
 * Best score first.
 * @type {(answers: Answers, names: string[], sides: number[]) => Query[]}
 */
export const rankedQueries = ({ labels, scores, nothing, boxes }, names, sides) =>
  ranking(scores).map((index, rank) => ({
    index,
    name: letter(rank),
    label: names[labels[index]],
    score: scores[index],
    nothing: nothing[index],
    box: inPixels(boxes[index], sides),
  }));

/** @param {Query} query */
export const isEmpty = ({ score, nothing }) => nothing > score;
