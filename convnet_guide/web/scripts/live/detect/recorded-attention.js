// The attention that the lesson recorded, which comes as one picture with a tile for each query.

import { range } from "../../shared/maths/lists.js";
import { contextOf, picture } from "../paint.js";

/**
 * @param {HTMLImageElement} sprite
 * @param {number} count of queries, which fill a square of tiles
 * @param {number[]} cells in a tile, across and down
 */
export function attentionIn(sprite, count, [across, down]) {
  const side = Math.sqrt(count);
  const canvas = Object.assign(picture(), { width: side * across, height: side * down });
  const context = Object.assign(contextOf(canvas), { imageSmoothingEnabled: false });
  context.drawImage(sprite, 0, 0, canvas.width, canvas.height);
  return range(count).map((tile) => {
    const [left, top] = [(tile % side) * across, Math.floor(tile / side) * down];
    const { data } = context.getImageData(left, top, across, down);
    return range(across * down).map((cell) => data[4 * cell]);
  });
}
