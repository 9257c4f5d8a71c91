// Formulas as these scripts write them, such as f`${a} + ${b}`, and the steps that they make.

import { inFull } from "./digits.js";
import { exactValue, given, quantity } from "./tree.js";
import { line } from "./writing.js";

/** @import { Quantity, Tree } from "./tree.js" */

export { against, carried, digits, equals, fixed } from "./digits.js";
export { given };

/**
 * @typedef {(string | Quantity | {tree: Tree})[]} Formula its signs, and the numbers between them
 * @typedef {number | Quantity | Formula} Part
 * @typedef {Quantity & {line: () => string}} Step In a later formula it is its result.
 */

/** @type {Record<string, string>} */
const OPERATION_OF = {
  "−": "-",
  "×": "*",
  "⌊": "floor",
  "⌈": "ceil",
  σ: "sigmoid",
  ReLU: "relu",
};

/** @type {(part: Part) => Formula} */
const tokensOf = (part) => (Array.isArray(part) ? part : [given(part)]);

/** @type {(texts: TemplateStringsArray, ...parts: Part[]) => Formula} */
export const f = (texts, ...parts) =>
  texts.flatMap((text, at) => [
    ...(text.match(/[\w.]+|\S/g) ?? []),
    ...(at < parts.length ? tokensOf(parts[at]) : []),
  ]);

/** @type {(parts: Part[], sign?: string) => Formula} */
export const joined = (parts, sign = "+") =>
  parts.flatMap((part, at) => [...(at ? [sign] : []), ...tokensOf(part)]);

/**
 * A measured number, such as a network's. It shows `places` decimals, or more if its line needs them.
 * @type {(part: number | Quantity, places?: number) => Formula}
 */
export const about = (part, places) => [{ tree: ["result", given(part), places] }];

/** @type {(formula: Formula) => Tree} */
function treeOf(formula) {
  let at = 0;
  /** @type {(token: unknown) => string} */
  const operation = (token) => OPERATION_OF[String(token)] ?? token;
  /** @type {(signs: unknown[], next: () => Tree) => Tree} */
  const chain = (signs, next) => {
    let tree = next();
    while (signs.includes(formula[at])) {
      const sign = operation(formula[at++]);
      // A long sum stays one node, however many terms it has.
      if (sign === "+" && Array.isArray(tree) && tree[0] === "+") tree.push(next());
      else tree = [sign, tree, next()];
    }
    return tree;
  };
  /** Sums with commas between them, and the bracket that ends them. */
  const sums = () => {
    const trees = [];
    do trees.push(chain(["+", "−"], () => chain(["×", "/"], atom)));
    while (formula[at++] === ",");
    return trees;
  };
  /** @returns {Tree} */
  const atom = () => {
    const token = formula[at++];
    if (typeof token !== "string") return "tree" in token ? token.tree : token;
    if (/^\d/.test(token)) return given(Number(token));
    if (token === "(") return sums()[0];
    if (formula[at] === "(" && !"⌊⌈".includes(token)) at++;
    return [operation(token), ...sums()];
  };
  return sums()[0];
}

/**
 * A step whose result no later one uses, to `places` decimals or as the lessons print it.
 * @type {(formula: Formula, name?: string, places?: number) => Step}
 */
export function lastStep(formula, name = "", places = undefined) {
  const tree = treeOf(formula);
  return { ...quantity(exactValue(tree)), line: () => line([tree], {}, { name, places }) };
}

/**
 * A step whose result a later one uses. Its line ends with that result as it will be carried.
 * @type {(formula: Formula, name?: string) => Step}
 */
export function step(formula, name = "") {
  const tree = treeOf(formula);
  const result = quantity(exactValue(tree));
  const written = () => {
    const { text, places } = inFull(result.ratio);
    return text.includes("/")
      ? line([tree, result], {}, { name })
      : line([tree], {}, { name, places });
  };
  return { ...result, line: written };
}
