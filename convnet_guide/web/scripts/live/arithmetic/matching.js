// From detections of one class to hits, and on to AP. Mirrors snippets/core/precision.py.

import { iou } from "../../shared/maths/boxes.js";
import { precisionRecall, reaches } from "../../shared/maths/detection.js";

/**
 * The boxes of one picture come best first. Each claims the unclaimed true box that it overlaps most.
 * @type {(boxes: number[][], truths: number[][], threshold: number) => {hit: boolean, iou: number, claimed?: number[]}[]}
 */
export function matchDetections(boxes, truths, threshold) {
  const unclaimed = [...truths];
  return boxes.map((box) => {
    const overlaps = unclaimed.map((truth) => iou(box, truth));
    const best = Math.max(0, ...overlaps);
    const hit = overlaps.length > 0 && reaches(best, threshold);
    // Of equal overlaps, COCO takes the last.
    const [claimed] = hit ? unclaimed.splice(overlaps.lastIndexOf(best), 1) : [];
    return { hit, iou: best, claimed };
  });
}

/**
 * The heights of the strips that the all-point form adds up, one for each hit.
 * @type {(hits: boolean[], objects: number) => number[]}
 */
export const stripHeights = (hits, objects) =>
  precisionRecall(hits, objects).smoothed.filter((_, rank) => hits[rank]);
