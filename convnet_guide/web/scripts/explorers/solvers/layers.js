// What each kind of layer asks for, and what it does to a shape. Mirrors snippets/core/shapes.py.

import { sideStep } from "../../shared/maths/sides.js";
import { digits, f, given, joined, step } from "../../shared/maths/steps.js";
import { say } from "../../shared/site.js";
import { oneOf, whole } from "../kit/columns.js";

/** @import { Quantity } from "../../shared/maths/tree.js" */

/**
 * @typedef {{shape: Quantity[], params?: Quantity, frozen?: Quantity, items: import("../../shared/working.js").Item[]}} Applied
 * @typedef {{column: number, why: string}} Misfit
 */

/** In the order of snippets/explorers.py. A row is: kind, filters or units, kernel, stride, padding. */
export const KINDS = [
  "Conv2D",
  "MaxPooling2D",
  "Flatten",
  "Dense",
  "AveragePooling2D",
  "GlobalAveragePooling2D",
  "BatchNormalization",
  "Dropout",
];
export const LARGEST = 1_000_000;
const SAME = -1;

/** @param {Quantity[]} shape */
export const dims = (shape) => shape.map((side) => digits(side)).join("×");

/** @param {import("../kit/columns.js").Cell[]} cells */
export function layerColumns([index]) {
  const name = KINDS[Number(index)] ?? "";
  const kind = oneOf(say("model_layer"), KINDS, { resetsRow: true });
  const padding = whole("padding", 0, 1000, { words: { valid: 0, same: SAME }, initial: 0 });
  if (name === "Conv2D") {
    return [
      kind,
      whole("filters", 1, LARGEST),
      whole("kernel", 1, 1000),
      whole("stride", 1, 1000, { initial: 1 }),
      padding,
    ];
  }
  if (/^(Max|Average)/.test(name)) {
    return [
      kind,
      null,
      whole("pool size", 1, 1000, { initial: 2 }),
      whole("stride", 1, 1000, { blank: "= pool" }),
      padding,
    ];
  }
  return [
    kind,
    name === "Dense" ? whole("units", 1, LARGEST, { hasThousands: true }) : null,
    null,
    null,
    null,
  ];
}

/** @type {(shape: Quantity[], row: number[]) => Applied | Misfit} */
export function applied(shape, [index, count, kernel, stride, padding]) {
  const [name, last] = [KINDS[index], shape[shape.length - 1]];
  const paramsOf = (/** @type {import("../../shared/maths/steps.js").Formula} */ formula) =>
    step(formula, say("model_params"));
  if (name === "Dropout") return { shape, items: [] };
  if (name === "Flatten") {
    const length = step(joined(shape, "×"), say("model_length"));
    return { shape: [length], items: [length] };
  }
  if (name === "Dense") {
    const params = paramsOf(f`${last} × ${count} + ${count}`);
    const items = shape.length > 1 ? [say("model_last_axis"), params] : [params];
    return { shape: [...shape.slice(0, -1), given(count)], params, items };
  }
  if (name === "BatchNormalization") {
    const params = paramsOf(f`4 × ${last}`);
    return {
      shape,
      params,
      frozen: step(f`2 × ${last}`),
      items: [say("model_normalised"), params],
    };
  }
  if (shape.length !== 3)
    return { column: 0, why: say("model_needs_image", { name, shape: dims(shape) }) };
  if (name === "GlobalAveragePooling2D") return { shape: [last], items: [say("model_averaged")] };

  const isPool = name !== "Conv2D";
  const layer = { kernel, stride: stride || kernel, padding, isPool };
  if (padding !== SAME && shape.slice(0, 2).some(({ value }) => kernel > value + 2 * padding)) {
    return { column: 2, why: say("model_no_fit", { kernel, shape: dims(shape.slice(0, 2)) }) };
  }
  const isSquare = shape[0].value === shape[1].value;
  const names = isSquare ? [say("model_side")] : [say("explorer_height"), say("explorer_width")];
  const sides = names.map((side, axis) =>
    padding === SAME
      ? step(f`⌈${shape[axis]} / ${layer.stride}⌉`, side)
      : sideStep(shape[axis], layer, side),
  );
  const size = [sides[0], sides[sides.length - 1]];
  if (isPool) return { shape: [...size, last], items: sides };
  const params = paramsOf(f`(${kernel} × ${kernel} × ${last} + 1) × ${count}`);
  return { shape: [...size, given(count)], params, items: [...sides, params] };
}
