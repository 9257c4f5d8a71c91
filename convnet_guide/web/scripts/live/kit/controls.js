// The controls that the live networks share. Each is a native one, tied to a field of the state.

import { block } from "../../explorers/kit/working.js";
import { clamp } from "../../explorers/maths/lists.js";
import { button, element, say } from "../../site.js";
import { digits } from "./working.js";

/**
 * @template Value
 * @typedef {import("./frame.js").Field<Value>} Field
 */
/** @typedef {{min: number, max: number, step?: number | "any"}} Limits */

/** @type {(value: number, limits: Limits) => boolean} */
const isWithin = (value, { min, max, step }) =>
  value >= min && value <= max && (step === "any" || Number.isInteger(value));

/**
 * A number to type. The field takes only what is within the limits, and the rest is explained.
 * @type {(name: string, field: Field<number>, limits: () => Limits) => HTMLInputElement}
 */
function numberBox(name, field, limits) {
  const input = element("input", { type: "number", "aria-label": name });
  const showValue = () => {
    const { min, max, step = 1 } = limits();
    Object.assign(input, { min, max, step });
    input.removeAttribute("aria-invalid");
    if (input.valueAsNumber !== field.get()) input.valueAsNumber = field.get();
  };
  input.addEventListener("input", () => {
    if (isWithin(input.valueAsNumber, limits())) return field.set(input.valueAsNumber);
    const { min, max, step } = limits();
    const advice = step === "any" ? "live_needs_number" : "live_needs_whole";
    const detail = `${name}: ${say(advice, { min: digits(min), max: digits(max) })}`;
    input.setAttribute("aria-invalid", "true");
    input.dispatchEvent(new CustomEvent("refused", { bubbles: true, detail }));
  });
  input.addEventListener(
    "blur",
    () => input.hasAttribute("aria-invalid") && field.set(field.get()),
  );
  field.watch(showValue);
  return input;
}

/** @type {(name: string, control: Node) => HTMLElement} */
const labelled = (name, control) => block("control", element("span", {}, name), control);

/** @type {(name: string, field: Field<number>, limits: () => Limits) => HTMLElement} */
export function stepper(name, field, limits) {
  const [less, more] = [-1, 1].map((by) => {
    const nudge = () => field.set(clamp(field.get() + by, limits().min, limits().max));
    const made = button(by < 0 ? "−" : "+", nudge);
    made.setAttribute("aria-label", say(by < 0 ? "explorer_less" : "explorer_more", { name }));
    return made;
  });
  return labelled(name, block("stepper", less, numberBox(name, field, limits), more));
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
