// The reader writes the whole of a diagram's model, which is marked by building it.

import { AREA_AS_TYPED, element, one, say } from "../../site.js";
import { finalWordOn } from "../forms/common.js";
import { EMPTY } from "../mark-numbers.js";
import { linesOf, listingOf } from "./program.js";
import { asPython, Trial } from "./trial.js";

/** @import { Program } from "./program.js" */

const LONGEST = 4000;
/** The slips that can build a model, and so can be told by what it is like. */
const WIRING = ["source", "joined", "join", "outputs"];

/** The name of each, and the whole program that makes it. @param {Program} program */
function slipsOf(program) {
  return Object.entries(program.gaps)
    .filter(([, { skill }]) => WIRING.includes(skill))
    .flatMap(([name, { slips }]) =>
      Object.entries(slips).map(([slip, x]) => [slip, linesOf(program, { [name]: x }).join("\n")]),
    );
}

/**
 * @param {HTMLElement} question
 * @param {Program} program
 * @returns {import("../forms/common.js").Fields}
 */
export function blankPage(question, program) {
  const right = linesOf(program);

  const page = element("textarea", {
    ...AREA_AS_TYPED,
    class: "blank-page",
    rows: right.length + 4,
    "aria-label": say("code_your_model"),
  });
  const trial = new Trial(question, program, () => ({
    task: "compare",
    code: asPython(page.value),
    right: right.join("\n"),
    slips: slipsOf(program),
  }));
  one(question, ".prompt").append(page, trial.cost);
  one(question, ":scope > details").append(listingOf(right.map((line) => [line])));
  trial.tellCost();
  page.addEventListener("input", () => trial.reset());

  const proofread = () =>
    page.value.length > LONGEST ? { hint: "hint_long", values: { limit: LONGEST } } : null;
  const unfit = () => (page.value.trim() ? proofread() : EMPTY);
  function markFinally() {
    const hint = unfit();
    return hint ? { isRight: false, feedback: [finalWordOn(hint)] } : trial.marked();
  }

  return {
    read: () => [page.value, trial.outcome],
    write([code = "", outcome]) {
      if (code === page.value && outcome === trial.outcome) return;
      page.value = code;
      trial.reset(outcome);
    },
    proofread,
    markFinally,
    mark() {
      if (unfit() || trial.outcome) return unfit() ?? markFinally();
      trial.run();
      return { hint: "code_hint_building" };
    },
    markLater: (onMarked) => unfit() || trial.markLater(onMarked, markFinally),
  };
}
