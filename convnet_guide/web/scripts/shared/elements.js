// Small elements that many features are built from.

import { button, element, home, say } from "./site.js";

/** @typedef {(Node | string)[]} Children */

/** @type {(className: string, ...children: Children) => HTMLElement} */
export const block = (className, ...children) => element("div", { class: className }, ...children);

/** @type {(...children: Children) => HTMLElement} a remark in small type */
export const aside = (...children) => element("p", { class: "aside" }, ...children);

/** @type {(...buttons: Children) => HTMLElement} */
export const actions = (...buttons) => element("p", { class: "actions" }, ...buttons);

/** @param {string} address from the home page of the reader's language @param {string} text */
export const linkAt = (address, text, className = "action") =>
  element("a", { href: new URL(address, home).href, class: className }, text);

/** @type {(summary: string, ...children: Children) => HTMLDetailsElement} */
export const fold = (summary, ...children) =>
  element("details", {}, element("summary", {}, summary), ...children);

/** @type {(share: number, hue: string) => HTMLElement} filled to a share of its length */
export const bar = (share, hue) =>
  element("div", { class: "bar", style: `--hue: var(--${hue}); --share: ${100 * share}%` });

/**
 * A button whose face doesn't say what it does.
 * @type {(face: string, name: string, onClick: () => void, className?: string) => HTMLElement}
 */
export function iconButton(face, name, onClick, className = "action icon") {
  const made = button(face, onClick, className);
  made.setAttribute("aria-label", name);
  return made;
}

/** @type {(buttons: HTMLElement[], index: number) => void} */
export function pressOnly(buttons, index) {
  for (const [at, each] of buttons.entries()) each.setAttribute("aria-pressed", `${at === index}`);
}

/** @param {string} text in which an underscore makes the next character a subscript */
export const withSubscripts = (text) =>
  text.split(/_(\w)\b/).map((part, at) => (at % 2 ? element("sub", {}, part) : part));

/** @type {(key: string, values?: any) => Children} interface text, with `code` between backticks */
export const worded = (key, values) =>
  say(key, values)
    .split("`")
    .map((part, at) => (at % 2 ? element("code", {}, part) : part));

/** @type {(key: string, values?: any) => HTMLElement} */
export const sentence = (key, values) => element("p", {}, ...worded(key, values));

/** @type {(line: string, name?: string) => HTMLElement} a line of arithmetic, after what it finds */
export const sumLine = (line, name) =>
  block(
    "sum",
    name ? element("span", { class: "aside" }, `${name}: `) : "",
    ...withSubscripts(line),
  );
