// The columns of a pasted box, in any of the ways in which one is written.

import { range } from "../../shared/maths/lists.js";
import { say } from "../../shared/site.js";
import { signed, whole } from "../kit/columns.js";
import {
  CENTRE,
  CORNERS,
  cornersOf,
  FURTHEST,
  inForm,
  LECTURE,
  TOP_LEFT,
} from "../solvers/boxes.js";
import { columnRole, nameRole, numberIn } from "./roles.js";
import { applied, OVERWRITE, placingOf, REPLACE, shapesOfLine, withRows } from "./rows.js";

/** @import { Columns, Target } from "./roles.js" */
/** @import { Cursor } from "./rows.js" */

/** The roles of a box's four numbers, for each form. */
const LAYOUTS = ["x1 y1 x2 y2", "cx cy h w", "x1 y1 w h", "cx cy w h"].map((x) => x.split(" "));

export const boxRoles = () =>
  Object.entries({
    x1: `x₁ ${say("paste_x1")}`,
    y1: `y₁ ${say("paste_y1")}`,
    x2: `x₂ ${say("paste_x2")}`,
    y2: `y₂ ${say("paste_y2")}`,
    cx: say("paste_cx"),
    cy: say("paste_cy"),
    w: say("explorer_width"),
    h: say("explorer_height"),
  }).map(([key, title]) =>
    columnRole(key, signed(title, FURTHEST, /[wh]/.test(key) ? { min: 0 } : {}), { isInRun: true }),
  );

/** @param {string[]} keys */
export const boxKeysIn = (keys) => keys.filter((key) => LAYOUTS.flat().includes(key));

/** @type {(keys: string[]) => number | undefined} */
export const formOfKeys = (keys) =>
  [CORNERS, TOP_LEFT, CENTRE].find(
    (form) => String([...LAYOUTS[form]].sort()) === String(boxKeysIn(keys).sort()),
  );

/**
 * Four bare numbers can be in any form. They are in the form's own if the reader chose it, or if
 * they are one row, pasted under its labels.
 * @type {(cursor: Cursor, form: number) => (rows: number) => string[][]}
 */
export const boxRuns = (cursor, form) => (rows) =>
  form in LAYOUTS && (cursor.isChosen("form") || (rows === 1 && cursor.column >= 0))
    ? [LAYOUTS[form]]
    : LAYOUTS;

/**
 * The pasted boxes and their form. Beside rows that stay, they are converted to the form of those.
 * @type {(columns: Columns, placing: number, formAt: (index: number) => number) => {form: number, boxes: (string | number)[][]} | string}
 */
export function boxesIn(columns, placing, formAt) {
  const own =
    formOfKeys(
      LAYOUTS.flat().filter((key, at, all) => all.indexOf(key) === at && columns.get(key)),
    ) ?? CORNERS;
  const cells = (/** @type {number} */ row, /** @type {number} */ form) =>
    LAYOUTS[form].map((key) => columns.get(key)?.[row] ?? "");
  const reversed = range(columns.length).find((row) => {
    const [x1, y1, x2, y2] = cells(row, CORNERS).map(numberIn);
    return x2 < x1 || y2 < y1;
  });
  if (reversed !== undefined)
    return say("paste_reversed", { box: cells(reversed, own).join(", ") });
  const isSame = (/** @type {number} */ form) =>
    form === own || (form === LECTURE && own === CENTRE);
  const form = placing === REPLACE && !isSame(formAt(0)) ? own : formAt(0);
  const boxes = range(columns.length).map((row) => {
    const wanted = placing === REPLACE ? form : formAt(row);
    if (isSame(wanted)) return cells(row, wanted);
    const { corners } = cornersOf(cells(row, own).map(numberIn), own);
    return inForm(
      corners.map(({ value }) => value),
      wanted,
    );
  });
  return { form, boxes };
}

/**
 * The boxes of the IoU explorer, where the first may be in a form of its own.
 * @type {(cursor: Cursor, formOf: (row: number) => number) => Target}
 */
export const iouTarget = (cursor, formOf) => ({
  roles: [
    {
      ...nameRole(),
      suits: (cells, at) => isWords(cells) || Boolean(nameRole().suits?.(cells, at)),
    },
    ...boxRoles(),
  ],
  runs: boxRuns(cursor, formOf(cursor.row)),
  lacks: (keys) => (formOfKeys(keys) === undefined ? say("paste_box") : undefined),
  reshape: (table) => shapesOfLine(table, 4),
  placing: ({ length }) => placingOf(cursor, length),
  apply(columns, placing) {
    const first = [0, cursor.row, cursor.field.columns.length][placing];
    const found = boxesIn(columns, placing, (at) => formOf(first + at));
    if (typeof found === "string") return found;
    const forms = { form: [[found.form]], other: [[0]] };
    const rows = withRows(cursor, found.boxes, placing, columns.get("name"));
    return applied(rows, placing === REPLACE ? forms : {});
  },
});

/** @param {string[]} cells */
const isWords = (cells) => cells.every((cell) => /^\p{L}/u.test(cell));

/**
 * The objects of the YOLO explorer, whose classes count from one.
 * @type {(cursor: Cursor, form: number, classColumn: import("../kit/columns.js").Column) => Target}
 */
export const objectsTarget = (cursor, form, classColumn) => ({
  roles: [
    nameRole(),
    columnRole("class", classColumn),
    columnRole("index", whole(say("yolo-target_paste_zero"), 0, classColumn.max - 1), {
      isShare: false,
      suits: (cells) => cells.includes("0"),
    }),
    ...boxRoles(),
  ],
  runs: boxRuns(cursor, form),
  lacks: (keys) => (formOfKeys(keys) === undefined ? say("paste_box") : undefined),
  reshape: (table) => shapesOfLine(table, 4),
  placing: ({ length }) => placingOf(cursor, length),
  apply(columns, placing) {
    const found = boxesIn(columns, placing, () => form);
    if (typeof found === "string") return found;
    const classes = columns.get("class") ?? columns.get("index")?.map((cell) => numberIn(cell) + 1);
    const { values } = cursor.parser;
    const isSmall = found.boxes.flat().every((cell) => numberIn(String(cell)) <= 1);
    if (isSmall && !values.unit[0][0] && values.image[0][0] > 1 && !cursor.isChosen("unit"))
      return say("yolo-target_paste_unit");
    // With several classes and none given, each new row asks for its own.
    const kept = placing === OVERWRITE ? cursor.field.columns.length - cursor.row : 0;
    const absent = (/** @type {number} */ at) =>
      at >= kept && classColumn.max > 1 ? "" : undefined;
    const rows = found.boxes.map((box, at) => [classes?.[at] ?? absent(at), ...box]);
    return applied(withRows(cursor, rows, placing), { form: [[found.form]] });
  },
});
