// Resize a box, and see which of YOLOv3's anchors takes it, and so which grid.

import { boxHandles } from "../shared/box-handles.js";
import { block, pressOnly } from "../shared/elements.js";
import { centreOf, sizeOf, toCorners } from "../shared/maths/boxes.js";
import { shapeIou } from "../shared/maths/iou.js";
import { ranking } from "../shared/maths/lists.js";
import { fixed } from "../shared/maths/steps.js";
import { button, element, givenTo, say } from "../shared/site.js";
import { grid, rectangle, spot, tag } from "../shared/stage.js";
import { photoFrame } from "./kit/frame.js";
import { followPointers } from "./kit/pointers.js";

/** @typedef {{size: number, strides: number[], anchors: number[][][], cows: number[][]}} Herd */

const COWS = ["large", "medium", "small"];
const TAG_CORNERS = ["below", "", "right"]; // clear of each other, and of the picture's edge

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {Herd} */
  const { size, strides, anchors: byScale, cows } = givenTo(root);
  const { stage, controls, explain, drawOver } = photoFrame(root, [size, size]);
  const whole = [0, 0, size, size];
  const gridOf = (/** @type {number} */ stride) => `${size / stride}×${size / stride}`;
  const anchors = byScale.flatMap((shapes, scale) =>
    shapes.map((shape) => ({ shape, stride: strides[scale], name: shape.join("×") })),
  );
  const buttons = anchors.map((_, at) => button("", () => draw(at), ""));
  let [chosen, box] = [0, cows[0]];

  /** @param {number[]} object */
  function contest(object) {
    const ious = anchors.map(({ shape }) => shapeIou(sizeOf(object), shape, "IoU").iou);
    return { ious, best: ranking(ious.map(({ value }) => value))[0] };
  }

  const cowAnchors = cows.map((cow) => contest(cow).best);

  /** @type {(object: number[], cow: number, anchor: number) => HTMLElement} */
  const gridTag = (object, cow, anchor) =>
    tag(object, `grid ${gridOf(anchors[anchor].stride)}`, `green ${TAG_CORNERS[cow]}`);

  /** @param {number} [tried] an anchor to lay on the box, in place of the best */
  function draw(tried) {
    const { ious, best } = contest(box);
    const shown = tried ?? best;
    const { shape, stride, name } = anchors[shown];
    const [[x, y], [width, height]] = [centreOf(box), sizeOf(box)];
    const [left, top] = [x, y].map((at) => Math.floor(at / stride) * stride);
    const look = { name: say("scales_box"), style: "green" };
    const [, resize] = boxHandles(box, { frame: whole, tick: 4, leastSide: 8 }, look, (resized) => {
      box = resized;
      draw();
    });
    const others = cows.flatMap((cow, at) =>
      at === chosen ? [] : [rectangle(cow, "green"), gridTag(cow, at, cowAnchors[at])],
    );
    const isBest = shown === best;
    drawOver(
      [
        grid(whole, [size / stride, size / stride]),
        ...others,
        rectangle(toCorners([x, y, ...shape]), `orange thick ${isBest ? "tinted" : "dashed"}`),
        rectangle(box, "green thick"),
        gridTag(box, chosen, best),
        ...(isBest ? [rectangle([left, top, left + stride, top + stride], "purple cell")] : []),
      ],
      [resize],
    );
    for (const [at, each] of buttons.entries()) {
      const { value } = ious[at];
      each.replaceChildren(anchors[at].name, " ", element("small", {}, fixed(value, 2)));
      each.style.setProperty("--share", `${100 * value}%`);
      each.classList.toggle("best", at === best);
    }
    pressOnly(buttons, shown);
    const values = { width, height, anchor: name, grid: gridOf(stride), best: anchors[best].name };
    explain(say(isBest ? "scales_takes" : "scales_loses", values), ious[shown]);
  }

  /** @param {number} cow */
  function choose(cow) {
    [chosen, box] = [cow, cows[cow]];
    draw();
  }

  const rows = strides.flatMap((stride) => [
    element("span", {}, gridOf(stride)),
    ...buttons.filter((_, at) => anchors[at].stride === stride),
  ]);
  const headings = ["scales_grid", "scales_anchors"].map((key) => block("heading", say(key)));
  controls.append(block("anchors", ...headings, ...rows));
  stage.element.append(
    ...cows.map((cow, at) => spot(cow, say(`scales_${COWS[at]}`), () => choose(at))),
  );
  draw();
  followPointers(root, Object.fromEntries(COWS.map((name, at) => [name, () => choose(at)])));
}
