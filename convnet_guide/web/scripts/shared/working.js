// Tables, and the working of a problem, on the page.

import { block, sumLine, withSubscripts } from "./elements.js";
import { element } from "./site.js";

/**
 * @typedef {{headings: string[], rows: string[][]}} Table
 * @typedef {{name: string, matrix: string[][]}} Matrix
 * @typedef {string | {line: () => string} | Table | Matrix} Item a remark, a sum, or numbers in rows
 * @typedef {{title: string, items: Item[]}} Section
 */

/**
 * @param {"data" | "ledger" | "bracketed"} style as in a lesson, compact, or as a matrix
 * @param {string[]} headings
 * @param {(string | Node)[][]} rows
 * @param {number} [current] the row to point at
 */
export function table(style, headings, rows, current) {
  const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map((cells) => element("tr", {}, ...cells.map((x) => element("td", {}, x))));
  body[current ?? -1]?.setAttribute("aria-current", "true");
  const top = headings.length ? element("thead", {}, head) : "";
  return element("table", { class: style }, top, element("tbody", {}, ...body));
}

/** @param {Item} item */
function shown(item) {
  if (typeof item === "string") return block("remark", ...withSubscripts(item));
  if ("line" in item) return sumLine(item.line());
  if ("rows" in item) return table("ledger", item.headings, item.rows);
  return block("equation", `${item.name} =`, table("bracketed", [], item.matrix));
}

/** @param {Section[]} sections */
export const stepsOf = (sections) =>
  sections.map(({ title, items }) =>
    element("li", {}, element("b", {}, ...withSubscripts(title)), ...items.map(shown)),
  );
