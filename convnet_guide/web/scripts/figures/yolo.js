// One street, followed from YOLO's grid to NMS. A variant, such as "yolo.cell", is one step alone.

import { tabs } from "../shared/controls.js";
import { block } from "../shared/elements.js";
import { givenTo, say } from "../shared/site.js";
import { frame } from "./kit/frame.js";
import { followPointers } from "./kit/pointers.js";
import { anchorStep, cellStep } from "./street/cell-and-anchor.js";
import { gridStep } from "./street/grid.js";
import { nmsStep } from "./street/nms.js";
import { scoresStep } from "./street/scores.js";

const STEPS = {
  grid: gridStep,
  cell: cellStep,
  anchor: anchorStep,
  scores: scoresStep,
  nms: nmsStep,
};

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {import("./street/scene.js").Street} */
  const street = givenTo(root);
  const [, only] = (root.dataset.figure ?? "").split(".");
  const offered = Object.entries(STEPS).filter(([name]) => !only || name === only);
  /** @type {Record<string, () => void>} */
  const marks = {};
  const { stage, controls, explain } = frame(root, [street.size, street.size]);
  const [sliders, spots] = [block(""), block("")];
  stage.element.classList.add("on-scene");
  stage.element.append(spots);

  const steps = new Map(offered.map(([name, make]) => [name, make(street, stage, explain)]));
  const labelOf = (/** @type {string} */ name) => say(`yolo_step_${name}`);
  const chooser = tabs([...steps.keys()], labelOf, (name) => {
    const step = steps.get(name);
    sliders.replaceChildren(...(step?.controls ?? []));
    spots.replaceChildren(...(step?.spots ?? []));
    step?.draw();
  });
  for (const [name, step] of steps) {
    for (const [mark, select] of Object.entries(step.marks)) {
      marks[mark] ??= () => {
        select();
        chooser.choose(name);
      };
    }
  }
  controls.append(...(only ? [] : [chooser.element]), sliders);
  chooser.choose(offered[0][0]);
  followPointers(root, marks);
}
