// Grad-CAM. Mirrors snippets/core/heatmaps.py, with each channel a flat list of its cells.

import { mean, sum } from "./lists.js";

/** @type {(gradients: number[][]) => number[]} */
export const channelWeights = (gradients) => gradients.map(mean);

/** @type {(maps: number[][], weights: number[]) => number[]} */
export const weightedSum = (maps, weights) =>
  maps[0].map((_, cell) => sum(maps.map((map, k) => weights[k] * map[cell])));

/** @type {(maps: number[][], gradients: number[][]) => number[]} */
export const gradCam = (maps, gradients) =>
  weightedSum(maps, channelWeights(gradients)).map((value) => Math.max(value, 0));

/**
 * Divided by its peak. A map that is blank, but for rounding, stays blank.
 * @param {number[]} heatmap
 */
export function scaledByPeak(heatmap) {
  const peak = Math.max(...heatmap);
  return heatmap.map((value) => (peak > 1e-9 ? value / peak : 0));
}
