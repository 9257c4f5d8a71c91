// A problem's inputs are named tables of cells. A solver asks a Parser for the fields that it needs,
// and from what it asked come the form, the errors to mark, and the address.

import { clamp, range } from "../../shared/maths/lists.js";
import { readList, tidy } from "../../shared/numbers.js";
import { say } from "../../shared/site.js";
import { errorIn, oneOf, readCell, textOf } from "./columns.js";

/** @import { Cell, Column } from "./columns.js" */

/**
 * @typedef {Record<string, Cell[][]>} Inputs
 *
 * @typedef {object} FieldOptions
 * @property {string} [title]
 * @property {string} [hint]
 * @property {boolean} [isUpFront] it shows before the rest is unfolded
 * @property {(row: number) => string} [rowName]
 * @property {List} [list]
 * @property {string} [style]
 * @property {(cursor: import("../paste/rows.js").Cursor) => import("../paste/roles.js").Target} [paste] reads a table in the field's own way
 *
 * @typedef {object} List rows that can be added and removed
 * @property {number} least
 * @property {number} most
 * @property {string} add
 * @property {Cell[]} [initial] a new row
 * @property {boolean} [isOrdered]
 * @property {(row: number) => string} [defaultName] with this, a row keeps its name wherever it moves
 * @property {(row: number) => Inputs} [onRemove] what else changes when a row goes
 *
 * @typedef {FieldOptions & {name: string, group: string, columns: (Column | null)[][], texts: string[][], names?: string[], newRow?: (Column | null)[]}} Field
 * @typedef {{label: string, heading?: string, changes?: Inputs}} Action
 * @typedef {{name: string, row: number, column: number, why: string, isMissing?: boolean}} FieldError
 */

export const LONGEST_CELL = 1000;

/** 1,280 and 0,5 can each be one number or two. */
const TWO_WAYS = /^\(?\d,[1-9]\d\d,?\)?$|^[^.]*\b0,\d[^.]*$/;

class Unsolvable extends Error {}

export class Parser {
  /** @param {Inputs} inputs */
  constructor(inputs) {
    this.inputs = inputs;
    /** @type {(Field | Action)[]} */
    this.form = [];
    /** @type {FieldError[]} */
    this.errors = [];
    /** @type {Record<string, number[][]>} NaN where a cell is blank or can't be read */
    this.values = {};
    /** @type {Inputs} the cells that were asked for, with their defaults, for the address */
    this.used = {};
    /** @type {string[]} */
    this.labels = [];
    /** Whether the inputs have a shape that no use of the form could give them. */
    this.isMalformed = false;
    this.group = "";
  }

  /** @type {(name: string, row: number, column: number, why: string) => void} */
  reject(name, row, column, why) {
    this.errors.push({ name, row, column, why });
  }

  /** Goes no further if anything is amiss. Ask for every field first, so that the form is whole. */
  stopOnErrors() {
    if (this.errors.length) throw new Unsolvable();
  }

  /**
   * @param {string} name
   * @param {(Column | null)[][]} columns for each row; null where a row has no such cell
   * @param {FieldOptions} [settings]
   */
  table(name, columns, settings = {}) {
    const cells = this.inputs[name] ?? [];
    this.isMalformed ||= cells.some((row, at) => row.length > (columns[at]?.length ?? 0));
    const read = columns.map((row, r) =>
      row.map((column, c) =>
        column
          ? this.cell(cells[r]?.[c], column, [name, r, c])
          : { text: "", value: Number.NaN, cell: null },
      ),
    );
    const texts = read.map((row) => row.map(({ text }) => text));
    this.form.push({ ...settings, name, group: this.group, columns, texts });
    this.values[name] = read.map((row) => row.map(({ value }) => value));
    this.used[name] = read.map((row) => row.map(({ cell }) => cell));
    return this.values[name];
  }

