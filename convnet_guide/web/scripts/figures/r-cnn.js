// One photo, searched by sliding windows and by each R-CNN: what runs once, and what runs again
// for every region.

import { slider, tabs } from "../shared/controls.js";
import { block } from "../shared/elements.js";
import { centreOf, nearest, sizeOf } from "../shared/maths/boxes.js";
import { range } from "../shared/maths/lists.js";
import { sideStep } from "../shared/maths/sides.js";
import { carried, f, lastStep } from "../shared/maths/steps.js";
import { element, givenTo, say, svg } from "../shared/site.js";
import { image, photosIn, rectangle } from "../shared/stage.js";
import { autoplay } from "./kit/autoplay.js";
import { photoFrame } from "./kit/frame.js";
import { followPointers } from "./kit/pointers.js";

/**
 * @typedef {object} Field as snippets/lessons/r_cnn/field.py records it
 * @property {number} size
 * @property {{side: number, stride: number, first: number, trail: number}} window
 * @property {number} map_stride
 * @property {number[][]} searched
 * @property {number[][]} learned
 * @property {number} proposals
 * @property {Record<string, number>} seconds
 */

/** @type {Record<string, {once: string[], each: string[], regions: string}>} */
const METHODS = {
  windows: { once: [], each: ["convnet", "class"], regions: "windows" },
  slow: { once: ["search"], each: ["convnet", "answer"], regions: "searched" },
  fast: { once: ["search", "convnet"], each: ["pooling", "answer"], regions: "searched" },
  faster: { once: ["convnet", "rpn"], each: ["pooling", "answer"], regions: "learned" },
};
const [TICK, MAP_OPACITY] = [300, 0.88];

/** @param {Field} field */
function windowsOf({ size, window: { side, stride } }) {
  const positions = sideStep(size, { kernel: side, stride }, say("rcnn_positions"));
  const starts = range(positions.value).map((at) => at * stride);
  const boxes = starts.flatMap((y) => starts.map((x) => [x, y, x + side, y + side]));
  const passes = lastStep(f`${positions} × ${positions}`, say("rcnn_passes"));
  return { boxes, working: [positions, passes] };
}

/** @type {(title: string, steps: string[], ...first: Element[]) => HTMLElement} */
function lane(title, steps, ...first) {
  const chips = steps.map((name) => element("span", { class: name }, say(`rcnn_${name}`)));
  const parts = chips.length ? chips : [say("rcnn_nothing")];
  return block("lane", block("when", title), block("parts", ...first, ...parts));
}

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {Field} */
  const field = givenTo(root);
  const { size, seconds } = field;
  const { stage, controls, explain, drawOver } = photoFrame(root, [size, size]);
  const [photo, map] = photosIn(root);
  const whole = [0, 0, size, size];
  const features = image(map, whole, "bright");
  features.setAttribute("opacity", String(MAP_OPACITY));
  const windows = windowsOf(field);
  /** @type {Record<string, number[][]>} */
  const regions = { windows: windows.boxes, searched: field.searched, learned: field.learned };
  const crop = svg("svg", { class: "crop", preserveAspectRatio: "none", "aria-hidden": "true" });
  const lanes = block("lanes");
  let [method, boxes, current] = ["windows", windows.boxes, field.window.first];
  let moveSlider = (/** @type {number} */ _) => {};

  const sharesMap = () => METHODS[method].once.includes("convnet");

  /** On the feature map, a region is a patch of whole cells. @param {number[]} box */
  function taken(box) {
    const cell = sharesMap() ? field.map_stride : 1;
    return box.map((corner, at) => (at < 2 ? Math.floor : Math.ceil)(corner / cell) * cell);
  }

  /** @param {number} index */
  function show(index) {
    current = index;
    const [box, isWindow] = [taken(boxes[index]), method === "windows"];
    const [x, y] = centreOf(box);
    const others = isWindow
      ? boxes.slice(Math.max(index - field.window.trail, 0), index).filter((b) => b[1] === box[1])
      : boxes;
    const handle = {
      name: say("move_handle", { name: say("rcnn_window") }),
      style: "orange",
      at: box,
      keyStep: [field.window.stride, field.window.stride],
      move: (/** @type {number[]} */ by) => show(nearest(boxes, [x + by[0], y + by[1]])),
    };
    drawOver(
      [
        ...(sharesMap() ? [features] : []),
        ...others.map((other) => rectangle(other, "orange faded")),
        rectangle(box, "orange thicker"),
      ],
      isWindow ? [handle] : [],
    );
    crop.setAttribute("viewBox", [box[0], box[1], ...sizeOf(box)].join(" "));
    moveSlider(index + 1);
  }

  /** @param {string} name */
  function choose(name) {
    const centre = centreOf(boxes[current]);
    [method, boxes] = [name, regions[METHODS[name].regions]];
    const { once, each } = METHODS[name];
    const unit = name === "windows" ? "window" : "region";
    const steps = { min: 1, max: boxes.length, step: 1, value: 1 };
    const which = slider(say(`rcnn_which_${unit}`), steps, (number) => show(number - 1));
    moveSlider = which.set;
    crop.replaceChildren(image(sharesMap() ? map : photo, whole));
    lanes.replaceChildren(
      lane(say("rcnn_once"), once),
      lane(say(`rcnn_each_${unit}`), each, crop),
      which.element,
    );
    show(nearest(boxes, centre));
    const values = { proposals: carried(field.proposals), seconds: seconds[name] };
    const speedUp = () => lastStep(f`${seconds.slow} / ${seconds[name]}`, "speed-up");
    if (name === "windows") explain(say("rcnn_says_windows"), ...windows.working);
    else explain(say(`rcnn_says_${name}`, values), ...(sharesMap() ? [speedUp()] : []));
  }

  const names = Object.keys(METHODS);
  const chooser = tabs(names, (name) => say(`rcnn_tab_${name}`), choose);
  stage.svg.addEventListener("click", (event) => show(nearest(boxes, stage.pointAt(event))));
  controls.append(chooser.element, lanes);
  chooser.choose(method);
  followPointers(root, Object.fromEntries(names.map((name) => [name, () => chooser.choose(name)])));
  autoplay(root, TICK, () => show((current + 1) % boxes.length));
}
