// A model's graph, whose blocks can be chosen. snippets/drawing/traced_graph.py records it.

import { aside, sumLine } from "../../shared/elements.js";
import { say } from "../../shared/site.js";
import { label, layerBlock, path } from "../../shared/stage.js";
import { followPointers } from "./pointers.js";

/**
 * @typedef {object} Layer
 * @property {string} name its variable
 * @property {string[]} captions
 * @property {string} hue
 * @property {number[]} box
 * @property {number[]} sources the layers that it reads
 * @property {number[][][]} arrows the points of an arrow from each of them
 * @property {number[]} lines the first and last of its statement, counted from one
 * @property {string} code
 * @property {{of: string, line: string}[]} working
 * @property {number} parameters
 *
 * @typedef {Pick<Layer, "name" | "lines" | "working"> & {ends: number[]}} Whole the `Model`
 *
 * @typedef {object} Graph
 * @property {number[]} sides
 * @property {Layer[]} layers
 * @property {{words: string, at: number[], hue: string}[]} labels
 * @property {Whole} model
 * @property {string} opens_on
 */

const HEAD = 4.5;

/** @type {(points: number[][], style: string) => SVGElement[]} */
export function arrow(points, style) {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const heading = Math.atan2(y - fromY, x - fromX);
  const [left, right] = [heading - 0.6, heading + 0.6].map((angle) => [
    x - HEAD * Math.cos(angle),
    y - HEAD * Math.sin(angle),
  ]);
  return [path(points, style), path([left, [x, y], right], style)];
}

/**
 * Puts the blocks on the stage, and gives the function that lights one with its incoming arrows.
 * The model as a whole lights its ends. A word points at either by its variable.
 * @param {HTMLElement} root
 * @param {import("../../shared/stage.js").Stage} stage
 * @param {Graph} graph
 * @param {(chosen: Layer | Whole) => void} onChoose
 */
export function showGraph(root, stage, { layers, labels, model, opens_on }, onChoose) {
  const blocks = layers.map((x) => layerBlock(x.box, x.hue, x.captions, () => choose(x)));
  stage.element.append(...blocks);
  const names = labels.map(({ at, words, hue }) => label(at, words, `sideways ${hue}`));

  /** @param {Layer | Whole} chosen */
  function choose(chosen) {
    for (const [at, made] of blocks.entries()) {
      const isLit = "ends" in chosen ? chosen.ends.includes(at) : layers[at] === chosen;
      made.setAttribute("aria-pressed", String(isLit));
    }
    const styleOf = (/** @type {Layer} */ layer) => (layer === chosen ? "orange thick" : "grey");
    const arrows = layers.flatMap((layer) => layer.arrows.flatMap((x) => arrow(x, styleOf(layer))));
    stage.draw([...arrows, ...names]);
    onChoose(chosen);
  }
  choose(layers.find(({ name }) => name === opens_on) ?? layers[1]);
  const marks = [...layers, model].map((part) => [part.name, () => choose(part)]);
  followPointers(root, Object.fromEntries(marks));
  return choose;
}

/** How its shape and its parameters come about. @param {Layer | Whole} chosen */
export function workingOf(chosen) {
  const lines = chosen.working.map(({ of, line }) => sumLine(line, say(`graph_${of}`)));
  if ("ends" in chosen || chosen.parameters) return lines;
  const why = say(chosen.sources.length ? "graph_no_parameters" : "graph_input");
  return [...lines, aside(why)];
}
