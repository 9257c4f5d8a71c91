// From detections of one class to hits, and on to AP. Mirrors snippets/core/precision.py.

import { ranking } from "../../explorers/maths/lists.js";
import { iou, reaches } from "./boxes.js";
import { sum } from "./sums.js";

/**
 * @typedef {{image: string | number, box: number[]}} Truth
 * @typedef {Truth & {score: number}} Detection
 * @typedef {{found: Detection, hit: boolean, truth: number, iou: number}} Match
 * `truth` is the index of the unclaimed true box that it overlaps most, or -1 if none is left.
 */

/**
 * Each detection, best first, claims the unclaimed true box that it overlaps most.
 * @type {(detections: Detection[], truths: Truth[], threshold: number) => Match[]}
 */
export function matchDetections(detections, truths, threshold) {
  const unclaimed = new Set(truths.keys());
  return ranking(detections.map((found) => found.score)).map((index) => {
    const found = detections[index];
    const rivals = [...unclaimed].filter((truth) => truths[truth].image === found.image);
    const overlaps = rivals.map((truth) => iou(found.box, truths[truth].box));
    const best = Math.max(0, ...overlaps);
    // Of equal overlaps, COCO takes the last.
    const truth = rivals[overlaps.lastIndexOf(best)] ?? -1;
    const hit = truth >= 0 && reaches(best, threshold);
    if (hit) unclaimed.delete(truth);
    return { found, hit, truth, iou: best };
  });
}

/** @type {(hits: boolean[], objects: number) => {precision: number[], recall: number[]}} */
export function precisionRecall(hits, objects) {
  const found = hits.map((_, rank) => sum(hits.slice(0, rank + 1).map(Number)));
  return {
    precision: found.map((count, rank) => count / (rank + 1)),
    recall: found.map((count) => count / objects),
  };
}

/**
 * At each rank, the best precision at that rank or a later one.
 * @type {(precision: number[]) => number[]}
 */
export const interpolated = (precision) =>
  precision.map((_, rank) => Math.max(...precision.slice(rank)));

/**
 * The all-point form.
 * @type {(hits: boolean[], objects: number) => number}
 */
export function averagePrecision(hits, objects) {
  const heights = interpolated(precisionRecall(hits, objects).precision);
  return sum(heights.filter((_, rank) => hits[rank])) / objects;
}
