// Fits what a reader has yet to learn into their days. Nothing of a plan is stored: it follows from
// their answers, so it is the same on every device, and a missed day is absorbed.

/** @import { Lesson, Readiness, Step, Syllabus } from "./readiness.js" */

/**
 * @typedef {object} Task
 * @property {Lesson} lesson
 * @property {Step} step
 * @property {number} minutes
 * @property {number} priority the lowest is the last to be skipped
 * @property {string[]} asks the questions to answer
 * @property {boolean} needsReading
 * @property {boolean} isRetry after a failed paper
 * @property {boolean} isDone today
 * @typedef {{tasks: Task[], review: number, paper: number, sheet: number}} Day with each one's minutes
 * @typedef {{days: number, minutes: number, today: number}} Time `today` is when this day began
 */

/** Slower than a novel, since a lesson's arithmetic has to be followed. */
export const WORDS_A_MINUTE = 100;
export const MINUTES = { choice: 2, typed: 3, drill: 5, paper: 60 };
const PRIORITY = { route: 0, paper: 1, practice: 2, rest: 3 };
/** Added for what the check found familiar, which puts it behind practice on weaker lessons. */
const WHEN_FAMILIAR = 2.5;
/** Of each day, in whole fives of minutes. */
const REVIEW_SHARE = 1 / 8;
const MOST_REVIEW = 30;
/** A day with nothing else has a paper, if it is this near the exam or a whole number of weeks off. */
const LAST_DAYS = 3;
const WEEK = 7;

/** @param {number} words */
export const readingMinutes = (words) => Math.ceil(words / WORDS_A_MINUTE);
/** @param {{minutes: number}[]} tasks */
export const minutesOf = (tasks) => tasks.reduce((sum, { minutes }) => sum + minutes, 0);
/** @param {Day} day */
export const lengthOf = ({ tasks, review, paper, sheet }) =>
  minutesOf(tasks) + review + paper + sheet;

/** @type {(step: Step, id: string) => number} */
function minutesFor({ kind, questions }, id) {
  if (kind === "drill") return MINUTES.drill;
  return questions[id] === "choice" ? MINUTES.choice : MINUTES.typed;
}

/** A section with no question of its own is finished by the next that has one. @type {(steps: Step[], at: number) => string[]} */
const provedBy = (steps, at) =>
  steps
    .slice(at)
    .map(({ questions }) => Object.keys(questions))
    .find((ids) => ids.length) ?? [];

/**
 * What is left of a lesson, and what was done of it today, which keeps its minutes.
 * @type {(lesson: Lesson, readiness: Readiness, today: number) => Task[]}
 */
function tasksIn(lesson, readiness, today) {
  const { isFamiliar, needsRetry, retriedAt } = readiness.ofLesson(lesson);
  const wasFailed = needsRetry || retriedAt >= today;
  /** @param {string} id */
  const wasOpen = (id) => !readiness.isRight(id) || readiness.learntAt(id) >= today;
  const tasks = lesson.steps.flatMap((step, at) => {
    const [asks, proof] = [Object.keys(step.questions).filter(wasOpen), provedBy(lesson.steps, at)];
    const needsReading = step.words > 0 && (!isFamiliar || proof.some(readiness.isMissed));
    if (!proof.some(wasOpen) || !(needsReading || asks.length)) return [];
    const isDone = proof.every(readiness.isRight);
    // Off the route it may well have been skipped, and nothing shows that it was read.
    if (isDone && !asks.length && !step.isOnRoute) return [];
    const answering = asks.reduce((sum, id) => sum + minutesFor(step, id), 0);
    const isUrgent = wasFailed && step.kind === "drill" && asks.some((id) => readiness.answers[id]);
    const onRoute = step.kind === "section" ? PRIORITY.route : PRIORITY.practice;
    const priority = isUrgent ? PRIORITY.route : step.isOnRoute ? onRoute : PRIORITY.rest;
    return {
      lesson,
      step,
      minutes: answering + (needsReading ? readingMinutes(step.words) : 0),
      priority: priority + (isFamiliar && !needsReading ? WHEN_FAMILIAR : 0),
      asks,
      needsReading,
      isRetry: false,
      isDone,
    };
  });
  // Any right answer makes up for a failed paper, so a lesson with urgent work left needs no more.
  if (!wasFailed || tasks.some(({ priority }) => priority < PRIORITY.paper)) return tasks;
  const step = lesson.steps.find(({ kind }) => kind === "closing") ?? lesson.steps[0];
  const retry = {
    lesson,
    step,
    minutes: MINUTES.typed,
    priority: PRIORITY.route,
    asks: Object.keys(step.questions),
    needsReading: false,
    isRetry: true,
    isDone: !needsRetry,
  };
  return [...tasks, retry];
}

