// Why a run failed: the line, the error in its own words, and what to do about it.

import { block, linkAt, sentence } from "../shared/elements.js";
import { button, element, say } from "../shared/site.js";
import { LIMITS } from "./limits.js";

const NEED_NOTEBOOK = ["training", "tape", "weights", "plot", "data", "tensorflow", "package"];

export const limits = Object.fromEntries(
  Object.entries(LIMITS).map(([name, limit]) => [name, limit.toLocaleString("en")]),
);

/** @param {string} text */
export const verbatim = (text) => element("pre", { class: "verbatim" }, text);

/**
 * @param {import("./runtime.js").Fault} fault
 * @param {{notebook?: string, goTo: (listing: string, line: number) => void}} place
 */
export function faultView(fault, { notebook, goTo }) {
  const view = block("fault");
  const { line, listing = "", absent } = fault;
  if (line) {
    const label = say(listing ? "py_earlier_line" : "py_line", { line });
    const source = fault.source ?? "";
    view.append(
      button(label, () => goTo(listing, line), "line"),
      verbatim(source),
    );
  }
  if (fault.message) view.append(element("p", { class: "message", lang: "en" }, fault.message));
  if (fault.limit) view.append(sentence(`py_end_${fault.limit}`, limits));
  if (absent) view.append(sentence(`py_absent_${absent.reason}`, absent));
  if (absent && notebook && NEED_NOTEBOOK.includes(absent.reason)) {
    view.append(
      element("p", {}, element("a", { href: notebook, download: "" }, say("py_notebook"))),
    );
  }
  if (fault.advice) {
    /** @type {(key: string, address?: string) => HTMLElement} */
    const link = (key, address = "") => linkAt(address, say(key), "");
    const advice = sentence(`py_advice_${fault.advice}`);
    advice.append(" ", link("py_help", fault.help), " · ", link("py_reread", fault.link));
    view.append(advice);
  }
  return view;
}
