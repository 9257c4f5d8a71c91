// The lecture's target vector, with each value under its symbol.

import { block, withSubscripts } from "../../shared/elements.js";
import { fixed } from "../../shared/maths/digits.js";
import { targetBox } from "../../shared/maths/target.js";
import { element } from "../../shared/site.js";

const BOX_SYMBOLS = ["p_c", "b_x", "b_y", "b_h", "b_w"];

/**
 * Where there is no object, only the first value matters.
 * @param {number[]} sides the image's
 * @param {string[]} classes
 * @param {{name: string, box: number[]}} [object]
 */
export function targetVector(sides, classes, object) {
  const symbols = [...BOX_SYMBOLS, ...classes.map((_, at) => `c_${at + 1}`)];
  /** @type {string[]} */
  let values = symbols.map((_, at) => (at ? "–" : "0"));
  if (object) {
    const oneHot = classes.map((name) => (name === object.name ? "1" : "0"));
    values = ["1", ...targetBox(object.box, sides).map((step) => fixed(step, 2)), ...oneHot];
  }
  const slots = symbols.map((symbol, at) =>
    element("span", {}, ...withSubscripts(symbol), element("b", {}, values[at])),
  );
  return block("vector", ...slots);
}
