// Draws a question's picture from its data. The prompt ends with the same facts in words, for
// readers who can't see it or have no scripts, and those fold away beneath it.

import { block, fold } from "../elements.js";
import { graphOf } from "../graph/drawing.js";
import { range } from "../maths/lists.js";
import { axes, PLOT_HEIGHT, plot } from "../precision-plot.js";
import { givenTo, one, say } from "../site.js";
import { dot, grid, label, path, placing, rectangle, Stage, text, WIDTH } from "../stage.js";

const MARGIN = 20;
/** From a box's corner to its letter. */
const INSET = 11;

/** @type {(words: string, height: number, marks: Element[]) => HTMLElement} */
function staged(words, height, marks) {
  const stage = new Stage(words, height);
  stage.draw(marks);
  return stage.element;
}

/** Where a box's letter goes: in a corner that the other box doesn't cover, if it has one. @type {(box: number[], other: number[]) => number[]} */
function cornerOf([x1, y1, x2, y2], [left, top, right, bottom]) {
  const corners = [y1 + INSET, y2 - INSET].flatMap((y) =>
    [x1 + INSET, x2 - INSET].map((x) => [x, y]),
  );
  return corners.find(([x, y]) => x < left || x > right || y < top || y > bottom) ?? corners[0];
}

/** @type {(given: {cells: number[], truth: number[], guess: number[]}, words: string) => HTMLElement} */
function boxes({ cells, truth, guess }, words) {
  const onStage = placing([MARGIN, MARGIN], (WIDTH - 2 * MARGIN) / cells[0]);
  const [whole, green, blue] = [[0, 0, ...cells], truth, guess].map(onStage);
  return staged(words, whole[3] + MARGIN / 2, [
    grid(whole, cells),
    ...range(cells[0] + 1).map((x) => text([onStage([x])[0], MARGIN / 2], `${x}`, "grey")),
    ...range(cells[1] + 1).map((y) => text([MARGIN / 2, onStage([0, y])[1]], `${y}`, "grey")),
    rectangle(green, "green tinted thick"),
    rectangle(blue, "blue tinted thick dashed"),
    text(cornerOf(green, blue), "G", "green halo"),
    text(cornerOf(blue, green), "P", "blue halo"),
  ]);
}

/** @type {(given: {points: number[][], labels: (string | null)[]}, words: string) => HTMLElement} */
function curve({ points, labels }, words) {
  const onStage = points.map(([recall, precision]) => plot(recall, precision));
  const marks = onStage.flatMap(([x, y], at) => {
    const precision = labels[at];
    if (!precision) return dot([x, y], 2, "blue solid");
    return [dot([x, y], 4, "green solid"), label([x, y - 12], precision, "green strong")];
  });
  return staged(words, PLOT_HEIGHT, [...axes(true), path(onStage, "blue thick"), ...marks]);
}

/** @type {Record<string, (given: any, words: string) => HTMLElement>} */
const PICTURES = { boxes, curve, graph: ({ blocks }) => graphOf(blocks) };

/** @param {HTMLElement} question with a `data-picture` */
export function addPicture(question) {
  const [prompt, inWords] = [".prompt", ".prompt > :last-child"].map((x) => one(question, x));
  const words = (inWords.textContent ?? "").trim();
  const picture = PICTURES[question.dataset.picture ?? ""](givenTo(question), words);
  prompt.append(block("picture", picture, fold(say("picture_in_words"), inWords)));
}
