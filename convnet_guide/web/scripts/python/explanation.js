// Explain my model: its total, its graph, and the working for each layer.

import { aside, block, fold, pressOnly, sentence } from "../shared/elements.js";
import { hueOfLayer } from "../shared/graph/drawing.js";
import { button, element, say } from "../shared/site.js";
import { graphOf, grouped } from "./graph.js";

/** @import { Explained, Row } from "./graph.js" */

/** @param {(number | null)[]} shape */
const asKerasPrints = (shape) => `(${shape.map((side) => side ?? "None").join(", ")})`;

/** @param {string} label @param {string} rule @param {string} steps @returns {HTMLElement[]} */
function line(label, rule, steps) {
  if (/^\w+$/.test(rule)) return line(label, "", `${rule} = ${steps}`);
  const worked = element("dd", {}, rule && element("span", { class: "rule" }, rule), steps);
  return [element("dt", {}, label), worked];
}

/** @param {Row} row @param {Row[]} rows */
function parameterLines(row, rows) {
  const label = say("py_of_parameters");
  if (row.working.length) return row.working.flatMap(({ rule, steps }) => line(label, rule, steps));
  if (!row.parameters) return row.type === "Input" ? [] : line(label, "", grouped(0));
  if (row.counted === row.parameters) {
    return line(label, row.inside ? "" : say("py_by_keras"), grouped(row.counted));
  }
  const first = rows.findIndex(({ name }) => name === row.name);
  const why = rows[first] === row ? "py_partly_shared" : "py_shared";
  return line(
    label,
    say(why, { number: first + 1, count: grouped(row.parameters) }),
    grouped(row.counted),
  );
}

/** @param {Row} row @param {number} at @param {Row[]} rows */
function layerView(row, at, rows) {
  const numbers = row.sources.map((source) => source + 1);
  const follows = numbers.length === 0 || String(numbers) === String(at);
  const padding = row.padding ? `padding="${row.padding}": ` : "";
  const sides = row.sides.flatMap(({ of, rule, steps }) =>
    line(say(`py_of_${of}`), (/\bn\b/.test(rule) ? padding : "") + rule, steps),
  );
  const lines = [
    ...(follows ? [] : line(say("py_reads"), "", numbers.join(", "))),
    ...sides,
    ...(row.shapes.length
      ? line(say("py_shape"), "", row.shapes.map(asKerasPrints).join(", "))
      : []),
    ...parameterLines(row, rows),
  ];
  const title = element(
    "p",
    {},
    element("strong", {}, row.type),
    " ",
    element("code", {}, row.name),
  );
  const item = element(
    "li",
    { style: `--hue: var(--${hueOfLayer(row.type)})` },
    title,
    element("dl", {}, ...lines),
  );
  const { inside } = row;
  if (inside) {
    const inner = fold(say("py_inside", { name: row.name }));
    inner.addEventListener("toggle", () => inner.append(...modelView(inside)), { once: true });
    item.append(inner);
  }
  return item;
}

/** @param {Explained} model @returns {HTMLElement[]} */
function modelView({ rows, sum }) {
  return [
    graphOf(rows),
    aside(say("py_symbols")),
    element("ol", { class: "layers" }, ...rows.map(layerView)),
    ...(sum ? [element("p", {}, element("strong", {}, say("py_sum")), " ", sum)] : []),
  ];
}

/**
 * @param {import("./runtime.js").Result} result
 * @param {HTMLElement} _root
 * @param {HTMLElement} output
 */
export function present({ models }, _root, output) {
  if (!models) return;
  const view = block("explanation");
  const choices = models.map((model) => button(model.name, () => show(model)));

  /** @param {Explained & {name: string}} model */
  function show(model) {
    const { name, total, trainable } = model;
    const counts = { name, total: grouped(total), trainable: grouped(trainable) };
    const headline = sentence(total === trainable ? "py_total" : "py_total_frozen", counts);
    headline.className = "headline";
    view.replaceChildren(headline, ...modelView(model));
    pressOnly(choices, models?.indexOf(model) ?? -1);
  }

  if (models.length > 1) output.append(block("actions", ...choices));
  output.append(view);
  show(models[models.length - 1]);
}
