// The controls that figures, explorers, live networks and practice share.

import { block, iconButton, pressOnly, withSubscripts } from "./elements.js";
import { button, element, say } from "./site.js";

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const labelled = (label, control) =>
  element("label", { class: "setting" }, element("span", {}, label), control);

/**
 * @param {(string | number)[][]} options each one's value and text
 * @param {Record<string, string>} [attributes]
 */
export const menu = (options, attributes) =>
  element(
    "select",
    attributes,
    ...options.map(([value, text]) => element("option", { value }, `${text}`)),
  );

/**
 * A row of choices, of which one is pressed.
 * @template Value
 * @param {Value[]} values
 * @param {(value: Value, index: number) => string} labelOf
 * @param {(value: Value) => void} onChoose
 */
export function tabs(values, labelOf, onChoose) {
  const buttons = values.map((value, at) => button(labelOf(value, at), () => choose(value), ""));
  /** Presses one without a word to `onChoose`. @param {Value} value */
  const set = (value) => pressOnly(buttons, values.indexOf(value));
  /** @param {Value} value */
  function choose(value) {
    set(value);
    onChoose(value);
  }
  return { element: block("tabs", ...buttons), choose, set };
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
 * A field between buttons that lower and raise it. Its words are in explorers.toml.
 * @type {(name: string, field: HTMLElement, nudge: (by: number) => void) => HTMLElement}
 */
export const stepper = (name, field, nudge) =>
  block(
    "stepper",
    iconButton("−", say("explorer_less", { name }), () => nudge(-1)),
    field,
    iconButton("+", say("explorer_more", { name }), () => nudge(1)),
  );
