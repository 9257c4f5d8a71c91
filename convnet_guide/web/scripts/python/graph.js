// A model's graph, drawn as the lessons draw theirs: a block for each layer, with its shape.

import { graphOf as draw, hueOfLayer } from "../shared/graph/drawing.js";

/**
 * @typedef {{of: string, rule: string, steps: string}} Step
 * @typedef {{rows: Row[], total: number, sum: string, trainable: number}} Explained
 *
 * @typedef {object} Row one call of a layer
 * @property {string} name
 * @property {string} type
 * @property {number[]} sources
 * @property {(number | null)[][]} shapes
 * @property {string} [padding]
 * @property {Step[]} sides
 * @property {Step[]} working
 * @property {number} parameters
 * @property {number} counted those of its parameters that no earlier row has
 * @property {Explained} [inside]
 */

/** @param {number} count */
export const grouped = (count) => count.toLocaleString("en");
/** @param {string} text @param {number} most */
const cut = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

/** @type {(row: Row, at: number) => import("../shared/graph/drawing.js").Block} */
function blockOf(row, at) {
  const sides = row.shapes.map((shape) =>
    shape
      .slice(1)
      .map((side) => side ?? "?")
      .join("×"),
  );
  const count = row.counted ? ` | ${grouped(row.counted)}` : "";
  const title = `${at + 1}. ${row.type.replace("Normalization", "Norm").replace("Pooling", "Pool")}`;
  const detail = cut(sides.join(", "), 23 - count.length) + count;
  return { captions: [cut(title, 22), detail], hue: hueOfLayer(row.type), sources: row.sources };
}

/** @param {Row[]} rows */
export const graphOf = (rows) => draw(rows.map(blockOf));
