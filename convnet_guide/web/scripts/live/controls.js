// The controls that the live networks share. Each is a native one, tied to a field of the state.

import { digits } from "../shared/maths/digits.js";
import { clamp } from "../shared/maths/lists.js";
import { readNumber } from "../shared/numbers.js";
import { AS_TYPED, button, element, say } from "../shared/site.js";
import { block } from "../shared/working.js";

/**
 * @template Value
 * @typedef {import("./view.js").Field<Value>} Field
 */
/** @typedef {{min: number, max: number}} Limits */

/**
 * A whole number to type. The field takes only what is within the limits, and the rest is explained.
 * @type {(name: string, field: Field<number>, limits: () => Limits) => HTMLInputElement}
 */
function numberBox(name, field, limits) {
  const input = element("input", { ...AS_TYPED, inputmode: "numeric", "aria-label": name });
  const typed = () => {
    const reading = readNumber(input.value);
    return "value" in reading ? reading.value : NaN;
  };
  input.addEventListener("input", () => {
    const [value, { min, max }] = [typed(), limits()];
    if (Number.isInteger(value) && value >= min && value <= max) return field.set(value);
    const detail = `${name}: ${say("explorer_needs_whole", { min, max })}`;
    input.setAttribute("aria-invalid", "true");
    input.dispatchEvent(new CustomEvent("refused", { bubbles: true, detail }));
  });
  input.addEventListener(
    "blur",
    () => input.hasAttribute("aria-invalid") && field.set(field.get()),
  );
  field.watch(() => {
    input.removeAttribute("aria-invalid");
    if (typed() !== field.get()) input.value = String(field.get());
  });
  return input;
}

/** @type {(name: string, field: Field<number>, limits: () => Limits) => HTMLElement} */
export function stepper(name, field, limits) {
  const [less, more] = [-1, 1].map((by) => {
    const nudge = () => field.set(clamp(field.get() + by, limits().min, limits().max));
    const made = button(by < 0 ? "−" : "+", nudge);
    made.setAttribute("aria-label", say(by < 0 ? "explorer_less" : "explorer_more", { name }));
    return made;
  });
  const row = block("stepper", less, numberBox(name, field, limits), more);
  return block("control", element("span", {}, name), row);
}

/**
 * A threshold, from nought to one.
 * @type {(name: string, field: Field<number>) => HTMLElement}
 */
export function slider(name, field) {
  const input = element("input", { type: "range", min: 0, max: 1, step: 0.05, "aria-label": name });
  const value = element("b");
  input.addEventListener("input", () => field.set(input.valueAsNumber));
  field.watch(() => {
    input.valueAsNumber = field.get();
    value.textContent = digits(field.get());
  });
  return block("control", element("span", {}, `${name} `, value), input);
}

let groups = 0;

/**
 * One of several, by its index.
 * @type {(name: string, field: Field<number>, options: string[]) => HTMLElement}
 */
export function choice(name, field, options) {
  const group = `explorer-choice-${groups++}`;
  const labels = options.map((option, index) => {
    const input = element("input", { type: "radio", name: group });
    input.addEventListener("change", () => field.set(index));
    field.watch(() => {
      input.checked = field.get() === index;
    });
    return element("label", { class: "option" }, input, option);
  });
  return element("fieldset", {}, element("legend", {}, name), block("row", ...labels));
}

/** @type {(name: string, field: Field<boolean>) => HTMLElement} */
export function toggle(name, field) {
  const input = element("input", { type: "checkbox" });
  input.addEventListener("change", () => field.set(input.checked));
  field.watch(() => {
    input.checked = field.get();
  });
  return element("label", { class: "option" }, input, name);
}