  /** @type {(held: Cell | undefined, column: Column, at: [string, number, number]) => {text: string, value: number, cell: Cell}} */
  cell(held, column, [name, row, index]) {
    let cell = held ?? column.initial ?? null;
    if (column.clamps && typeof cell === "number") cell = clamp(cell, column.min, column.max);
    const value = readCell(cell, column, this.labels);
    const why = typeof value === "string" ? value : errorIn(value, column);
    const isMissing = cell === null || (cell === "" && Boolean(column.options));
    if (why) this.errors.push({ name, row, column: index, why, isMissing });
    this.isMalformed ||= Boolean(why && column.options && !isMissing);
    const text = textOf(cell, column);
    if (typeof value === "string") return { text, value: Number.NaN, cell };
    const isPlain =
      !why && text === String(value) && text === textOf(value, column).replace("−", "-");
    return { text, value, cell: isPlain ? value : cell };
  }

  /** @type {(name: string, columns: Column[], settings?: FieldOptions) => number[]} */
  row(name, columns, settings) {
    return this.table(name, [columns], settings)[0];
  }

  /** @type {(name: string, title: string, options: string[], settings?: FieldOptions & {initial?: Cell}) => number} */
  choice(name, title, options, settings = {}) {
    const [index] = this.row(
      name,
      [oneOf(title, options, { initial: settings.initial ?? 0 })],
      settings,
    );
    return index in options ? index : 0;
  }

  /**
   * Rows that the reader adds and removes.
   * @param {string} name
   * @param {(cells: Cell[], row: number) => (Column | null)[]} columnsOf
   * @param {FieldOptions & Required<Pick<FieldOptions, "list">>} settings
   */
  list(name, columnsOf, settings) {
    const cells = this.inputs[name] ?? [];
    const rows = range(clamp(cells.length, settings.list.least, settings.list.most));
    const { defaultName } = settings.list;
    const names = defaultName && this.rowNames(name, rows.length, defaultName);
    const columns = rows.map((row) => columnsOf(cells[row] ?? [], row));
    const values = this.table(
      name,
      columns,
      names ? { ...settings, rowName: (row) => names[row] } : settings,
    );
    Object.assign(this.field(name), { names, newRow: columnsOf([], rows.length) });
    return values;
  }

  /** @type {(name: string, count: number, defaultName: (row: number) => string) => string[]} */
  rowNames(name, count, defaultName) {
    const [held = []] = this.inputs[namesKey(name)] ?? [];
    const names = range(count).map((row) => String(held[row] ?? ""));
    for (const row of range(count).filter((at) => !names[at])) {
      const unused = range(count + 1).map((at) => defaultName(row + at));
      names[row] = unused.find((each) => !names.includes(each)) ?? "";
    }
    if (names.some((each, row) => each !== defaultName(row))) this.used[namesKey(name)] = [names];
    return names;
  }

  /** Text that has no control of its own, such as the name that a pasted table gave a class. */
  text(/** @type {string} */ name) {
    this.used[name] = this.inputs[name] ?? [];
    return String(this.used[name][0]?.[0] ?? "");
  }

  /**
   * Several numbers in one box, such as a shape.
   * @param {string} name
   * @param {Column} column
   * @param {FieldOptions & {most: number, between: string, split?: (text: string) => string[]}} settings
   */
  line(name, column, settings) {
    const [cells = []] = this.inputs[name] ?? [];
    const text = cells.map((cell) => textOf(cell, column)).join(settings.between);
    const listed = readList(text);
    const parts =
      settings.split?.(tidy(text)) ?? ("hint" in listed ? [text] : listed.map((x) => x.value));
    const values = tidy(text) ? parts.map((part) => readCell(part, column, [])) : [];
    const whys = values.map((value) =>
      typeof value === "string" ? value : errorIn(value, column),
    );
    if (!settings.split && TWO_WAYS.test(tidy(text))) whys.unshift(say("explorer_comma_in_list"));
    if (values.length > settings.most)
      whys.unshift(say("explorer_too_many", { most: settings.most }));
    if (!values.length && column.blank === undefined) whys.push(say("explorer_empty"));
    const why = whys.find(Boolean);
    if (why) this.errors.push({ name, row: 0, column: 0, why, isMissing: !cells.length });
    const { group } = this;
    this.form.push({
      style: "line",
      ...settings,
      name,
      group,
      columns: [[column]],
      texts: [[text]],
    });
    this.values[name] = [values.map(Number)];
    this.used[name] = [why ? cells : this.values[name][0]];
    return this.values[name][0];
  }

