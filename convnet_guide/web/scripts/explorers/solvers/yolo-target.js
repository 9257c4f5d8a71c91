// From objects to YOLO's target, and the size of its output. Mirrors snippets/core/yolo.py.

import { shapeIou } from "../../shared/maths/iou.js";
import { range, ranking, subscript } from "../../shared/maths/lists.js";
import { digits, f, given, joined, lastStep, step } from "../../shared/maths/steps.js";
import { say } from "../../shared/site.js";
import { oneOf, positive, whole } from "../kit/columns.js";
import { objectsTarget } from "../paste/boxes.js";
import { plainTarget } from "../paste/rows.js";
import {
  boxColumns,
  CENTRE,
  CORNERS,
  checkCorners,
  FURTHEST,
  formNames,
  LECTURE,
  TOP_LEFT,
  widthFirst,
} from "./boxes.js";

/** @import { Formula, Part, Step } from "../../shared/maths/steps.js" */
/** @import { Quantity } from "../../shared/maths/tree.js" */
/** @import { Section } from "../../shared/working.js" */
/** @import { Parser } from "../kit/inputs.js" */

/** @typedef {ReturnType<typeof read>} Layout */

const [PIXELS, FRACTIONS, CELLS] = [0, 1, 2];
const [MOST_OBJECTS, MOST_ANCHORS, MOST_CLASSES] = [6, 12, 1000];
const numbered = (/** @type {number} */ row) => String(row + 1);
const listed = (/** @type {(number | Quantity)[]} */ values) =>
  `[${values.map((x) => digits(x)).join(", ")}]`;

/**
 * The anchors of each grid. YOLOv3 shares them out, and gives the largest to the coarsest grid.
 * @type {(parser: Parser, grids: number[][], anchors: number[][], unit: number) => number[][]}
 */
function readSharing(parser, grids, anchors, unit) {
  const all = range(anchors.length);
  if (grids.length < 2 || !anchors.length) return grids.map(() => all);
  const each = anchors.length / grids.length;
  const options = [say("yolo-target_shared_out"), say("yolo-target_on_every_grid")];
  // Three anchors with three grids could be meant either way.
  const initial = Number.isInteger(each) && each > 1 ? 0 : "";
  const isOnEveryGrid = parser.choice("sharing", say("yolo-target_sharing"), options, { initial });
  if (isOnEveryGrid || parser.values.sharing[0][0] !== 0) return grids.map(() => all);
  if (!Number.isInteger(each))
    parser.reject(
      "sharing",
      0,
      0,
      say("yolo-target_uneven", { anchors: anchors.length, grids: grids.length }),
    );
  if (unit === CELLS) parser.reject("anchorUnit", 0, 0, say("yolo-target_which_cells"));
  const largestFirst = ranking(anchors.map(([w, h]) => w * h));
  const coarsestFirst = ranking(grids.map(([across, down]) => -across * down));
  return grids.map((_, at) => {
    const first = coarsestFirst.indexOf(at) * each;
    return all.filter((anchor) => largestFirst.slice(first, first + each).includes(anchor));
  });
}

