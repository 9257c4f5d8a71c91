// A problem in the page's address: ?iou.form=0&iou.boxes=0,0,4,4;2,2,6,6. It holds only numbers.

import { UNREAD } from "./sheet.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */

const LONGEST_ADDRESS = 20_000;
const NUMBER = /^-?\d{1,22}(\.\d{1,22})?(e-?\d{1,2})?$/;

/** @type {(explorer: string, numbers: Record<string, (number | string)[][]>) => string[]} */
export const queryOf = (explorer, numbers) =>
  Object.entries(numbers).flatMap(([name, rows]) => {
    const lines = rows.map((row) => row.map((cell) => (Number.isNaN(cell) ? "" : cell)).join(","));
    const text = lines.join(";").replaceAll("+", "");
    return text ? [`${explorer}.${name}=${text}`] : [];
  });

/**
 * An explorer's sheet, which is empty if the address has none, and undefined if it is not numbers.
 * @type {(search: string, explorer: string) => Sheet | undefined}
 */
export function sheetIn(search, explorer) {
  const own = [...new URLSearchParams(search)].filter(([key]) => key.startsWith(`${explorer}.`));
  const isNumber = (/** @type {string} */ cell) => !cell || cell === UNREAD || NUMBER.test(cell);
  if (own.join().length > LONGEST_ADDRESS) return;
  if (!own.every(([, text]) => text.split(/[,;]/).every(isNumber))) return;
  const cellOf = (/** @type {string} */ cell) => (NUMBER.test(cell) ? Number(cell) : cell || null);
  return Object.fromEntries(
    own.map(([key, text]) => [
      key.slice(explorer.length + 1),
      text ? text.split(";").map((row) => row.split(",").map(cellOf)) : [],
    ]),
  );
}

/** @type {Map<string, {query: string[], sheet?: Sheet}>} */
const unwritten = new Map();
let retry = 0;

/**
 * Puts a problem in the address, and beside it the text as it was typed, for a reload.
 * @type {(explorer: string, query: string[], sheet?: Sheet) => void}
 */
export function remember(explorer, query, sheet) {
  unwritten.set(explorer, { query, sheet });
  write();
}

function write() {
  let pairs = location.search.slice(1).split("&").filter(Boolean);
  const state = { ...history.state };
  for (const [explorer, { query, sheet }] of unwritten) {
    pairs = [...pairs.filter((pair) => !pair.startsWith(`${explorer}.`)), ...query];
    state[`${explorer}-explorer`] = sheet;
  }
  const address = new URL(location.href);
  address.search = pairs.join("&");
  clearTimeout(retry);
  try {
    history.replaceState(state, "", address);
  } catch {
    // Browsers ration these calls. Some throw, and some ignore the call.
  }
  if (location.search === address.search) unwritten.clear();
  else retry = setTimeout(write, 1000);
}

/** @type {(explorer: string) => Sheet | undefined} */
export const typedBefore = (explorer) => history.state?.[`${explorer}-explorer`];