  /**
   * Parts that are added and removed whole, such as branches. Part 2 holds the fields `NAME2`.
   * @template Part
   * @param {string} name the field that counts them
   * @param {{least: number, most: number, holds: string[], title: (k: number) => string, add: string, onRemove?: (k: number, moved: Inputs) => Inputs}} settings
   * @param {(k: number, count: number) => Part} read
   */
  groups(name, { least, most, holds, title, add, onRemove }, read) {
    const held = this.inputs[name]?.[0]?.[0] ?? least;
    const count = clamp(Math.floor(Number(held)) || 0, least, most);
    this.isMalformed ||= count !== held;
    this.values[name] = [[count]];
    this.used[name] = [[count]];
    const numbers = range(count).map((at) => at + 1);
    /** @type {(k: number) => Inputs} */
    const without = (k) => {
      const moved = numbers
        .slice(k - 1)
        .flatMap((at) =>
          holds.map((field) => [
            field + at,
            at < count ? (this.inputs[field + (at + 1)] ?? []) : [],
          ]),
        );
      const changes = { ...Object.fromEntries(moved), [name]: [[count - 1]] };
      return { ...changes, ...onRemove?.(k, { ...this.inputs, ...changes }) };
    };
    const parts = numbers.map((k) => {
      this.group = most > 1 && count > least ? title(k) : "";
      const label = say("explorer_remove", { name: this.group });
      if (this.group) this.form.push({ heading: this.group, label, changes: without(k) });
      return read(k, count);
    });
    this.group = "";
    this.form.push({ label: add, changes: count < most ? { [name]: [[count + 1]] } : undefined });
    return parts;
  }

  /** @type {(name: string) => Field} */
  field(name) {
    return /** @type {Field} */ (this.form.find((each) => "name" in each && each.name === name));
  }
}

/**
 * @template Solved
 * @param {Inputs} inputs
 * @param {(parser: Parser) => Solved} solve
 * @returns {{parser: Parser, solved?: Solved}}
 */
export function attempt(inputs, solve) {
  const parser = new Parser(inputs);
  try {
    return { parser, solved: solve(parser) };
  } catch (error) {
    if (error instanceof Unsolvable) return { parser };
    throw error;
  }
}

/**
 * A cell's whole name, for a screen reader and for the result to point at.
 * @type {(field: Field, row: number, column: number) => string}
 */
export const nameOf = ({ group, title, rowName, columns }, row, column) =>
  [...new Set([group, title, rowName?.(row), columns[row][column]?.title])]
    .filter(Boolean)
    .join(", ");

/** @type {(inputs: Inputs, name: string, row: number, cells: Cell[]) => Inputs} */
export function withRow(inputs, name, row, cells) {
  const rows = inputs[name] ?? [];
  const count = Math.max(rows.length, row + 1);
  return { [name]: range(count).map((at) => (at === row ? cells : (rows[at] ?? []))) };
}

/** @type {(inputs: Inputs, name: string, row: number, column: number, cell: Cell) => Inputs} */
export function withCell(inputs, name, row, column, cell) {
  const cells = inputs[name]?.[row] ?? [];
  const places = range(Math.max(cells.length, column + 1));
  return withRow(
    inputs,
    name,
    row,
    places.map((at) => (at === column ? cell : (cells[at] ?? null))),
  );
}

/** The table that holds the names of a list's rows. */
export const namesKey = (/** @type {string} */ name) => `names-${name}`;

/** @type {(inputs: Inputs, field: Field) => Cell[][]} */
export const rowsOf = (inputs, { name, columns }) =>
  columns.map((_, at) => inputs[name]?.[at] ?? []);

/** @type {(inputs: Inputs, field: Field, row: number) => Inputs} */
export const withoutRow = (inputs, field, row) => ({
  [field.name]: rowsOf(inputs, field).filter((_, at) => at !== row),
  ...(field.names && { [namesKey(field.name)]: [field.names.filter((_, at) => at !== row)] }),
  ...field.list?.onRemove?.(row),
});
