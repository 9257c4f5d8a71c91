// Works out the role of each pasted column. A role is certain only if no other reading fits.

import { readNumber } from "../../shared/numbers.js";
import { say } from "../../shared/site.js";
import { errorIn, readCell } from "../kit/columns.js";
import { isNumber, rolesOfHeading, simplified } from "./headings.js";

/** @import { Column } from "../kit/columns.js" */
/** @import { Inputs } from "../kit/inputs.js" */
/** @import { Table } from "./split.js" */

/**
 * @typedef {object} Role
 * @property {string} key
 * @property {string} title
 * @property {(cells: string[]) => string | undefined} check why these cells can't have this role
 * @property {(cells: string[], at: number) => boolean} [suits] whether cells with no heading look like it
 * @property {(heading: string) => boolean} [isHeadedBy] besides the headings that every table knows
 * @property {boolean} [isInRun] with no heading, it is found only in one of the target's runs
 * @property {boolean} [isRepeatable] several columns may have it
 * @property {boolean} [isShare] it runs from 0 to 1, so it may come as a percentage
 *
 * @typedef {object} Columns the pasted cells, by role
 * @property {number} length the number of rows
 * @property {(key: string) => string[] | undefined} get
 * @property {(key: string) => {heading: string, cells: string[]}[]} all
 *
 * @typedef {object} Target what a table can be pasted into
 * @property {Role[]} roles
 * @property {(rows: number) => string[][]} [runs] roles that come side by side, in this order, when they have no headings
 * @property {(keys: string[]) => string | undefined} lacks what these roles need to make whole rows
 * @property {(keys: string[]) => boolean} [isPartial] whether they can still fill in rows that exist
 * @property {(table: Table) => Table[]} [reshape] the tables that a bare list of numbers can be
 * @property {(columns: Columns) => {title: string, options: string[], initial?: number} | undefined} [placing]
 * @property {(columns: Columns, placing: number) => {changes: Inputs, note?: string} | string} apply
 */

export const IGNORED = "ignored";

/** @param {string} text */
export function numberIn(text) {
  const reading = readNumber(text);
  return "value" in reading ? reading.value : Number.NaN;
}

/**
 * A role whose cells must each be valid in a column of the form.
 * @type {(key: string, column: Column, more?: Partial<Role>) => Role}
 */
export const columnRole = (key, column, more) => ({
  key,
  title: column.title,
  isShare: column.min === 0 && column.max === 1,
  check(cells) {
    for (const cell of cells) {
      const value = readCell(cell, column, []);
      const why = typeof value === "string" ? value : errorIn(value, column);
      if (why) return say("paste_cell", { cell, why });
    }
  },
  ...more,
});

/** @type {(cells: string[]) => boolean} */
export const areCounting = (cells) =>
  [0, 1].some((first) => cells.every((cell, at) => Number(cell) === first + at));

/** @type {(cells: string[]) => boolean} */
export const areRowNames = (cells) =>
  cells.every((cell) => /^((box|det|pred|กรอบ) ?\w{1,3}|[bdp]\d+|[A-Z])$/i.test(cell)) &&
  new Set(cells).size === cells.length;

/** @type {() => Role} */
export const nameRole = () => ({
  key: "name",
  title: say("paste_name"),
  check: (cells) =>
    new Set(cells).size < cells.length || cells.some((cell) => !cell || cell.length > 24)
      ? say("paste_names")
      : undefined,
  suits: (cells) =>
    areRowNames(cells) ||
    (cells.length > 1 && cells.every((x) => /^\d+\.?$/.test(x) || !isNumber(x))),
});

/** @type {(cells: string[]) => string[]} */
const asPercentages = (cells) => cells.map((cell) => (/\d$/.test(cell) ? `${cell}%` : cell));

/**
 * What a column's menu offers: the target's roles, those in per cent, and leaving it out.
 * @type {(target: Target) => Role[]}
 */
export const menuOf = ({ roles }) => [
  ...roles.flatMap((role) => {
    const inPercent = {
      key: `${role.key}%`,
      title: `${role.title} (%)`,
      check: (/** @type {string[]} */ cells) => role.check(asPercentages(cells)),
      suits: () => false,
    };
    return role.isShare && !role.isRepeatable ? [role, inPercent] : [role];
  }),
  { key: IGNORED, title: say("paste_ignored"), check: () => undefined, suits: () => false },
];

/** @param {string} key */
const plain = (key) => key.replace("%", "");

/**
 * The roles that a column could have, going by itself alone. An unknown heading allows none.
 * @type {(table: Table, at: number, menu: Role[]) => string[]}
 */
