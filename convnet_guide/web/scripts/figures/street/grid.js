// The first step: touch any cell, and see the vector that it is taught to give.

import { aside } from "../../shared/elements.js";
import { centreOf } from "../../shared/maths/boxes.js";
import { range } from "../../shared/maths/lists.js";
import { say } from "../../shared/site.js";
import { dot, rectangle, spot } from "../../shared/stage.js";
import { targetVector } from "../kit/vector.js";
import * as scene from "./scene.js";

/** @type {scene.MakeStep} */
export function gridStep(street, stage, explain) {
  const { objects, grid, size } = street;
  const places = objects.map(({ box }) => scene.placeOf(street, box));
  const cells = range(grid).flatMap((row) => range(grid).map((column) => [row, column]));
  /** @type {(place: number[]) => scene.Thing | undefined} */
  const objectIn = (place) => objects.find((_, at) => `${places[at]}` === `${place}`);
  const carCell = places[objects.findIndex(({ name }) => name === "car")];
  const classes = street.classes.map(scene.called).join(", ");
  let chosen = carCell;

  function draw() {
    const [[row, column], object] = [chosen, objectIn(chosen)];
    stage.draw([
      ...scene.scenery(street, objects),
      ...places.map((place) => rectangle(scene.cellBox(street, place), "purple filled")),
      ...scene.numberedGrid(street),
      ...objects.flatMap(scene.trueBox),
      ...objects.map(({ box }) => dot(centreOf(box), size / 90, "green solid")),
      rectangle(scene.cellBox(street, chosen), "purple thicker"),
    ]);
    const name = object ? scene.called(object.name) : "";
    explain(
      say(object ? "yolo_cell_holds" : "yolo_cell_empty", { row, column, name }),
      targetVector([size, size], street.classes, object),
      aside(say(object ? "yolo_fractions" : "yolo_ignored", { classes })),
    );
  }

  const spots = cells.map(([row, column]) =>
    spot(scene.cellBox(street, [row, column]), say("yolo_cell", { row, column }), () => {
      chosen = [row, column];
      draw();
    }),
  );
  const marks = {
    "car-cell": () => {
      chosen = carCell;
    },
    "empty-cell": () => {
      chosen = [carCell[0], carCell[1] + 1];
    },
  };
  return { draw, spots, marks };
}
