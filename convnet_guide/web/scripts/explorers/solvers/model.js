// Every shape and parameter count of a model: a stem, branches, a join, a tail and further outputs.

import { range } from "../../shared/maths/lists.js";
import { digits, f, given, joined, step } from "../../shared/maths/steps.js";
import { say } from "../../shared/site.js";
import { whole } from "../kit/columns.js";
import { applied, dims, KINDS, LARGEST, layerColumns } from "./layers.js";

/** @import { Quantity } from "../../shared/maths/tree.js" */
/** @import { Inputs, Parser } from "../kit/inputs.js" */

/**
 * @typedef {import("./layers.js").Applied & {name: string, place: string}} Layer
 * @typedef {{name: string, place: string, rows: number[][]}} Run layers in a line, as they were typed
 */

const [MOST_BRANCHES, MOST_OUTPUTS, MOST_LAYERS] = [4, 3, 24];
const JOINS = ["concatenate", "add"];

/**
 * Keeps every other branch on its input, and every output on its branch, when branch `k` goes.
 * @type {(k: number, inputs: Inputs) => Inputs}
 */
function afterRemoving(k, inputs) {
  /** @type {Inputs} */
  const changes = {};
  for (const name of range(MOST_OUTPUTS).map((at) => `from${at + 1}`)) {
    const from = Number(inputs[name]?.[0]?.[0]);
    // An output that read the removed branch is left asking what it reads now.
    if (from >= k) changes[name] = [[from === k ? "" : from - 1]];
  }
  const hasOwnInput = (/** @type {number} */ at) => inputs[`input${at + 1}`]?.[0]?.join("").trim();
  // The shared input and its layers go with the last branch that read them.
  if (range(Number(inputs.branches[0][0])).every(hasOwnInput))
    Object.assign(changes, { input: inputs.input1, input1: [], stem: [] });
  return changes;
}

/** @param {Parser} parser */
function read(parser) {
  /** @type {(name: string, title: string, more?: {blank?: string}) => number[]} */
  const shape = (name, title, more) =>
    parser.line(name, whole(title, 1, LARGEST, more), { most: 3, between: "×" });
  /** @type {(name: string, title?: string) => Run} */
  const run = (name, title) => {
    const last =
      KINDS[Number(parser.inputs[name]?.at(-1)?.[0] ?? -1)] ??
      (/tail|output/.test(name) ? "Dense" : "");
    const next =
      last === "Conv2D"
        ? "MaxPooling2D"
        : /Flatten|Dense|Global|Dropout/.test(last)
          ? "Dense"
          : "Conv2D";
    const list = {
      least: 0,
      most: MOST_LAYERS,
      add: say("model_add_layer"),
      initial: [KINDS.indexOf(next)],
      isOrdered: true,
    };
    const rowName = (/** @type {number} */ row) => say("model_layer_at", { k: row + 1 });
    return {
      name,
      place: title ?? parser.group,
      rows: parser.list(name, layerColumns, { title, list, rowName, style: "layers" }),
    };
  };
  const input = shape("input", say("model_input"));
  const isBranched = Number(parser.inputs.branches?.[0]?.[0]) > 1;
  /** @type {(name: string) => Run} */
  const around = (name) =>
    isBranched || parser.inputs[name]?.length
      ? run(name, say(`model_${name}`))
      : { name, place: "", rows: [] };
  const stem = around("stem");
  const title = (/** @type {number} */ k) => say("model_branch", { k });
  const branches = parser.groups(
    "branches",
    {
      least: 1,
      most: MOST_BRANCHES,
      holds: ["input", "branch"],
      title,
      add: say("model_add_branch"),
      onRemove: afterRemoving,
    },
    (k) => ({
      own:
        k > 1 || parser.inputs.input1?.length
          ? shape(`input${k}`, say("model_own_input"), { blank: say("model_shared_input") })
          : [],
      ...run(`branch${k}`),
    }),
  );
  const join = isBranched ? parser.choice("join", say("model_join"), JOINS) : 0;
  const tail = around("tail");
  const sources = [say("model_from_join"), ...range(branches.length).map((at) => title(at + 1))];
  const outputTitle = (/** @type {number} */ k) => say("model_output", { k: k + 1 });
  const outputs = parser.groups(
    "outputs",
    {
      least: 0,
      most: MOST_OUTPUTS,
      holds: ["from", "output"],
      title: outputTitle,
      add: say("model_add_output"),
    },
    (k) => {
      const from = parser.choice(`from${k}`, say("model_from"), sources);
      return { from, source: sources[from], ...run(`output${k}`) };
    },
  );
  if (branches.every(({ own }) => own.length))
    parser.reject("input1", 0, 0, say("model_unused_input"));
  parser.stopOnErrors();
  return { input, stem, branches, join, tail, outputs };
}

