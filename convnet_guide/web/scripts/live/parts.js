// Small pieces that the live views share.

import { block, sumLine } from "../shared/elements.js";
import { fixed } from "../shared/maths/digits.js";
import { element } from "../shared/site.js";

/**
 * A picture with its controls and results, which go below it or, on a laptop, beside it.
 * @type {(seen: Node[], tools: Node[]) => HTMLElement}
 */
export const sideBySide = (seen, tools) =>
  block("side-by-side", block("seen", ...seen), block("tools", ...tools));

/** A share that is almost none or all must not be shown as exactly that. @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.0005) return "<\u00a00.1%";
  if (share < 1 && share >= 0.9995) return ">\u00a099.9%";
  return `${fixed(100 * share, share < 0.1 || share > 0.99 ? 1 : 0)}%`;
}

/** @type {(share: number) => HTMLElement} */
export const shareBar = (share) =>
  element("span", { class: "share-bar", style: `--share: ${100 * share}%` }, percent(share));

/** @type {(content: Node, ...caption: (Node | string)[]) => HTMLElement} */
export const captioned = (content, ...caption) =>
  block("captioned", content, element("span", {}, ...caption));

/**
 * What is being found, and the sums that find it.
 * @type {(name: string, ...steps: import("../shared/maths/steps.js").Step[]) => HTMLElement}
 */
export const titledSums = (name, ...steps) =>
  block("line", element("span", {}, name), ...steps.map((step) => sumLine(step.line())));

/**
 * Remembers its last result, so that a costly drawing is redone only when its inputs change.
 * @template {unknown[]} Inputs
 * @template Result
 * @param {(...inputs: Inputs) => Result} work
 * @returns {(...inputs: Inputs) => Result}
 */
export function memoized(work) {
  /** @type {{inputs: Inputs, result: Result} | undefined} */
  let last;
  return (...inputs) => {
    if (!last || inputs.some((input, at) => input !== last?.inputs[at])) {
      last = { inputs, result: work(...inputs) };
    }
    return last.result;
  };
}
