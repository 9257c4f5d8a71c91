// Build a model layer by layer, and follow every shape and parameter count.

import { aside, block, pressOnly, sumLine } from "../shared/elements.js";
import { hueOfLayer } from "../shared/graph/drawing.js";
import { digits } from "../shared/maths/steps.js";
import { element, say } from "../shared/site.js";
import { label, layerBlock, path, Stage, WIDTH } from "../shared/stage.js";
import { Explorer } from "./kit/explorer.js";
import { sideSlider } from "./kit/side-slider.js";
import { dims } from "./solvers/layers.js";
import { solve } from "./solvers/model.js";

/** @import { Layer } from "./solvers/model.js" */

/** @typedef {{x: number, top: number, width: number}} Place */

const [GAP, LINE] = [9, 13];
/** Below this width, a block shortens its name and gives its parameters a line of their own. */
const NARROW = 140;

/** @param {HTMLElement} root */
export function start(root) {
  const view = new Explorer(root, solve);
  const stage = new Stage(say("model_picture"), 0);
  const readout = block("readout");
  /** The place of the chosen block among the others. At first it is the largest. */
  let chosen = -1;
  view.watch((solved) => {
    readout.replaceChildren();
    if (!solved) return stage.draw([]);
    const { shapes, boxes, bottom } = graph(solved.graph);
    const layers = [...boxes.keys()];
    const blocks = [...boxes].map(([layer, box], at) =>
      blockOf(layer, box, solved.total, () => choose(at)),
    );
    /** @param {number} at */
    function choose(at) {
      chosen = at;
      pressOnly(blocks, at);
      readout.replaceChildren(...workingOf(layers[at]));
    }
    stage.height = bottom;
    stage.draw([...shapes, ...blocks]);
    const counts = layers.map(({ params }) => params?.value ?? 0);
    choose(chosen in layers ? chosen : counts.indexOf(Math.max(...counts)));
  });
  view.show({
    picture: [stage.element],
    tools: [
      readout,
      sideSlider(view, "input", ([height, width, channels]) => height === width && channels > 0),
    ],
  });
}

/**
 * A layer's block. The bar along its foot is its share of the parameters.
 * @type {(layer: Layer, box: number[], total: number, onChoose: () => void) => HTMLElement}
 */
function blockOf(layer, box, total, onChoose) {
  const made = layerBlock(box, hueOfLayer(layer.name), linesOf(layer, box[2] - box[0]), onChoose);
  made.style.setProperty("--share", `${(100 * (layer.params?.value ?? 0)) / (total || 1)}%`);
  return made;
}

/** @param {Layer} layer */
function workingOf({ name, shape, items, params }) {
  const lines = items.flatMap((item) =>
    typeof item === "object" && "line" in item ? [item.line()] : [],
  );
  return [
    element("b", {}, `${name} → ${dims(shape)}`),
    ...lines.map((line) => sumLine(line)),
    ...(params ? [] : [aside(say("model_no_params"))]),
  ];
}

/** @param {ReturnType<typeof solve>["graph"]} model */
function graph({ stem, branches, join, tail, outputs, sources }) {
  /** @type {Element[]} */
  const shapes = [];
  /** @type {Map<Layer, number[]>} */
  const boxes = new Map();
  /** @type {Map<Layer, number[]>} where a line leaves each layer */
  const outlets = new Map();
  /**
   * Draws layers one under another, and gives the height at which the next would go.
   * @type {(layers: Layer[], from: Layer[], place: Place) => number}
   */
  const column = (layers, from, { x, top, width }) => {
    for (const [at, layer] of layers.entries()) {
      for (const source of at ? [layers[at - 1]] : from)
        shapes.push(path([outlets.get(source) ?? [], [x, top]], "grey"));
      const bottom = top + 12 + LINE * linesOf(layer, width).length;
      boxes.set(layer, [x - width / 2, top, x + width / 2, bottom]);
      outlets.set(layer, [x, bottom]);
      top = bottom + GAP;
    }
    return top;
  };
  /** @type {(at: number, count: number, top: number) => Place} */
  const lane = (at, count, top) => ({
    x: ((at + 0.5) * WIDTH) / count,
    top,
    width: Math.min(WIDTH / count - 6, 170),
  });

  const isOwn = branches.map(([first]) => !stem.includes(first));
  const forked = column(stem, [], lane(0, isOwn.includes(true) ? branches.length : 1, 1));
  const ends = branches.map(([first, ...layers], at) => {
    const top = isOwn[at] ? column([first], [], lane(at, branches.length, 1)) : 0;
    return column(layers, [first], lane(at, branches.length, Math.max(top, forked)));
  });
  // A short branch runs on down its own lane, to meet the others at the join.
  const met = Math.max(...ends);
  const lasts = branches.map((layers, at) => {
    const [last, outlet] = [layers[layers.length - 1], [lane(at, branches.length, 0).x, met - GAP]];
    const turn = layers.length > 1 ? [] : [[outlet[0], Math.min(forked, outlet[1])]];
    shapes.push(path([outlets.get(last) ?? [], ...turn, outlet], "grey"));
    const end = { ...last };
    outlets.set(end, outlet);
    return end;
  });
  const parted = column(join, lasts, lane(0, 1, met + (join.length ? GAP / 2 : 0)));
  const count = outputs.length + 1;
  const fork = join.length ? join : lasts;
  const heads = outputs.map(([first, ...layers], at) => {
    const place = lane(at + 1, count, parted);
    if (first === tail[0]) return column(layers, fork, place);
    shapes.push(label([place.x, parted + 6], `${sources[at]} ↓`, "grey"));
    return Math.max(column(layers, [], { ...place, top: parted + 16 }), parted + 16 + GAP);
  });
  return {
    shapes,
    boxes,
    bottom: Math.max(column(tail.slice(1), fork, lane(0, count, parted)), ...heads) - GAP + 2,
  };
}

/** @type {(layer: Layer, width: number) => string[]} */
function linesOf({ name, params, shape }, width) {
  if (width >= NARROW) return [params ? `${name} · ${digits(params)}` : name, dims(shape)];
  const short = name.replace(/ing2D|2D|alization|erage/g, "");
  return [short, ...(params ? [`(${digits(params)})`] : []), dims(shape)];
}