/** @param {Parser} parser */
function read(parser) {
  const square = { blank: say("explorer_square") };
  const sides = [
    positive(say("explorer_width"), FURTHEST),
    positive(say("explorer_height"), FURTHEST, square),
  ];
  const [width, height] = parser.row("image", sides, { title: say("explorer_image") });
  const cells = [
    whole(say("yolo-target_across"), 1, 1000),
    whole(say("yolo-target_down"), 1, 1000, square),
  ];
  const grids = parser
    .list("grids", () => cells, {
      title: "Grid",
      rowName: numbered,
      list: { least: 1, most: 4, add: say("yolo-target_add_grid") },
    })
    .map(([across, down]) => [across, down || across]);
  const hasAnchors = Boolean(parser.inputs.anchors?.length);
  const counts = [
    whole(say("yolo-target_classes"), 1, MOST_CLASSES),
    whole(say("yolo-target_boxes"), 1, 100, { initial: 1 }),
  ];
  const [[classes, boxes]] = parser.table("counts", [[counts[0], hasAnchors ? null : counts[1]]]);
  const shape = [
    positive(say("explorer_width"), FURTHEST),
    positive(say("explorer_height"), FURTHEST),
  ];
  const anchors = parser.list("anchors", () => shape, {
    title: "Anchor",
    rowName: numbered,
    list: { least: 0, most: MOST_ANCHORS, add: say("yolo-target_add_anchor") },
    paste: plainTarget,
  });
  const units = ["pixels", "fractions", "cells"].map((key) => say(`yolo-target_${key}`));
  const anchorUnit = hasAnchors
    ? parser.choice("anchorUnit", say("yolo-target_anchor_unit"), units)
    : PIXELS;
  const anchorsOfGrid = readSharing(parser, grids, anchors, anchorUnit);
  const form = parser.choice("form", say("box_form"), formNames());
  const [unit] = parser.row("unit", [oneOf(say("yolo-target_unit"), units.slice(0, CELLS))]);
  const isCentred = form === LECTURE || form === CENTRE;
  const box = boxColumns(form).map((column, at) =>
    isCentred && at > 1 ? { ...column, isPositive: true, blank: "–" } : column,
  );
  const columns = [
    whole("class", 1, classes >= 1 && classes <= MOST_CLASSES ? classes : MOST_CLASSES, {
      initial: 1,
    }),
    ...box,
  ];
  const objects = parser.list("objects", () => columns, {
    title: say("yolo-target_objects"),
    rowName: numbered,
    list: { least: 0, most: MOST_OBJECTS, add: say("yolo-target_add_object") },
    paste: (cursor) => objectsTarget(cursor, form, columns[0]),
  });
  for (const [row, [, ...numbers]] of objects.entries()) {
    checkCorners(parser, "objects", row, 1, numbers, form);
    const missing = numbers.slice(2).map(Number.isNaN);
    if (isCentred && missing[0] !== missing[1])
      parser.reject("objects", row, 3 + missing.indexOf(true), say("explorer_empty"));
  }
  parser.stopOnErrors();
  return {
    image: [width, height || width],
    grids,
    classes,
    boxes: anchorsOfGrid[0].length || boxes,
    anchors,
    anchorsOfGrid,
    anchorUnit,
    form,
    unit,
    objects,
  };
}

/**
 * An object's centre and size in pixels, and the steps that give them.
 * @type {(box: number[], layout: Layout) => {centred: Quantity[], steps: Step[]}}
 */
function centredOf(box, { form, unit, image }) {
  const [a, b, c, d] = widthFirst(box, form);
  const named = (/** @type {Formula[]} */ formulas) =>
    formulas.map((each, at) => step(each, "xywh"[at]));
  const converted =
    form === CORNERS
      ? named([f`(${a} + ${c}) / 2`, f`(${b} + ${d}) / 2`, f`${c} − ${a}`, f`${d} − ${b}`])
      : named(form === TOP_LEFT ? [f`${a} + ${c} / 2`, f`${b} + ${d} / 2`, f`${c}`, f`${d}`] : []);
  const centred = converted.length
    ? converted
    : (Number.isNaN(c) ? [a, b] : [a, b, c, d]).map(given);
  if (unit === PIXELS) return { centred, steps: converted };
  const pixels = named(centred.map((each, at) => f`${each} × ${image[at % 2]}`));
  return { centred: pixels, steps: [...converted, ...pixels] };
}

/** @type {(centre: Quantity[], image: number[], grid: number[]) => {cell: number[], offsets: Step[], section: Section}} */
function locate(centre, image, grid) {
  const axes = [0, 1].map((axis) => {
    const inCells = f`${centre[axis]} / ${image[axis]} × ${grid[axis]}`;
    const whole = step(f`⌊${inCells}⌋`, say(axis ? "explorer_row" : "explorer_column"));
    const index = Math.min(whole.value, grid[axis] - 1);
    const clamped = index < whole.value ? [say("yolo-target_border", { index })] : [];
    return {
      index,
      items: [whole, ...clamped],
      offset: lastStep(f`${inCells} − ${index}`, `o_${"xy"[axis]}`),
    };
  });
  const offsets = axes.map(({ offset }) => offset);
  const section = {
    title: say("yolo-target_cell"),
    items: [...axes[1].items, ...axes[0].items, ...offsets],
  };
  return { cell: axes.map(({ index }) => index), offsets, section };
}

/** @type {(size: Quantity[], anchors: Quantity[][]) => {best: number, overlaps: number[], iou: Step, stretches: Step[], sections: Section[]}} */
function chooseAnchor([w, h], anchors) {
  const area = step(f`${w} × ${h}`, say("yolo-target_area"));
  const tried = anchors.map((anchor, at) => ({
    own: step(joined(anchor, "×"), `anchor ${at + 1}`),
    ...shapeIou([w, h], anchor, `IoU${subscript(at + 1)}`),
  }));
  const overlaps = tried.map(({ iou }) => iou.value);
  const best = overlaps.indexOf(Math.max(...overlaps));
  const isTied = overlaps.lastIndexOf(overlaps[best]) > best;
  const stretches = [w, h].map((side, axis) =>
    lastStep(f`ln(${side} / ${anchors[best][axis]})`, axis ? "t_h" : "t_w"),
  );
  const verdict = say(isTied ? "yolo-target_tied" : "yolo-target_best", { k: best + 1 });
  const sections = [
    {
      title: say("yolo-target_anchors"),
      items: [area, ...tried.flatMap(({ own, shared, iou }) => [own, shared, iou]), verdict],
    },
    { title: say("yolo-target_stretch"), items: stretches },
  ];
  return { best, overlaps, iou: tried[best].iou, stretches, sections };
}

