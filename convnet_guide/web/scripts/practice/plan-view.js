// A plan's days, and what it skips, as elements.

import { aside, block, linkAt } from "../shared/elements.js";
import { dayOf, startOf } from "../shared/progress/calendar.js";
import { element, language, root, say } from "../shared/site.js";
import { lengthOf, MINUTES, minutesOf, readingMinutes } from "./planner.js";

/** @import { Day, Task } from "./planner.js" */
/** @import { Lesson, Readiness } from "./readiness.js" */

/** @param {number} total minutes */
export function duration(total) {
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  const parts = [
    hours ? say("plan_in_hours", { hours }) : "",
    minutes || !hours ? say("plan_in_minutes", { minutes }) : "",
  ];
  return parts.join(" ").trim();
}

/** @param {number} minutes */
const timeOf = (minutes) => element("span", { class: "minutes" }, duration(minutes));

/** @param {{url: string, title: string}} place */
const linkOf = ({ url, title }) => element("a", { href: new URL(url, root).href }, title);

/**
 * @param {HTMLElement} link
 * @param {number} minutes
 * @param {{note?: string, isDone?: boolean}} [state]
 */
function row(link, minutes, { note = "", isDone = false } = {}) {
  link.append(element("small", {}, isDone ? say("plan_done") : note));
  return element("li", { class: isDone ? "task is-done" : "task" }, link, timeOf(minutes));
}

/** @param {Task} task */
function whatToDo({ step, asks, needsReading, isRetry }) {
  if (isRetry) return say("plan_retry");
  if (step.kind === "drill") return say("plan_drill");
  if (!asks.length) return say("plan_read");
  const count = asks.length;
  if (count === 1) return say(needsReading ? "plan_read_answer_one" : "plan_answer_one");
  return say(needsReading ? "plan_read_answer" : "plan_answer", { count });
}

/** @param {Task} task */
const taskRow = (task) =>
  row(linkOf(task.step), task.minutes, { note: whatToDo(task), isDone: task.isDone });

/** @param {Task[]} tasks */
const byLesson = (tasks) =>
  [...new Set(tasks.map(({ lesson }) => lesson))].map((lesson) => ({
    lesson,
    own: tasks.filter((task) => task.lesson === lesson),
  }));

/**
 * @param {string} key by which it stays open when the plan is drawn again
 * @param {(Node | string)[]} title
 * @param {number} minutes
 * @param {(Node | string)[]} content
 */
function fold(key, title, minutes, ...content) {
  const summary = element("summary", {}, element("span", {}, ...title), timeOf(minutes));
  return element("details", { "data-key": key }, summary, ...content);
}

/** @param {Lesson} lesson */
function foundationsOf({ foundations }) {
  const rows = foundations.map((each) => row(linkOf(each), readingMinutes(each.words)));
  const note = aside(say("plan_foundations"));
  return rows.length ? block("foundations", note, element("ul", {}, ...rows)) : "";
}

/** @type {(tasks: Task[], readiness: Readiness) => HTMLElement[]} */
function lessonFolds(tasks, readiness) {
  const next = tasks.find(({ isDone }) => !isDone);
  return byLesson(tasks).map(({ lesson, own }) => {
    const { right, total, isDone, isHard } = readiness.ofLesson(lesson);
    const score = element(
      "small",
      {},
      say(isDone ? "lesson_done" : "lesson_left", { right, total }),
    );
    const made = fold(
      `today ${lesson.lesson}`,
      [`§${lesson.lesson} ${lesson.title}`, score],
      minutesOf(own),
      element("ul", {}, ...own.map(taskRow)),
      isHard ? foundationsOf(lesson) : "",
    );
    made.open = lesson === next?.lesson;
    made.classList.toggle(
      "is-done",
      own.every((task) => task.isDone),
    );
    return made;
  });
}

