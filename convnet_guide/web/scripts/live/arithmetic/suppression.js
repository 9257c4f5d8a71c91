// Non-maximum suppression. Mirrors snippets/core/suppression.py, and its rules for ties.

import { range, ranking } from "../../explorers/maths/lists.js";
import { iou, reaches } from "./boxes.js";

/**
 * @typedef {{boxes: number[][], scores: number[], labels: string[]}} Candidates
 * @typedef {object} Step One decision about the box at `index`.
 * @property {"discard" | "keep" | "suppress" | "spare"} action
 * @property {number} index
 * @property {number} [kept] The box that it was compared with.
 * @property {number} [iou]
 */

/**
 * Every step: the discards, then each class in order of first appearance.
 * @type {(candidates: Candidates, scoreThreshold: number, iouThreshold: number) => Step[]}
 */
export function nmsTrace({ boxes, scores, labels }, scoreThreshold, iouThreshold) {
  const confident = scores.map((score) => reaches(score, scoreThreshold));
  /** @type {Step[]} */
  const steps = range(boxes.length)
    .filter((index) => !confident[index])
    .map((index) => ({ action: "discard", index }));
  for (const label of new Set(labels)) {
    const queue = ranking(scores).filter((index) => confident[index] && labels[index] === label);
    steps.push(...suppressOneClass(boxes, queue, iouThreshold));
  }
  return steps;
}

/** @type {(boxes: number[][], queue: number[], threshold: number) => Generator<Step>} */
function* suppressOneClass(boxes, queue, threshold) {
  while (queue.length) {
    const [kept, ...others] = queue;
    yield { action: "keep", index: kept };
    queue = [];
    for (const index of others) {
      const overlap = iou(boxes[kept], boxes[index]);
      const action = overlap > 0 && reaches(overlap, threshold) ? "suppress" : "spare";
      yield { action, index, kept, iou: overlap };
      if (action === "spare") queue.push(index);
    }
  }
}
