// One kernel on one square image, with a stride and a border of zeros.

import { range, sum } from "../../shared/maths/lists.js";
import { sideStep } from "../../shared/maths/sides.js";
import { f, lastStep } from "../../shared/maths/steps.js";

/** @typedef {number[][]} Square */

/** @type {(side: number, valueAt: (row: number, column: number) => number) => Square} */
const square = (side, valueAt) =>
  range(side).map((row) => range(side).map((column) => valueAt(row, column)));

/**
 * @param {Square} image
 * @param {Square} kernel
 * @param {{stride: number, padding: number}} settings
 */
export function convolved(image, kernel, { stride, padding }) {
  const [n, k] = [image.length, kernel.length];
  const padded = square(n + 2 * padding, (r, c) => image[r - padding]?.[c - padding] ?? 0);
  const side = sideStep(n, { kernel: k, stride, padding }, "");

  /** What one cell of the feature map is made of. @param {number[]} cell its row and column */
  function partsOf([row, column]) {
    const patch = square(k, (r, c) => padded[row * stride + r][column * stride + c]);
    return { patch, products: square(k, (r, c) => patch[r][c] * kernel[r][c]) };
  }

  const map = square(side.value, (row, column) => sum(partsOf([row, column]).products.flat()));
  /** How many rows and columns the kernel covers before its next move would leave the image. */
  const reach = (side.value - 1) * stride + k;
  return { padded, side, map, partsOf, reach };
}

/** Written as by hand, with 6 − 3 for 6 + (−3). @param {number[]} terms */
export function sumOf([first, ...later]) {
  const rest = later.flatMap((term) => (term < 0 ? f`− ${-term}` : f`+ ${term}`));
  return lastStep(f`${first} ${rest}`);
}
