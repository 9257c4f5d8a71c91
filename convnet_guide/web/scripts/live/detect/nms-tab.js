// §9 and §15: what NMS would remove, if DETR used it.

import { iou } from "../../shared/maths/boxes.js";
import { decisions } from "../../shared/maths/detection.js";
import { against } from "../../shared/maths/digits.js";
import { boxIou } from "../../shared/maths/iou.js";
import { say } from "../../shared/site.js";
import { block } from "../../shared/working.js";
import { slider } from "../controls.js";
import { line } from "../kit/working.js";
import { confident, hueOf, tagged, titled } from "./scene.js";

/** @type {(view: import("./scene.js").View) => import("./scene.js").Tab} */
export function nmsTab(view) {
  const working = block("found");

  function draw() {
    const [{ scene, overlap }, found] = [view.state, confident(view.state)];
    const all = decisions(
      found.map(({ score }) => score),
      found.map(({ label }) => label),
      0,
      overlap,
      (a, b) => ({ value: iou(found[a].box, found[b].box) }),
    );
    const duplicates = [...all].filter(({ action }) => action === "suppress");
    view.announce(say("detect_suppressed", { count: duplicates.length, all: found.length }));
    const reasons = duplicates.map(({ index, kept = 0 }) => {
      const step = boxIou(found[kept].box, found[index].box, "IoU");
      const names = { box: found[index].name, kept: found[kept].name };
      return line(say("detect_duplicate", { ...names, reason: against(step, overlap) }), step);
    });
    working.replaceChildren(...reasons);
    const boxes = found.map((query, at) =>
      duplicates.some(({ index }) => index === at)
        ? { box: query.box, words: `✕ ${query.name}`, style: "red thick dashed" }
        : { box: query.box, words: titled(query), style: `${hueOf(scene, query)} thick` },
    );
    return { marks: tagged(scene.sides, boxes) };
  }

  const thresholds = block(
    "pairs",
    slider(say("detect_confidence"), view.field("confidence")),
    slider(say("detect_overlap"), view.field("overlap")),
  );
  return { controls: [thresholds], working: [working], draw };
}
