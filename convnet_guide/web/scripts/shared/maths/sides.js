// The output side of a convolution or a pooling. Mirrors snippets/record/common.py.

import { f, step } from "./steps.js";

/**
 * Written no longer than this case needs.
 * @param {number | import("./tree.js").Quantity} size
 * @param {{kernel: number, stride: number, padding?: number, isPool?: boolean}} layer
 * @param {string} name
 */
export function sideStep(size, { kernel, stride, padding = 0, isPool }, name) {
  if (isPool && stride === kernel && !padding) return step(f`⌊${size} / ${kernel}⌋`, name);
  const slack = padding ? f`${size} + 2 × ${padding} − ${kernel}` : f`${size} − ${kernel}`;
  return step(stride > 1 ? f`⌊(${slack}) / ${stride}⌋ + 1` : f`${slack} + 1`, name);
}
