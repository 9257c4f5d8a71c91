// Move an object over YOLO's grid, and see which prediction is responsible and what it should say.

import { element, say } from "../site.js";
import { toCorners } from "./arithmetic/boxes.js";
import { clamp, range } from "./arithmetic/lists.js";
import { encode } from "./arithmetic/yolo.js";
import { choice, labelled, numberBox } from "./kit/controls.js";
import { block, Explorer, givenTo, item } from "./kit/frame.js";
import { dot, grid, placing, rectangle, Stage, text, WIDTH } from "./kit/stage.js";
import { digits, equals, iouFraction, line, lowered } from "./kit/working.js";

/**
 * @typedef {object} Given
 * @property {number[]} object Its centre and size: x, y, w, h.
 * @property {number[][]} anchors
 * @property {number} grid
 * @property {number} stride
 * @property {string[]} classes
 */
/** @typedef {ReturnType<typeof encode>} Target */

const [MARGIN, SIDE] = [18, 280];
/** How far outside its corner a handle sits, so that a small object stays in view. */
const CLEARANCE = 9;

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {Given} */
  const given = givenTo(root);
  const view = new Explorer({ object: given.object, label: 0 });
  const size = given.grid * given.stride;
  const place = placing([MARGIN, MARGIN], SIDE / size);
  const limits = (/** @type {number} */ index) => ({ min: index < 2 ? 0 : 1, max: size });
  const object = view.derived(
    (state) => state.object,
    (values) => ({ object: values.map((value, i) => clamp(value, limits(i).min, size)) }),
  );
  const stage = new Stage(say("yolo-target_picture"), WIDTH);
  for (const [pair, job] of ["move", "resize"].entries()) {
    const part = (/** @type {number[]} */ values) => values.slice(2 * pair, 2 * pair + 2);
    const set = (/** @type {number[]} */ values) =>
      object.set(object.get().toSpliced(2 * pair, 2, ...values));
    stage.addHandle(
      { get: () => part(object.get()), set, watch: object.watch },
      {
        name: say(`yolo-target_${job}`),
        style: `${job} blue`,
        at: () =>
          part(place(toCorners(object.get()))).map(
            (value) => value + (pair ? CLEARANCE : -CLEARANCE),
          ),
        // A box grows about its centre, so its corner travels half as far.
        scale: () => SIDE / size / (pair + 1),
        keyStep: given.stride / 8,
      },
    );
  }
  const typed = ["x", "y", "w", "h"]
    .map((key) => say(`yolo-target_${key}`))
    .map((name, i) =>
      labelled(
        name,
        numberBox(name, item(object, i), () => limits(i)),
      ),
    );
  const working = block("working");
  view.watch(() => {
    const target = encode(object.get(), given);
    const { row, column } = target;
    stage.draw(...picture(given, object.get(), target, place));
    working.replaceChildren(
      vector(given, target, view.state.label),
      ...sums(given, object.get(), target),
    );
    const [anchor, iou] = [
      given.anchors[target.anchor].join("×"),
      digits(target.overlaps[target.anchor]),
    ];
    view.announce(say("yolo-target_result", { row, column, anchor, iou }));
  });
  const classes = given.classes.map((name) => say(`class_${name}`));
  const label = choice(say("yolo-target_class"), view.field("label"), classes);
  view.show(root, stage.element, block("fours", ...typed), label, view.result, working);
}

/** @type {(given: Given, object: number[], target: Target, place: (at: number[]) => number[]) => SVGElement[]} */
function picture({ grid: cells, stride, anchors }, object, { row, column, anchor }, place) {
  const inCells = (/** @type {number[]} */ at) => place(at.map((value) => value * stride));
  const centre = object.slice(0, 2);
  return [
    grid(inCells([0, 0, cells, cells]), cells),
    ...range(cells).flatMap((index) => [
      text([inCells([index + 0.5])[0], 8], String(index), index === column ? "strong" : "grey"),
      text([8, inCells([index + 0.5])[0]], String(index), index === row ? "strong" : "grey"),
    ]),
    rectangle(inCells([column, row, column + 1, row + 1]), "green filled"),
    rectangle(place(toCorners([...centre, ...anchors[anchor]])), "orange dashed thick"),
    rectangle(place(toCorners(object)), "blue tinted thick"),
    dot(place(centre), 3, "solid"),
  ];
}

/** @type {(name: string, value: string, isChosen?: boolean) => HTMLElement} */
const tile = (name, value, isChosen = false) =>
  element(
    "li",
    { "aria-current": String(isChosen) },
    element("span", {}, ...lowered(name)),
    " ",
    value,
  );

/** @type {(given: Given, target: Target, label: number) => HTMLElement} */
function vector({ classes }, { offsetX, offsetY, tw, th }, label) {
  const box = { p_c: 1, "offset x": offsetX, "offset y": offsetY, t_w: tw, t_h: th };
  const tiles = Object.entries(box).map(([name, value]) => tile(name, digits(value)));
  const oneHot = classes.map((name, i) => tile(say(`class_${name}`), digits(Number(i === label))));
  return block(
    "",
    line(say("yolo-target_vector")),
    element("ol", { class: "tiles fours" }, ...tiles, ...oneHot),
  );
}

/** @type {(given: Given, object: number[], target: Target) => HTMLElement[]} */
function sums({ anchors, stride }, [x, y, w, h], target) {
  const best = anchors[target.anchor];
  const fraction = iouFraction(toCorners([0, 0, w, h]), toCorners([0, 0, ...best]));
  const tiles = anchors.map((anchor, i) =>
    tile(anchor.join("×"), digits(target.overlaps[i]), i === target.anchor),
  );
  return [
    line(
      say("yolo-target_cell"),
      `x: ${x} / ${stride} ${equals(x / stride)} = ${target.column} + ${digits(target.offsetX)}`,
      `y: ${y} / ${stride} ${equals(y / stride)} = ${target.row} + ${digits(target.offsetY)}`,
    ),
    line(say("yolo-target_anchors")),
    element("ul", { class: "tiles threes" }, ...tiles),
    line(say("yolo-target_best"), `${fraction} ${equals(target.overlaps[target.anchor])}`),
    line(
      say("yolo-target_stretch"),
      `t_w = ln(${w} / ${best[0]}) ${equals(target.tw)}`,
      `t_h = ln(${h} / ${best[1]}) ${equals(target.th)}`,
    ),
  ];
}
