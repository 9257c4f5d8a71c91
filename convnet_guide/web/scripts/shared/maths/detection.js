// Thresholds and NMS. Mirrors snippets/core/suppression.py.

import { iou } from "./boxes.js";
import { range, ranking } from "./lists.js";

/**
 * @template Overlap
 * @typedef {object} Decision about the box at `index`
 * @property {"discard" | "keep" | "suppress" | "spare"} action
 * @property {number} index
 * @property {number} [kept] the box that it was compared with
 * @property {Overlap} [overlap]
 */

/**
 * Whether a score or an IoU is at least its threshold, forgiving float32 as snippets.core does.
 * @type {(value: number, threshold: number) => boolean}
 */
export const reaches = (value, threshold) => value >= threshold * (1 - 1e-6);

/**
 * Every decision of NMS: the discards, then each class in order of first appearance.
 * @template {{value: number}} Overlap
 * @param {number[]} scores
 * @param {unknown[]} labels
 * @param {number} least the confidence threshold
 * @param {number} limit the NMS threshold
 * @param {(a: number, b: number) => Overlap} compare the IoU of two boxes, by index
 * @returns {Generator<Decision<Overlap>>}
 */
export function* decisions(scores, labels, least, limit, compare) {
  const isConfident = scores.map((score) => reaches(score, least));
  for (const index of range(scores.length))
    if (!isConfident[index]) yield { action: "discard", index };
  for (const name of new Set(labels)) {
    let queue = ranking(scores).filter((index) => isConfident[index] && labels[index] === name);
    while (queue.length) {
      const [kept, ...others] = queue;
      yield { action: "keep", index: kept };
      queue = [];
      for (const index of others) {
        const overlap = compare(kept, index);
        const isDuplicate = overlap.value > 0 && reaches(overlap.value, limit);
        yield { action: isDuplicate ? "suppress" : "spare", index, kept, overlap };
        if (!isDuplicate) queue.push(index);
      }
    }
  }
}

/**
 * NMS on boxes whose working is not shown.
 * @type {(found: {box: number[], score: number, label?: unknown}[], least: number, limit: number) => Decision<{value: number}>[]}
 */
export function nms(found, least, limit) {
  const [scores, labels] = [found.map(({ score }) => score), found.map(({ label }) => label)];
  /** @type {(a: number, b: number) => {value: number}} */
  const compare = (a, b) => ({ value: iou(found[a].box, found[b].box) });
  return [...decisions(scores, labels, least, limit, compare)];
}