/** @param {Parser} parser @param {Layout} layout @param {Quantity[][]} anchors @param {number} row */
function encode(parser, layout, anchors, row) {
  const { image, classes, form, grids, anchorsOfGrid } = layout;
  const [label, ...box] = layout.objects[row];
  const { centred, steps } = centredOf(box, layout);
  const [x, y, w, h] = centred;
  for (const axis of [0, 1]) {
    const [at, far] = [centred[axis].value, 3 + (form === LECTURE ? 1 - axis : axis)];
    const outside = say("yolo-target_outside", {
      at: digits(centred[axis]),
      side: digits(image[axis]),
    });
    if (at < 0 || at > image[axis])
      parser.reject("objects", row, form === CORNERS ? far : 1 + axis, outside);
    else if (centred[axis + 2]?.value === 0)
      parser.reject("objects", row, far, say("yolo-target_flat"));
  }
  parser.stopOnErrors();
  const choice = w && anchors.length ? chooseAnchor([w, h], anchors) : undefined;
  const scale = choice ? anchorsOfGrid.findIndex((own) => own.includes(choice.best)) : 0;
  const grid = grids[scale];
  const { cell, offsets, section } = locate(centred, image, grid);
  if (grids.length > 1) section.items.unshift(say("yolo-target_on_grid", { grid: grid.join("×") }));
  const sections = [
    ...(steps.length ? [{ title: say("yolo-target_centre"), items: steps }] : []),
    section,
  ];
  const found = {
    cell,
    scale,
    overlaps: choice?.overlaps ?? [],
    centred: centred.map(({ value }) => value),
    sections,
    anchor: 0,
    iou: "",
    vector: [""],
    values: [0],
  };
  if (!w) return { ...found, vector: [], values: [] };

  const oneHot = range(classes).map((at) => Number(at + 1 === label));
  const shares = [
    ["b_x", x, 0],
    ["b_y", y, 1],
    ["b_h", h, 1],
    ["b_w", w, 0],
  ].map(([name, value, axis]) =>
    lastStep(f`${/** @type {Quantity} */ (value)} / ${image[Number(axis)]}`, String(name)),
  );
  const lecture = [1, ...shares, ...oneHot];
  const plain = {
    title: say("yolo-target_lecture"),
    items: [...shares, `[p_c, b_x, b_y, b_h, b_w, c…] = ${listed(lecture)}`],
  };
  const inCells = [
    lastStep(f`${h} / ${image[1]} × ${grid[1]}`, "h"),
    lastStep(f`${w} / ${image[0]} × ${grid[0]}`, "w"),
  ];
  const fromCell = {
    title: say("yolo-target_from_cell"),
    items: [
      ...inCells,
      `[p_c, o_x, o_y, h, w, c…] = ${listed([1, ...offsets, ...inCells, ...oneHot])}`,
    ],
  };
  const valuesOf = (/** @type {(number | Quantity)[]} */ parts) =>
    parts.map((part) => given(part).value);
  if (!choice) {
    sections.push(plain, ...(grid[0] * grid[1] > 1 ? [fromCell] : []));
    return { ...found, vector: [listed(lecture)], values: valuesOf(lecture) };
  }
  const { best, iou, stretches, sections: chosen } = choice;
  const encoded = [1, ...offsets, ...stretches, ...oneHot];
  sections.push(
    ...chosen,
    {
      title: say("yolo-target_vector"),
      items: [`[p_c, o_x, o_y, t_w, t_h, c…] = ${listed(encoded)}`],
    },
    plain,
  );
  return {
    ...found,
    anchor: best,
    iou: digits(iou),
    vector: [listed(encoded)],
    values: valuesOf(encoded),
  };
}

