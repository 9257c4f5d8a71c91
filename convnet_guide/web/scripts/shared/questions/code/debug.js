// A fresh program with one bug. The reader taps its line, and rewrites it.

import { block, sentence, worded } from "../../elements.js";
import { freshSeed } from "../../shuffle.js";
import { AREA_AS_TYPED, element, givenTo, one, say } from "../../site.js";
import { finalWordOn } from "../forms/common.js";
import { EMPTY, LONGEST_ANSWER, TOO_LONG } from "../mark-numbers.js";
import { readMend } from "./mends.js";
import { adviceOn, indentOf, linesOf, listingOf, setProgram } from "./program.js";
import { asPython, Trial } from "./trial.js";

/** Of the marks, for finding the line. */
const FOR_THE_LINE = 0.5;

/** @param {import("./program.js").Bug} bug */
function symptomOf({ symptom: { error, line, printed = "" }, expected }) {
  const output = (/** @type {string} */ text) => element("pre", { lang: "en" }, text);
  const parts = error
    ? [sentence("code_raises", { line }), output(error)]
    : [sentence("code_prints"), output(printed), sentence("code_should_print"), output(expected)];
  return block("symptom", ...parts);
}

/** Lines to choose from, with a field under the chosen one. @param {string[]} lines */
function mendable(lines) {
  const name = freshSeed();
  const radios = lines.map(() => element("input", { type: "radio", name }));
  const labels = lines.map((text, at) => {
    if (!text) return element("br");
    const code = element("code", { style: `--indent: ${indentOf(text).length}` }, text.trim());
    return element("label", {}, radios[at], element("span", {}, String(at + 1)), code);
  });

  const field = element("textarea", { ...AREA_AS_TYPED, rows: 3, "aria-label": say("code_mend") });
  const node = element(
    "fieldset",
    { class: "mendable", "aria-label": say("code_lines") },
    ...labels,
  );
  // A stray tap on another line loses nothing that was typed.
  const drafts = lines.map((text) => text.trim());
  const chosen = () => radios.findIndex((radio) => radio.checked);

  /** @param {number} line */
  function choose(line, typed = drafts[line]) {
    for (const [at, radio] of radios.entries()) radio.checked = at === line;
    field.value = typed ?? "";
    if (labels[line]) labels[line].after(field);
    else field.remove();
  }
  node.addEventListener("input", ({ target }) => {
    if (target === field) drafts[chosen()] = field.value;
    else choose(chosen());
  });
  return { node, field, chosen, choose };
}

/**
 * @param {HTMLElement} question
 * @returns {Promise<import("../forms/common.js").Fields>}
 */
export async function debug(question) {
  const program = await setProgram(question);
  const bug = program.bugs[givenTo(question).bug];
  const right = [...linesOf(program), ...program.trial];
  const lines = right.map((text, at) => (at === bug.line ? bug.text : text));
  const { node, field, chosen, choose } = mendable(lines);

  /** What was wrong. */
  function explained() {
    const lead = worded("code_bug_in", { line: bug.line + 1, text: bug.text.trim() });
    const advice = adviceOn(program.gaps[bug.gap], bug.slip);
    return element("p", {}, ...lead, element("br"), ...advice);
  }

  function mended() {
    const typed = asPython(field.value.trim()).replace(/^/gm, indentOf(lines[chosen()]));
    return lines.map((text, at) => (at === chosen() ? typed : text)).join("\n");
  }
  const trial = new Trial(question, program, () => ({
    code: mended(),
    ...(program.exercise.module
      ? { task: "mark", ...program.exercise }
      : { task: "compare", right: right.join("\n"), slips: [] }),
  }));
  node.addEventListener("input", () => trial.reset());
  one(question, ".prompt").append(symptomOf(bug), node);
  one(question, ":scope > details").append(
    explained(),
    sentence("code_mended"),
    listingOf([[right[bug.line].trim()]]),
  );

  const proofread = () => (field.value.length > LONGEST_ANSWER ? TOO_LONG : null);
  const unfit = () => (chosen() < 0 ? { hint: "code_hint_line" } : proofread());
  const read = () =>
    readMend(program, bug, { line: chosen(), was: lines[chosen()], typed: field.value });
  const needsRunning = () => !unfit() && /elsewhere|unforeseen/.test(read().reading);

  /** @returns {import("../forms/common.js").Marked} */
  function markFinally() {
    const hint = chosen() < 0 ? EMPTY : proofread();
    if (hint) return { isRight: false, feedback: [finalWordOn(hint)] };
    const { reading, gap = bug.gap, slip = bug.slip } = read();
    const advice = element("p", {}, ...adviceOn(program.gaps[gap], slip));
    if (reading === "right") return { isRight: true, feedback: [explained()] };
    const ran = needsRunning() ? trial.marked() : undefined;
    if (ran?.isRight) return ran;
    const isOnTheLine = chosen() === bug.line;
    const feedback = [
      sentence(isOnTheLine ? "code_right_line" : "code_other_line"),
      ...(reading === "slip" ? [advice] : (ran?.feedback ?? [])),
    ];
    const isPending = reading === "unforeseen" && ran?.isPending;
    return { isRight: false, isPending, feedback, share: isOnTheLine ? FOR_THE_LINE : 0 };
  }

  return {
    read: () => (chosen() < 0 ? [] : [String(chosen() + 1), field.value, trial.outcome]),
    write([line = "", typed = "", outcome]) {
      choose(Number(line) - 1, typed);
      trial.reset(outcome);
    },
    proofread,
    markFinally,
    mark() {
      const hint = unfit();
      if (hint) return hint;
      const { reading } = read();
      if (reading === "unchanged") return { hint: "code_hint_unchanged" };
      if (needsRunning() && !trial.outcome) trial.offer();
      const marked = markFinally();
      return marked.isPending ? { hint: "code_hint_run" } : marked;
    },
    markLater: (onMarked) => needsRunning() && trial.markLater(onMarked, markFinally),
  };
}
