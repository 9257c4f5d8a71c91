// What every figure starts from: a picture laid over its still, and a panel.

import { block, sumLine, withSubscripts } from "../../shared/elements.js";
import { fillScreenButton } from "../../shared/fill-screen.js";
import { element, one } from "../../shared/site.js";
import { image, photosIn, Stage } from "../../shared/stage.js";

/** @typedef {string | Node | {line: () => string}} Line a sentence, an element, or a step */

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

/**
 * For a figure that is drawn over a photo, in the photo's own pixels.
 * @param {HTMLElement} root
 * @param {number[]} sides the photo's width and height
 */
export function photoFrame(root, sides) {
  const { stage, controls, explain } = frame(root, sides);
  const photo = image(photosIn(root)[0], [0, 0, ...sides], "bright");
  stage.element.classList.add("on-photo");
  /** @type {typeof stage.draw} */
  const drawOver = (marks, handles) => stage.draw([photo, ...marks], handles);
  return { stage, controls, explain, drawOver };
}

/** @param {Line} line */
function shown(line) {
  if (typeof line === "string") return element("p", {}, ...withSubscripts(line));
  return "line" in line ? sumLine(line.line()) : line;
}