/** @type {(layout: Layout) => {section: Section, shapes: string, values: Step, boxes: Step}} */
function outputOf({ grids, classes, boxes, anchors }) {
  const perBox = step(f`5 + ${classes}`, say("yolo-target_per_box"));
  const channels = step(f`${perBox} × ${boxes}`, say("yolo-target_per_cell"));
  /** @type {(depth: Part, name: string) => Step} */
  const over = (depth, name) =>
    step(joined(grids.map(([across, down]) => f`${down} × ${across} × ${depth}`)), name);
  const [values, count] = [
    over(channels, say("yolo-target_values")),
    over(boxes, say("yolo-target_box_count")),
  ];
  const shapes = grids.map(([across, down]) => `${down}×${across}×${digits(channels)}`).join(", ");
  const shared =
    boxes > 1 && grids.length === 1 && !anchors.length
      ? [say("yolo-target_first_yolo"), over(f`(5 × ${boxes} + ${classes})`, "YOLOv1")]
      : [];
  return {
    section: {
      title: say("yolo-target_output", { shapes }),
      items: [perBox, channels, values, count, ...shared],
    },
    shapes,
    values,
    boxes: count,
  };
}

/** @param {Parser} parser */
export function solve(parser) {
  const layout = read(parser);
  const {
    image,
    grids: [grid],
    anchorUnit,
    boxes,
  } = layout;
  const scaled = layout.anchors.map((anchor, at) =>
    anchor.map((side, axis) => {
      const name = `anchor ${at + 1} ${"wh"[axis]}`;
      return step(
        anchorUnit === PIXELS
          ? f`${side}`
          : anchorUnit === FRACTIONS
            ? f`${side} × ${image[axis]}`
            : f`${side} × ${image[axis]} / ${grid[axis]}`,
        name,
      );
    }),
  );
  const targets = layout.objects.map((_, row) => encode(parser, layout, scaled, row));
  const output = outputOf(layout);
  const places = targets.map(
    ({ cell: [column, row], scale, anchor, iou }) =>
      (layout.grids.length > 1 ? `Grid ${layout.grids[scale].join("×")}: ` : "") +
      (iou
        ? say("yolo-target_anchored", {
            row,
            column,
            k: anchor + 1,
            shape: layout.anchors[anchor].map((x) => digits(x)).join("×"),
            iou,
          })
        : say("yolo-target_placed", { row, column })),
  );
  const prefix = (/** @type {number} */ row) =>
    targets.length > 1 ? `${say("yolo-target_object", { k: row + 1 })}: ` : "";
  /** @type {Section[]} */
  const working = [
    ...(anchorUnit === PIXELS
      ? []
      : [{ title: say("yolo-target_anchor_pixels"), items: scaled.flat() }]),
    ...targets.flatMap(({ sections }, row) =>
      sections.map((each) => ({ ...each, title: prefix(row) + each.title })),
    ),
    ...cellVectors(
      targets.filter(({ vector }) => vector.length),
      boxes,
      layout.anchorsOfGrid,
    ),
    output.section,
  ];
  const sizes = say("yolo-target_sizes", {
    shapes: output.shapes,
    values: digits(output.values),
    boxes: digits(output.boxes),
  });
  const alone = targets.length === 1 && layout.classes < 9 ? ` ${targets[0].vector.join("")}` : "";
  const answer = targets.length
    ? places.map((place, row) => prefix(row) + place).join(" ") + alone
    : sizes;
  const anchors = scaled.map((anchor) => anchor.map(({ value }) => value));
  return {
    answer,
    working,
    layout,
    targets,
    anchors,
    values: output.values.value,
    boxes: output.boxes.value,
  };
}

/**
 * The whole vector of each cell that holds an object: one part for each of its boxes.
 * @type {(targets: ReturnType<typeof encode>[], boxes: number, anchorsOfGrid: number[][]) => Section[]}
 */
function cellVectors(targets, boxes, anchorsOfGrid) {
  return [...new Set(targets.map(({ cell, scale }) => String([cell, scale])))].flatMap((key) => {
    const inside = targets.filter(({ cell, scale }) => String([cell, scale]) === key);
    const own = anchorsOfGrid[inside[0].scale];
    if (boxes === 1 && inside.length === 1) return [];
    const holders = range(boxes).map((slot) =>
      own.length ? inside.find(({ anchor }) => anchor === own[slot]) : inside[slot],
    );
    const items = holders.map(
      (holder, slot) => `${(own[slot] ?? slot) + 1}: ${holder?.vector[0] ?? "[0, ?, …, ?]"}`,
    );
    const remarks = [
      ...(holders.includes(undefined) ? [say("yolo-target_ignored")] : []),
      ...(inside.some((each) => !holders.includes(each)) ? [say("yolo-target_collision")] : []),
    ];
    const [column, row] = inside[0].cell;
    return [{ title: say("yolo-target_whole", { row, column }), items: [...items, ...remarks] }];
  });
}
