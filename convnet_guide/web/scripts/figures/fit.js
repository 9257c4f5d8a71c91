// Drag a predicted box over a cow, and see when it counts as right.

import { reaches } from "../shared/maths/detection.js";
import { boxIou } from "../shared/maths/iou.js";
import { against } from "../shared/maths/steps.js";
import { say } from "../shared/site.js";
import { rectangle, tag } from "../shared/stage.js";
import { bar, boxHandles } from "./kit/controls.js";
import { givenTo } from "./kit/frame.js";
import { photoFrame } from "./kit/photo.js";
import { followPointers } from "./kit/pointers.js";

const [KEY_STEP, LEAST_SIDE] = [10, 60];

/** @type {(a: number[], b: number[]) => number[]} */
const sharedBy = (a, b) => a.map((side, at) => (at < 2 ? Math.max : Math.min)(side, b[at]));

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {{sides: number[], truth: number[], guess: number[], matching: number}} */
  const { sides, truth, guess, matching } = givenTo(root);
  const { explain, drawOver } = photoFrame(root, sides);
  const look = { name: say("fit_guess"), style: "blue", keyStep: KEY_STEP, least: LEAST_SIDE };

  /** @param {number[]} box */
  function show(box) {
    const iou = boxIou(truth, box, "IoU");
    const isRight = reaches(iou.value, matching);
    const corner = box[1] < 60 ? "below" : "";
    drawOver(
      [
        ...(iou.value ? [rectangle(sharedBy(truth, box), "purple filled")] : []),
        rectangle(truth, "green thick dashed"),
        tag(truth, say("fit_truth"), "green below right"),
        rectangle(box, "blue thicker"),
        tag(box, `${isRight ? "✓" : "✕"} ${say("fit_guess")}`, `blue ${corner}`),
      ],
      boxHandles(box, sides, look, show),
    );
    explain(
      bar(iou.value, isRight ? "green" : "red"),
      say(isRight ? "fit_right" : "fit_wrong", { reason: against(iou, matching) }),
      iou,
    );
  }

  show(guess);
  followPointers(root, { huge: () => show([0, 0, ...sides]) });
}
