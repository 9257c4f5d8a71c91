// A slider for the side of a square image.

import { slider } from "../../shared/controls.js";
import { say } from "../../shared/site.js";

const SIDES = { min: 16, max: 256, step: 16, value: 16 };

/**
 * It hides while the image isn't a square that it can reach.
 * @param {import("./explorer.js").Explorer<any>} view
 * @param {string} name the field whose first two numbers are the image's sides
 * @param {(shape: number[]) => boolean} isSquare
 */
export function sideSlider(view, name, isSquare) {
  const shape = () => view.form.parser.values[name][0];
  const { element, set } = slider(say("explorer_image_side"), SIDES, (side) => {
    const [, second, ...rest] = shape();
    view.change({ [name]: [[side, second ? side : null, ...rest]] }, name);
  });
  view.watch(() => {
    const [side] = shape();
    element.classList.toggle("unused", !isSquare(shape()) || !(side <= SIDES.max));
    set(side);
  });
  return element;
}
