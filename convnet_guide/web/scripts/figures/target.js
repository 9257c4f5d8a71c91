// Drag a box over the cows, and watch its target vector.

import { boxHandles } from "../shared/box-handles.js";
import { block, withSubscripts } from "../shared/elements.js";
import { centreOf, holds } from "../shared/maths/boxes.js";
import { targetBox } from "../shared/maths/target.js";
import { element, givenTo, say } from "../shared/site.js";
import { label, path, rectangle, spot, tag } from "../shared/stage.js";
import { photoFrame } from "./kit/frame.js";
import { followPointers } from "./kit/pointers.js";
import { targetVector } from "./kit/vector.js";

const PARTS = ["object", "centre", "size", "class"];

/** @type {(at: number[], symbol: string) => HTMLElement} */
function named(at, symbol) {
  const made = label(at, "", "symbol");
  made.append(...withSubscripts(symbol));
  return made;
}

/** Each of the box's four values, as a length on the photo. @param {number[]} box */
function measures(box) {
  const [[x1, y1, x2, y2], [x, y]] = [box, centreOf(box)];
  const [fromLeft, centre, fromTop] = [[0, y], centreOf(box), [x, 0]];
  return [
    path([fromLeft, centre, fromTop], "dashed thick"),
    named([x1 / 2, y], "b_x"),
    named([x, y1 / 2], "b_y"),
    named([x2, y], "b_h"),
    named([x, y2], "b_w"),
  ];
}

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {{sides: number[], classes: string[], name: string, cows: number[][]}} */
  const { sides, classes, name, cows } = givenTo(root);
  const { stage, explain, drawOver } = photoFrame(root, sides);
  const bounds = { frame: [0, 0, ...sides], tick: 16, leastSide: 60 };
  const parts = block("vector-parts", ...PARTS.map((x) => element("span", {}, say(`target_${x}`))));

  /** @param {number[]} box */
  function show(box) {
    const hasCow = cows.some((cow) => holds(cow, centreOf(box)) || holds(box, centreOf(cow)));
    const marks = hasCow
      ? [rectangle(box, "green thicker"), tag(box, name, box[1] < 60 ? "green below" : "green")]
      : [rectangle(box, "green thick dashed")];
    drawOver(
      [...cows.map((cow) => rectangle(cow, "dotted thick")), ...measures(box), ...marks],
      boxHandles(box, bounds, { name: say("target_box"), style: "green" }, show),
    );
    explain(
      targetVector(sides, classes, hasCow ? { name, box } : undefined),
      parts,
      ...(hasCow ? targetBox(box, sides) : [say("target_empty")]),
    );
  }

  stage.element.append(
    ...cows.map((cow, at) => spot(cow, say("target_cow", { number: at + 1 }), () => show(cow))),
  );
  show(cows[0]);
  followPointers(root, { near: () => show(cows[0]), far: () => show(cows[cows.length - 1]) });
}