function candidates({ headings, rows }, at, menu) {
  const [heading, cells] = [headings[at], rows.map((row) => row[at])];
  const fitting = menu.filter((role) => !role.check(cells));
  if (!heading)
    return fitting
      .filter(({ suits }) => (suits ? suits(cells, at) : cells.every(isNumber)))
      .map(({ key }) => key);
  const isPercent = /%|percent|ร้อยละ/i.test(heading);
  const known = rolesOfHeading(heading.replace(/percent|ร้อยละ/i, ""));
  const named = menu.filter(
    ({ key, title, isHeadedBy }) =>
      key.endsWith("%") === isPercent &&
      (known.includes(plain(key)) ||
        simplified(title) === simplified(heading) ||
        (!known.length && isHeadedBy?.(heading))),
  );
  const both = named.filter((role) => fitting.includes(role));
  // The cells can settle which of its meanings a heading has, but never that a column is wanted.
  const suited = both.filter(({ suits }) => suits?.(cells, at));
  if (suited.length && !known.includes(IGNORED)) return suited.map(({ key }) => key);
  // A heading whose cells don't fit still names the role, so that the cell at fault is reported.
  return (both.length ? both : named).map(({ key }) => key);
}

/**
 * Every way to give each column one of its candidates, with no role used twice.
 * @type {(options: string[][], isFree: boolean[], roles: Role[], runs: string[][]) => string[][]}
 */
function assignments(options, isFree, roles, runs) {
  const inRuns = roles.filter(({ isInRun }) => isInRun).map(({ key }) => key);
  const repeatable = [IGNORED, ...roles.filter((x) => x.isRepeatable).map(({ key }) => key)];
  /** @type {(keys: string[]) => string[][]} */
  const extended = (keys) => {
    const at = keys.length;
    if (at === options.length) return [keys];
    const singles = options[at].filter((key) => !isFree[at] || !inRuns.includes(key));
    const fitting = runs.filter(
      (run) =>
        run.every((key, i) => options[at + i]?.includes(key)) && run.some((_, i) => isFree[at + i]),
    );
    const isUnused = (/** @type {string} */ key) =>
      repeatable.includes(key) || !keys.map(plain).includes(plain(key));
    return [...singles.map((key) => [key]), ...fitting]
      .filter((next) => next.every(isUnused))
      .flatMap((next) => extended([...keys, ...next]));
  };
  return extended([]);
}

export const [UNFIT, PARTIAL, WHOLE] = [0, 1, 2];

/**
 * The roles that each column can still have, given the reader's answers, and how well they fit.
 * @type {(table: Table, target: Target, answers?: string[]) => {options: string[][], fit: number}}
 */
export function possibleRoles(table, target, answers = []) {
  const menu = menuOf(target);
  const alone = table.headings.map((_, at) =>
    answers[at] ? [answers[at]] : candidates(table, at, menu),
  );
  const isFree = table.headings.map((heading, at) => !heading && !answers[at]);
  const all = assignments(alone, isFree, target.roles, target.runs?.(table.rows.length) ?? []);
  const whole = all.filter((keys) => !target.lacks(keys.map(plain)));
  const found = whole.length ? whole : all.filter((keys) => target.isPartial?.(keys.map(plain)));
  if (found.length) {
    const options = alone.map((_, at) => [...new Set(found.map((keys) => keys[at]))]);
    return { options, fit: whole.length ? WHOLE : PARTIAL };
  }
  // With no reading of the whole table, only an answer or an uncontested heading stands.
  const isContested = (/** @type {number} */ at) =>
    alone.some((keys, other) => other !== at && !isFree[other] && String(keys) === alone[at][0]) &&
    !menu.some(
      ({ key, isRepeatable }) => key === alone[at][0] && (isRepeatable || key === IGNORED),
    );
  const options = alone.map((keys, at) =>
    !answers[at] && (isFree[at] || isContested(at)) ? [] : keys,
  );
  return { options, fit: UNFIT };
}

/**
 * The cells by role, or why the roles can't be used.
 * @type {(table: Table, target: Target, keys: string[]) => Columns | string}
 */
export function columnsOf({ headings, rows }, target, keys) {
  const menu = menuOf(target);
  const used = keys.map(plain);
  const columns = keys.map((key, at) => {
    const cells = rows.map((row) => row[at]);
    return { heading: headings[at], cells: key === used[at] ? cells : asPercentages(cells) };
  });
  for (const [at, key] of used.entries()) {
    const role = /** @type {Role} */ (menu.find((each) => each.key === key));
    if (key !== IGNORED && !role.isRepeatable && used.indexOf(key) < at)
      return say("paste_twice", { role: role.title });
    const why = role.check(columns[at].cells);
    const cure = role.isShare ? ` ${say("paste_percent", { role: role.title })}` : "";
    if (why) return `${role.title}: ${why}${cure}`;
  }
  const lacking = target.lacks(used);
  if (lacking && !target.isPartial?.(used)) return say("paste_lacks", { roles: lacking });
  const all = (/** @type {string} */ key) => columns.filter((_, at) => used[at] === key);
  return { length: rows.length, all, get: (key) => all(key)[0]?.cells };
}
