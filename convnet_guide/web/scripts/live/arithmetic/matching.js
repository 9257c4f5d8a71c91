// From detections of one class to hits. Mirrors snippets/core/precision.py.

import { iou } from "../../shared/maths/boxes.js";
import { reaches } from "../../shared/maths/detection.js";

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
