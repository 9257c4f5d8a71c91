// Two boxes to move and resize, with their IoU worked out as they go.

import { button, say } from "../site.js";
import { area, intersection, iou, sharedSides, union } from "./arithmetic/boxes.js";
import { clamp, range } from "./arithmetic/lists.js";
import { labelled, numberBox } from "./kit/controls.js";
import { block, Explorer, givenTo, item } from "./kit/frame.js";
import { grid, placing, rectangle, Stage, text, WIDTH } from "./kit/stage.js";
import { digits, equals, line } from "./kit/working.js";

/** @typedef {import("./kit/frame.js").Field<number[]>} BoxField */

const SIDE = 10;
const [MARGIN, SCALE] = [30, 26];
const place = placing([MARGIN, MARGIN], SCALE);
const NAMES = ["B₁", "B₂"];
const STYLES = ["blue dashed", "orange"];
const CORNERS = ["x₁", "y₁", "x₂", "y₂"];

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {{boxes: number[][], presets: Record<string, number[][]>}} */
  const { boxes, presets } = givenTo(root);
  const view = new Explorer({ boxes });
  const stage = new Stage(say("iou_picture"), WIDTH);
  const working = block("working");
  const fields = NAMES.map((_, index) => item(view.field("boxes"), index));
  for (const [index, box] of fields.entries()) addHandles(stage, box, index);
  const shortcuts = Object.entries(presets).map(([name, pair]) =>
    button(say(`iou_${name}`), () => view.change({ boxes: pair })),
  );
  view.watch(() => {
    const [a, b] = view.state.boxes;
    stage.draw(...picture(a, b));
    working.replaceChildren(...sums(a, b));
    const ratio = `IoU = ${intersection(a, b)} / ${union(a, b)} ${equals(iou(a, b))}`;
    view.announce(union(a, b) ? ratio : say("iou_empty"));
  });
  const typed = block("fours", ...fields.flatMap(cornerBoxes));
  view.show(root, stage.element, block("player", ...shortcuts), view.result, working, typed);
}

/** @type {(stage: Stage, box: BoxField, index: number) => void} */
function addHandles(stage, box, index) {
  const move = (/** @type {number[]} */ corner) => {
    const [x1, y1, x2, y2] = box.get();
    const [x, y] = [clamp(corner[0], 0, SIDE - x2 + x1), clamp(corner[1], 0, SIDE - y2 + y1)];
    box.set([x, y, x + x2 - x1, y + y2 - y1]);
  };
  const resize = (/** @type {number[]} */ [x, y]) => {
    const [x1, y1] = box.get();
    box.set([x1, y1, clamp(x, x1, SIDE), clamp(y, y1, SIDE)]);
  };
  for (const [corner, [job, set]] of Object.entries({ move, resize }).entries()) {
    const get = () => box.get().slice(2 * corner, 2 * corner + 2);
    const at = () => place(get());
    const name = say(`iou_${job}`, { box: NAMES[index] });
    const style = `${job} ${STYLES[index]}`;
    stage.addHandle({ get, set, watch: box.watch }, { name, style, at, scale: () => SCALE });
  }
}

/** @type {(box: BoxField, index: number) => HTMLElement[]} */
const cornerBoxes = (box, index) =>
  CORNERS.map((corner, i) => {
    const name = `${NAMES[index]} ${corner}`;
    const spoken = `${say("explorer_box")} ${name}`;
    const limits = () =>
      i < 2 ? { min: 0, max: box.get()[i + 2] } : { min: box.get()[i - 2], max: SIDE };
    return labelled(name, numberBox(spoken, item(box, i), limits));
  });

/** @type {(a: number[], b: number[]) => SVGElement[]} */
function picture(a, b) {
  const [x, y] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  const [width, height] = sharedSides(a, b);
  const shared = [
    rectangle(place([x, y, x + width, y + height]), "green filled"),
    text(place([x + width / 2, y + height / 2]), digits(width * height), "strong halo"),
  ];
  return [
    grid(place([0, 0, SIDE, SIDE]), SIDE),
    ...range(SIDE + 1).flatMap((tick) => [
      text([place([tick])[0], 12], String(tick), "grey"),
      text([10, place([tick])[0]], String(tick), "grey"),
    ]),
    ...[a, b].map((box, index) => rectangle(place(box), `${STYLES[index]} tinted thick`)),
    ...(width && height ? shared : []),
    text(place([a[2] - 0.4, a[1] + 0.45]), NAMES[0], "blue strong halo"),
    text(place([b[0] + 0.4, b[3] - 0.4]), NAMES[1], "orange strong halo"),
  ];
}

/** @type {(a: number[], b: number[]) => HTMLElement[]} */
function sums(a, b) {
  const sides = sharedSides(a, b);
  const side = (/** @type {number} */ i) =>
    `max(0, min(${a[i + 2]}, ${b[i + 2]}) − max(${a[i]}, ${b[i]})) ${equals(sides[i])}`;
  const size = (/** @type {number[]} */ box) =>
    `${box[2] - box[0]} × ${box[3] - box[1]} ${equals(area(box))}`;
  return [
    line(say("iou_sides"), side(0), side(1)),
    line(say("iou_shared"), `${sides.join(" × ")} ${equals(intersection(a, b))}`),
    line(say("iou_areas"), `B₁: ${size(a)},\u2003B₂: ${size(b)}`),
    line(
      say("iou_union"),
      `${area(a)} + ${area(b)} − ${intersection(a, b)} ${equals(union(a, b))}`,
    ),
  ];
}
