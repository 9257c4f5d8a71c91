// Squared paper that fits itself to the boxes on it.

import { holds } from "../../shared/maths/boxes.js";
import { range, snapped } from "../../shared/maths/lists.js";
import { label, path, placing, rectangle, WIDTH } from "../../shared/stage.js";

/** Room for the numbers along the left and the top. */
const MARGIN = [24, 16];

/**
 * The least of 1, 2, 5, 10, 20… and their tenths that is at least this size.
 * @param {number} size
 */
function roundStep(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((times) => times * power >= size) ?? 10);
}

export class Plane {
  /**
   * @param {number[][]} boxes
   * @param {number} height of the stage
   */
  constructor(boxes, height) {
    const all = boxes.length ? boxes : [[0, 0, 100, 60]];
    const [low, high] = [Math.min, Math.max].map((end, far) =>
      [0, 1].map((axis) => end(...all.map((box) => box[axis + 2 * far]))),
    );
    const span =
      Math.max(high[0] - low[0], high[1] - low[1], 1e-9 * Math.max(...high.map(Math.abs))) || 1;
    this.room = [WIDTH - MARGIN[0] - 1, height - MARGIN[1] - 1];
    // The origin is shown unless the boxes would be lost far from it.
    const first = low.map((value) => (value >= 0 && value <= span / 3 ? 0 : value - span / 10));
    this.scale = Math.min(
      ...this.room.map((side, axis) => side / (high[axis] - first[axis] + span / 6)),
    );
    const isWhole = all.flat().every(Number.isInteger);
    this.tick = Math.max(roundStep(14 / this.scale), isWhole ? 1 : 0);
    /** What a drag rounds to. */
    this.snap = Math.max(10 ** Math.floor(Math.log10(this.tick / 2)), isWhole ? 1 : 0);
    const last = first.map((value, axis) => value + this.room[axis] / this.scale);
    this.frame = [
      ...first.map((value) => snapped(Math.ceil(value / this.snap) * this.snap, this.snap)),
      ...last.map((value) => snapped(Math.floor(value / this.snap + 1e-6) * this.snap, this.snap)),
    ];
    /** A box may be pushed this far off the paper, which then grows to hold it. */
    this.overhang = this.tick;
    this.place = placing(
      MARGIN.map((margin, axis) => margin - first[axis] * this.scale),
      this.scale,
    );
  }

  /**
   * This paper if it still shows the boxes well, so that small moves leave it still.
   * @type {(boxes: number[][], height: number) => Plane}
   */
  refitted(boxes, height) {
    const fitted = new Plane(boxes, height);
    const isAlike = fitted.scale < 2.5 * this.scale && fitted.snap === this.snap;
    const isSameSize = fitted.room[1] === this.room[1];
    return isAlike && isSameSize && holds(this.frame, boxes.flat()) ? this : fitted;
  }

  paper() {
    const edges = [...MARGIN, ...MARGIN.map((margin, axis) => margin + this.room[axis])];
    const rules = [0, 1].flatMap((axis) => {
      const first = Math.ceil(this.frame[axis] / this.tick);
      const last = Math.floor(this.frame[axis + 2] / this.tick + 1e-6);
      const counts = range(last - first + 1).map((at) => first + at);
      const numbers = counts.map((count) =>
        String(snapped(count * this.tick, this.tick)).replace("-", "−"),
      );
      const needed = axis ? 18 : 7 * Math.max(...numbers.map((each) => each.length)) + 8;
      const every = [1, 2, 5].find((each) => each * this.tick * this.scale >= needed) ?? 10;
      return counts.flatMap((count, index) => {
        const at = this.place([count * this.tick, count * this.tick])[axis];
        const point = (/** @type {number} */ other) => (axis ? [other, at] : [at, other]);
        const rule = path([edges[1 - axis], edges[3 - axis]].map(point), "rules");
        const isNumbered = count % every === 0 && at < edges[axis + 2] - needed / 3;
        const number = () =>
          label(point(axis ? 0 : 6), numbers[index], axis ? "grey start" : "grey");
        return isNumbered ? [rule, number()] : [rule];
      });
    });
    return [rectangle(edges, "paper"), ...rules];
  }
}
