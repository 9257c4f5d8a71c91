// Slide 44's boxes. Move a threshold, or touch a box to see why it stayed or went.

import { slider } from "../../shared/controls.js";
import { nms } from "../../shared/maths/detection.js";
import { boxIou } from "../../shared/maths/iou.js";
import { letter } from "../../shared/maths/lists.js";
import { against } from "../../shared/maths/steps.js";
import { say } from "../../shared/site.js";
import { rectangle, spot, tag } from "../../shared/stage.js";
import { tagArea } from "../../shared/tag-corners.js";
import * as scene from "./scene.js";

/** A box's tag is about this large, and choosing it must be easy where boxes overlap. */
const TAG = [34, 18];

/** @type {scene.MakeStep} */
export function nmsStep(street, stage, explain) {
  const { candidates, classes } = street;
  const thresholds = { ...street.thresholds };
  const found = candidates.map((each) => ({ ...each, label: each.name }));
  let chosen = 0;

  function draw() {
    const all = nms(found, thresholds.confidence, thresholds.overlap);
    const fates = new Map(all.map((decision) => [decision.index, decision]));
    const boxes = candidates.flatMap(({ box, name, score, corner }, at) => {
      const isKept = fates.get(at)?.action === "keep";
      const hue = isKept ? `class-${classes.indexOf(name)}` : "grey";
      return [
        rectangle(box, `${hue} ${isKept ? "thicker" : "dashed"} ${at === chosen ? "tinted" : ""}`),
        tag(box, `${isKept ? "✓" : "✕"} ${letter(at)} ${score}`, `${hue} ${corner}`),
      ];
    });
    stage.draw([...scene.scenery(street, street.objects), ...boxes]);
    const { action, kept = 0, overlap } = fates.get(chosen) ?? {};
    const iou = overlap && boxIou(found[kept].box, found[chosen].box);
    const reason = iou
      ? against(iou, thresholds.overlap)
      : against(found[chosen].score, thresholds.confidence);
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
    return spot(tagArea(box, corner, TAG), say("yolo_box", { box: letter(at) }), choose);
  });
  return { draw, controls, spots, marks: {} };
}
