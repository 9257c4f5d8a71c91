// The precision–recall curve on a stage, with the area that is its AP.

import { range } from "./maths/lists.js";
import { digits } from "./maths/steps.js";
import { dot, label, path, rectangle } from "./stage.js";

/** @typedef {ReturnType<typeof import("./maths/ap.js").curveOf>} Curve */

export const PLOT_HEIGHT = 180;
const [LEFT, RIGHT, TOP, BOTTOM] = [28, 292, 26, 150];
const TICKS = range(5).map((quarter) => quarter / 4);
/** More points than this are not named. */
const CROWD = 12;

/** @type {(x: number, y: number) => number[]} */
export const plot = (x, y) => [LEFT + x * (RIGHT - LEFT), BOTTOM - y * (BOTTOM - TOP)];
export const hueOfHit = (/** @type {boolean} */ isHit) => (isHit ? "green" : "red");

/** @type {(isCurve: boolean) => Element[]} */
export const axes = (isCurve) => [
  rectangle([...plot(0, 1), ...plot(1, 0)], "paper"),
  ...TICKS.flatMap((tick) => [
    path([plot(0, tick), plot(1, tick)], "rules"),
    label([0, plot(0, tick)[1]], digits(tick), "grey start"),
    ...(isCurve ? [label([plot(tick, 0)[0], BOTTOM + 9], digits(tick), "grey")] : []),
  ]),
  label([0, TOP - 15], isCurve ? "precision" : "AP", "start"),
  label([plot(0.5, 0)[0], BOTTOM + 22], isCurve ? "recall" : "class"),
];

/** @type {(curve: Curve) => number[][]} */
export const smoothedLine = ({ recall, smoothed }) =>
  smoothed.flatMap((height, rank) => [
    plot(recall[rank - 1] ?? 0, height),
    plot(recall[rank], height),
  ]);

/** @type {(curve: Curve) => Element[]} */
export function apArea(curve) {
  const { marks, objects, precision, recall, smoothed, levels, samples } = curve;
  const points = marks.map((_, rank) => plot(recall[rank], precision[rank]));
  const strips = smoothed.flatMap((height, rank) => {
    if (!marks[rank].hit) return [];
    const strip = [...plot(recall[rank] - 1 / objects, height), ...plot(recall[rank], 0)];
    const isRoomy = !levels.length && objects <= 6 && height > 0.15;
    const words = label(
      [(strip[0] + strip[2]) / 2, BOTTOM - 11],
      digits(height / objects),
      "blue strong",
    );
    return [rectangle(strip, "blue filled strip"), ...(isRoomy ? [words] : [])];
  });
  const isCrowded = marks.length > CROWD;
  return [
    ...strips,
    path(smoothedLine(curve), "blue thick"),
    path(points, "grey dashed"),
    ...samples.map((height, at) =>
      dot(plot(levels[at], height), levels.length > 50 ? 0.8 : 2.5, "orange solid"),
    ),
    ...points.map((point, rank) =>
      dot(point, isCrowded ? 2 : 4, `${hueOfHit(marks[rank].hit)} solid`),
    ),
    ...(isCrowded ? [] : points).map(([x, y], rank) =>
      label(
        [x + (marks[rank].hit ? 0 : -11), y + (marks[rank].hit ? -11 : 0)],
        marks[rank].name,
        `${hueOfHit(marks[rank].hit)} strong`,
      ),
    ),
  ];
}
