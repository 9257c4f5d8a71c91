// Drag an object, and see which cell and which anchor are given it.

import { boxHandles } from "../../shared/box-handles.js";
import { centreOf, sizeOf, toCorners } from "../../shared/maths/boxes.js";
import { shapeIou } from "../../shared/maths/iou.js";
import { ranking } from "../../shared/maths/lists.js";
import { carried, digits } from "../../shared/maths/steps.js";
import { say } from "../../shared/site.js";
import { rectangle, tag } from "../../shared/stage.js";
import * as scene from "./scene.js";

const MOVABLE = ["car", "pedestrian"];

/**
 * A step in which objects can be dragged. `show` gives its marks and lines for the one last touched.
 * @param {boolean} canResize
 * @param {(street: scene.Street, chosen: scene.Thing, others: scene.Thing[]) =>
 *   {marks: Element[], lines: import("../kit/frame.js").Line[]}} show
 * @returns {scene.MakeStep}
 */
const draggingStep = (canResize, show) => (street, stage, explain) => {
  const objects = street.objects.map((object) => ({ ...object }));
  const movable = objects.filter(({ name }) => MOVABLE.includes(name));
  let [chosen] = movable;

  /** @param {scene.Thing} object */
  function handlesOf(object) {
    const bounds = { frame: [0, 0, street.size, street.size], tick: 4, leastSide: 16 };
    const look = { name: scene.called(object.name), style: "green" };
    const handles = boxHandles(object.box, bounds, look, (box) => {
      [object.box, chosen] = [box, object];
      draw();
    });
    return canResize ? handles : handles.slice(0, 1);
  }

  function draw() {
    const others = objects.filter((object) => object !== chosen);
    const { marks, lines } = show(street, chosen, others);
    stage.draw(
      [...scene.scenery(street, objects), ...marks, ...movable.flatMap(scene.trueBox)],
      movable.flatMap(handlesOf),
    );
    explain(...lines);
  }

  const choosers = movable.map((object) => {
    const choose = () => {
      chosen = object;
    };
    return [object.name, choose];
  });
  function inFront() {
    const [car, pedestrian] = movable;
    pedestrian.box = toCorners([...centreOf(car.box), ...sizeOf(pedestrian.box)]);
    chosen = pedestrian;
  }
  return { draw, marks: { ...Object.fromEntries(choosers), "in-front": inFront } };
};

/** @type {(street: scene.Street, a: scene.Thing, b: scene.Thing) => boolean} */
const shareCell = (street, a, b) =>
  `${scene.placeOf(street, a.box)}` === `${scene.placeOf(street, b.box)}`;

export const cellStep = draggingStep(false, (street, chosen, others) => {
  const [x, y] = centreOf(chosen.box).map(carried);
  const { size, grid } = street;
  const rival = others.find((other) => shareCell(street, chosen, other));
  return {
    marks: [
      rectangle(scene.cellBox(street, scene.placeOf(street, chosen.box)), "purple filled thick"),
      ...scene.numberedGrid(street),
    ],
    lines: [
      say("yolo_centre", { name: scene.called(chosen.name), size, grid, x, y }),
      ...scene.cellOf(street, chosen.box),
      ...(rival ? [say("yolo_same_cell", { name: scene.called(rival.name) })] : []),
    ],
  };
});

export const anchorStep = draggingStep(true, (street, { name, box }) => {
  const [width, height] = sizeOf(box);
  const anchors = Object.entries(street.anchors).map(([kind, shape]) => ({
    kind: scene.called(kind),
    box: toCorners([...centreOf(box), ...shape]),
    iou: shapeIou([width, height], shape, `IoU(${scene.called(kind)})`).iou,
  }));
  const [best] = ranking(anchors.map(({ iou }) => iou.value));
  const marks = anchors.flatMap(({ kind, box, iou }, at) => [
    rectangle(box, at === best ? "orange filled thick" : "orange dashed thick"),
    tag(box, `${kind} ${digits(iou)}`, at ? "orange" : "orange below"),
  ]);
  const verdict = { name: scene.called(name), width, height, anchor: anchors[best].kind };
  return { marks, lines: [say("yolo_takes", verdict), ...anchors.map(({ iou }) => iou)] };
});
