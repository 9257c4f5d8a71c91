// Puts pasted rows into a field, and reads a table for a field that has no roles of its own.

import { range } from "../../shared/maths/lists.js";
import { say } from "../../shared/site.js";
import { namesKey, rowsOf } from "../kit/inputs.js";
import { rolesOfHeading } from "./headings.js";
import { columnRole, nameRole } from "./roles.js";
import { transposed } from "./split.js";

/** @import { Cell } from "../kit/columns.js" */
/** @import { Field, Inputs, Parser } from "../kit/inputs.js" */
/** @import { Target } from "./roles.js" */
/** @import { Table } from "./split.js" */

/**
 * @typedef {object} Cursor where the text was pasted
 * @property {Parser} parser
 * @property {Field} field
 * @property {number} row
 * @property {number} column −1 when no cell was in use
 * @property {(name: string) => boolean} isChosen whether the reader has set a field themselves
 */

export const [REPLACE, OVERWRITE, APPEND] = [0, 1, 2];

/** @type {(rows: string[][]) => Table} */
export const bareTable = (rows) => ({ headings: rows[0].map(() => ""), rows });

/** @type {(cells: string[], width: number) => string[][]} */
export const inRowsOf = (cells, width) =>
  range(cells.length / width).map((at) => cells.slice(at * width, (at + 1) * width));

/**
 * One line of values can be one row, several rows of `width`, or a list that runs down a column.
 * @type {(table: Table, width: number, canRunDown?: boolean) => Table[]}
 */
export function shapesOfLine(table, width, canRunDown = false) {
  const [cells, ...others] = table.rows;
  if (others.length) return [table];
  const isSeveral = width > 1 && cells.length > width && cells.length % width === 0;
  return [
    table,
    ...(isSeveral ? [bareTable(inRowsOf(cells, width))] : []),
    ...(canRunDown ? [bareTable(transposed(table.rows))] : []),
  ];
}

/**
 * Asks where rows go. A whole table replaces the old one, and a single row only its own.
 * @type {(cursor: Cursor, count: number, isPartial?: boolean) => ReturnType<NonNullable<Target["placing"]>>}
 */
export function placingOf({ parser, field, row }, count, isPartial = false) {
  const filled = rowsOf(parser.inputs, field).filter((cells) =>
    cells.slice(1).some((x) => x !== null),
  );
  const name = field.rowName?.(row) ?? row + 1;
  const isTable = count > 1 && !row;
  const isUnclear = isTable && isPartial && count < filled.length;
  return {
    title: say("paste_placing"),
    options: [say("paste_replace"), say("paste_overwrite", { name }), say("paste_append")],
    initial: isUnclear ? undefined : isTable && !isPartial ? REPLACE : OVERWRITE,
  };
}

/**
 * The field with these rows in it. A cell that is undefined keeps what the row had.
 * @type {(cursor: Cursor, rows: (Cell | undefined)[][], placing: number, names?: string[]) => Inputs | string}
 */
export function withRows({ parser, field, row }, rows, placing, names) {
  const all = placing === REPLACE ? [] : rowsOf(parser.inputs, field);
  /** @type {Cell[]} */
  const allNames = placing === REPLACE ? [] : [...(field.names ?? [])];
  const first = [0, row, all.length][placing];
  // Rows that are already there are found by name, in whatever order they were pasted.
  const areKnown = placing === OVERWRITE && names?.every((name) => allNames.includes(name));
  for (const [at, cells] of rows.entries()) {
    const place = areKnown ? allNames.indexOf(names?.[at] ?? "") : first + at;
    const old = all[place] ?? [];
    all[place] = range(Math.max(cells.length, old.length)).map((column) =>
      cells[column] === undefined ? (old[column] ?? null) : cells[column],
    );
    allNames[place] = names?.[at] ?? allNames[place] ?? null;
  }
  const most = field.list?.most ?? field.columns.length;
  if (all.length > most) return say("paste_rows", { count: all.length, most });
  const given = allNames.filter(Boolean);
  if (new Set(given).size < given.length) return say("paste_names_taken");
  return { [field.name]: all, ...(field.names ? { [namesKey(field.name)]: [allNames] } : {}) };
}

/** @type {(changes: Inputs | string, more?: Inputs, note?: string) => ReturnType<Target["apply"]>} */
export const applied = (changes, more = {}, note = "") =>
  typeof changes === "string" ? changes : { changes: { ...changes, ...more }, note };

/**
 * Each column of the form is a role. With no headings, cells fill them in order from the cursor.
 * @type {(cursor: Cursor) => Target}
 */
export function plainTarget(cursor) {
  const { field, row, column } = cursor;
  const columns = field.columns[row] ?? field.newRow ?? [];
  const roles = columns.flatMap((each, at) => {
    if (!each || each.options) return [];
    const key = rolesOfHeading(each.title)[0] ?? String(at);
    const isOptional = each.blank !== undefined || each.initial !== undefined;
    return [
      {
        ...columnRole(key, each, {
          suits: () => true,
          isInRun: true,
          isHeadedBy: (heading) => each.title.startsWith(`${heading.toLowerCase()} `),
        }),
        at,
        isOptional,
      },
    ];
  });
  const later = roles.filter(({ at }) => at >= column).map(({ key }) => key);
  // Any of the later columns may have been left out, but those that are given are in order.
  const runs = [later.slice(0, 1)];
  for (const key of later.slice(1)) runs.push(...runs.map((run) => [...run, key]));
  const isList = Boolean(field.list) && field.style !== "layers";
  return {
    roles: [...roles, ...(isList ? [{ ...nameRole(), suits: isNamed }] : [])],
    runs: () => [...runs, roles.map(({ key }) => key)],
    // Neighbouring cells are as likely a reading as the cells that can't be left empty.
    lacks: (keys) =>
      keys.length > 1 && keys.every((key, at) => key === later[at])
        ? undefined
        : roles
            .filter(({ key, at, isOptional }) => at >= column && !isOptional && !keys.includes(key))
            .map(({ title }) => title)
            .join(", "),
    isPartial: (keys) => roles.some(({ key }) => keys.includes(key)),
    reshape: (table) => (isList ? shapesOfLine(table, roles.length) : [table]),
    placing: isList ? ({ length }) => placingOf(cursor, length) : undefined,
    apply(pasted, placing) {
      if (!isList && pasted.length > 1) return say("paste_rows", { count: pasted.length, most: 1 });
      const rows = range(pasted.length).map((index) =>
        columns.map((each, at) => {
          const role = roles.find((x) => x.at === at);
          // A height that was left out means a square, and not the height that was there before.
          const absent = at > Math.max(column, 0) && each?.blank !== undefined ? null : undefined;
          return (role && pasted.get(role.key)?.[index]) ?? absent;
        }),
      );
      return applied(withRows(cursor, rows, isList ? placing : OVERWRITE));
    },
  };
}

/** @type {(cells: string[]) => boolean} */
const isNamed = (cells) => cells.every((cell) => /^\p{L}/u.test(cell));
