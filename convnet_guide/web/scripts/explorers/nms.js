// Non-maximum suppression, one decision at a time.

import { say } from "../site.js";
import { clamp, ranking } from "./arithmetic/lists.js";
import { nmsTrace } from "./arithmetic/suppression.js";
import { choice, player, slider, toggle } from "./kit/controls.js";
import { block, Explorer, givenTo } from "./kit/frame.js";
import { photoIn, placing, rectangle, Stage, text, WIDTH } from "./kit/stage.js";
import { against, digits, equals, iouFraction, line, table } from "./kit/working.js";

/**
 * @typedef {import("./arithmetic/suppression.js").Step} Step
 * @typedef {import("./arithmetic/suppression.js").Candidates} Candidates
 * @typedef {Candidates & {names: string, size: number[], score_threshold: number}} Scene
 * @typedef {{scene: number, step: number, score: number, overlap: number, perClass: boolean}} State
 */

const END = Number.POSITIVE_INFINITY;
const LOOKS = {
  keep: "green thick",
  spare: "blue",
  suppress: "grey dotted",
  discard: "grey dotted",
};
const TAG_WIDTH = 26;

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {{slide: Scene, detector: Scene, iou_threshold: number}} */
  const { slide, detector, iou_threshold } = givenTo(root);
  const scenes = [
    { ...slide, labels: slide.labels.map((label) => say(`class_${label}`)) },
    inPixels(detector),
  ];
  /** @type {Explorer<State>} */
  const view = new Explorer(
    /** @type {State} */ ({
      scene: 0,
      step: 0,
      score: slide.score_threshold,
      overlap: iou_threshold,
      perClass: true,
    }),
  );
  const trace = () => {
    const { scene, score, overlap, perClass } = view.state;
    const labels = scenes[scene].labels.map((label) => (perClass ? label : ""));
    return nmsTrace({ ...scenes[scene], labels }, score, overlap);
  };
  const step = view.derived(
    (state) => Math.min(state.step, trace().length),
    (step) => ({ step }),
  );
  const source = view.derived(
    (state) => state.scene,
    (scene) => ({ scene, step: 0, score: scenes[scene].score_threshold }),
  );
  const { picture: photo, credit } = photoIn(root);
  const stage = new Stage(say("nms_picture"), 0);
  const working = block("working");
  view.watch(() => {
    const scene = scenes[view.state.scene];
    const isPhoto = scene !== scenes[0];
    const steps = trace();
    const done = steps.slice(0, step.get());
    stage.height = (WIDTH * scene.size[1]) / scene.size[0];
    stage.element.classList.toggle("on-photo", isPhoto);
    stage.draw(...(isPhoto ? [photo] : []), ...boxes(scene, done, isPhoto));
    credit.hidden = !isPhoto;
    working.replaceChildren(overlapSum(scene, done.at(-1)), ledger(scene, done, view.state));
    view.announce(story(scene, done, steps.length, view.state));
  });
  view.show(
    root,
    choice(say("nms_source"), source, [say("nms_slide"), say("nms_detector")]),
    stage.element,
    player(step, () => trace().length),
    view.result,
    block(
      "pairs",
      slider(say("nms_score"), view.field("score", { step: END })),
      slider(say("explorer_iou_threshold"), view.field("overlap", { step: END })),
    ),
    toggle(say("nms_per_class"), view.field("perClass", { step: END })),
    credit,
    working,
  );
}

/**
 * A detector gives its corners as fractions of the photo.
 * @param {Scene} scene
 */
const inPixels = (scene) => ({
  ...scene,
  boxes: scene.boxes.map((box) => box.map((share, i) => Math.round(share * scene.size[i % 2]))),
});

/** @type {(done: Step[], index: number) => Step | undefined} */
const latest = (done, index) => done.findLast((step) => step.index === index);

/** @type {(scene: Scene, done: Step[], isCrowded: boolean) => SVGElement[]} */
function boxes({ boxes, names, size }, done, isCrowded) {
  const place = placing([0, 0], WIDTH / size[0]);
  const drawn = boxes.map((box, index) => {
    const action = latest(done, index)?.action ?? "spare";
    const isCurrent = index === done.at(-1)?.index;
    const look = isCurrent && action !== "keep" ? "orange dashed thick" : LOOKS[action];
    const mark = { keep: "✓", spare: "", suppress: "✕", discard: "✕" }[action];
    const [left, top, right] = place(box);
    // Among crowded boxes, a kept one is tagged at the far end from its rival.
    const x = isCrowded && action === "keep" ? left + 4 : right - 14;
    const at = [clamp(x, 2, WIDTH - TAG_WIDTH), Math.max(top - 7, 9)];
    const tag = text(at, `${names[index]}${mark}`, `${look} start halo`);
    const isTagged = !isCrowded || isCurrent || action === "keep";
    return { outline: rectangle(place(box), look), tags: isTagged ? [tag] : [] };
  });
  return [...drawn.map(({ outline }) => outline), ...drawn.flatMap(({ tags }) => tags)];
}

/** @type {(scene: Scene, step: Step, state: State) => string} */
function reason({ names, scores }, { action, index, kept = 0, iou = 0 }, { score, overlap }) {
  if (action === "keep") return "";
  if (action === "discard") return against(scores[index], score);
  return `IoU(${names[kept]},\u00a0${names[index]}) = ${against(iou, overlap)}`;
}

/** @type {(scene: Scene, done: Step[], steps: number, state: State) => string} */
function story(scene, done, steps, state) {
  const step = done.at(-1);
  if (!step) return say("nms_waiting", { count: scene.boxes.length });
  const key = step.action === "keep" && !state.perClass ? "keep_any" : step.action;
  const [name, label] = [scene.names[step.index], scene.labels[step.index]];
  const decision = say(`nms_${key}`, { name, label, why: reason(scene, step, state) });
  const kept = done
    .filter(({ action }) => action === "keep")
    .map(({ index }) => scene.names[index]);
  const ending = say(kept.length ? "nms_left" : "nms_none_left", { names: kept.sort().join(", ") });
  const progress = say("explorer_step", { step: done.length, steps });
  return [progress, decision, ...(done.length === steps ? [ending] : [])].join(" ");
}

/** @type {(scene: Scene, step: Step | undefined) => HTMLElement} */
function overlapSum({ boxes, names }, step) {
  if (step?.kept === undefined) return block("reserved", line(say("nms_no_pair")));
  const fraction = iouFraction(boxes[step.kept], boxes[step.index]);
  const pair = `IoU(${names[step.kept]}, ${names[step.index]})`;
  return block("reserved", line(pair, `${fraction} ${equals(step.iou ?? 0)}`));
}

/** @type {(scene: Scene, done: Step[], state: State) => HTMLElement} */
function ledger(scene, done, state) {
  const order = ranking(scene.scores);
  const rows = order.map((index) => {
    const step = latest(done, index);
    const fate = block(
      "reserved",
      block("", step?.action ?? "–"),
      step ? reason(scene, step, state) : "",
    );
    return [`${scene.names[index]} ${scene.labels[index]}`, digits(scene.scores[index]), fate];
  });
  const headings = ["explorer_box", "explorer_score", "nms_decision"].map((key) => say(key));
  const made = table(headings, rows, order.indexOf(done.at(-1)?.index ?? -1));
  made.classList.add("decisions");
  return made;
}
