// Problems in the address's fragment, which a browser sends to no server:
// #nms&nms.form=0&nms.boxes=~apple,0.9,0,0,4,4;~apple,0.8,1,1,5,5. A tilde marks a cell of text.

import { anchorInAddress } from "../../shared/place.js";

/** @import { Cell } from "./columns.js" */
/** @import { Inputs } from "./inputs.js" */

const LONGEST_ADDRESS = 200_000;
const NUMBER = /^-?\d{1,22}(\.\d{1,22})?(e-?\d{1,2})?$/;
/** In the links of release 2, a cell that held no number. */
const UNREAD = "-";

/** @param {Cell} cell */
function encoded(cell) {
  if (typeof cell !== "string") return String(cell ?? "").replace("+", "");
  // Chat programs end a link at a bracket or a quote, which encodeURIComponent leaves alone.
  const query = String(new URLSearchParams({ "": cell }));
  return `~${query.slice(1)}`;
}

/** @type {(text: string) => Cell | undefined} */
function decoded(text) {
  if (text.startsWith("~")) return new URLSearchParams(`=${text.slice(1)}`).get("");
  if (NUMBER.test(text)) return Number(text);
  return text === UNREAD ? text : text ? undefined : null;
}

/** @type {(explorer: string, inputs: Inputs) => string[]} */
export const pairsOf = (explorer, inputs) =>
  Object.entries(inputs).flatMap(([name, rows]) => {
    const text = rows.map((row) => row.map(encoded).join(",")).join(";");
    return text ? [`${explorer}.${name}=${text}`] : [];
  });

/**
 * An explorer's inputs, which are empty if the address has none, and undefined if they are damaged.
 * The links of release 2 have them in the query.
 * @type {(address: {search: string, hash: string}, explorer: string) => Inputs | undefined}
 */
export function inputsIn({ search, hash }, explorer) {
  const isOwn = (/** @type {string[]} */ [key]) => key.startsWith(`${explorer}.`);
  const inFragment = hash
    .slice(1)
    .split("&")
    .map((pair) => pair.split("="))
    .filter(isOwn);
  const pairs = inFragment.length ? inFragment : [...new URLSearchParams(search)].filter(isOwn);
  if (pairs.join().length > LONGEST_ADDRESS) return;
  /** @type {[string, (Cell | undefined)[][]][]} */
  const tables = pairs.map(([key, text]) => [
    key.slice(explorer.length + 1),
    text ? text.split(";").map((row) => row.split(",").map(decoded)) : [],
  ]);
  if (tables.some(([, rows]) => rows.flat().includes(undefined))) return;
  return /** @type {Inputs} */ (Object.fromEntries(tables));
}

/** @type {Map<string, string[]>} */
const problems = new Map();
let retry = 0;

/** @type {(explorer: string, pairs: string[]) => void} */
export function writeAddress(explorer, pairs) {
  problems.set(explorer, pairs);
  const others = (/** @type {string} */ part) =>
    part
      .slice(1)
      .split("&")
      .filter((pair) => pair.includes("=") && !problems.has(pair.split(".")[0]));
  const address = new URL(location.href);
  address.search = others(location.search).join("&");
  const kept = [...others(location.hash), ...[...problems.values()].flat()];
  address.hash = [anchorInAddress(), ...kept].join("&");
  clearTimeout(retry);
  try {
    history.replaceState(history.state, "", address);
  } catch {
    // Browsers ration these calls. Some throw, and some ignore the call.
  }
  if (location.href !== address.href) retry = setTimeout(writeAddress, 1000, explorer, pairs);
}
