// The exam page with no paper open: resume one, start one, or look back at the past ones.

import { block, iconButton, linkAt } from "../shared/elements.js";
import {
  addressFor,
  answeredIn,
  attempts,
  isCheck,
  remove,
  runningPaper,
  scoreOf,
  selfScoreOf,
  settingsOf,
} from "../shared/progress/attempts.js";
import { element, say } from "../shared/site.js";
import { dateOf } from "./report.js";
import { startForm } from "./start-form.js";

/** @import { ExamData } from "./views.js" */

/**
 * @param {import("../shared/progress/attempts.js").Attempt} attempt
 * @param {() => void} onDeleted
 */
function pastPaper(attempt, onDeleted) {
  const { lessons, hasDeeper } = settingsOf(attempt);
  const date = dateOf(attempt.began);
  const [score, own] = [scoreOf(attempt), selfScoreOf(attempt)];
  const scores = [
    score.total && `${score.right}/${score.total}`,
    own.total && say("exam_self", own),
  ];
  const state = attempt.marks
    ? scores.filter(Boolean).join(" · ")
    : say("exam_answered", { done: answeredIn(attempt), total: attempt.questions.length });
  const range = lessons.length ? `§${lessons.join(", ")}` : say("exam_all");
  const scope = hasDeeper ? `${range} · ${say("exam_deeper")}` : range;
  const link = linkAt(addressFor(attempt), date, "");
  function erasePaper() {
    if (answeredIn(attempt) && !confirm(say("exam_delete_confirm", { date }))) return;
    remove(attempt);
    onDeleted();
  }
  const erase = iconButton(
    say("exam_delete"),
    `${say("exam_delete")}: ${date}`,
    erasePaper,
    "action",
  );
  const about = element("small", {}, isCheck(attempt) ? say("exam_check") : scope);
  const summary = element("span", {}, link, " ", element("b", {}, state), element("br"), about);
  return element("li", {}, summary, erase);
}

/** @param {ExamData} examData */
export function startPage(examData) {
  const [resume, past] = [element("p"), block("past-papers")];
  function refresh() {
    const running = runningPaper();
    const papers = attempts();
    resume.replaceChildren(running ? linkAt(running.address, say("exam_resume", running)) : "");
    past.hidden = !papers.length;
    past.replaceChildren(
      element("h2", {}, say("exam_past")),
      element("ul", {}, ...papers.map((paper) => pastPaper(paper, refresh))),
    );
  }
  refresh();
  for (const event of ["pageshow", "storage"]) addEventListener(event, refresh);
  return [resume, startForm(examData), past];
}
