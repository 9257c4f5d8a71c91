// Numbers and lines of working, written as the lessons write them.

import { element } from "../../site.js";
import { reaches } from "../arithmetic/boxes.js";
import { block } from "./frame.js";

/**
 * Not toLocaleString, whose first call holds a phone up while the page is opening.
 * @param {number} value
 */
export function digits(value, places = 3) {
  const scaled = Number(Math.abs(value).toFixed(10)) * 10 ** places;
  const size = Math.round(Number(scaled.toPrecision(15))) / 10 ** places; // so a tie stays a tie
  const grouped = String(size).replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
  return size && value < 0 ? `−${grouped}` : grouped;
}

/**
 * A number inside a sum or a product, where a minus sign needs brackets.
 * @param {number} value
 */
export const term = (value) =>
  digits(value).startsWith("−") ? `(${digits(value)})` : digits(value);

/**
 * The end of a line, which says whether it was rounded.
 * @param {number} value
 */
export const equals = (value) =>
  `${Math.abs(value - Number(value.toFixed(3))) < 1e-9 ? "=" : "≈"}\u00a0${digits(value)}`;

/**
 * A value against its threshold, with enough digits to tell a near miss from a tie.
 * @type {(value: number, threshold: number) => string}
 */
export function against(value, threshold) {
  const shown = digits(value, digits(value) === digits(threshold) ? 6 : 3);
  return [shown, reaches(value, threshold) ? "≥" : "<", digits(threshold)].join("\u00a0");
}

/**
 * Text in which an underscore makes the next character a subscript.
 * @param {string} words
 */
export const lowered = (words) =>
  words.split(/_(.)/).map((part, index) => (index % 2 ? element("sub", {}, part) : part));

/**
 * A line of working: what is being found, and the sum that finds it.
 * @type {(name: string, ...sums: string[]) => HTMLElement}
 */
export const line = (name, ...sums) =>
  block("line", element("span", {}, name), ...sums.map((sum) => block("sum", ...lowered(sum))));

/**
 * @param {string[]} headings
 * @param {(string | Node)[][]} rows
 * @param {number} [current] The row to point at.
 */
export function table(headings, rows, current = -1) {
  const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map((cells, index) =>
    element(
      "tr",
      { "aria-current": String(index === current) },
      ...cells.map((cell) => element("td", {}, cell)),
    ),
  );
  const parts = [element("thead", {}, head), element("tbody", {}, ...body)];
  return element("table", { class: "ledger" }, ...parts);
}
