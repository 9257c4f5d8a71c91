// A slider for the side of a square image.

import { element, say } from "../../shared/site.js";

const SIDES = { min: 16, max: 256, step: 16 };

/**
 * It hides while the image isn't a square that it can reach.
 * @param {import("./explorer.js").Explorer<any>} view
 * @param {string} name the field whose first two numbers are the image's sides
 * @param {(shape: number[]) => boolean} isSquare
 */
export function sideSlider(view, name, isSquare) {
  const input = element("input", { type: "range", ...SIDES });
  const shown = element("span", { "aria-hidden": "true" });
  const title = element("span", {}, say("explorer_image_side"));
  const slider = element("label", { class: "slider" }, title, input, shown);
  const shape = () => view.form.parser.values[name][0];
  input.addEventListener("input", () => {
    const [, second, ...rest] = shape();
    const side = input.valueAsNumber;
    view.change({ [name]: [[side, second ? side : null, ...rest]] }, name);
  });
  view.watch(() => {
    const [side] = shape();
    slider.classList.toggle("unused", !isSquare(shape()) || !(side <= SIDES.max));
    input.value = shown.textContent = String(side || "");
  });
  return slider;
}
