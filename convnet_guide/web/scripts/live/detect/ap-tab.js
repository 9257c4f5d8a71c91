// §10: the boxes against the reader's true ones, from IoU to AP and mAP.

import { workedAp } from "../../shared/ap-working.js";
import { fold } from "../../shared/elements.js";
import { ALL_POINT, meanAp } from "../../shared/maths/ap.js";
import { iou } from "../../shared/maths/boxes.js";
import { reaches } from "../../shared/maths/detection.js";
import { boxIou } from "../../shared/maths/iou.js";
import { ranking } from "../../shared/maths/lists.js";
import { against, equals } from "../../shared/maths/steps.js";
import { apArea, axes, hueOfHit, PLOT_HEIGHT } from "../../shared/precision-plot.js";
import { element, say } from "../../shared/site.js";
import { rectangle, Stage, tag } from "../../shared/stage.js";
import { stepsOf } from "../../shared/working.js";
import { matchDetections } from "../arithmetic/matching.js";
import { threshold } from "../controls.js";
import { boxesOf, confident, labelsOf, tagged } from "./scene.js";
import { truthEditor, truthsOf } from "./truth-editor.js";

/** @import { State, Tab, View } from "./scene.js" */

/**
 * Each detection of a class, with its mark and the true box that explains it.
 * @type {(state: State, label: string) => {name: string, box: number[], hit: boolean, object: number, why: string}[]}
 */
function marksOf(state, label) {
  const truths = boxesOf(truthsOf(state, label));
  const found = confident(state).filter((query) => query.label === label);
  const matches = matchDetections(boxesOf(found), truths, state.matching);
  return found.map(({ name, box }, rank) => {
    const { hit, claimed } = matches[rank];
    const overlaps = truths.map((truth) => iou(box, truth));
    const object = claimed ? truths.indexOf(claimed) : ranking(overlaps)[0];
    const overlap = overlaps[object];
    const rival = found[matches.findIndex((match) => match.claimed === truths[object])]?.name;
    const fault = reaches(overlap, state.matching) ? "duplicate" : overlap ? "miss" : "nothing";
    const reason = { name, rival, why: against(overlap, state.matching) };
    return { name, box, hit, object, why: say(`ap_${hit ? "hit" : fault}`, reason) };
  });
}

/** @type {(state: State, label: string) => ReturnType<typeof workedAp>} */
const apOfClass = (state, label) =>
  workedAp(
    { objects: truthsOf(state, label).length, marks: marksOf(state, label) },
    ALL_POINT,
    `AP(${label})`,
  );

/** Over the classes that have true boxes. @param {State} state */
function meanOf(state) {
  const aps = labelsOf(state.truths).map((label) => apOfClass(state, label).ap);
  return { aps, map: meanAp(aps) };
}

/** @type {(state: State) => import("../../shared/working.js").Section[]} */
function workingOf(state) {
  const [truths, { aps, map }] = [truthsOf(state), meanOf(state)];
  const marks = marksOf(state, state.label);
  const rows = [
    ...truths.map(({ box }, at) => [say("detect_truth", { number: at + 1 }), box.join(", ")]),
    ...marks.map(({ name, box }) => [name, box.join(", ")]),
  ];
  const overlaps = marks.map(({ name, box, object }) =>
    boxIou(box, truths[object].box, `IoU(${name}, ${object + 1})`),
  );
  const headings = [say("detect_box"), say("detect_corners")];
  return [
    { title: say("detect_overlaps"), items: [{ headings, rows }, ...overlaps] },
    ...apOfClass(state, state.label).items,
    ...(aps.length > 1 ? [{ title: say("ap_mean"), items: [...aps, map] }] : []),
  ];
}

/** @type {(view: View, stage: Stage, names: string[]) => Tab} */
export function apTab(view, stage, names) {
  const editor = truthEditor(view, stage, names);
  const plot = new Stage(say("ap_picture"), PLOT_HEIGHT);
  const steps = element("ol");
  const folded = fold(say("detect_steps"), steps);
  folded.addEventListener("toggle", () => view.change({}));

  /** @param {State} state */
  function resultOf(state) {
    const { label, truths, isDrawing } = state;
    if (isDrawing) return say("detect_drawing", { label });
    if (!truthsOf(state).length) return say("detect_no_truths", { label });
    const { marks, objects, ap } = apOfClass(state, label);
    const tp = marks.filter(({ hit }) => hit).length;
    const counts = { label, tp, fp: marks.length - tp, fn: objects - tp, ap: equals(ap) };
    const mean = labelsOf(truths).length > 1 ? `, mAP ${equals(meanOf(state).map)}` : "";
    return say("detect_marked", counts) + mean;
  }

  function draw() {
    const { state } = view;
    const [truths, { label, scene }] = [truthsOf(state), state];
    view.announce(resultOf(state));
    plot.element.hidden = folded.hidden = !truths.length;
    if (!truths.length) return { marks: [] };

    const marks = marksOf(state, label);
    plot.draw([...axes(true), ...apArea(apOfClass(state, label))]);
    steps.replaceChildren(...(folded.open ? stepsOf(workingOf(state)) : []));
    const trueBoxes = truths.flatMap(({ box }, at) => {
      const isFound = marks.some(({ hit, object }) => hit && object === at);
      return [
        rectangle(box, "thick dashed"),
        tag(box, `${at + 1}${isFound ? "" : " FN"}`, "inside"),
      ];
    });
    const found = marks.map(({ name, box, hit }) => ({
      box,
      words: `${name} ${hit ? "TP" : "FP"}`,
      style: `${hueOfHit(hit)} thick`,
    }));
    // The network's boxes would guide the hand that draws the truth.
    const predicted = state.isDrawing ? [] : tagged(scene.sides, found);
    return { marks: [...trueBoxes, ...predicted], handles: editor.handles() };
  }

  const controls = [
    ...editor.controls,
    threshold(say("detect_confidence"), view.field("confidence")),
    threshold(say("ap_threshold"), view.field("matching")),
  ];
  return { controls, working: [plot.element, folded], draw, onTap: editor.onTap };
}
