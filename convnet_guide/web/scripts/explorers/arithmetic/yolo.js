// From an object to its place in YOLO's output. Mirrors snippets/core/yolo.py.

import { shapeIou } from "./boxes.js";

/**
 * The training target for an object, given as its centre and size in pixels.
 * @param {number[]} object x, y, w, h
 * @param {{anchors: number[][], grid: number, stride: number}} layout
 */
export function encode([x, y, w, h], { anchors, grid, stride }) {
  const [across, down] = [x / stride, y / stride];
  // A centre on the far border has no cell beyond it.
  const [column, row] = [across, down].map((cells) => Math.min(Math.floor(cells), grid - 1));
  const overlaps = anchors.map((anchor) => shapeIou([w, h], anchor));
  const anchor = overlaps.indexOf(Math.max(...overlaps));
  const [tw, th] = [Math.log(w / anchors[anchor][0]), Math.log(h / anchors[anchor][1])];
  return { row, column, anchor, offsetX: across - column, offsetY: down - row, tw, th, overlaps };
}
