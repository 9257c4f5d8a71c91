// Touch a block of a model's graph, and see its line of code and its working.

import { aside, bar, block } from "../shared/elements.js";
import { sum } from "../shared/maths/lists.js";
import { digits, f, lastStep } from "../shared/maths/steps.js";
import { element, givenTo, say } from "../shared/site.js";
import { frame } from "./kit/frame.js";
import { showGraph, workingOf } from "./kit/model-graph.js";

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {import("./kit/model-graph.js").Graph} */
  const graph = givenTo(root);
  const { stage, explain } = frame(root, graph.sides);
  const total = sum(graph.layers.map(({ parameters }) => parameters));

  /** @param {number} parameters */
  function shareOf(parameters) {
    const share = digits(lastStep(f`100 × ${parameters} / ${total}`), 1);
    const said = say("graph_share", { share, total: digits(total) });
    return [bar(parameters / total, "blue"), aside(said)];
  }

  showGraph(root, stage, graph, (chosen) => {
    if ("ends" in chosen) return explain(...workingOf(chosen));
    explain(
      block("sum", element("code", {}, chosen.code)),
      ...workingOf(chosen),
      ...(chosen.parameters ? shareOf(chosen.parameters) : []),
    );
  });
}
