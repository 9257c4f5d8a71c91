// How many windows an image has, whether slid by hand or by a fully convolutional network.

import { sideStep } from "../../shared/maths/sides.js";
import { digits, f, given, joined, step } from "../../shared/maths/steps.js";
import { say } from "../../shared/site.js";
import { oneOf, whole } from "../kit/columns.js";

/** @import { Quantity } from "../../shared/maths/tree.js" */
/** @import { Section } from "../../shared/working.js" */
/** @import { Parser } from "../kit/inputs.js" */

/**
 * @typedef {{cells: Quantity[], window: number[], stride: number[], count: Quantity, working: Section[]}} Counted
 */

const LARGEST = 100_000;
const KINDS = ["Conv", "Pool"];
const AXES = () => [say("windows_across"), say("windows_down")];

/** @type {(image: number[], window: number[], stride: number[]) => import("../../shared/maths/steps.js").Step[]} */
const positions = (image, window, stride) =>
  AXES().map((name, axis) =>
    sideStep(image[axis], { kernel: window[axis], stride: stride[axis] }, name),
  );

/** @type {(parser: Parser, image: number[]) => Counted | undefined} */
function bySliding(parser, image) {
  const same = { blank: "=" };
  const columns = [
    whole(say("explorer_width"), 1, LARGEST),
    whole(say("explorer_height"), 1, LARGEST, same),
    whole("stride x", 1, LARGEST),
    whole("stride y", 1, LARGEST, same),
  ];
  const list = { least: 1, most: 6, add: say("windows_add_window") };
  const rows = parser.list("windows", () => columns, {
    title: say("windows_window"),
    list,
    rowName: (row) => String(row + 1),
  });
  const kinds = rows.map(([w, h, x, y], row) => {
    const window = [w, h || w];
    const axis = window.findIndex((side, at) => side > image[at]);
    if (axis >= 0)
      parser.reject(
        "windows",
        row,
        h ? axis : 0,
        say("windows_no_fit", { image: image.join("×") }),
      );
    return { window, stride: [x, y || x] };
  });
  if (parser.errors.length) return;
  const counted = kinds.map(({ window, stride }) => {
    const cells = positions(image, window, stride);
    const count = step(joined(cells, "×"));
    return {
      cells,
      count,
      section: {
        title: say("windows_each_side", { window: window.join("×") }),
        items: [...cells, count],
      },
    };
  });
  const count = step(joined(counted.map((each) => each.count)));
  const working = [
    ...counted.map(({ section }) => section),
    ...(rows.length > 1 ? [{ title: say("windows_sum"), items: [count] }] : []),
  ];
  return { ...kinds[0], cells: counted[0].cells, count, working };
}

/** @type {(parser: Parser, image: number[]) => Counted | undefined} */
function byNetwork(parser, image) {
  const rows = parser.list(
    "layers",
    ([kind]) => [
      oneOf(say("windows_layer"), KINDS, { resetsRow: true }),
      whole("kernel", 1, 1000, kind ? { initial: 2 } : {}),
      whole("stride", 1, 1000, kind ? { blank: "= kernel" } : { initial: 1 }),
    ],
    {
      title: say("windows_layers"),
      list: { least: 1, most: 24, add: say("windows_add_layer"), initial: [0] },
      rowName: (row) => String(row + 1),
    },
  );
  if (parser.errors.length) return;
  const layers = rows.map(([kind, kernel, stride]) => ({
    kernel,
    stride: stride || kernel,
    isPool: kind === 1,
    name: `${KINDS[kind]} ${kernel}×${kernel}`,
  }));
  /** @type {Section[]} */
  const working = [];
  let cells = image.map(given);
  for (const [row, layer] of layers.entries()) {
    if (cells.some(({ value }) => value < layer.kernel)) {
      return void parser.reject(
        "layers",
        row,
        1,
        say("windows_no_fit", { image: cells.map((side) => digits(side)).join("×") }),
      );
    }
    const sides = AXES().map((name, axis) => sideStep(cells[axis], layer, name));
    working.push({
      title: `${layer.name} → ${sides.map((side) => digits(side)).join("×")}`,
      items: sides,
    });
    cells = sides;
  }
  let span = given(1);
  const backwards = [...layers].reverse().map(({ name, kernel, stride, isPool }) => {
    const before = step(
      isPool && kernel === stride
        ? f`${span} × ${kernel}`
        : stride > 1
          ? f`(${span} − 1) × ${stride} + ${kernel}`
          : f`${span} + ${kernel} − 1`,
      name.replace(/ .*/, ""),
    );
    span = before;
    return before;
  });
  const stride = step(
    joined(
      layers.map((layer) => layer.stride),
      "×",
    ),
    "stride",
  );
  const [window, strides] = [span, stride].map(({ value }) => [value, value]);
  const count = step(joined(cells, "×"));
  const slid = AXES().map((name, axis) =>
    step(f`⌊(${image[axis]} − ${span}) / ${stride}⌋ + 1`, name),
  );
  working.push(
    { title: say("windows_backwards"), items: backwards },
    { title: say("windows_stride"), items: [stride] },
    { title: say("windows_same_count"), items: [...slid, count] },
  );
  return { cells, window, stride: strides, count, working };
}

/** @param {Parser} parser */
export function solve(parser) {
  const sides = [
    whole(say("explorer_width"), 1, LARGEST),
    whole(say("explorer_height"), 1, LARGEST, { blank: say("explorer_square") }),
  ];
  const [width, height] = parser.row("image", sides, {
    title: say("explorer_image"),
  });
  const image = [width, height || width];
  const isNetwork = parser.choice("network", say("windows_how"), [
    say("windows_by_sliding"),
    say("windows_by_network"),
  ]);
  const counted = (isNetwork ? byNetwork : bySliding)(parser, image);
  const limits = ["row", "column"].map((key, at) =>
    whole(say(`explorer_${key}`), 0, (counted?.cells[1 - at].value ?? LARGEST) - 1, {
      initial: 0,
      step: 1,
      clamps: true,
    }),
  );
  const [row, column] = parser.row("cell", limits, { title: say("windows_cell") });
  parser.stopOnErrors();
  const { cells, window, stride, count, working } = /** @type {Counted} */ (counted);
  const corner = [step(f`${column} × ${stride[0]}`, "x"), step(f`${row} × ${stride[1]}`, "y")];
  const [x1, y1] = corner.map(({ value }) => value);
  const box = [x1, y1, x1 + window[0], y1 + window[1]];
  const [across, down] = cells.map(({ value }) => value);
  const seen = say("windows_seen", {
    row,
    column,
    window: window.join("×"),
    x1,
    y1,
    x2: box[2] - 1,
    y2: box[3] - 1,
  });
  const isOneSize = count.value === across * down;
  const total = say(isOneSize ? "windows_total" : "windows_totals", {
    across,
    down,
    count: digits(count),
  });
  return {
    answer: isOneSize ? `${total} ${seen}` : total,
    working: [
      ...working,
      { title: say("windows_corner", { row, column }), items: [corner[1], corner[0], seen] },
    ],
    image,
    cells: [across, down],
    cell: [column, row],
    box,
    stride,
    count: count.value,
  };
}
