// The two-branch model: change a setting, and follow every shape and parameter count.

import { say } from "../site.js";
import { sum } from "./arithmetic/lists.js";
import { branch, denseParams, outputSize } from "./arithmetic/shapes.js";
import { stepper } from "./kit/controls.js";
import { block, Explorer, givenTo, item } from "./kit/frame.js";
import { path, rectangle, Stage, text, WIDTH } from "./kit/stage.js";
import { digits, equals, line } from "./kit/working.js";

/**
 * @typedef {object} Settings
 * @property {number} size
 * @property {number} channels
 * @property {number[]} kernels
 * @property {number[]} filters
 * @property {number} pool
 * @property {number} units
 * @property {number} outputs
 */

const SIDES = ["left", "right"];
const LIMITS = () => ({ min: 1, max: 1024 });
const [ROW, BLOCK] = [42, 33];
const COLUMNS = [WIDTH / 4, (3 * WIDTH) / 4];

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {Explorer<Settings>} */
  const view = new Explorer(givenTo(root));
  const stage = new Stage(say("model_picture"), 6 * ROW + BLOCK + 2);
  const working = block("working");
  const perBranch = (/** @type {"kernels" | "filters"} */ key) =>
    SIDES.map((side, i) => stepper(say(`model_${side}_${key}`), item(view.field(key), i), LIMITS));
  const controls = block(
    "pairs",
    stepper(say("model_size"), view.field("size"), LIMITS),
    stepper(say("model_units"), view.field("units"), LIMITS),
    ...perBranch("kernels"),
    ...perBranch("filters"),
  );
  view.watch(() => {
    const model = counted(view.state);
    stage.draw(...graph(view.state, model));
    working.replaceChildren(...sums(view.state, model));
    view.announce(verdict(view.state, model));
    view.result.classList.toggle("impossible", !model.head);
  });
  view.show(root, stage.element, controls, view.result, working);
}

/** @param {Settings} settings */
function counted(settings) {
  const { kernels, filters, units, outputs } = settings;
  const branches = kernels.map((kernel, i) => branch({ ...settings, kernel, filters: filters[i] }));
  const [left, right] = branches;
  if (!left || !right) return { branches, head: null };
  const merged = left.length + right.length;
  const [hidden, last] = [denseParams(merged, units), denseParams(units, outputs)];
  const counts = [left.params, right.params, hidden, last];
  const lengths = [left.length, right.length];
  return { branches, head: { lengths, merged, hidden, last, counts, total: sum(counts) } };
}

/** @typedef {ReturnType<typeof counted>} Model */

/** @type {(settings: Settings, model: Model) => string} */
function verdict({ size, kernels, pool }, { branches, head }) {
  if (head) {
    const share = digits((100 * head.hidden) / head.total, 1);
    return say("model_total", { total: digits(head.total), share });
  }
  const broken = branches.indexOf(null);
  const [kernel, name] = [kernels[broken], say(`model_${SIDES[broken]}`)];
  const side = outputSize(size, kernel);
  return side
    ? say("model_no_pooling", { name, side, pool })
    : say("model_no_convolution", { name, kernel, size });
}

/** @type {(settings: Settings, model: Model) => SVGElement[]} */
function graph({ size, channels, kernels, filters, units, outputs }, { branches, head }) {
  const middle = WIDTH / 2;
  const square = (/** @type {number | null | undefined} */ side, /** @type {number} */ depth) =>
    side ? `${side}×${side}×${depth}` : null;
  const columns = COLUMNS.flatMap((x, i) => [
    ...node(
      x,
      1,
      [middle],
      "Conv2D",
      square(outputSize(size, kernels[i]), filters[i]),
      branches[i]?.params,
    ),
    ...node(x, 2, [x], "MaxPooling2D", square(branches[i]?.pooled, filters[i])),
    ...node(x, 3, [x], "Flatten", branches[i] && digits(branches[i].length)),
  ]);
  return [
    ...node(middle, 0, [], "Input", square(size, channels)),
    ...columns,
    ...node(middle, 4, COLUMNS, "concatenate", head && digits(head.merged)),
    ...node(middle, 5, [middle], "Dense", head && digits(units), head?.hidden),
    ...node(middle, 6, [middle], "Dense", head && digits(outputs), head?.last),
  ];
}

/**
 * A layer, with a line from each of its sources in the row above.
 * @param {number} x
 * @param {number} row
 * @param {number[]} sources
 * @param {string} name
 * @param {string | null} shape Null if the layer cannot be built.
 * @param {number} [params]
 */
function node(x, row, sources, name, shape, params) {
  const top = 1 + row * ROW;
  const half = x === WIDTH / 2 ? 100 : 73;
  const style = shape ? (params ? "blue" : "grey") : "red dashed";
  const title = params ? `${name} · ${digits(params)}` : name;
  return [
    ...sources.map((from) =>
      path(
        [
          [from, top - ROW + BLOCK],
          [x, top],
        ],
        "grey",
      ),
    ),
    rectangle([x - half, top, x + half, top + BLOCK], `${style} tinted rounded`),
    text([x, top + 10], title, "strong"),
    text([x, top + 24], shape ?? "✕"),
  ];
}

/** @type {(settings: Settings, model: Model) => HTMLElement[]} */
function sums({ size, channels, kernels, filters, pool, units, outputs }, { branches, head }) {
  const lines = branches.map((built, i) => {
    const [k, f, name] = [kernels[i], filters[i], say(`model_${SIDES[i]}`)];
    const convolved = `${size} − ${k} + 1 ${equals(size - k + 1)}`;
    if (!built) return line(say("model_shapes", { name }), `${convolved} ✕`);
    return block(
      "",
      line(
        say("model_shapes", { name }),
        `${convolved},\u2003⌊${built.side} / ${pool}⌋ ${equals(built.pooled)}`,
        `${built.pooled} × ${built.pooled} × ${f} ${equals(built.length)}`,
      ),
      line(
        say("model_params", { name }),
        `(${k} × ${k} × ${channels} + 1) × ${f} ${equals(built.params)}`,
      ),
    );
  });
  if (!head) return lines;
  const added = (/** @type {number[]} */ parts) =>
    `${parts.map((part) => digits(part)).join(" + ")} ${equals(sum(parts))}`;
  return [
    ...lines,
    line(say("model_joined"), added(head.lengths)),
    line(
      say("model_dense"),
      `${digits(head.merged)} × ${units} + ${units} ${equals(head.hidden)}`,
      `${units} × ${outputs} + ${outputs} ${equals(head.last)}`,
    ),
    line(say("model_sum"), added(head.counts)),
  ];
}
