// From ranked detections to AP and mAP. Mirrors snippets/core/precision.py.

import { range } from "./lists.js";
import { f, joined, lastStep, step } from "./steps.js";

/**
 * @typedef {{name: string, hit: boolean, why?: string}} Mark
 * @typedef {{objects: number, marks: Mark[]}} Ranked
 */

export const ALL_POINT = 0;
/** The recalls at which each form reads the curve. */
const LEVELS = [[], range(11).map((at) => at / 10), range(101).map((at) => at / 100)];

/**
 * The curve at each rank, and its AP. `smoothed` is the best precision at that rank or a later one.
 * @param {Ranked} ranked
 * @param {number} form
 * @param {string} name
 */
export function curveOf({ objects, marks }, form, name) {
  const hits = marks.map(({ hit }) => hit);
  const found = hits.map((_, rank) => hits.slice(0, rank + 1).filter(Boolean).length);
  const precision = found.map((count, rank) => count / (rank + 1));
  const recall = found.map((count) => count / objects);
  const smoothed = precision.map((_, rank) => Math.max(...precision.slice(rank)));
  const best = smoothed.map((height, rank) => precision.indexOf(height, rank));
  const levels = LEVELS[form];
  const samples = levels.map((level) =>
    Math.max(0, ...precision.filter((_, at) => recall[at] >= level)),
  );
  const strips = smoothed.filter((_, rank) => hits[rank]).map((x) => f`${1 / objects} × ${x}`);
  const runs = [...new Set(samples)].map(
    (height) => f`${samples.filter((x) => x === height).length} × ${height}`,
  );
  const ap = step(
    form === ALL_POINT
      ? joined(strips.length ? strips : [0])
      : f`(${joined(runs)}) / ${samples.length}`,
    name,
  );
  return { objects, marks, found, precision, recall, smoothed, best, levels, samples, ap };
}

/** @param {import("./tree.js").Quantity[]} aps one for each class */
export const meanAp = (aps) => lastStep(f`(${joined(aps)}) / ${aps.length}`, "mAP");
