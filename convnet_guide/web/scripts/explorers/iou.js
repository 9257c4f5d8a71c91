// Boxes to type, move and resize, with their IoU worked out as they go.

import { boxHandles } from "../shared/box-handles.js";
import { bar, block } from "../shared/elements.js";
import { centreOf, overlapOf, sizeOf } from "../shared/maths/boxes.js";
import { element, say } from "../shared/site.js";
import { label, rectangle, Stage, tag } from "../shared/stage.js";
import { Explorer } from "./kit/explorer.js";
import { withRow } from "./kit/inputs.js";
import { Plane } from "./kit/plane.js";
import { inForm } from "./solvers/boxes.js";
import { solve } from "./solvers/iou.js";

/** @typedef {ReturnType<typeof solve>} Solved */

const HEIGHT = 250;

/** The first box plays the true one, and the others are predictions. @param {number} row */
const hueOf = (row) => (row ? "blue" : "green");

/** @param {HTMLElement} root */
export function start(root) {
  const view = new Explorer(root, solve);
  const stage = new Stage(say("iou_picture"), HEIGHT, () => view.endMove());
  const areas = block("areas");
  let plane = new Plane([], HEIGHT);
  view.watch((solved) => {
    areas.replaceChildren(...(solved ? areaBars(solved) : []));
    if (!solved) return stage.draw(plane.paper());
    if (!stage.isHeld) plane = plane.refitted(solved.boxes, HEIGHT);
    stage.draw([...plane.paper(), ...picture(solved, plane)], handles(view, solved, plane));
  });
  view.show({
    picture: [stage.element],
    tools: [areas, view.presets((name) => say(`iou_${name}`))],
  });
}

/** @type {(view: Explorer<Solved>, solved: Solved, plane: Plane) => import("../shared/stage.js").Handle[]} */
function handles(view, { boxes, names, formOf, image = [1, 1] }, plane) {
  return boxes.flatMap((box, row) =>
    boxHandles(box, plane, { name: names[row], style: `${hueOf(row)} bare` }, (moved) => {
      const corners = moved.map((value, at) => value / image[at % 2]);
      view.preview(withRow(view.inputs, "boxes", row, inForm(corners, formOf(row))));
    }),
  );
}

/** @type {(solved: Solved, plane: Plane) => Element[]} */
function picture({ boxes, names, shared }, { place }) {
  const [first, ...others] = boxes;
  const overlaps = others
    .map((box) => overlapOf(place(box), place(first)))
    .filter((x) => x !== undefined);
  const [width, height] = others.length === 1 && overlaps.length ? sizeOf(overlaps[0]) : [0, 0];
  const hasRoom = width > 11 * shared.length && height > 16;
  return [
    ...boxes.map((box, row) => rectangle(place(box), `${hueOf(row)} tinted thicker`)),
    ...overlaps.map((box) => rectangle(box, "purple filled edgeless")),
    ...(hasRoom ? [label(centreOf(overlaps[0]), shared, "strong large")] : []),
    ...boxes.map((box, row) =>
      tag(place(box), names[row], `${hueOf(row)} ${row ? "right" : "inside"}`),
    ),
  ];
}

/**
 * The first pair's shared area beside its covered area, to scale. The IoU is their ratio.
 * @param {Solved} solved
 */
function areaBars({ shared, union, values: [iou] }) {
  /** @type {(name: string, area: string, share: number, hue: string) => HTMLElement[]} */
  const row = (name, area, share, hue) => [
    element("span", {}, name),
    bar(share, hue),
    element("span", {}, area),
  ];
  return [
    ...row(say("iou_shared_area"), shared, iou, "purple"),
    ...row(say("iou_covered_area"), union, 1, "grey"),
  ];
}
