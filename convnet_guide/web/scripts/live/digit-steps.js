// What each step of detection draws over the digits, says, and works out.

import { aside, block, withSubscripts } from "../shared/elements.js";
import { ALL_POINT, curveOf, meanAp } from "../shared/maths/ap.js";
import { toCorners } from "../shared/maths/boxes.js";
import { clamp, letter, range, sum } from "../shared/maths/lists.js";
import { about, against, digits, f, fixed, lastStep } from "../shared/maths/steps.js";
import { element, say } from "../shared/site.js";
import { dot, grid, placing, rectangle, text, WIDTH } from "../shared/stage.js";
import { table } from "../shared/working.js";
import { scored, sifted } from "./arithmetic/detector.js";
import { titledSums } from "./parts.js";

/** @import { Layout, Prediction, Truth } from "./arithmetic/detector.js" */

/**
 * @typedef {Layout & import("./digits.js").Thresholds & {
 *   predictions: Prediction[], chosen: Prediction, truths?: Truth[]
 * }} Seen
 * @typedef {(seen: Seen) => {shapes: SVGElement[], result: string, lines: Node[]}} ShowStep
 */

const MOST_LISTED = 12;
const SURE = 0.5;

/** @param {number} value */
const short = (value) => fixed(value, 2);
/** @type {(box: Prediction, places: number) => import("../shared/maths/steps.js").Step} */
const scoreOf = ({ objectness, classScore }, places) =>
  lastStep(f`${about(objectness, places)} × ${about(classScore, places)}`, "", 2);
/** @param {Seen} seen */
const placeFor = ({ grid, stride }) => placing([0, 0], WIDTH / grid / stride);
/** @param {Seen} seen */
const rules = (seen) => grid([0, 0, WIDTH, WIDTH], [seen.grid, seen.grid]);
/** @type {(seen: Seen, cell: {row: number, column: number}) => number[]} */
const cellBox = (seen, { row, column }) =>
  placeFor(seen)([column, row, column + 1, row + 1].map((cells) => cells * seen.stride));

/** @param {Prediction[]} predictions */
export const bestOf = (predictions) => predictions.reduce((a, b) => (b.score > a.score ? b : a));

/**
 * A line is the topmost box, and those whose centres lie above its lower edge.
 * @type {(boxes: Prediction[]) => Prediction[]}
 */
function inReadingOrder(boxes) {
  if (!boxes.length) return [];
  const edge = Math.min(...boxes.map(({ box }) => box[3]));
  const first = boxes.filter(({ centred }) => centred[1] <= edge);
  const rest = boxes.filter(({ centred }) => centred[1] > edge);
  return [...first.sort((a, b) => a.centred[0] - b.centred[0]), ...inReadingOrder(rest)];
}

/**
 * A box, with a tag that stays inside the picture.
 * @type {(seen: Seen, box: number[], style: string, tag?: string, isLow?: boolean) => SVGElement[]}
 */
function framed(seen, box, style, tag = "", isLow = false) {
  const [x1, y1, x2, y2] = placeFor(seen)(box);
  const at = [clamp(x1, 2, WIDTH - 8 * tag.length), clamp(isLow ? y2 - 9 : y1 - 9, 9, WIDTH - 9)];
  const hue = style.split(" ")[0];
  return [
    rectangle([x1, y1, x2, y2], style),
    ...(tag ? [text(at, tag, `${hue} start halo large`)] : []),
  ];
}

/** @type {(keys: string[], rows: (string | Node)[][]) => Node[]} */
function listed(keys, rows) {
  const more = rows.length - MOST_LISTED;
  const shown = table(
    "ledger",
    keys.map((key) => say(`digits_${key}`)),
    rows.slice(0, MOST_LISTED),
  );
  return rows.length ? [shown, ...(more > 0 ? [aside(say("digits_more", { more }))] : [])] : [];
}

/** @type {ShowStep} */
function objectness(seen) {
  const count = seen.anchors.length;
  const cells = range(seen.grid ** 2).map((cell) =>
    seen.predictions
      .slice(cell * count, (cell + 1) * count)
      .reduce((a, b) => (b.objectness > a.objectness ? b : a)),
  );
  const shapes = cells.flatMap((cell) => {
    const box = cellBox(seen, cell);
    const glow = rectangle(box, "glow");
    glow.style.fillOpacity = String(0.5 * cell.objectness);
    const style = cell.objectness >= 0.05 ? "start halo large" : "start halo grey";
    return [glow, text([box[0] + 3, box[1] + 9], short(cell.objectness), style)];
  });
  const sure = cells.filter((cell) => cell.objectness >= SURE).length;
  const [S, B, length] = [seen.grid, count, seen.chosen.t.length];
  return {
    shapes: [rules(seen), ...shapes],
    result: say("digits_grid_result", { sure, cells: cells.length, level: SURE }),
    lines: [
      titledSums(say("digits_boxes"), lastStep(f`${S} × ${S} × ${B}`)),
      titledSums(say("digits_values"), lastStep(f`${S} × ${S} × (5 + ${length - 5}) × ${B}`)),
    ],
  };
}

