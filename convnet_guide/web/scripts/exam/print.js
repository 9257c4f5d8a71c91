// A paper or its key, laid out to be printed. Opening one starts no attempt.

import { actions, linkAt } from "../shared/elements.js";
import { settingsOf } from "../shared/progress/attempts.js";
import { all, button, element, say } from "../shared/site.js";
import { titleOf } from "./report.js";
import { lock, viewsOf } from "./views.js";

/** @import { Attempt } from "../shared/progress/attempts.js" */

const DECIMAL_PLACES = 2;
const ONLY_FOR_A_SCREEN =
  ".typed small, .typing-hint, .picture > details, .report-link, .solve, button";

/** @param {Pick<Attempt, "address" | "marks">} attempt */
const offersKey = (attempt) => Boolean(attempt.marks) || !settingsOf(attempt).isForClass;

/** @param {Pick<Attempt, "address" | "marks">} attempt */
export const printLinks = (attempt) => [
  linkAt(`${attempt.address}&print=paper`, say("print_paper")),
  offersKey(attempt) ? linkAt(`${attempt.address}&print=key`, say("print_key")) : "",
];

const paperHead = () => [
  element(
    "p",
    { class: "name-line" },
    element("span", {}, say("sheet_name")),
    element("span", {}, say("sheet_number")),
  ),
  element("p", {}, say("sheet_working", { places: DECIMAL_PLACES })),
];

/**
 * @param {HTMLElement} place
 * @param {Attempt} attempt
 * @param {import("./views.js").ExamData} examData
 * @param {boolean} isKey
 */
export async function showPrintable(place, attempt, examData, isKey) {
  const back = linkAt(attempt.address, say("sheet_back"));
  if (isKey && !offersKey(attempt)) {
    return place.replaceChildren(element("p", { role: "alert" }, say("class_key_later")), back);
  }
  const { nodes } = await viewsOf(attempt, examData);
  for (const node of nodes) {
    lock(node);
    for (const part of all(node, ONLY_FOR_A_SCREEN)) part.remove();
  }
  place.dataset.sheet = isKey ? "key" : "paper";
  place.replaceChildren(
    actions(
      button(say("print"), () => print(), "action primary"),
      back,
    ),
    element("h2", {}, titleOf(attempt, isKey ? "sheet_key" : "sheet_paper")),
    ...(isKey ? [element("p", {}, say("sheet_carry"))] : paperHead()),
    ...nodes,
  );
  for (const program of isKey ? [] : all(place, ".mendable")) {
    program.after(element("p", { class: "mend-line" }, say("code_mend")));
  }
  for (const answer of all(place, "[data-question] > details")) {
    if (isKey) Object.assign(answer, { hidden: false, open: true });
    else answer.remove();
  }
}
