// The working of a problem, on the page.

import { element } from "./site.js";

/**
 * @typedef {{headings: string[], rows: string[][]}} Table
 * @typedef {{name: string, matrix: string[][]}} Matrix
 * @typedef {string | {line: () => string} | Table | Matrix} Item a remark, a sum, or numbers in rows
 * @typedef {{title: string, items: Item[]}} Section
 */

/** @type {(className: string, ...children: (Node | string)[]) => HTMLElement} */
export const block = (className, ...children) => element("div", { class: className }, ...children);

/** @param {string} text */
export const hint = (text) => element("p", { class: "hint" }, text);

/** @type {(summary: string, ...children: Node[]) => HTMLDetailsElement} */
export const fold = (summary, ...children) =>
  element("details", {}, element("summary", {}, summary), ...children);

/**
 * Text in which an underscore makes the next character a subscript.
 * @param {string} words
 */
export const withSubscripts = (words) =>
  words.split(/_(\w)\b/).map((part, index) => (index % 2 ? element("sub", {}, part) : part));

/** @type {(rows: (string | Node)[][], current?: number) => HTMLElement} */
const body = (rows, current) =>
  element(
    "tbody",
    {},
    ...rows.map((cells, at) =>
      element(
        "tr",
        at === current ? { "aria-current": "true" } : {},
        ...cells.map((cell) => element("td", {}, cell)),
      ),
    ),
  );

/**
 * @param {string[]} headings
 * @param {(string | Node)[][]} rows
 * @param {number} [current] the row to point at
 */
export function ledger(headings, rows, current) {
  const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
  return element("table", { class: "ledger" }, element("thead", {}, head), body(rows, current));
}

/** @param {Item} item */
function shown(item) {
  if (typeof item === "string") return block("remark", ...withSubscripts(item));
  if ("line" in item) return block("sum", ...withSubscripts(item.line()));
  if ("matrix" in item) {
    return block(
      "equation",
      `${item.name} =`,
      element("table", { class: "bracketed" }, body(item.matrix)),
    );
  }
  return ledger(item.headings, item.rows);
}

/** @param {Section[]} sections */
export const stepsOf = (sections) =>
  sections.map(({ title, items }) =>
    element("li", {}, element("b", {}, ...withSubscripts(title)), ...items.map(shown)),
  );
