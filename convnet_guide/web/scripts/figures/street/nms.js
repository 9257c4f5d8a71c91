// Slide 44's boxes. Move a threshold, or touch a box to see why it stayed or went.

import { decisions } from "../../shared/maths/detection.js";
import { boxIou } from "../../shared/maths/iou.js";
import { letter } from "../../shared/maths/lists.js";
import { against } from "../../shared/maths/steps.js";
import { say } from "../../shared/site.js";
import { rectangle, tag } from "../../shared/stage.js";
import { slider, spot } from "../kit/controls.js";
import * as scene from "./scene.js";

/** A box's tag is about this large, and choosing it must be easy where boxes overlap. */
const TAG = [34, 18];

/** @type {(box: number[], corner: string) => number[]} */
function tagArea([x1, y1, x2, y2], corner) {
  const x = corner.includes("right") ? x2 - TAG[0] : x1;
  const y = corner.includes("below") ? y2 : y1 - TAG[1];
  return [x, y, x + TAG[0], y + TAG[1]];
}

/** @type {scene.MakeStep} */
export function nmsStep(street, stage, explain) {
  const { candidates, classes } = street;
  const thresholds = { ...street.thresholds };
  const scores = candidates.map(({ score }) => score);
  const labels = candidates.map(({ name }) => name);
  /** @type {(a: number, b: number) => import("../../shared/maths/steps.js").Step} */
  const overlap = (a, b) => boxIou(candidates[a].box, candidates[b].box, "IoU");
  let chosen = 0;

  function draw() {
    const all = decisions(scores, labels, thresholds.confidence, thresholds.overlap, overlap);
    const fates = new Map([...all].map((decision) => [decision.index, decision]));
    const boxes = candidates.flatMap(({ box, name, score, corner }, at) => {
      const isKept = fates.get(at)?.action === "keep";
      const hue = isKept ? `class-${classes.indexOf(name)}` : "grey";
      return [
        rectangle(box, `${hue} ${isKept ? "thicker" : "dashed"} ${at === chosen ? "tinted" : ""}`),
        tag(box, `${isKept ? "✓" : "✕"} ${letter(at)} ${score}`, `${hue} ${corner}`),
      ];
    });
    stage.draw([...scene.scenery(street, street.objects), ...boxes]);
    const { action, kept = 0, overlap: iou } = fates.get(chosen) ?? {};
    const reason = iou
      ? against(iou, thresholds.overlap)
      : against(scores[chosen], thresholds.confidence);
    const words = { box: letter(chosen), kept: letter(kept), reason };
    explain(say(`yolo_${action}`, words), ...(iou ? [iou] : []));
  }

  const controls = /** @type {const} */ (["confidence", "overlap"]).map((name) => {
    const range = { min: 0.05, max: 1, step: 0.05, value: thresholds[name] };
    return slider(say(`yolo_${name}_threshold`), range, (value) => {
      thresholds[name] = value;
      draw();
    }).element;
  });
  const spots = candidates.flatMap(({ box, corner }, at) => {
    const choose = () => {
      chosen = at;
      draw();
    };
    return spot(tagArea(box, corner), say("yolo_box", { box: letter(at) }), choose);
  });
  return { draw, controls, spots, marks: {} };
}
