// §9 and §15: what NMS would remove, if DETR used it.

import { block } from "../../shared/elements.js";
import { nms } from "../../shared/maths/detection.js";
import { against } from "../../shared/maths/digits.js";
import { boxIou } from "../../shared/maths/iou.js";
import { say } from "../../shared/site.js";
import { threshold } from "../controls.js";
import { titledSums } from "../parts.js";
import { confident, hueOf, tagged, titled } from "./scene.js";

/** @type {(view: import("./scene.js").View) => import("./scene.js").Tab} */
export function nmsTab(view) {
  const working = block("found");

  function draw() {
    const [{ scene, overlap }, found] = [view.state, confident(view.state)];
    const duplicates = nms(found, 0, overlap).filter(({ action }) => action === "suppress");
    view.announce(say("detect_suppressed", { count: duplicates.length, all: found.length }));
    const reasons = duplicates.map(({ index, kept = 0 }) => {
      const step = boxIou(found[kept].box, found[index].box);
      const names = { box: found[index].name, kept: found[kept].name };
      return titledSums(
        say("detect_duplicate", { ...names, reason: against(step, overlap) }),
        step,
      );
    });
    working.replaceChildren(...reasons);
    const boxes = found.map((query, at) =>
      duplicates.some(({ index }) => index === at)
        ? { box: query.box, words: `✕ ${query.name}`, style: "red thick dashed" }
        : { box: query.box, words: titled(query), style: `${hueOf(scene, query)} thick` },
    );
    return { marks: tagged(scene.sides, boxes) };
  }

  const controls = [
    threshold(say("detect_confidence"), view.field("confidence")),
    threshold(say("detect_overlap"), view.field("overlap")),
  ];
  return { controls, working: [working], draw };
}
