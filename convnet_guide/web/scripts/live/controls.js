// Controls that are tied to a field of a live view's state.

import { slider, stepper, tabs } from "../shared/controls.js";
import { block } from "../shared/elements.js";
import { clamp } from "../shared/maths/lists.js";
import { readNumber } from "../shared/numbers.js";
import { AS_TYPED, element, say } from "../shared/site.js";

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
export function counter(name, field, limits) {
  const row = stepper(name, numberBox(name, field, limits), (by) =>
    field.set(clamp(field.get() + by, limits().min, limits().max)),
  );
  return block("control", element("span", {}, name), row);
}

/** @type {(name: string, field: Field<number>) => HTMLElement} from nought to one */
export function threshold(name, field) {
  const made = slider(name, { min: 0, max: 1, step: 0.05, value: field.get() }, field.set);
  field.watch(() => made.set(field.get()));
  return made.element;
}

/**
 * One of several, by its index.
 * @type {(name: string, field: Field<number>, options: string[]) => HTMLElement}
 */
export function choice(name, field, options) {
  const made = tabs([...options.keys()], (at) => options[at], field.set);
  field.watch(() => made.set(field.get()));
  return element("fieldset", {}, element("legend", {}, name), made.element);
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
