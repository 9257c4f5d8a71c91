// A listing beside its model's graph. Touch a line to light its block, or a block to light its line.

import { all, givenTo } from "../shared/site.js";
import { frame } from "./kit/frame.js";
import { showGraph, workingOf } from "./kit/model-graph.js";

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {import("./kit/model-graph.js").Graph} */
  const graph = givenTo(root);
  const { stage, explain } = frame(root, graph.sides);
  const lines = all(root, ".highlight:not(.output) .line");
  /** @param {{lines: number[]}} layer */
  const linesOf = ({ lines: [first, last] }) => lines.slice(first - 1, last);

  const choose = showGraph(root, stage, graph, (layer) => {
    for (const line of lines) line.classList.toggle("lit", linesOf(layer).includes(line));
    explain(...workingOf(layer));
  });
  for (const layer of [...graph.layers, graph.model]) {
    for (const line of linesOf(layer)) {
      line.dataset.layer = layer.name;
      line.addEventListener("click", () => choose(layer));
    }
  }
}
