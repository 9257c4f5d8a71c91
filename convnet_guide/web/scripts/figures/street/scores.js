// Two predicted boxes with the same class scores: the objectness decides what each is worth.

import { slider } from "../../shared/controls.js";
import { bar } from "../../shared/elements.js";
import { digits, f, lastStep } from "../../shared/maths/steps.js";
import { say } from "../../shared/site.js";
import { rectangle, spot, tag } from "../../shared/stage.js";
import * as scene from "./scene.js";

const PLACES = ["on-car", "on-road"];

/** @type {scene.MakeStep} */
export function scoresStep(street, stage, explain) {
  const predictions = street.predictions.map((prediction) => ({ ...prediction }));
  let chosen = 0;
  const range = { min: 0, max: 1, step: 0.05, value: predictions[chosen].objectness };
  const objectness = slider(say("yolo_objectness"), range, (value) => {
    predictions[chosen].objectness = value;
    draw();
  });

  /** @type {(at: number, name: string) => import("../../shared/maths/steps.js").Step} */
  const confidence = (at, name) =>
    lastStep(f`${predictions[at].objectness} × ${street.class_scores[name]}`, scene.called(name));

  function draw() {
    const boxes = predictions.flatMap(({ box }, at) => {
      const score = confidence(at, "car");
      const outline = rectangle(box, `blue filled ${at === chosen ? "thicker" : "dashed"}`);
      outline.style.fillOpacity = String(score.value / 2);
      return [outline, tag(box, `${scene.called("car")} ${digits(score)}`, "blue")];
    });
    stage.draw([...scene.scenery(street, street.objects), ...boxes]);
    objectness.set(predictions[chosen].objectness);
    const products = Object.keys(street.class_scores).flatMap((name) => {
      const score = confidence(chosen, name);
      return [score, bar(score.value, "blue")];
    });
    explain(say(`yolo_${PLACES[chosen]}`), ...products);
  }

  const choosers = PLACES.map((_, at) => () => {
    chosen = at;
    draw();
  });
  return {
    draw,
    controls: [objectness.element],
    spots: predictions.map(({ box }, at) => spot(box, say(`yolo_${PLACES[at]}`), choosers[at])),
    marks: Object.fromEntries(PLACES.map((place, at) => [place, choosers[at]])),
  };
}