/** @type {(day: Day, review: HTMLElement, hasSatPaper?: boolean) => HTMLElement} */
function otherRows(day, review, hasSatPaper = false) {
  const [paper, sheet] = [
    linkAt("exam/", say("plan_paper"), ""),
    linkAt("revision/", say("plan_sheet"), ""),
  ];
  const note = day.paper < MINUTES.paper ? say("plan_short_paper") : "";
  return element(
    "ul",
    {},
    row(review, day.review),
    day.paper ? row(paper, day.paper, { isDone: hasSatPaper, note }) : "",
    day.sheet ? row(sheet, day.sheet) : "",
  );
}

/** @type {(day: Day, readiness: Readiness, due: number) => HTMLElement} */
export function todayView(day, readiness, due) {
  const done = day.tasks.filter(({ isDone }) => isDone);
  const review = due
    ? linkAt("review/", say("plan_review", { due }), "")
    : linkAt("review/#cards", say("plan_cards"), "");
  const today = dayOf(new Date());
  const hasSatPaper = readiness.papers.some(({ ended = 0 }) => dayOf(new Date(ended)) === today);
  const bar = element("meter", {
    max: minutesOf(day.tasks),
    value: minutesOf(done),
    "aria-hidden": "true",
  });
  return element(
    "section",
    { class: "today" },
    element("h2", {}, say("plan_today"), " ", timeOf(lengthOf(day))),
    done.length ? bar : "",
    done.length && done.length === day.tasks.length ? element("p", {}, say("plan_today_done")) : "",
    ...lessonFolds(day.tasks, readiness),
    otherRows(day, review, hasSatPaper),
  );
}

/** @type {(tasks: Task[], rowOf: (task: Task) => HTMLElement) => HTMLElement[]} */
const lessonLists = (tasks, rowOf) =>
  byLesson(tasks).flatMap(({ lesson, own }) => [
    element("p", { class: "lesson" }, `§${lesson.lesson} ${lesson.title}`),
    element("ul", {}, ...own.map(rowOf)),
  ]);

/** @param {Task[]} tasks */
const lessonNumbers = (tasks) => byLesson(tasks).map(({ lesson }) => `§${lesson.lesson}`);

/** Days with nothing but review are left out. @param {Day[]} days from today */
export function laterView(days) {
  const folds = days.flatMap((day, at) => {
    if (!at || lengthOf(day) === day.review) return [];
    const date = startOf(dayOf(new Date(), at)).toLocaleDateString(language, {
      weekday: "long",
      day: "numeric",
      month: "short",
    });
    const others = [day.paper ? say("plan_paper") : "", day.sheet ? say("plan_sheet") : ""];
    const about = [lessonNumbers(day.tasks).join(", "), ...others].filter(Boolean).join(" · ");
    const rest = otherRows(day, linkAt("review/", say("plan_review_later"), ""));
    const title = [date, element("small", {}, about)];
    return fold(`day ${at}`, title, lengthOf(day), ...lessonLists(day.tasks, taskRow), rest);
  });
  if (!folds.length) return "";
  const note = folds.length < days.length - 1 && aside(say("plan_free_days"));
  return element("section", {}, element("h2", {}, say("plan_later")), ...folds, note || "");
}

/** @param {Task[]} tasks */
export function skippedView(tasks) {
  if (!tasks.length) return "";
  /** @param {Task} task */
  function rowOf(task) {
    const isRoute = task.step.isOnRoute && task.needsReading;
    return row(linkOf(task.step), task.minutes, {
      note: isRoute ? say("plan_skip_route") : whatToDo(task),
    });
  }
  const why = aside(say("plan_skip_why"));
  const parts = say("plan_skip_parts", { lessons: lessonNumbers(tasks).join(", ") });
  const title = [say("plan_skip"), element("small", {}, parts)];
  return element(
    "section",
    { class: "skipped" },
    fold("skip", title, minutesOf(tasks), why, ...lessonLists(tasks, rowOf)),
  );
}
