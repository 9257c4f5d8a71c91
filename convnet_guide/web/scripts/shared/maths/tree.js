// Arithmetic as a tree that JSON can hold, and its exact value. snippets/working/tree.py describes
// the tree. What a reader types is only ever a number in one.

import * as exact from "./ratios.js";

/** @import { Ratio } from "./ratios.js" */

/**
 * @typedef {{value: number, ratio: Ratio}} Quantity an exact number, which is written in full
 * @typedef {number | string | Quantity | any[]} Tree a number, a name, or [operation, ...operands]
 * @typedef {Record<string, any>} Known the values of names
 */

/** @type {(x: number) => Ratio} */
const whole = (x) => [BigInt(x), 1n];

/** @type {(calculate: (...values: number[]) => number) => (...operands: Ratio[]) => Ratio} */
const inFloats =
  (calculate) =>
  (...operands) =>
    exact.ratioOf(calculate(...operands.map(exact.toNumber)));

/** @type {Record<string, (...operands: Ratio[]) => Ratio>} */
const OPERATIONS = {
  "+": (...terms) => terms.reduce(exact.plus),
  "-": exact.minus,
  "*": (...factors) => factors.reduce(exact.times),
  "/": exact.over,
  share: (part, all) => (all[0] ? exact.over(part, all) : whole(0)),
  "^": inFloats(Math.pow),
  negative: ([top, bottom]) => [-top, bottom],
  abs: ([top, bottom]) => [top < 0n ? -top : top, bottom],
  floor: exact.floor,
  ceil: exact.ceiling,
  max: (...terms) => terms.reduce(exact.most),
  min: (...terms) => terms.reduce(exact.least),
  ">=": (a, b) => whole(Number(exact.minus(a, b)[0] >= 0n)),
  sqrt: inFloats(Math.sqrt),
  exp: inFloats(Math.exp),
  ln: inFloats(Math.log),
  tanh: inFloats(Math.tanh),
  sigmoid: inFloats((z) => 1 / (1 + Math.exp(-z))),
  relu: (z) => exact.most(z, whole(0)),
};

/** @type {(part: number | Quantity) => Quantity} */
export const given = (part) =>
  typeof part === "number" ? { value: part, ratio: exact.ratioOf(part) } : part;

/** @type {(ratio: Ratio) => Quantity} */
export const quantity = (ratio) => ({ value: exact.toNumber(ratio), ratio });

/**
 * A node's operands, without the places or the symbol that follow them.
 * @type {(node: any[]) => Tree[]}
 */
export function operandsOf([operation, ...rest]) {
  if (["result", "named", "constant"].includes(operation)) return rest.slice(0, 1);
  return operation === "sum" ? rest.slice(0, -1) : rest;
}

/**
 * Throws a RangeError where there is no value, as for 1 / 0.
 * @type {(tree: Tree, known?: Known) => Ratio}
 */
export function exactValue(tree, known = {}) {
  if (typeof tree === "string") {
    const [name, at] = tree.split(".");
    return given(at ? known[name][at] : known[name]).ratio;
  }
  if (!Array.isArray(tree)) return given(tree).ratio;
  const [operation, operands] = [tree[0], operandsOf(tree)];
  if (operation === "pick") return exactValue(operands[1 + evaluate(operands[0], known)], known);
  const values = operands.map((operand) => exactValue(operand, known));
  if (["result", "named", "constant"].includes(operation)) return values[0];
  return OPERATIONS[operation === "sum" ? "+" : operation](...values);
}

/** @type {(tree: Tree, known?: Known) => number} */
export const evaluate = (tree, known) => exact.toNumber(exactValue(tree, known));

/**
 * The names that a tree reads, without their indices.
 * @type {(tree: Tree) => string[]}
 */
export function namesIn(tree) {
  if (typeof tree === "string") return [tree.split(".")[0]];
  return Array.isArray(tree) ? operandsOf(tree).flatMap(namesIn) : [];
}
