// Walk down the ranked detections, and watch the precision–recall curve and its area grow.

import { boxHandles } from "../shared/box-handles.js";
import { boxIou } from "../shared/maths/iou.js";
import { subscript } from "../shared/maths/lists.js";
import { digits, fixed } from "../shared/maths/steps.js";
import {
  apArea,
  axes,
  hueOfHit,
  PLOT_HEIGHT,
  plot,
  smoothedLine,
} from "../shared/precision-plot.js";
import { say } from "../shared/site.js";
import { label, path, rectangle, Stage, tag } from "../shared/stage.js";
import { Explorer } from "./kit/explorer.js";
import { withRow } from "./kit/inputs.js";
import { sceneMarks, surfaceOf } from "./kit/scene.js";
import { solve } from "./solvers/ap.js";

/**
 * @typedef {ReturnType<typeof solve>} Solved
 * @typedef {Solved["curves"][number]} Curve
 */

/** @param {HTMLElement} root */
export function start(root) {
  const view = new Explorer(root, solve);
  const stage = new Stage(say("ap_picture"), PLOT_HEIGHT);
  const [street, player] = [streetOf(view), view.player()];
  view.watch((solved) => {
    if (!solved) return stage.draw(axes(true));
    const { curves, aps, value } = solved;
    player.hidden = curves.length !== 1;
    stage.draw([
      ...axes(curves.length > 0),
      ...(curves.length === 1 ? apArea(curves[0]) : curves.flatMap(outline)),
      ...(curves.length ? [] : bars(aps, value)),
    ]);
  });
  view.show({ picture: [street, stage.element], tools: [player] });
}

/**
 * The lesson's detections on their street. Moving one changes its object and its IoU.
 * @param {Explorer<Solved>} view
 */
function streetOf(view) {
  const { problem, scene, detections } = view.given;
  const surface = surfaceOf(scene.frame, 0.5);
  const stage = new Stage(say("ap_street"), surface.height, () => view.endMove());
  stage.element.classList.add("on-scene");
  /** @type {number[][]} */
  const truths = scene.objects.map((/** @type {{box: number[]}} */ { box }) => box);
  /** @type {WeakMap<object, number[][]>} The form holds only IoUs, so the boxes are kept beside it. */
  const boxesOf = new WeakMap([[problem.matches1, detections]]);

  /** @type {(boxes: number[][], row: number, moved: number[]) => void} */
  function move(boxes, row, moved) {
    const overlaps = truths.map((truth) => Number(fixed(boxIou(moved, truth), 2)));
    const best = Math.max(...overlaps);
    const cells = [view.inputs.matches1[row][0], best ? overlaps.indexOf(best) + 1 : "-", best];
    const changes = withRow(view.inputs, "matches1", row, cells);
    boxesOf.set(changes.matches1, Object.assign([...boxes], { [row]: moved }));
    view.preview(changes);
  }

  view.watch((solved) => {
    const field = view.form.parser.field("matches1");
    const boxes = field && view.holds("objects1", problem) && boxesOf.get(view.inputs.matches1);
    stage.element.hidden = !boxes || solved?.curves.length !== 1;
    view.picture.classList.toggle("fixed", Boolean(stage.element.hidden));
    if (!boxes || !solved?.curves.length) return;
    const drawn = boxes.map((box, row) => {
      const [name, score] = [field.names?.[row] ?? "", field.texts[row][0]];
      const mark = solved.curves[0].marks.find((each) => each.name === name);
      // Tags take turns above and below, since neighbours in rank often share an object.
      const style = `${mark ? hueOfHit(mark.hit) : "blue"} ${row % 2 ? "" : "below"} ${box[2] > 0.9 * scene.frame[2] ? "right" : ""}`;
      const words = `${name} ${score}${mark ? (mark.hit ? " TP" : " FP") : ""}`;
      const look = { name, style: `${style} bare tagged` };
      return {
        marks: [
          rectangle(surface.place(box), `${style} ${mark ? "thick" : "dashed"}`),
          tag(surface.place(box), words, style),
        ],
        handle: boxHandles(box, surface, look, (moved) => move(boxes, row, moved))[0],
      };
    });
    stage.draw(
      [...sceneMarks(scene, surface.place), ...drawn.flatMap(({ marks }) => marks)],
      drawn.map(({ handle }) => handle),
    );
  });
  return stage.element;
}

/**
 * One class's smoothed curve, among others.
 * @type {(curve: Curve, at: number) => Element[]}
 */
function outline(curve, at) {
  const points = smoothedLine(curve);
  const [x, y] = points.at(-1) ?? plot(0, 0);
  const hue = `class-${at % 3}`;
  return [
    path(points, `${hue} thicker ${at > 2 ? "dashed" : ""}`),
    label(
      [Math.max(x - 14, plot(0.05, 0)[0]), y + (y > plot(0, 0.13)[1] ? -10 : 10)],
      `AP${subscript(at + 1)}`,
      `${hue} strong`,
    ),
  ];
}

/** @type {(aps: number[], mean: number) => Element[]} */
const bars = (aps, mean) => [
  ...aps.map((ap, at) =>
    rectangle(
      [...plot((at + 0.15) / aps.length, ap), ...plot((at + 0.85) / aps.length, 0)],
      "blue filled",
    ),
  ),
  path([plot(0, mean), plot(1, mean)], "orange dashed thick"),
  tag([...plot(0, mean), ...plot(1, 0)], `mAP ${digits(mean)}`, "orange right"),
];
