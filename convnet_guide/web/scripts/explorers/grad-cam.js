// Grad-CAM on maps small enough to change by hand.

import { block, sumLine } from "../shared/elements.js";
import { centreOf, holds } from "../shared/maths/boxes.js";
import { subscript } from "../shared/maths/lists.js";
import { digits } from "../shared/maths/steps.js";
import { say } from "../shared/site.js";
import { label, placing, rectangle, Stage } from "../shared/stage.js";
import { Explorer } from "./kit/explorer.js";
import { withCell } from "./kit/inputs.js";
import { solve } from "./solvers/grad-cam.js";

/**
 * @typedef {ReturnType<typeof solve>} Solved
 *
 * @typedef {object} Tile one matrix of the picture
 * @property {number[][]} values
 * @property {string} title
 * @property {string} hue of its positive cells
 * @property {number[]} at its top left corner
 * @property {{name: string, step: number}} [field] where it is typed, if it can be changed
 */

const [SIDE, ROW] = [78, 102];
const LEFTS = [1, 126, 225];
/** How far a finger travels, or an arrow key goes, for one step of a value. */
const DRAG = 12;

/** @param {HTMLElement} root */
export function start(root) {
  const view = new Explorer(root, solve);
  const stage = new Stage(say("grad-cam_picture"), 3 * ROW, () => view.endMove());
  const sum = block("readout");
  let chosen = [0, 1];
  view.watch((solved) => {
    const widest = Math.max(...view.form.parser.field("map1").texts.map((row) => row.length));
    root.classList.toggle("wide-maps", widest > 2);
    if (solved && !solved.sums[chosen[0]]?.[chosen[1]]) chosen = [0, 0];
    const steps = solved ? [...solved.weights, solved.sums[chosen[0]][chosen[1]]] : [];
    sum.replaceChildren(...steps.map((each) => sumLine(each.line())));
    if (!solved) return stage.draw([]);
    const tiles = tilesOf(solved);
    stage.height = ROW * (solved.channels.length + 1);
    stage.draw(
      [...tiles.flatMap((tile) => shaded(tile, chosen)), ...signs(solved)],
      tiles.flatMap((tile) => handles(view, tile)),
    );
  });
  /** @param {number[]} point */
  function choose(point) {
    const cells = (view.solved ? tilesOf(view.solved) : []).flatMap(cellsOf);
    const cell = cells.find(({ box }) => holds(box, point));
    if (!cell) return;
    chosen = [cell.row, cell.column];
    view.redraw();
  }
  stage.element.addEventListener("pointerdown", (event) => choose(stage.pointAt(event)));
  stage.element.addEventListener("focusin", ({ target }) => {
    const handle = stage.handles[stage.buttons.indexOf(/** @type {HTMLElement} */ (target))];
    if (handle) choose(centreOf(handle.at));
  });
  view.show({ picture: [stage.element], tools: [sum] });
}

/**
 * A row for each channel, and a last row for what they add up to.
 * @type {(solved: Solved) => Tile[]}
 */
function tilesOf({ channels, alphas, maps, hasAlphas }) {
  /** @type {(column: number, row: number) => number[]} */
  const at = (column, row) => [LEFTS[column], 18 + row * ROW];
  const rows = channels.flatMap(({ map, gradients }, row) => {
    const k = row + 1;
    const slopes = map.map((cells, r) => cells.map((_, c) => gradients[r * cells.length + c]));
    const products = map.map((cells) => cells.map((value) => value * alphas[row]));
    const slope = {
      values: slopes,
      title: `gradient ${k}`,
      hue: "blue",
      at: at(0, row),
      field: { name: `gradient${k}`, step: 0.1 },
    };
    return [
      ...(hasAlphas ? [] : [slope]),
      {
        values: map,
        title: `feature map ${k}`,
        hue: "green",
        at: at(1, row),
        field: { name: `map${k}`, step: 1 },
      },
      {
        values: products,
        title: `${row ? "+ " : ""}${say("grad-cam_weighted")}`,
        hue: "purple",
        at: at(2, row),
      },
    ];
  });
  // The last row runs from right to left, so that the sum lies under what it adds up.
  const results = ["sum", "relu", "scaled"].map((name, stage) => ({
    values: maps[stage],
    title: say(`grad-cam_${name}`),
    hue: stage ? "orange" : "purple",
    at: at(2 - stage, channels.length),
  }));
  return [...rows, ...results];
}

/** @param {Tile} tile */
function cellsOf({ values, at }) {
  const place = placing(at, SIDE / Math.max(values.length, values[0].length));
  return values.flatMap((cells, row) =>
    cells.map((value, column) => ({
      value,
      row,
      column,
      box: place([column, row, column + 1, row + 1]),
    })),
  );
}

/** @type {(tile: Tile, chosen: number[]) => Element[]} */
function shaded(tile, chosen) {
  const cells = cellsOf(tile);
  const largest = Math.max(...cells.map(({ value }) => Math.abs(value))) || 1;
  const marks = cells.flatMap(({ value, box }) => {
    const shade = rectangle(box, `${value < 0 ? "red" : tile.hue} filled tile`);
    shade.style.fillOpacity = String((0.5 * Math.abs(value)) / largest);
    // The working has every number. Here a cell shows its own if it fits, or else fewer digits.
    const width = box[2] - box[0];
    const text = [10, 2]
      .map((precision) => digits(Number(value.toPrecision(precision))))
      .find(({ length }) => 5.2 * length <= width + 2);
    const words = text ? [label(centreOf(box), text, width < 30 ? "small" : "")] : [];
    return [rectangle(box, "paper"), shade, ...words];
  });
  // A gradient reaches the heatmap only through its map's mean, so it has no place in it.
  const lit =
    tile.hue === "blue"
      ? []
      : cells.filter(({ row, column }) => row === chosen[0] && column === chosen[1]);
  return [
    label([tile.at[0] + SIDE / 2, tile.at[1] - 9], tile.title, "grey"),
    ...marks,
    ...lit.map(({ box }) => rectangle(box, "thick")),
  ];
}

/** @param {Solved} solved */
function signs({ alphas }) {
  const middle = (/** @type {number} */ row) => 18 + row * ROW + SIDE / 2;
  const [first, second] = [0, 1].map((column) => (LEFTS[column] + SIDE + LEFTS[column + 1]) / 2);
  return [
    ...alphas.flatMap((alpha, row) => [
      label([first - 4, middle(row) - 15], `α${subscript(row + 1)}`, "grey"),
      label([first, middle(row)], `${digits(alpha)} ×`, `${alpha < 0 ? "red" : "blue"} strong`),
      label([second, middle(row)], "=", "large"),
    ]),
    ...[first, second].map((x) => label([x, middle(alphas.length)], "←", "large")),
  ];
}

/** @type {(view: Explorer<Solved>, tile: Tile) => import("../shared/stage.js").Handle[]} */
function handles(view, tile) {
  const { field, title } = tile;
  if (!field) return [];
  return cellsOf(tile).map(({ value, row, column, box }) => ({
    name: say("grad-cam_change", { title, row, column, value: digits(value) }),
    style: "bare sideways",
    at: box,
    keyStep: [DRAG, DRAG],
    move([across]) {
      const steps = Math.round(across / DRAG);
      const next = steps ? Number((value + steps * field.step).toFixed(9)) : value;
      if (next !== view.form.parser.values[field.name][row][column])
        view.preview(withCell(view.inputs, field.name, row, column, next));
    },
  }));
}