/** @type {(parser: Parser, shapes: Quantity[][], name: string) => Layer} */
function joining(parser, shapes, name) {
  const isAdded = name === "add";
  if (new Set(shapes.map((shape) => dims(isAdded ? shape : shape.slice(0, -1)))).size > 1) {
    parser.reject("join", 0, 0, say(`model_no_${name}`, { shapes: shapes.map(dims).join(", ") }));
    parser.stopOnErrors();
  }
  if (isAdded) return { name, place: "", shape: shapes[0], items: [] };
  const length = step(
    joined(shapes.map((shape) => shape[shape.length - 1])),
    say(shapes[0].length > 1 ? "model_channels" : "model_length"),
  );
  return { name, place: "", shape: [...shapes[0].slice(0, -1), length], items: [length] };
}

/**
 * A share that rounds to none or all only if it is.
 * @type {(part: Quantity, total: Quantity) => string}
 */
function percentOf(part, total) {
  if (String(part.ratio) === String(total.ratio)) return "100";
  const shares = range(12).map((at) => ((100 * part.value) / total.value).toFixed(at + 1));
  return shares.find((share) => Number(share) < 100) ?? ">99.999999999999";
}

/** @param {Parser} parser */
export function solve(parser) {
  const model = read(parser);
  /** @type {(shape: number[]) => Layer} */
  const inputOf = (shape) => ({ name: "Input", place: "", shape: shape.map(given), items: [] });
  /** @type {(first: Layer, run: Run) => Layer[]} */
  const through = (first, { name, place, rows }) => {
    const layers = [first];
    for (const [at, row] of rows.entries()) {
      const result = applied(layers[at].shape, row);
      if ("why" in result) parser.reject(name, at, result.column, result.why);
      else layers.push({ ...result, name: KINDS[row[0]], place });
      parser.stopOnErrors();
    }
    return layers;
  };
  const endOf = (/** @type {Layer[]} */ layers) => layers[layers.length - 1];
  // Each of these starts with the layer that it reads from.
  const stem = through(inputOf(model.input), model.stem);
  const branches = model.branches.map((run) =>
    through(run.own.length ? inputOf(run.own) : endOf(stem), run),
  );
  const ends = branches.map(endOf);
  const join =
    ends.length > 1
      ? [
          joining(
            parser,
            ends.map(({ shape }) => shape),
            JOINS[model.join],
          ),
        ]
      : [];
  const sources = [join[0] ?? ends[0], ...ends];
  const tail = through(sources[0], model.tail);
  const outputs = model.outputs.map((run) => through(sources[run.from], run));

  const own = (/** @type {Layer[]} */ layers) => layers.slice(1);
  const layers = [
    ...own(stem),
    ...branches.flatMap(own),
    ...join,
    ...own(tail),
    ...outputs.flatMap(own),
  ];
  const counts = layers.flatMap(({ params }) => params ?? []);
  const total = step(joined(counts.length ? counts : [0]));
  const frozen = layers.flatMap((layer) => layer.frozen ?? []);
  const largest = layers.find(
    ({ params }) => params?.value === Math.max(...counts.map(({ value }) => value)),
  );
  const trainable = frozen.length
    ? [step(f`${total} − ${joined(frozen, "−")}`, say("model_trainable"))]
    : [];
  const share = largest?.params
    ? [
        say("model_share", {
          name: largest.name,
          params: digits(largest.params),
          share: percentOf(largest.params, total),
        }),
      ]
    : [];
  const working = [
    ...layers.map(({ name, place, shape, items }) => ({
      title: `${place ? `${place}: ` : ""}${name} → ${dims(shape)}`,
      items,
    })),
    { title: say("model_sum"), items: [total, ...trainable, ...share] },
  ];
  const shapes = [tail, ...outputs].map((run) => dims(endOf(run).shape));
  const answer = say("model_total", { total: digits(total), shapes: shapes.join("; ") });
  const graph = {
    stem,
    branches,
    join,
    tail,
    outputs,
    sources: model.outputs.map(({ source }) => source),
  };
  return { answer, working, graph, total: total.value, shapes };
}
