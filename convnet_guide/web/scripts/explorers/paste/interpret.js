// From pasted text and the reader's answers to what the preview shows, and what Apply would change.

import { say } from "../../shared/site.js";
import { columnsOf, possibleRoles, UNFIT } from "./roles.js";
import { tablesIn } from "./split.js";

/** @import { Target } from "./roles.js" */
/** @import { Table } from "./split.js" */

/**
 * @typedef {{reading?: number, roles?: string[], placing?: number}} Answers
 *
 * @typedef {object} Interpretation
 * @property {Table[]} readings the ways in which the text can be split
 * @property {Table} [table] the one in use
 * @property {string[][]} [options] the roles that each of its columns can have; one is certain
 * @property {{title: string, options: string[], initial?: number}} [placing]
 * @property {import("../kit/inputs.js").Inputs} [changes] only when nothing is in doubt
 * @property {string} message
 */

const LONGEST_PASTE = 20_000;
const MOST_COLUMNS = 30;

/** @type {(tables: Table[], target: Target) => Table[]} */
function bestReadings(tables, target) {
  const isBare = (/** @type {Table} */ table) => !table.headings.some(Boolean);
  const shaped = tables
    .flatMap((table) =>
      isBare(table) && target.reshape
        ? target.reshape(table).map((each) => ({ ...each, isUnlikely: table.isUnlikely }))
        : [table],
    )
    .filter(({ headings }) => headings.length && headings.length <= MOST_COLUMNS);
  const ranks = shaped.map((table) => {
    const { fit } = possibleRoles(table, target);
    return fit === UNFIT && isBare(table) ? 0 : (table.isUnlikely ? 1 : 4) + fit;
  });
  const best = shaped.filter((_, at) => ranks[at] === Math.max(...ranks));
  return [...new Map(best.map((table) => [JSON.stringify(table.rows), table])).values()];
}

/** @type {(text: string, target: Target, answers?: Answers) => Interpretation} */
export function interpret(text, target, answers = {}) {
  if (text.length > LONGEST_PASTE) return { readings: [], message: say("paste_long") };
  const { tables, unevenLine } = tablesIn(text);
  if (!unevenLine) return { readings: [], message: say("paste_empty") };
  if (!tables.length)
    return { readings: [], message: say("paste_uneven", { line: unevenLine.trim().slice(0, 60) }) };
  const readings = bestReadings(tables, target);
  if (!readings.length) return { readings, message: say("paste_wide", { most: MOST_COLUMNS }) };
  const table = readings.length > 1 ? readings[answers.reading ?? -1] : readings[0];
  if (!table) return { readings, message: say("paste_which_reading") };

  const { options } = possibleRoles(table, target, answers.roles);
  const shown = { readings, table, options };
  if (options.some((keys) => keys.length !== 1))
    return { ...shown, message: say("paste_which_role") };
  const columns = columnsOf(table, target, options.flat());
  if (typeof columns === "string") return { ...shown, message: columns };
  const placing = target.placing?.(columns);
  const place = placing ? (answers.placing ?? placing.initial) : 0;
  if (place === undefined) return { ...shown, placing, message: say("paste_which_place") };
  const applied = target.apply(columns, place);
  if (typeof applied === "string") return { ...shown, placing, message: applied };
  return { ...shown, placing, changes: applied.changes, message: applied.note ?? "" };
}
