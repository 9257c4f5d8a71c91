// NMS beside Soft-NMS, on horses that stand in front of one another.

import { slider, tabs } from "../shared/controls.js";
import { reaches } from "../shared/maths/detection.js";
import { boxIou } from "../shared/maths/iou.js";
import { about, against, f, fixed, lastStep } from "../shared/maths/steps.js";
import { givenTo, say } from "../shared/site.js";
import { rectangle, tag } from "../shared/stage.js";
import { photoFrame } from "./kit/frame.js";

/**
 * @typedef {{name: string, score: number, box: number[], corner: string}} Found
 * @typedef {Found & {lines: import("./kit/frame.js").Line[]}} Judged with the reasons for its score
 */

/**
 * Mirrors soft_nms in lesson 9's listing. Plain NMS is the same loop, with the score set to zero.
 * @type {(found: Found[], limit: number, isSoft: boolean) => Judged[]}
 */
function rescored(found, limit, isSoft) {
  /** @type {Judged[]} */
  const judged = found.map((each) => ({ ...each, lines: [] }));
  const queue = [...judged];
  while (queue.length) {
    const [best] = queue.sort((a, b) => b.score - a.score).splice(0, 1);
    for (const other of queue.filter(({ score }) => score > 0)) {
      const iou = boxIou(best.box, other.box);
      if (!reaches(iou.value, limit)) continue;
      const lowered = lastStep(f`${about(other.score)} × (1 − ${about(iou, 2)})`, other.name, 2);
      const reason = { box: other.name, kept: best.name, reason: against(iou, limit) };
      other.lines.push(isSoft ? lowered : say("crowd_removed", reason));
      other.score = isSoft ? lowered.value : 0;
    }
  }
  return judged;
}

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {{sides: number[], found: Found[], confidence: number, overlap: number}} */
  const { sides, found, confidence, overlap } = givenTo(root);
  const { controls, explain, drawOver } = photoFrame(root, sides);
  let [limit, isSoft] = [overlap, false];

  function draw() {
    const judged = rescored(found, limit, isSoft);
    const kept = judged.filter(({ score }) => reaches(score, confidence));
    drawOver(
      judged.flatMap((each, at) => {
        const [sign, hue, line] = kept.includes(each) ? ["✓", "blue", ""] : ["✕", "red", "dashed"];
        const words = `${sign} ${each.name} ${fixed(each.score || found[at].score, 2)}`;
        const outline = rectangle(each.box, `${hue} thick ${line}`);
        return [outline, tag(each.box, words, `${hue} ${each.corner}`)];
      }),
    );
    const names = kept.map(({ name }) => name).join(", ");
    explain(...judged.flatMap(({ lines }) => lines), say("crowd_kept", { names, confidence }));
  }

  const chooser = tabs(["NMS", "Soft-NMS"], String, (name) => {
    isSoft = name === "Soft-NMS";
    draw();
  });
  const range = { min: 0.2, max: 0.6, step: 0.01, value: overlap };
  const threshold = slider(say("crowd_threshold"), range, (value) => {
    limit = value;
    draw();
  });
  controls.append(chooser.element, threshold.element);
  chooser.choose("NMS");
}