/**
 * Lays tasks out in order, each on the first day from the last one's that has room.
 * @param {Task[]} tasks
 * @param {Day[]} base what each day holds already
 * @param {number} minutes in a day
 * @returns {Day[] | undefined} nothing, if they don't all fit
 */
function laidOut(tasks, base, minutes) {
  const days = base.map((day) => ({ ...day, tasks: [...day.tasks] }));
  let at = 0;
  for (const [index, task] of tasks.entries()) {
    // Reading is ticked off only by the question that follows it, so the two share a day.
    const asking = tasks.findIndex(({ asks }, i) => i >= index && asks.length > 0);
    const together = minutesOf(tasks.slice(index, Math.max(asking, index) + 1));
    const needed = together <= minutes - days[0].review ? together : task.minutes;
    while (at < days.length && lengthOf(days[at]) + needed > minutes) at++;
    if (at === days.length) return undefined;
    days[at].tasks.push(task);
  }
  return days;
}

/**
 * @param {Day[]} days
 * @param {number} minutes in a day
 * @returns {Day[] | undefined} with a paper on the last of them that has room for it
 */
function withPaper(days, minutes, length = MINUTES.paper) {
  const paper = Math.min(length, minutes - days[0].review);
  const last = days.filter((day) => lengthOf(day) + paper <= minutes).pop();
  return last && days.map((day) => (day === last ? { ...day, paper } : day));
}

/**
 * @param {Syllabus} syllabus
 * @param {Readiness} readiness
 * @param {Time} time
 * @returns {{days: Day[], skipped: Task[], coversRoute: boolean}} from today to the exam's eve
 */
export function makePlan({ lessons, sheetWords }, readiness, { days: count, minutes, today }) {
  const review = Math.min(5 * Math.ceil((minutes * REVIEW_SHARE) / 5), MOST_REVIEW);
  const all = lessons
    .flatMap((lesson) => tasksIn(lesson, readiness, today))
    .map((task) => ({ ...task, minutes: Math.min(task.minutes, minutes - review) }));
  const open = all.filter(({ isDone }) => !isDone);
  let base = Array.from({ length: count }, (_, at) => ({
    tasks: at ? [] : all.filter(({ isDone }) => isDone),
    review,
    paper: 0,
    sheet: at === count - 1 ? Math.min(readingMinutes(sheetWords), minutes - review) : 0,
  }));

  // Tasks are kept in order of priority until one doesn't fit, so none is kept without its basis.
  const kept = new Set();
  const layOut = (on = base) =>
    laidOut(
      open.filter((task) => kept.has(task)),
      on,
      minutes,
    );
  /** @param {Task[]} tasks */
  function keepAll(tasks) {
    for (const task of [...tasks].sort((a, b) => a.priority - b.priority)) {
      kept.add(task);
      if (layOut()) continue;
      kept.delete(task);
      return false;
    }
    return true;
  }
  const coversRoute = keepAll(open.filter(({ priority }) => priority < PRIORITY.paper));
  if (coversRoute) {
    const tested = [MINUTES.paper, MINUTES.paper / 2].map((length) =>
      withPaper(base, minutes, length),
    );
    base = tested.find((days) => days && layOut(days)) ?? base;
    keepAll(open.filter(({ priority }) => priority > PRIORITY.paper));
  }

  const days = (layOut() ?? base).map((day, at) => {
    const toGo = count - 1 - at;
    const isPaperDay = !day.tasks.length && !day.paper && (toGo < LAST_DAYS || toGo % WEEK === 0);
    const tasks = all.filter((task) => day.tasks.includes(task));
    return { ...((isPaperDay && withPaper([day], minutes)?.[0]) || day), tasks };
  });
  return { days, skipped: open.filter((task) => !kept.has(task)), coversRoute };
}
