// Move the loss weights, and see the total and how strongly each loss pulls on each layer.
// Which layers a loss reaches was found from real gradients, in lessons/multi_output/losses.py.

import { slider } from "../shared/controls.js";
import { block } from "../shared/elements.js";
import { about, digits, f, fixed, joined, lastStep } from "../shared/maths/steps.js";
import { element, givenTo, say, svg } from "../shared/site.js";
import { placed } from "../shared/stage.js";
import { frame } from "./kit/frame.js";
import { arrow } from "./kit/model-graph.js";

/**
 * @typedef {object} Loss
 * @property {string} name
 * @property {number} value
 * @property {number} weight
 * @property {number[]} box
 * @property {string[]} reaches the layers that it gives a gradient
 * @property {number[][][]} back the ends of each arrow on its way there
 *
 * @typedef {object} Given
 * @property {number[]} sides
 * @property {{name: string, hue: string, box: number[]}[]} blocks
 * @property {number[][][]} links
 * @property {Loss[]} losses
 * @property {number[]} total its box
 */

const [HEAD, BARB] = [8, 3.5];

/** An arrow as wide as its loss's weight. @type {(ends: number[][], loss: Loss) => SVGElement} */
function ribbon([[x, y], [toX, toY]], { name, weight }) {
  const [length, half] = [Math.hypot(toX - x, toY - y), (1 + 7 * weight) / 2];
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const neck = length - HEAD;
  return svg("path", {
    d: `M0 ${-half}H${neck}v${-BARB}L${length} 0L${neck} ${half + BARB}v${-BARB}H0z`,
    transform: `translate(${x} ${y}) rotate(${degrees})`,
    fill: "var(--hue)",
    class: `loss-${name}`,
  });
}

/** @type {(box: number[], style: string, title: string, ...details: (Node | string)[]) => HTMLElement} */
const node = (box, style, title, ...details) =>
  placed(block(`layer ${style}`, element("b", {}, title), element("span", {}, ...details)), box);

/** @param {Loss} loss */
const pull = ({ name, weight }) =>
  element("span", { class: `pull loss-${name}` }, `${digits(weight)} × ${name}`);

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {Given} */
  const { sides, blocks, links, losses, total } = givenTo(root);
  const { stage, controls, explain } = frame(root, sides);

  /** @param {Given["blocks"][number]} layer */
  function layerNode({ name, hue, box }) {
    const reaching = losses.filter(({ reaches }) => reaches.includes(name));
    const pulls = reaching.filter(({ weight }) => weight).flatMap((loss) => [" + ", pull(loss)]);
    if (reaching.length && !pulls.length) return node(box, "grey idle", name, say("losses_idle"));
    return node(box, hue, name, ...pulls.slice(1));
  }

  /** @param {Loss} loss */
  function sentence({ name, weight, reaches }) {
    const said = say(weight ? "losses_trains" : "losses_off", { name, layers: reaches.join(", ") });
    return element("p", { class: `key loss-${name}` }, said);
  }

  function draw() {
    const terms = losses.map(({ weight, value }) => f`${weight} × ${about(value, 2)}`);
    const sum = lastStep(joined(terms), "L", 2);
    stage.draw([
      ...links.flatMap((points) => arrow(points, "grey faded")),
      ...losses.flatMap((loss) => (loss.weight ? loss.back.map((ends) => ribbon(ends, loss)) : [])),
      ...blocks.map(layerNode),
      ...losses.map(({ box, name, value }) =>
        node(box, `loss-${name}`, `${name} loss`, fixed(value, 2)),
      ),
      node(total, "purple total", sum.line()),
    ]);
    explain(
      element("p", {}, say("losses_total", { total: fixed(sum, 2) })),
      ...losses.map(sentence),
    );
  }

  for (const loss of losses) {
    const range = { min: 0, max: 1, step: 0.1, value: loss.weight };
    const { element: control } = slider(say("losses_weight", { name: loss.name }), range, (to) => {
      loss.weight = to;
      draw();
    });
    control.classList.add(`loss-${loss.name}`);
    controls.append(control);
  }
  draw();
}
