// From detections of one class to hits, and on to AP. Mirrors snippets/core/precision.py.

import { precisionRecall, reaches } from "../../explorers/maths/detection.js";
import { ranking } from "../../explorers/maths/lists.js";
import { iou } from "./boxes.js";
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

/**
 * The heights of the strips that the all-point form adds up, one for each hit.
 * @type {(hits: boolean[], objects: number) => number[]}
 */
export const stripHeights = (hits, objects) =>
  precisionRecall(hits, objects).smoothed.filter((_, rank) => hits[rank]);

/** @type {(hits: boolean[], objects: number) => number} */
export const averagePrecision = (hits, objects) => sum(stripHeights(hits, objects)) / objects;
