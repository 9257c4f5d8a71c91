// What the four views of a detected photo have in common.

import { reaches } from "../../shared/maths/detection.js";
import { fixed } from "../../shared/maths/digits.js";
import { rectangle, tag } from "../../shared/stage.js";
import { cornerFinder } from "../../shared/tag-corners.js";

/** @import { Query } from "../arithmetic/queries.js" */

/**
 * @typedef {{label: string, box: number[]}} Truth
 *
 * @typedef {object} Scene
 * @property {SVGElement} photo
 * @property {number[]} sides in the pixels that the network saw
 * @property {number[]} cells across and down
 * @property {Query[]} queries best score first
 * @property {number[][]} attention for each query's index, a value for each cell
 *
 * @typedef {object} State
 * @property {Scene} scene
 * @property {number} tab
 * @property {number} chosen a query's index
 * @property {number} confidence
 * @property {number} overlap
 * @property {number} matching
 * @property {string} label the class that is being marked
 * @property {Truth[]} truths
 * @property {number} edited which of that class's true boxes has the handles, if any
 * @property {boolean} isDrawing
 *
 * @typedef {object} Tab
 * @property {Node[]} controls
 * @property {Node[]} working
 * @property {() => {marks: Element[], handles?: import("../../shared/stage.js").Handle[]}} draw
 * @property {(point: number[]) => void} [onTap]
 *
 * @typedef {import("../view.js").LiveView<State>} View
 */

const HUES = ["class-0", "class-1", "class-2", "blue"];
/** More tags than this would hide the photo. */
const MOST_TAGS = 12;

/** @param {State} state */
export const confident = ({ scene, confidence }) =>
  scene.queries.filter(({ score }) => reaches(score, confidence));

/** @param {State} state */
export const chosenIn = ({ scene, chosen }) =>
  scene.queries.find(({ index }) => index === chosen) ?? scene.queries[0];

/** @type {(things: {label: string}[]) => string[]} */
export const labelsOf = (things) => [...new Set(things.map(({ label }) => label))];

/** @type {(scene: Scene, query: Query) => string} */
export const hueOf = ({ queries }, { label }) =>
  HUES[labelsOf(queries).indexOf(label) % HUES.length];

/** @param {Query} query */
export const titled = ({ name, label, score }) => `${name} ${label} ${fixed(score, 2)}`;

/** @type {(things: {box: number[]}[]) => number[][]} */
export const boxesOf = (things) => things.map(({ box }) => box);

/**
 * Boxes, with a tag on each of the first few.
 * @type {(sides: number[], boxes: {box: number[], words: string, style: string}[]) => Element[]}
 */
export function tagged(sides, boxes) {
  const cornerFor = cornerFinder(sides);
  const [letterWidth, height] = [sides[0] / 52, sides[0] / 24];
  const tags = boxes.slice(0, MOST_TAGS).map(({ box, words, style }) => {
    const corner = cornerFor(box, [letterWidth * (words.length + 1), height]);
    return tag(box, words, `${style} ${corner}`);
  });
  return [...boxes.map(({ box, style }) => rectangle(box, style)), ...tags.reverse()];
}
