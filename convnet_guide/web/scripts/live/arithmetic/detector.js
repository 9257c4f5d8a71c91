// From the detector's raw output to boxes, and on to their AP. Mirrors lab 3's listings.

import { toCorners } from "../../shared/maths/boxes.js";
import { nms } from "../../shared/maths/detection.js";
import { range } from "../../shared/maths/lists.js";
import { softmax, survey } from "./convnet.js";
import { matchDetections } from "./matching.js";

/**
 * @typedef {{grid: number, stride: number, anchors: number[][]}} Layout
 * @typedef {ReturnType<typeof decode>[number]} Prediction
 * @typedef {{label: number, box: number[]}} Truth
 */

/** @param {number} t */
const sigmoid = (t) => 1 / (1 + Math.exp(-t));

/**
 * Every slot's prediction, by row, column and anchor.
 * @param {ArrayLike<number>} raw
 * @param {Layout} layout
 */
export function decode(raw, { grid, stride, anchors }) {
  const [values, slots] = [Array.from(raw), grid * grid * anchors.length];
  const length = values.length / slots;
  return range(slots).map((slot) => {
    const [cell, anchor] = [Math.floor(slot / anchors.length), slot % anchors.length];
    const [row, column] = [Math.floor(cell / grid), cell % grid];
    const t = values.slice(slot * length, (slot + 1) * length);
    const centred = [
      (column + sigmoid(t[1])) * stride,
      (row + sigmoid(t[2])) * stride,
      anchors[anchor][0] * Math.exp(t[3]),
      anchors[anchor][1] * Math.exp(t[4]),
    ];
    const { peak: classScore, at: label } = survey(softmax(t.slice(5)));
    const objectness = sigmoid(t[0]);
    const [box, score] = [toCorners(centred), objectness * classScore];
    return { slot, row, column, anchor, t, centred, box, objectness, classScore, label, score };
  });
}

/**
 * The predictions that reach the confidence threshold, best first, each with what NMS did to it.
 * `by` is the place in this list of the box that suppressed it.
 * @type {(all: Prediction[], confidence: number, overlap: number) => (Prediction & {by?: number, iou?: number})[]}
 */
export function sifted(all, confidence, overlap) {
  const ranked = [...all].sort((a, b) => b.score - a.score);
  return nms(ranked, confidence, overlap)
    .filter(({ action }) => action === "keep" || action === "suppress")
    .sort((a, b) => a.index - b.index)
    .map((made) => ({ ...ranked[made.index], by: made.kept, iou: made.overlap?.value }));
}

/**
 * Each class's matches, and its number of true boxes.
 * @param {Prediction[]} kept Best first.
 * @param {Truth[]} truths
 * @param {number} threshold
 */
export function scored(kept, truths, threshold) {
  const labels = [...new Set([...truths, ...kept].map(({ label }) => label))].sort();
  return labels.map((label) => {
    const found = kept.filter((each) => each.label === label);
    const real = truths.filter((each) => each.label === label).map(({ box }) => box);
    const boxes = found.map(({ box }) => box);
    const matches = matchDetections(boxes, real, threshold);
    return {
      label,
      objects: real.length,
      matches: matches.map(({ hit, iou }, rank) => ({ slot: found[rank].slot, hit, iou })),
    };
  });
}