/** @type {ShowStep} */
function oneCell(seen) {
  const { row, column, anchor, t, centred, box, label, score } = seen.chosen;
  const [x, y] = centred;
  const [anchorW, anchorH] = seen.anchors[anchor];
  const names = ["t_o", "t_x", "t_y", "t_w", "t_h"];
  const vector = t.map((value, at) =>
    element(
      "span",
      { "aria-current": String(at === names.length + label) },
      ...withSubscripts(names[at] ?? `c_${at - names.length}`),
      element("b", {}, short(value)),
    ),
  );
  const raw = t.map((value) => about(value, 2));
  const powers = about(sum(t.slice(names.length).map(Math.exp)), 2);
  return {
    shapes: [
      rules(seen),
      rectangle(cellBox(seen, seen.chosen), "orange tinted thick"),
      ...framed(seen, toCorners([x, y, anchorW, anchorH]), "purple dashed", "anchor", true),
      ...framed(seen, box, "blue thick", `${label}: ${short(score)}`),
      dot(placeFor(seen)([x, y]), 4, "blue solid"),
    ],
    result: say("digits_cell_result", { row, column, label, score: short(score) }),
    lines: [
      aside(say("digits_raw")),
      block("vector", ...vector),
      titledSums(
        say("digits_centre"),
        lastStep(f`(${column} + σ(${raw[1]})) × ${seen.stride}`, "x", 1),
        lastStep(f`(${row} + σ(${raw[2]})) × ${seen.stride}`, "y", 1),
      ),
      titledSums(
        say("digits_size"),
        lastStep(f`${anchorW} × exp(${raw[3]})`, "w", 1),
        lastStep(f`${anchorH} × exp(${raw[4]})`, "h", 1),
      ),
      titledSums(
        say("digits_scores"),
        lastStep(f`σ(${raw[0]})`, "p_c", 3),
        lastStep(f`exp(${raw[names.length + label]}) / ${powers}`, "", 3),
        scoreOf(seen.chosen, 3),
      ),
    ],
  };
}

/** @type {ShowStep} */
function confident(seen) {
  const passed = sifted(seen.predictions, seen.confidence, seen.overlap);
  const shapes = passed.flatMap(({ box, by }, rank) =>
    framed(seen, box, "blue", rank < MOST_LISTED ? letter(rank) : "", by !== undefined),
  );
  const rows = passed.map((box, rank) => [letter(rank), String(box.label), scoreOf(box, 2).line()]);
  const counts = { passed: passed.length, all: seen.predictions.length };
  return {
    shapes: [rules(seen), ...shapes],
    result: say("digits_confidence_result", counts),
    lines: listed(["box", "digit", "product"], rows),
  };
}

/** @type {ShowStep} */
function suppressed(seen) {
  const passed = sifted(seen.predictions, seen.confidence, seen.overlap);
  const kept = passed.filter(({ by }) => by === undefined);
  const shapes = passed.flatMap(({ box, by, label, score }, rank) => {
    const isNamed = rank < MOST_LISTED;
    return by === undefined
      ? framed(
          seen,
          box,
          "green thick",
          isNamed ? `${letter(rank)} “${label}” ${short(score)}` : "",
        )
      : framed(seen, box, "red dashed", isNamed ? `${letter(rank)} ✗` : "", true);
  });
  const rows = passed.map(({ label, score, by, iou = 0 }, rank) => [
    letter(rank),
    String(label),
    short(score),
    by === undefined
      ? say("digits_kept")
      : say("digits_suppressed", { by: letter(by), comparison: against(iou, seen.overlap) }),
  ]);
  const inOrder = inReadingOrder(kept.slice(0, MOST_LISTED));
  const read =
    inOrder.map(({ label }) => label).join(", ") + (kept.length > MOST_LISTED ? ", …" : "");
  const facts = { read, kept: kept.length, passed: passed.length };
  return {
    shapes: [rules(seen), ...shapes],
    result: say(kept.length ? "digits_nms_result" : "digits_nothing", facts),
    lines: listed(["box", "digit", "score", "decision"], rows),
  };
}

/** @type {ShowStep} */
function matched(seen) {
  const { truths, matching } = seen;
  if (!truths)
    return { shapes: suppressed(seen).shapes, result: say("digits_no_truth"), lines: [] };
  const passed = sifted(seen.predictions, seen.confidence, seen.overlap);
  const classes = scored(
    passed.filter(({ by }) => by === undefined),
    truths,
    matching,
  );
  const found = passed.flatMap((box, rank) =>
    classes
      .flatMap(({ matches }) => matches.filter(({ slot }) => slot === box.slot))
      .map((match) => ({ ...box, ...match, name: rank < 26 ? letter(rank) : "" })),
  );
  const shapes = found.flatMap(({ box, hit, name, label }, at) => {
    const tag = at < MOST_LISTED ? `${name} “${label}” ${hit ? "TP" : "FP"}` : "";
    return framed(seen, box, hit ? "green thick" : "red thick dotted", tag);
  });
  const rows = found.map(({ name, label, iou, hit }) => [
    name,
    String(label),
    against(iou, matching),
    hit ? "TP" : "FP",
  ]);
  const present = classes.filter(({ objects }) => objects);
  const aps = present.map(({ label, objects, matches }) => {
    const marks = matches.map(({ hit }) => ({ name: "", hit }));
    return curveOf({ objects, marks }, ALL_POINT, `AP(${label})`).ap;
  });
  const mean = meanAp(aps);
  const tp = found.filter(({ hit }) => hit).length;
  const counts = { tp, fp: found.length - tp, fn: truths.length - tp, map: digits(mean) };
  return {
    shapes: [
      ...truths.flatMap(({ box, label }) =>
        framed(seen, box, "blue dashed", say("digits_truth", { label }), true),
      ),
      ...shapes,
    ],
    result: say("digits_ap_result", counts),
    lines: [
      ...listed(["box", "digit", "iou", "decision"], rows),
      titledSums(say("digits_aps"), ...aps),
      titledSums(say("digits_map"), mean),
    ],
  };
}

export const STEPS = {
  grid: objectness,
  cell: oneCell,
  confidence: confident,
  nms: suppressed,
  ap: matched,
};
