// Place objects on YOLO's grid, and see which prediction is responsible and what it should say.

import { bar, block } from "../shared/elements.js";
import { sizeOf, toCorners } from "../shared/maths/boxes.js";
import { clamp, range, snapped } from "../shared/maths/lists.js";
import { digits } from "../shared/maths/steps.js";
import { drawn } from "../shared/scenery.js";
import { element, say, svg } from "../shared/site.js";
import {
  dot,
  extent,
  grid,
  label,
  placing,
  rectangle,
  Stage,
  tag,
  WIDTH,
} from "../shared/stage.js";
import { Explorer } from "./kit/explorer.js";
import { withRow } from "./kit/inputs.js";
import { inForm } from "./solvers/boxes.js";
import { solve } from "./solvers/yolo-target.js";

/**
 * @typedef {ReturnType<typeof solve>} Solved
 * @typedef {(at: number[]) => number[]} Place
 */

/** Room for the numbers of the rows and the columns. */
const MARGIN = 16;

/** @param {HTMLElement} root */
export function start(root) {
  const view = new Explorer(root, solve);
  const stage = new Stage(say("yolo-target_picture"), WIDTH, () => view.endMove());
  const fits = block("areas");
  view.watch((solved) => {
    fits.replaceChildren(...(solved ? bestAnchors(solved) : []));
    if (!solved) return stage.draw([]);
    const scale = (WIDTH - MARGIN - 1) / Math.max(...solved.layout.image);
    const place = placing([MARGIN, MARGIN], scale);
    stage.draw(picture(solved, place, view.given.scene), handles(view, solved, place, scale));
  });
  view.show({ picture: [stage.element], tools: [fits] });
}

/** The anchors that fit the first object best, each with its IoU. @param {Solved} solved */
function bestAnchors({ targets, layout }) {
  const fits = (targets[0]?.overlaps ?? []).map((iou, at) => ({ iou, at }));
  return fits
    .sort((a, b) => b.iou - a.iou)
    .slice(0, 3)
    .flatMap(({ iou, at }, rank) => [
      element("span", {}, `anchor ${layout.anchors[at].map((side) => digits(side)).join("×")}`),
      bar(iou, rank ? "grey" : "orange"),
      element("span", {}, digits(iou)),
    ]);
}

/** @type {(view: Explorer<Solved>, solved: Solved, place: Place, scale: number) => import("../shared/stage.js").Handle[]} */
function handles(view, { targets, layout: { image, form, unit, grids } }, place, scale) {
  const snap = 10 ** Math.floor(Math.log10(Math.min(...image) / 100));
  const keyStep = image.map((side, axis) => Math.max(side / grids[0][axis] / 8, snap) * scale);
  return targets.flatMap(({ centred }, row) => {
    if (centred.length < 4) return [];
    const box = place(toCorners(centred));
    /** A box grows about its centre, so its side changes by twice what its corner travels. */
    const changing = (/** @type {number} */ far) => (/** @type {number[]} */ by) => {
      const moved = centred.map((value, at) =>
        at >> 1 === far
          ? clamp(value + (far + 1) * snapped(by[at % 2] / scale, snap), far * snap, image[at % 2])
          : value,
      );
      const corners = toCorners(moved).map((value, at) => (unit ? value / image[at % 2] : value));
      view.preview(
        withRow(view.inputs, "objects", row, [
          view.inputs.objects[row][0],
          ...inForm(corners, form),
        ]),
      );
    };
    const name = say("yolo-target_object", { k: row + 1 });

    return [
      { name: say("move_handle", { name }), style: "bare", at: box, keyStep, move: changing(0) },
      {
        name: say("resize_handle", { name }),
        style: "green resize scene",
        at: box.slice(2),
        keyStep,
        move: changing(1),
      },
    ];
  });
}

/** @type {(solved: Solved, place: Place, scene?: import("./kit/scene.js").Scene) => Element[]} */
function picture({ layout: { image, grids }, targets, anchors }, place, scene) {
  /** @type {(at: number[], cells: number[]) => number[]} */
  const inCells = (at, cells) => place(at.map((value, i) => (value * image[i % 2]) / cells[i % 2]));
  const cells = grids[targets[0]?.scale ?? 0];
  const frame = place([0, 0, ...image]);
  const numbers = [0, 1].flatMap((axis) => {
    const isRoomy = (frame[axis + 2] - frame[axis]) / cells[axis] >= 15;
    return range(cells[axis]).flatMap((index) => {
      const isChosen = targets.some(
        ({ cell, scale }) => cell[axis] === index && grids[scale] === cells,
      );
      const [x, y] = inCells([index + 0.5, index + 0.5], cells);
      return isRoomy || isChosen
        ? [label(axis ? [7, y] : [x, 7], String(index), isChosen ? "purple strong" : "grey")]
        : [];
    });
  });
  const sized = targets.filter(({ centred }) => centred.length > 2);
  const boxes = sized.map(({ centred }) => place(toCorners(centred)));
  const priors = anchors.length
    ? sized.map(({ centred, anchor }) =>
        place(toCorners([...centred.slice(0, 2), ...anchors[anchor]])),
      )
    : [];
  const viewBox = [...frame.slice(0, 2), ...sizeOf(frame)].join(" ");
  const clipped = { ...extent(frame), viewBox, class: scene ? "scene" : "" };
  // A tag runs towards the middle, so that it stays in the picture.
  const sideOf = (/** @type {number[]} */ box) => (box[0] > 0.55 * WIDTH ? "right" : "");
  const inView = (/** @type {number[]} */ box) =>
    box.map((at, i) => clamp(at, frame[i % 2] + 14 * (i % 2), frame[2 + (i % 2)] - 14 * (i % 2)));
  return [
    svg(
      "svg",
      clipped,
      ...(scene
        ? [
            drawn(scene.street, frame),
            ...boxes.map((box) => drawn(scene.drawings[scene.objects[0].name], box)),
          ]
        : [rectangle(frame, "paper")]),
      grid(frame, cells),
      ...targets.map(({ cell: [column, row], scale }) =>
        rectangle(inCells([column, row, column + 1, row + 1], grids[scale]), "purple filled thick"),
      ),
      ...priors.map((box) => rectangle(box, "orange dashed thick")),
      ...boxes.map((box) => rectangle(box, "green thicker")),
      ...targets.map(({ centred }) => dot(place(centred.slice(0, 2)), 2.5, "solid")),
    ),
    ...numbers,
    ...priors.map((box, at) =>
      tag(inView(box), `anchor ${sized[at].anchor + 1}`, `orange below scene ${sideOf(box)}`),
    ),
    ...boxes.map((box, at) => {
      const [cx, cy, w, h] = sized[at].centred.map((value) => digits(value));
      const words =
        targets.length > 1 ? String(targets.indexOf(sized[at]) + 1) : `(${cx}, ${cy}) ${w}×${h}`;
      return tag(inView(box), words, `green scene ${sideOf(box)}`);
    }),
  ];
}
