import { element } from "../../shared/site.js";
import { block, withSubscripts } from "../../shared/working.js";

/**
 * A line of working: what is being found, and the sums that find it.
 * @type {(name: string, ...steps: import("../../shared/maths/steps.js").Step[]) => HTMLElement}
 */
export const line = (name, ...steps) =>
  block(
    "line",
    element("span", {}, name),
    ...steps.map((step) => block("sum", ...withSubscripts(step.line()))),
  );
