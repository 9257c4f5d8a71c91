// A figure's few controls. None of them can reach a state that has no answer.

import { clamp } from "../../shared/maths/lists.js";
import { button, element, say } from "../../shared/site.js";
import { placed } from "../../shared/stage.js";
import { withSubscripts } from "../../shared/working.js";

/**
 * A row of choices, of which one is pressed.
 * @param {Record<string, string>} labels by name
 * @param {(name: string) => void} onChoose
 */
export function tabs(labels, onChoose) {
  const names = Object.keys(labels);
  const buttons = names.map((name) => button(labels[name], () => choose(name), ""));
  /** @param {string} chosen */
  function choose(chosen) {
    for (const [at, name] of names.entries()) {
      buttons[at].setAttribute("aria-pressed", String(name === chosen));
    }
    onChoose(chosen);
  }
  return { element: element("div", { class: "tabs" }, ...buttons), choose };
}

/**
 * @param {string} label
 * @param {{min: number, max: number, step: number, value: number}} range
 * @param {(value: number) => void} onInput
 */
export function slider(label, range, onInput) {
  const input = element("input", { type: "range", ...range });
  const shown = element("span", { "aria-hidden": "true" }, String(range.value));
  /** Moves it without a word to `onInput`. @param {number} value */
  const set = (value) => {
    input.value = shown.textContent = String(value);
  };
  input.addEventListener("input", () => {
    set(input.valueAsNumber);
    onInput(input.valueAsNumber);
  });
  const name = element("span", {}, ...withSubscripts(label));
  return { element: element("label", { class: "slider" }, name, input, shown), set };
}

/**
 * A part of the picture that can be chosen, by touch or by keyboard. Add it to the stage's element
 * once, not at every drawing, so that it keeps the focus.
 * @type {(box: number[], name: string, onChoose: () => void) => HTMLElement}
 */
export function spot(box, name, onChoose) {
  const made = placed(button("", onChoose, "spot"), box);
  made.setAttribute("aria-label", name);
  return made;
}

/**
 * Handles that move a box and resize it from its corner, in whole units and inside the picture.
 * @param {number[]} box corners
 * @param {number[]} sides the picture's
 * @param {{name: string, style: string, keyStep: number, least: number}} look `least` is a side
 * @param {(box: number[]) => void} onChange
 * @returns {import("../../shared/stage.js").Handle[]}
 */
export function boxHandles(box, sides, { name, style, keyStep, least }, onChange) {
  const [x1, y1, x2, y2] = box;
  /** @type {(by: number[], most: (axis: number) => number) => number[]} */
  const within = (by, most) =>
    by.map((far, axis) => clamp(Math.round(far), most(axis), sides[axis] - box[axis + 2]));
  return [
    {
      name: say("figure_move", { name }),
      style,
      at: [(x1 + x2) / 2, (y1 + y2) / 2],
      size: [x2 - x1, y2 - y1],
      keyStep: [keyStep, keyStep],
      move(by) {
        const moved = within(by, (axis) => -box[axis]);
        onChange(box.map((corner, at) => corner + moved[at % 2]));
      },
    },
    {
      name: say("figure_resize", { name }),
      style: `${style} resize`,
      at: [x2, y2],
      keyStep: [keyStep, keyStep],
      move(by) {
        const [across, down] = within(by, (axis) => least + box[axis] - box[axis + 2]);
        onChange([x1, y1, x2 + across, y2 + down]);
      },
    },
  ];
}

/**
 * A bar, filled to a share of its length.
 * @type {(share: number, hue: string) => HTMLElement}
 */
export const bar = (share, hue) =>
  element("div", { class: "bar", style: `--hue: var(--${hue}); --share: ${100 * share}%` });
