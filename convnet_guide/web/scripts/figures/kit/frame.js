// What every figure starts from: its recorded data, a picture laid over its still, and a panel.

import { fillScreenButton } from "../../shared/fill-screen.js";
import { element, one } from "../../shared/site.js";
import { Stage } from "../../shared/stage.js";
import { block, withSubscripts } from "../../shared/working.js";

/** @typedef {string | Node | {line: () => string}} Line a sentence, an element, or a step */

/** What the page's script recorded as NAME-figure. @param {HTMLElement} root */
export const givenTo = (root) => JSON.parse(root.dataset.given ?? "{}");

/**
 * The stage must have the still's proportions, or the page would move.
 * @param {HTMLElement} root
 * @param {number[]} sides the stage's width and height, in the figure's own units
 */
export function frame(root, [width, height]) {
  const [figure, still] = [one(root, "figure"), one(root, "figure img")];
  const stage = new Stage(still.getAttribute("alt") ?? "", height, undefined, width);
  const picture = block("picture", stage.element);
  picture.style.cssText = one(figure, ".enlarge").style.cssText;
  const [controls, readout] = [block("controls"), block("readout")];
  readout.setAttribute("role", "status");
  one(figure, ".enlarge").after(picture, block("panel", controls, readout), fillScreenButton(root));
  root.classList.add("live");

  /** @param {Line[]} lines */
  const explain = (...lines) => readout.replaceChildren(...lines.map(shown));
  return { stage, controls, explain };
}

/** @param {Line} line */
function shown(line) {
  if (typeof line === "string") return element("p", {}, ...withSubscripts(line));
  return "line" in line ? block("sum", ...withSubscripts(line.line())) : line;
}
