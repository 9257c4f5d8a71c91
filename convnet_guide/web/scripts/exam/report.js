// A handed-in paper's total and its marks lesson by lesson, on the page and as text.

import { scoreOf, selfScoreOf, settingsOf, worthOf } from "../shared/progress/attempts.js";
import { linkTo } from "../shared/questions/bank.js";
import { element, home, language, say } from "../shared/site.js";
import { table } from "../shared/working.js";

/** @import { Attempt } from "../shared/progress/attempts.js" */
/** @import { Chapter } from "../shared/questions/bank.js" */

/** @param {Attempt} attempt */
export function titleOf(attempt, words = "sheet_paper") {
  const { seed, minutes } = settingsOf(attempt);
  const title = say(words, { seed, marks: worthOf(attempt.questions) });
  return minutes ? `${title} · ${say("exam_minutes", { minutes })}` : title;
}

/** @param {number} time */
export const dateOf = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** @param {Attempt} attempt */
const totalOf = (attempt) =>
  say(scoreOf(attempt).total ? "exam_score" : "exam_handed_in", scoreOf(attempt));

/** @type {(attempt: Attempt, ...rest: (Node | string)[]) => HTMLElement} */
export function reportOn(attempt, ...rest) {
  const own = selfScoreOf(attempt);
  return element(
    "section",
    { class: "exam-report", tabindex: -1 },
    element("h2", {}, totalOf(attempt)),
    own.total ? element("p", { class: "self-score" }, say("exam_self_score", own)) : "",
    ...rest,
  );
}

/** @param {Attempt} attempt @param {Chapter[]} contents */
const lessonScores = (attempt, contents) =>
  contents
    .map((chapter) => ({ chapter, ...scoreOf(attempt, chapter.lesson ?? -1) }))
    .filter(({ total }) => total);

/** @type {(attempt: Attempt, contents: Chapter[]) => HTMLElement | string} */
export function marksByLesson(attempt, contents) {
  const rows = lessonScores(attempt, contents).map(({ chapter, right, total }) => [
    linkTo(chapter),
    `${right === total ? "✓" : "✕"}\u00a0${right}/${total}`,
  ]);
  return rows.length ? table("data", [say("exam_reread"), say("exam_marks")], rows) : "";
}

/** @type {(attempt: Attempt, isFinal: boolean, contents: Chapter[]) => string} */
export function resultAsText(attempt, isFinal, contents) {
  const [own, { attempt: number }] = [selfScoreOf(attempt), settingsOf(attempt)];
  return [
    titleOf(attempt),
    say("exam_sat", { date: dateOf(attempt.ended ?? attempt.began), number }),
    totalOf(attempt),
    ...(isFinal ? [] : [say("exam_not_final")]),
    ...(own.total ? [`${say("form_write")}: ${say("exam_self", own)}`] : []),
    "",
    ...lessonScores(attempt, contents).map((x) => `${x.chapter.title}: ${x.right}/${x.total}`),
    "",
    new URL(attempt.address, home).href,
  ].join("\n");
}
