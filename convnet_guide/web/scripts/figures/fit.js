// Drag a predicted box over a cow, and see when it counts as right.

import { boxHandles } from "../shared/box-handles.js";
import { bar } from "../shared/elements.js";
import { overlapOf } from "../shared/maths/boxes.js";
import { reaches } from "../shared/maths/detection.js";
import { boxIou } from "../shared/maths/iou.js";
import { against } from "../shared/maths/steps.js";
import { givenTo, say } from "../shared/site.js";
import { rectangle, tag } from "../shared/stage.js";
import { photoFrame } from "./kit/frame.js";
import { followPointers } from "./kit/pointers.js";

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {{sides: number[], truth: number[], guess: number[], matching: number}} */
  const { sides, truth, guess, matching } = givenTo(root);
  const { explain, drawOver } = photoFrame(root, sides);
  const bounds = { frame: [0, 0, ...sides], tick: 10, leastSide: 60 };

  /** @param {number[]} box */
  function show(box) {
    const iou = boxIou(truth, box);
    const isRight = reaches(iou.value, matching);
    const shared = overlapOf(truth, box);
    const corner = box[1] < 60 ? "below" : "";
    drawOver(
      [
        ...(shared ? [rectangle(shared, "purple filled")] : []),
        rectangle(truth, "green thick dashed"),
        tag(truth, say("fit_truth"), "green below right"),
        rectangle(box, "blue thicker"),
        tag(box, `${isRight ? "✓" : "✕"} ${say("fit_guess")}`, `blue ${corner}`),
      ],
      boxHandles(box, bounds, { name: say("fit_guess"), style: "blue" }, show),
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
