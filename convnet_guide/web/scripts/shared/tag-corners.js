// Which corner of its box a tag goes on.

import { holds, overlapOf } from "./maths/boxes.js";

const CORNERS = ["", "right", "below", "below right", "inside"];

/** @type {(box: number[], corner: string, size: number[]) => number[]} what a tag there covers */
export function tagArea([x1, y1, x2, y2], corner, [width, height]) {
  const x = corner.includes("right") ? x2 - width : x1;
  const y = corner.includes("below") ? y2 : corner === "inside" ? y1 : y1 - height;
  return [x, y, x + width, y + height];
}

/**
 * Gives each tag in turn a corner where it is in view and, if it can be, clear of the earlier ones.
 * @param {number[]} sides the stage's
 * @returns {(box: number[], size: number[]) => string} a style for `tag`
 */
export function cornerFinder(sides) {
  /** @type {number[][]} */
  const taken = [];
  return (box, size) => {
    const inView = CORNERS.map((corner) => ({ corner, area: tagArea(box, corner, size) })).filter(
      ({ area }) => holds([0, 0, ...sides], area),
    );
    const best = inView.find(({ area }) => !taken.some((x) => overlapOf(x, area))) ?? inView[0];
    if (best) taken.push(best.area);
    return best?.corner ?? "inside";
  };
}
