// The home page: what to take up again, and where the reader stands in each part and lesson.

import { linkAt } from "../shared/elements.js";
import { lastRead } from "../shared/last-read.js";
import { runningPaper } from "../shared/progress/attempts.js";
import { trouble } from "../shared/progress/progress.js";
import { idsIn, loadContents } from "../shared/questions/bank.js";
import { questionsIn } from "../shared/questions/scope.js";
import { all, element, root, say } from "../shared/site.js";
import { dueIds, loadSyllabus, planNow, readinessNow } from "./overview.js";

/** @import { Chapter } from "../shared/questions/bank.js" */
/** @import { Readiness, Syllabus } from "./readiness.js" */

/**
 * @param {HTMLElement} place
 * @param {URL} address
 */
function listedLink(place, { pathname }) {
  const links = /** @type {HTMLAnchorElement[]} */ (all(place, ":is(.part, .beside) li a"));
  return links.find((link) => link.pathname === pathname);
}

/**
 * @param {HTMLElement} place
 * @param {import("./planner.js").Day} [today]
 */
function nextSteps(place, today) {
  const [paper, read, due] = [runningPaper(), lastRead(), dueIds().length];
  const title = read && listedLink(place, read)?.textContent;
  const steps = [];
  if (paper) steps.push([paper.address, say("exam_resume", paper)]);
  if (title) steps.push([read.href, say("home_continue", { title })]);
  if (today) {
    const [done, total] = [today.tasks.filter((x) => x.isDone).length, today.tasks.length];
    steps.push(["plan/", total ? say("home_today", { done, total }) : say("home_plan")]);
  }
  if (due) steps.push(["review/", say("go_review", { due })]);
  return steps.map(([address, label], at) =>
    linkAt(address, label, at ? "action" : "action primary"),
  );
}

/**
 * @param {string} kind
 * @param {{right: number, total: number, due?: number, isDone?: boolean}} marks
 */
function meter(kind, { right, total, due, isDone }) {
  const text = [
    say(isDone ? "lesson_done" : "standing", { right, total }),
    ...(due ? [say("standing_due", { due })] : []),
  ];
  const bar = element("meter", { max: total, value: right, "aria-hidden": "true" });
  return element("span", { class: kind }, bar, text.join(" · "));
}

/**
 * @param {HTMLElement} place
 * @param {Chapter[]} contents
 * @param {Readiness} readiness
 * @param {Syllabus} [syllabus]
 */
function showProgress(place, contents, readiness, syllabus) {
  for (const old of all(place, ".standing, .part-standing")) old.remove();
  const due = dueIds();
  const lessons = contents.map((chapter) => {
    const [ids, lesson] = [
      questionsIn(chapter),
      syllabus?.lessons.find((x) => x.lesson === chapter.lesson),
    ];
    return {
      right: ids.filter(readiness.isRight).length,
      total: ids.length,
      isDone: lesson && readiness.ofLesson(lesson).isDone,
      due: idsIn(chapter).filter((id) => due.includes(id)).length,
      item: listedLink(place, new URL(chapter.url, root))?.closest("li"),
    };
  });
  for (const lesson of lessons.filter(({ right, due }) => right || due)) {
    lesson.item?.append(meter("standing", lesson));
  }
  for (const part of all(place, ".part")) {
    const own = lessons.filter(({ item }) => item && part.contains(item));
    const right = own.reduce((sum, lesson) => sum + lesson.right, 0);
    const total = own.reduce((sum, lesson) => sum + lesson.total, 0);
    if (total) part.querySelector("h2")?.after(meter("part-standing", { right, total }));
  }
}

/** @param {HTMLElement} place holds the page's own lists of lessons */
export async function start(place) {
  const [contents = [], syllabus] = await Promise.all([loadContents(), loadSyllabus()]).catch(
    () => [],
  );
  const summary = element("p", { class: "summary", role: "status" });
  place.prepend(summary);

  function show() {
    const readiness = readinessNow();
    showProgress(place, contents, readiness, syllabus);
    const today = syllabus && planNow(syllabus, readiness)?.days[0];
    const problem = trouble();
    summary.replaceChildren(...(problem ? [say(problem)] : []), ...nextSteps(place, today));
  }

  show();
  for (const event of ["pageshow", "storage"]) addEventListener(event, show);
}
