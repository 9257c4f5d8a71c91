// A tree as a line of working that adds up as it is printed, as in snippets/working/writing.py.

import { fraction, inFull, rounded } from "./digits.js";
import * as exact from "./ratios.js";
import { evaluate, exactValue, operandsOf, quantity } from "./tree.js";

/** @import { Printed } from "./digits.js" */
/** @import { Known, Tree } from "./tree.js" */

/** @typedef {{text: string, grip: number}} Term */

/** How tightly a term holds together, which decides where brackets go. */
const [NEGATIVE, SUM, PRODUCT, FRACTION, POWER, ATOM] = [0, 1, 2, 3, 4, 5];
const MOST_EXTRA_PLACES = 6;
/** @type {Record<string, [sign: string, grip: number]>} */
const SIGNS = {
  "+": ["+", SUM],
  sum: ["+", SUM],
  "-": ["−", SUM],
  "*": ["×", PRODUCT],
  ">=": ["≥", NEGATIVE],
};
/** @type {Record<string, string>} */
const PATTERNS = {
  floor: "⌊%⌋",
  ceil: "⌈%⌉",
  abs: "|%|",
  sqrt: "√(%)",
  sigmoid: "σ(%)",
  relu: "ReLU(%)",
};

/** @type {(term: Term, grip: number) => string} */
const held = (term, grip) => (term.grip < grip ? `(${term.text})` : term.text);

/** @type {(operation: string, terms: Term[]) => Term} */
function combined(operation, terms) {
  const [first, ...later] = terms;
  if (operation === "negative") return { text: `−${held(first, PRODUCT)}`, grip: NEGATIVE };
  if (operation === "/" || operation === "share") {
    const top = held(first, first.grip === FRACTION ? ATOM : PRODUCT);
    return { text: `${top} / ${held(later[0], POWER)}`, grip: PRODUCT };
  }
  if (operation === "^") {
    const exponent = later[0].text === "2" ? "²" : `^${held(later[0], ATOM)}`;
    return { text: held(first, ATOM) + exponent, grip: POWER };
  }
  if (!(operation in SIGNS)) {
    const listed = terms.map(({ text }) => text).join(", ");
    return { text: (PATTERNS[operation] ?? `${operation}(%)`).replace("%", listed), grip: ATOM };
  }
  const [sign, grip] = SIGNS[operation];
  // A sum may open with a negative number, as in −2 + 3, but not go on with one.
  const opening = grip === PRODUCT ? held(first, PRODUCT) : first.text;
  const text = [opening, ...later.map((term) => held(term, PRODUCT))].join(` ${sign} `);
  return later.length ? { text, grip } : first;
}

/**
 * The tree in writing, and the tree that a reader takes from that writing.
 * Each rounded number gets `extra` places. Past the most, such a number is a fraction.
 * @type {(tree: Tree, known: Known, extra: number) => Term & {read: Tree}}
 */
function written(tree, known, extra) {
  const node = Array.isArray(tree) ? tree : ["result", tree];
  const [operation, operands] = [node[0], operandsOf(node)];
  if (operation === "named") return written(operands[0], known, extra);
  if (operation === "constant") return { text: node[2], grip: ATOM, read: tree };
  if (operation === "pick")
    return written(operands[1 + evaluate(operands[0], known)], known, extra);
  if (operation !== "result") {
    const terms = operands.map((operand) => written(operand, known, extra));
    const read = [operation === "sum" ? "+" : operation, ...terms.map((term) => term.read)];
    return { ...combined(operation, terms), read };
  }
  const value = exactValue(tree, known);
  const isQuantity = typeof tree === "object" && !Array.isArray(tree);
  const decimal = isQuantity ? inFull(value, extra) : rounded(value, node[2], extra);
  const isFraction = extra > MOST_EXTRA_PLACES && !exact.isEqual(decimal.read, value);
  const { text, read } = isFraction ? fraction(value) : decimal;
  const grip = read[0] < 0n ? NEGATIVE : text.includes("/") ? FRACTION : ATOM;
  return { text, grip, read: quantity(read) };
}

/**
 * The tree with as many digits as it takes to give the printed result, and whether it is exact.
 * @type {(tree: Tree, known: Known, result: Printed) => {text: string, isExact: boolean}}
 */
function addingUp(tree, known, result) {
  for (let extra = 0; ; extra++) {
    const { text, read } = written(tree, known, extra);
    const value = valueIfAny(read);
    const isRight = value && exact.isEqual(exact.rounded(value, result.places), result.read);
    // With fractions every number is exact, so the line can't fail to add up.
    if (isRight || extra > MOST_EXTRA_PLACES) {
      return { text, isExact: Boolean(value && exact.isEqual(value, result.read)) };
    }
  }
}

/**
 * A divisor may have been rounded to zero.
 * @param {Tree} tree
 */
function valueIfAny(tree) {
  try {
    return exactValue(tree);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}

/**
 * `name = stage = stage = result`, where each stage is a way to write the same value.
 * @type {(stages: Tree[], known?: Known, options?: {name?: string, places?: number}) => string}
 */
export function line(stages, known = {}, { name = "", places } = {}) {
  const value = exactValue(stages[0], known);
  const result = rounded(value, places);
  const sums = stages.map((stage) => addingUp(stage, known, result));
  const texts = [name, ...sums.map(({ text }) => text)];
  // A stage that only repeats the one before it, as 2/3 does after 2 / 3, is left out.
  const bare = texts.map((text) => text.replaceAll(" ", ""));
  const left = texts.filter(
    (text, at) => text && text !== result.text && bare[at] !== bare[at - 1],
  );
  const isExact = exact.isEqual(result.read, value) && sums.every((sum) => sum.isExact);
  return left.length
    ? `${left.join(" = ")} ${isExact ? "=" : "≈"}\u00a0${result.text}`
    : result.text;
}
