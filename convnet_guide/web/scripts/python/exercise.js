// An exercise's verdict, and its place in the reader's progress.

import { aside, block, sentence } from "../shared/elements.js";
import { record, trouble } from "../shared/progress/progress.js";
import { all, element, say } from "../shared/site.js";
import { verbatim } from "./faults.js";
import { saveEdit } from "./saved-edits.js";

/** @param {string} label @param {string} text */
const fact = (label, text) =>
  text ? [element("dt", {}, label), element("dd", {}, verbatim(text))] : [];

/** The case that failed: what was given, expected, returned and printed. @param {any} verdict */
export function failedCase({ kind, aspect, given, expected, got, printed = "" }) {
  const showsValues = aspect !== "values";
  const what = aspect && showsValues ? `: ${say(`py_aspect_${aspect}`)}` : "";
  return element(
    "dl",
    {},
    ...fact(say("py_given"), given),
    ...fact(say("py_expected") + what, showsValues ? expected : ""),
    ...fact(say("py_got") + what, showsValues && kind !== "raised" ? got : ""),
    ...fact(say("py_printed"), printed.trimEnd()),
  );
}

/** @param {any} verdict @param {HTMLElement} root */
function failure(verdict, root) {
  const { kind, aspect } = verdict;
  const slip = all(root, "[data-slip]").find(({ dataset }) => dataset.slip === verdict.slip);
  const named = slip
    ? [element("p", { class: "slip-named" }, ...slip.cloneNode(true).childNodes)]
    : [];
  if (kind === "missing") return [sentence("py_missing", verdict)];

  return [
    ...named,
    ...(kind === "nothing" ? [sentence("py_nothing", verdict)] : []),
    ...(aspect !== "values" || slip ? [] : [sentence("py_other_values")]),
    sentence("py_smallest", verdict),
    failedCase(verdict),
  ];
}

/**
 * A miss counts once, and brings the exercise back for review. So does a look at the solution.
 * @param {HTMLElement} root
 * @param {boolean} isRight
 */
function count(root, isRight) {
  const { dataset } = root;
  const result = isRight && !("wasRevealed" in dataset) ? "right" : "wrong";
  if (dataset.counted === result || dataset.counted === "right") return;
  dataset.counted = result;
  record(dataset.exercise ?? "", result === "right");
  root.dispatchEvent(new Event("marked"));
}

/**
 * @param {import("./runtime.js").Result} result
 * @param {HTMLElement} root
 * @param {HTMLElement} output
 */
export function present({ verdict }, root, output) {
  if (!verdict) return;
  const isRight = verdict.kind === "passed";
  root.dataset.result = isRight ? "right" : "wrong";
  if (verdict.kind !== "missing") count(root, isRight);
  if (isRight && "isReview" in root.dataset) saveEdit(root.dataset.code ?? "", null);
  const note = trouble() ?? (isRight && root.dataset.counted === "wrong" ? "py_revealed" : "");
  const view = block("verdict");
  view.append(
    element("p", { class: "mark" }, say(isRight ? "py_right" : "py_wrong")),
    ...(isRight ? [sentence("py_passed", verdict)] : failure(verdict, root)),
    note && aside(say(note)),
  );
  output.append(view);
}
