// What §5 to §7 work out from a network's maps and weights. Mirrors snippets/live/photo.py.

import { range, ranking, sum } from "../../shared/maths/lists.js";

/** @import { Tensor } from "../network.js" */

/**
 * @typedef {{weights: number[], scale: number, shift: number}} Filter By colour, row and column.
 * @typedef {{channel: number, weight: number, alpha: number, map: number[]}} Channel
 * @typedef {{total: number[], channels: Channel[]}} Explanation `total` is the sum before ReLU.
 */

const SUPPORTERS = 3;

/** @type {(maps: Tensor, channel: number) => Float32Array} */
export function mapOf({ values, shape }, channel) {
  const cells = shape[2] * shape[3];
  return values.subarray(channel * cells, (channel + 1) * cells);
}

/**
 * The share of zeros in a map, its largest value, and where that is.
 * @param {ArrayLike<number>} map
 */
export function survey(map) {
  let zeros = 0;
  let at = 0;
  let peak = map[0];
  for (let cell = 0; cell < map.length; cell++) {
    zeros += Number(map[cell] === 0); // zeros come at random, so a branch would be slow
    if (map[cell] > peak) [at, peak] = [cell, map[cell]];
  }
  return { zeros: zeros / map.length, peak, at };
}

/** @param {Tensor} maps */
export function sparsity(maps) {
  const [, count, side] = maps.shape;
  const each = range(count).map((channel) => survey(mapOf(maps, channel)));
  const blank = each.filter(({ peak }) => peak === 0).length;
  return { side, count, zeros: sum(each.map(({ zeros }) => zeros)) / count, blank, maps: each };
}

/**
 * What the filter lies on for one cell of its map. Beyond the photo's edge is padding of zero.
 * @type {(planes: Float32Array, cell: number[], layer: {kernel: number, stride: number}) => Float32Array}
 */
export function patchUnder(planes, [row, column], { kernel, stride }) {
  const [side, patch] = [Math.sqrt(planes.length / 3), new Float32Array(3 * kernel * kernel)];
  const [top, left] = [row * stride - (kernel >> 1), column * stride - (kernel >> 1)];
  for (let colour = 0, at = 0; colour < 3; colour++) {
    for (let y = top; y < top + kernel; y++) {
      for (let x = left; x < left + kernel; x++, at++) {
        const isInside = x >= 0 && y >= 0 && x < side && y < side;
        if (isInside) patch[at] = planes[(colour * side + y) * side + x];
      }
    }
  }
  return patch;
}

/**
 * One cell: each colour's sum of products, and their total after batch normalisation.
 * @type {(patch: Float32Array, filter: Filter) => {sums: number[], shifted: number}}
 */
export function response(patch, { weights, scale, shift }) {
  const [sums, cells] = [[0, 0, 0], patch.length / 3];
  for (let at = 0; at < patch.length; at++) sums[Math.floor(at / cells)] += patch[at] * weights[at];
  return { sums, shifted: sum(sums) * scale + shift };
}

/** @param {ArrayLike<number>} scores */
export function softmax(scores) {
  const largest = survey(scores).peak;
  const powers = Array.from(scores, (score) => Math.exp(score - largest));
  const total = sum(powers);
  return powers.map((power) => power / total);
}

/**
 * Grad-CAM for a head of average pooling and one Dense layer, where every gradient of a map is
 * its Dense weight over the number of cells. The channels are those that add most to the logit,
 * and the one that takes most away.
 * @type {(last: Tensor, dense: Float32Array, label: number) => Explanation}
 */
export function explain(last, dense, label) {
  const count = last.shape[1];
  const maps = range(count).map((channel) => Array.from(mapOf(last, channel)));
  const weights = Array.from(dense.subarray(label * count, (label + 1) * count));
  const alphas = weights.map((weight) => weight / maps[0].length);
  const order = ranking(maps.map((map, k) => alphas[k] * sum(map)));
  const channels = [...order.slice(0, SUPPORTERS), order[count - 1]].map((k) => ({
    channel: k,
    weight: weights[k],
    alpha: alphas[k],
    map: maps[k],
  }));
  return {
    total: maps[0].map((_, at) => sum(maps.map((map, k) => alphas[k] * map[at]))),
    channels,
  };
}
