// Draws any model's graph: a block for each layer, and an arrow from each layer that it reads.

import { toCorners } from "../maths/boxes.js";
import { element, say, svg } from "../site.js";
import { rectangle, Stage, text } from "../stage.js";
import { BLOCK, layOut } from "./layout.js";

/** @import { Spot } from "./layout.js" */

/**
 * @typedef {object} Block
 * @property {string[]} captions a title, and perhaps a second line, of up to 23 letters each
 * @property {string} hue
 * @property {number[]} sources the earlier blocks that it reads
 */

/** A graph a little wider than a phone shrinks to fit. A much wider one scrolls. */
const SMALLEST = 0.68;
const LINE_HEIGHT = 17;
const HUES = Object.entries({
  green: /^Input/,
  blue: /Conv|Dense|LSTM|GRU|RNN|Embedding|Normalization/,
  purple: /Concat|^(?:Add|Subtract|Multiply|Average|Maximum|Minimum|Dot)$/i,
});

/** @param {string} type a Keras layer's class, or the function that joins */
export const hueOfLayer = (type) => HUES.find(([, names]) => names.test(type))?.[0] ?? "grey";

/** @param {Spot[]} spots */
function arrow([first, ...rest]) {
  let [x, y] = [first.x, first.y + BLOCK.height / 2];
  let d = `M${x} ${y}`;
  for (const spot of rest) {
    const top = spot.y - BLOCK.height / 2 - 5;
    d += `C${x} ${top - 4} ${spot.x} ${y + 4} ${spot.x} ${top}`;
    [x, y] = [spot.x, spot.y + BLOCK.height / 2];
    d += spot === rest[rest.length - 1] ? "v4l-3 -5h6l-3 5" : `V${y}`;
  }
  return svg("path", { d, class: "grey" });
}

/** @type {(block: Block, spot: Spot) => SVGElement} */
function drawn({ captions, hue }, { x, y }) {
  const top = y - (LINE_HEIGHT * (captions.length - 1)) / 2;
  const outline = rectangle(toCorners([x, y, BLOCK.width, BLOCK.height]), "tinted");
  outline.setAttribute("rx", "6");
  return svg(
    "g",
    { class: hue },
    outline,
    ...captions.map((words, at) => text([x, top + at * LINE_HEIGHT], words, at ? "" : "strong")),
  );
}

/** For a reader who can't see it. @param {Block[]} blocks */
const described = (blocks) =>
  blocks
    .map(({ captions, sources }, at) =>
      say(sources.length ? "block_reads" : "block_starts", {
        number: at + 1,
        captions: captions.join(", "),
        sources: sources.map((source) => source + 1).join(", "),
      }),
    )
    .join(" ");

/** @param {Block[]} blocks */
export function graphOf(blocks) {
  const { blocks: spots, arrows, width, height } = layOut(blocks.map(({ sources }) => sources));
  const stage = new Stage(described(blocks), height, undefined, width);
  stage.draw([...arrows.map(arrow), ...blocks.map((block, at) => drawn(block, spots[at]))]);
  stage.element.style.maxWidth = `${width}px`;
  stage.element.style.minWidth = `${width * SMALLEST}px`;
  return element("div", { class: "model-graph", tabindex: 0 }, stage.element);
}
