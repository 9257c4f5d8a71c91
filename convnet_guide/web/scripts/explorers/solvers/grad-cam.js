// Grad-CAM on small maps. Mirrors snippets/core/heatmaps.py, with each map a list of its rows.

import { range, subscript } from "../../shared/maths/lists.js";
import { carried, digits, f, given, joined, lastStep, step } from "../../shared/maths/steps.js";
import { say } from "../../shared/site.js";
import { oneOf, signed } from "../kit/columns.js";
import { matrixTarget } from "../paste/matrix.js";

/** @import { Quantity } from "../../shared/maths/tree.js" */
/** @import { Parser } from "../kit/inputs.js" */

const MOST = 4;
const LARGEST = 100_000;

/** @param {Parser} parser */
function read(parser) {
  const counts = range(MOST).map((at) => String(at + 1));
  const sizes = ["rows", "columns", "count"].map((key) =>
    oneOf(say(`grad-cam_${key}`), counts, { initial: 1 }),
  );
  const chosen = [
    ...parser.row("size", sizes.slice(0, 2)),
    ...parser.row("count", sizes.slice(2), { style: "half" }),
  ];
  const [rows, columns, count] = chosen.map((index) => (index in counts ? index + 1 : 1));
  const hasAlphas = parser.choice("given", say("grad-cam_given"), ["gradient", "α"], {
    style: "half",
  });
  /** @type {(name: string, title: string) => number[][]} */
  const matrix = (name, title) => {
    const cells = range(rows).map(() =>
      range(columns).map((column) => signed(say("explorer_column_at", { column }), LARGEST)),
    );
    const rowName = (/** @type {number} */ row) => say("explorer_row_at", { row });
    const paste = (/** @type {import("../paste/rows.js").Cursor} */ cursor) =>
      matrixTarget(cursor, MOST);
    return parser.table(name, cells, { title, rowName, paste, style: "matrix" });
  };
  const channels = range(count).map((at) => {
    const k = at + 1;
    const map = matrix(`map${k}`, say("grad-cam_map", { k }));
    if (!hasAlphas)
      return { map, gradients: matrix(`gradient${k}`, say("grad-cam_gradients", { k })).flat() };
    return {
      map,
      gradients: parser.row(`alpha${k}`, [signed(`α${subscript(k)}`, LARGEST)], {
        style: "half",
      }),
    };
  });
  parser.stopOnErrors();
  return { channels, rows, columns, hasAlphas };
}

/** @param {Parser} parser */
export function solve(parser) {
  const { channels, rows, columns, hasAlphas } = read(parser);
  const alphas = channels.map(({ gradients }, at) =>
    step(
      hasAlphas ? joined(gradients) : f`(${joined(gradients)}) / ${gradients.length}`,
      `α${subscript(at + 1)}`,
    ),
  );
  const sums = range(rows).map((row) =>
    range(columns).map((column) =>
      step(
        joined(channels.map(({ map }, k) => f`${alphas[k]} × ${map[row][column]}`)),
        `Σ[${row}, ${column}]`,
      ),
    ),
  );
  const heatmap = sums.map((row) => row.map((sum) => (sum.value > 0 ? sum : given(0))));
  const peak = heatmap.flat().reduce((best, cell) => (cell.value > best.value ? cell : best));
  const scaled = heatmap.map((row) =>
    row.map((cell) => (peak.value ? lastStep(f`${cell} / ${peak}`) : cell)),
  );
  /** @type {(name: string, cells: Quantity[][], write?: (cell: Quantity) => string) => import("../../shared/working.js").Matrix} */
  const matrix = (name, cells, write = carried) => ({
    name,
    matrix: cells.map((row) => row.map((cell) => write(cell))),
  });
  const working = [
    { title: say(hasAlphas ? "grad-cam_weights" : "grad-cam_alphas"), items: alphas },
    { title: say("grad-cam_cells"), items: [...sums.flat(), matrix("Σ", sums)] },
    { title: say("grad-cam_relu_step"), items: [matrix("ReLU(Σ)", heatmap)] },
    ...(peak.value
      ? [
          {
            title: say("grad-cam_scale_step"),
            items: [matrix(`ReLU(Σ) / ${carried(peak).replace(/.*\/.*/, "($&)")}`, scaled, digits)],
          },
        ]
      : []),
  ];
  const listed = (/** @type {Quantity[]} */ cells) => cells.map((cell) => digits(cell)).join(", ");
  const said = {
    alphas: listed(alphas),
    heatmap: heatmap.map((row) => `[${listed(row)}]`).join(" "),
  };
  const maps = [sums, heatmap, scaled].map((map) =>
    map.map((row) => row.map(({ value }) => value)),
  );
  return {
    answer: say(peak.value ? "grad-cam_result" : "grad-cam_blank", said),
    working,
    channels,
    hasAlphas,
    weights: alphas,
    sums,
    maps,
    alphas: alphas.map(({ value }) => value),
  };
}
