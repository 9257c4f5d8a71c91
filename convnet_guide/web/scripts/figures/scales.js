// Resize a box, and see which of YOLOv3's anchors takes it, and so which grid.

import { toCentre, toCorners } from "../shared/maths/detection.js";
import { shapeIou } from "../shared/maths/iou.js";
import { ranking } from "../shared/maths/lists.js";
import { button, element, say } from "../shared/site.js";
import { grid, rectangle, tag } from "../shared/stage.js";
import { block } from "../shared/working.js";
import { boxHandles, spot } from "./kit/controls.js";
import { givenTo } from "./kit/frame.js";
import { photoFrame } from "./kit/photo.js";
import { followPointers } from "./kit/pointers.js";

/** @typedef {{size: number, strides: number[], anchors: number[][][], cows: number[][]}} Herd */

const COWS = ["large", "medium", "small"];
const TAG_CORNERS = ["below", "", "right"]; // clear of each other, and of the picture's edge
const [KEY_STEP, LEAST_SIDE] = [4, 8];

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
    const ious = anchors.map(({ shape }) => shapeIou(toCentre(object).slice(2), shape, "IoU").iou);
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
    const [{ shape, stride, name }, [x, y, width, height]] = [anchors[shown], toCentre(box)];
    const [left, top] = [x, y].map((at) => Math.floor(at / stride) * stride);
    const look = { name: say("scales_box"), style: "green", keyStep: KEY_STEP, least: LEAST_SIDE };
    const [, resize] = boxHandles(box, [size, size], look, (resized) => {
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
      each.replaceChildren(anchors[at].name, " ", element("small", {}, value.toFixed(2)));
      each.style.setProperty("--share", `${100 * value}%`);
      each.setAttribute("aria-pressed", String(at === shown));
      each.classList.toggle("best", at === best);
    }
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
