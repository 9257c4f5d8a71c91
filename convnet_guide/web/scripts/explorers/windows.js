// Count an image's windows, move one over the image or the grid of outputs, and see what it sees.

import { sizeOf } from "../shared/maths/boxes.js";
import { clamp } from "../shared/maths/lists.js";
import { say, svg } from "../shared/site.js";
import { extent, grid, label, path, placing, rectangle, Stage } from "../shared/stage.js";
import { Explorer } from "./kit/explorer.js";
import { sceneMarks } from "./kit/scene.js";
import { sideSlider } from "./kit/side-slider.js";
import { solve } from "./solvers/windows.js";

/** @import { Scene } from "./kit/scene.js" */

/** @typedef {ReturnType<typeof solve>} Solved */

const HEIGHT = 220;
/** The top left corner and the longer side of each part of the picture. */
const IMAGE = { at: [1, 18], side: 200 };
const OUTPUT = { at: [214, 18], side: 89 };
const CLOSE_UP = { at: [214, 129], side: 89 };

/** @param {HTMLElement} root */
export function start(root) {
  const view = new Explorer(root, solve);
  const stage = new Stage(say("windows_picture"), HEIGHT, () => view.endMove());
  /** @type {(solved: Solved, cell: number[]) => import("./kit/inputs.js").Inputs} */
  const picking = ({ cells }, cell) => ({
    cell: [cell.map((index, axis) => clamp(index, 0, cells[axis] - 1)).reverse()],
  });
  view.watch((solved) => {
    if (!solved) return stage.draw([]);
    const { image, box, cell, cells, stride } = solved;
    /** @type {(keyStep: number[]) => {keyStep: number[], move: (by: number[]) => void}} */
    const stepping = (keyStep) => ({
      keyStep,
      move: (by) =>
        view.preview(
          picking(
            solved,
            cell.map((index, axis) => index + Math.round(by[axis] / keyStep[axis])),
          ),
        ),
    });
    const [perPixel, perCell] = [IMAGE.side / Math.max(...image), OUTPUT.side / Math.max(...cells)];

    stage.draw(picture(solved, view.given.scene), [
      {
        name: say("windows_move"),
        style: "orange bare",
        at: placing(IMAGE.at, perPixel)(box),
        ...stepping(stride.map((pixels) => pixels * perPixel)),
      },
      {
        name: say("windows_handle"),
        style: "orange bare",
        at: placing(OUTPUT.at, perCell)(cell.map((index) => index + 0.5)),
        ...stepping([perCell, perCell]),
      },
    ]);
  });
  // A handle covers the cells next to its own, so a tap on it picks too. The end of a drag doesn't.
  let atPress = "";
  let pressed = [0, 0];
  stage.element.addEventListener("pointerdown", (event) => {
    // A browser moves a finger's click on to a button nearby, but leaves this where it fell.
    pressed = stage.pointAt(event);
    atPress = String(view.solved?.cell);
  });
  stage.element.addEventListener("click", (event) => {
    const { solved } = view;
    if (!solved || !event.detail || atPress !== String(solved.cell)) return;
    const cell = cellAt(solved, pressed);
    if (cell) view.change(picking(solved, cell));
  });
  view.show({
    picture: [stage.element],
    tools: [
      view.presets((slide) => say("windows_slide", { slide })),
      sideSlider(view, "image", ([width, height]) => !height || height === width),
    ],
  });
}

/**
 * The output cell under a point, or the one whose window is centred nearest to it on the image.
 * @type {(solved: Solved, point: number[]) => number[] | undefined}
 */
function cellAt({ image, cells, box, stride }, point) {
  const [inImage, inOutput] = [IMAGE, OUTPUT].map(({ at, side }) => {
    const shares = point.map((value, axis) => (value - at[axis]) / side);
    return shares.every((share) => share >= 0 && share <= 1) ? shares : undefined;
  });
  const corners = inImage?.map(
    (share, axis) => share * Math.max(...image) - (box[axis + 2] - box[axis]) / 2,
  );
  return (
    corners?.map((corner, axis) => Math.round(corner / stride[axis])) ??
    inOutput?.map((share) => Math.floor(share * Math.max(...cells)))
  );
}

/**
 * A part of the scene, which is stretched to fill the image.
 * @type {(scene: Scene, image: number[], part: number[], box: number[]) => SVGElement}
 */
function crop(scene, image, [x1, y1, x2, y2], onStage) {
  const stretch = (/** @type {number[]} */ box) =>
    box.map((value, at) => (value * image[at % 2]) / scene.frame[2 + (at % 2)]);
  const viewBox = `${x1} ${y1} ${x2 - x1} ${y2 - y1}`;
  return svg("svg", { ...extent(onStage), viewBox }, ...sceneMarks(scene, stretch));
}

/** @type {(solved: Solved, scene: Scene) => Element[]} */
function picture({ image, cells, cell, box }, scene) {
  const size = sizeOf(box);
  const [inImage, inOutput, inCloseUp] = [IMAGE, OUTPUT, CLOSE_UP].map(({ at, side }, part) =>
    placing(at, side / Math.max(...[image, cells, size][part])),
  );
  const [whole, outputs, closeUp] = [
    inImage([0, 0, ...image]),
    inOutput([0, 0, ...cells]),
    inCloseUp([0, 0, ...size]),
  ];
  const [seen, picked] = [inImage(box), inOutput([...cell, cell[0] + 1, cell[1] + 1])];
  /** @type {(part: {at: number[]}, words: string) => HTMLElement} */
  const title = ({ at: [x, y] }, words) => label([x, y - 9], words, "start");
  return [
    title(IMAGE, `input ${image.join("×")}`),
    title(OUTPUT, `output ${cells.join("×")}`),
    title(CLOSE_UP, say("windows_close_up", { window: size.join("×") })),
    svg(
      "g",
      { class: "scene" },
      crop(scene, image, [0, 0, ...image], whole),
      rectangle(whole, "veil"),
      crop(scene, image, box, seen),
      crop(scene, image, box, closeUp),
      grid(whole, image),
      grid(closeUp, size),
      rectangle(seen, "orange thicker"),
    ),
    rectangle(closeUp, "orange thick"),
    rectangle(outputs, "paper"),
    grid(outputs, cells),
    ...[1, 3].map((y) =>
      path(
        [
          [seen[2], seen[y]],
          [picked[0], picked[y]],
        ],
        "orange",
      ),
    ),
    rectangle(picked, "orange solid thick"),
  ];
}
