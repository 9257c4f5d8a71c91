// Walk down the ranked detections, and watch the precision–recall curve and its area grow.

import { say } from "../site.js";
import { iou, reaches } from "./arithmetic/boxes.js";
import { range, sum } from "./arithmetic/lists.js";
import {
  averagePrecision,
  interpolated,
  matchDetections,
  precisionRecall,
  RECALL_LEVELS,
  sampled,
} from "./arithmetic/precision.js";
import { choice, player, slider } from "./kit/controls.js";
import { block, Explorer, givenTo } from "./kit/frame.js";
import { dot, path, placing, rectangle, Stage, text, WIDTH } from "./kit/stage.js";
import { against, digits, equals, line, table } from "./kit/working.js";

/**
 * @typedef {import("./arithmetic/precision.js").Truth} Truth
 * @typedef {import("./arithmetic/precision.js").Detection & {name: string}} Detection
 * @typedef {{truths: Truth[], detections: Detection[], threshold: number}} Given
 * @typedef {ReturnType<typeof marked>[number]} Mark
 */

const FORMS = ["all-point", ...Object.keys(RECALL_LEVELS)];
const PLOT = { left: 34, bottom: 246, width: 256, height: 130 };
const TICKS = range(5).map((quarter) => quarter / 4);

/** @type {(recall: number, precision: number) => number[]} */
const plotted = (recall, precision) => [
  PLOT.left + recall * PLOT.width,
  PLOT.bottom - precision * PLOT.height,
];

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {Given} */
  const given = givenTo(root);
  const [steps, objects] = [given.detections.length, given.truths.length];
  const view = new Explorer({ step: steps, threshold: given.threshold, form: 0 });
  const stage = new Stage(say("ap_picture"), 280);
  const working = block("working");
  view.watch(() => {
    const { step, threshold } = view.state;
    const form = FORMS[view.state.form];
    const marks = marked(given, threshold);
    const seen = marks.slice(0, step);
    const ap = equals(averagePrecision(hitsOf(seen), objects, form));
    stage.draw(...scene(given, seen), ...axes(), ...curve(seen, objects, form));
    working.replaceChildren(
      ledger(marks, step, objects),
      line(say(`ap_sum_${form}`), `${areaSum(seen, objects, form)} ${ap}`),
    );
    const last = seen.at(-1);
    const decision = last
      ? say(`ap_${last.verdict}`, { name: last.name, why: against(last.overlap, threshold) })
      : say("ap_waiting");
    view.announce(
      `${say("explorer_step", { step, steps })} ${decision} ${say("ap_so_far", { ap })}`,
    );
  });
  view.show(
    root,
    stage.element,
    player(view.field("step"), () => steps),
    slider(say("explorer_iou_threshold"), view.field("threshold")),
    choice(say("ap_form"), view.field("form"), FORMS),
    view.result,
    working,
  );
}

/**
 * @param {Given} given
 * @param {number} threshold
 */
function marked({ detections, truths }, threshold) {
  return matchDetections(detections, truths, threshold).map(({ found, hit, iou: claimed }) => {
    const nearest = Math.max(...truths.map(({ box }) => iou(found.box, box)));
    const verdict = hit ? "hit" : reaches(nearest, threshold) ? "duplicate" : "miss";
    return { .../** @type {Detection} */ (found), hit, verdict, overlap: hit ? claimed : nearest };
  });
}

/** @param {Mark[]} marks */
const hitsOf = (marks) => marks.map(({ hit }) => hit);

/** @type {(given: Given, seen: Mark[]) => SVGElement[]} */
function scene({ truths, detections }, seen) {
  const right = Math.max(...[...truths, ...detections].map(({ box }) => box[2]));
  const place = placing([0, 14], (WIDTH - 4) / right);
  const found = seen.flatMap(({ box, name, hit }, rank) => {
    const [x1, y1, x2, y2] = place(box);
    const look = hit ? "green" : "red";
    // Tags take turns above and below, since neighbours in rank often share an object.
    const at = [(x1 + x2) / 2, rank % 2 ? y1 - 9 : y2 + 10];
    return [
      rectangle([x1, y1, x2, y2], `${look} thick`),
      text(at, `${name} ${hit ? "TP" : "FP"}`, `${look} strong halo`),
    ];
  });
  return [...truths.map(({ box }) => rectangle(place(box), "grey dashed tinted")), ...found];
}

const axes = () => [
  ...TICKS.flatMap((tick) => [
    path([plotted(0, tick), plotted(1, tick)], "rules"),
    text([16, plotted(0, tick)[1]], digits(tick), "grey"),
    text([plotted(tick, 0)[0], PLOT.bottom + 12], digits(tick), "grey"),
  ]),
  path([plotted(0, 1), plotted(0, 0), plotted(1, 0)], "grey"),
  text([2, PLOT.bottom - PLOT.height - 16], "precision", "start"),
  text([plotted(0.5, 0)[0], PLOT.bottom + 26], "recall"),
];

/** @type {(seen: Mark[], objects: number, form: string) => SVGElement[]} */
function curve(seen, objects, form) {
  const { precision, recall } = precisionRecall(hitsOf(seen), objects);
  const points = seen.map((_, rank) => plotted(recall[rank], precision[rank]));
  const strips = interpolated(precision).flatMap((height, rank) => {
    const box = [...plotted(recall[rank] - 1 / objects, height), ...plotted(recall[rank], 0)];
    return seen[rank].hit ? [rectangle(box, "blue tinted")] : [];
  });
  const levels = RECALL_LEVELS[form] ?? [];
  const samples = sampled(hitsOf(seen), objects, levels).map((height, i) =>
    dot(plotted(levels[i], height), levels.length > 50 ? 1 : 3, "purple thick"),
  );
  return [
    ...strips,
    path(points, "orange dashed"),
    ...samples,
    ...points.map((point) => dot(point, 3.5, "orange solid")),
    ...points.map(([x, y], rank) => text([x + 9, y - 9], seen[rank].name, "strong halo")),
  ];
}

/** @type {(seen: Mark[], objects: number, form: string) => string} */
function areaSum(seen, objects, form) {
  const hits = hitsOf(seen);
  if (form === "all-point") {
    const heights = interpolated(precisionRecall(hits, objects).precision).filter(
      (_, rank) => hits[rank],
    );
    return (
      heights.map((height) => `${digits(1 / objects)}\u00a0×\u00a0${digits(height)}`).join(" + ") ||
      "AP"
    );
  }
  const heights = sampled(hits, objects, RECALL_LEVELS[form]);
  const runs = [...new Set(heights)].map(
    (height) =>
      `${heights.filter((other) => other === height).length}\u00a0×\u00a0${digits(height)}`,
  );
  return `(${runs.join(" + ")}) / ${heights.length}`;
}

/** @type {(marks: Mark[], step: number, objects: number) => HTMLElement} */
function ledger(marks, step, objects) {
  const rows = marks.map(({ name, score, overlap, hit }, rank) => {
    const found = sum(hitsOf(marks.slice(0, rank + 1)).map(Number));
    const working = [
      `${digits(overlap, 2)} ${hit ? "TP" : "FP"}`,
      `${found}/${rank + 1}`,
      `${found}/${objects}`,
    ];
    return [`${name} ${digits(score)}`, ...working.map((cell) => (rank < step ? cell : "–"))];
  });
  return table([say("explorer_box"), "IoU", "precision", "recall"], rows, step - 1);
}
