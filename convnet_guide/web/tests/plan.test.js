import "./fake-browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { lengthOf, makePlan, minutesOf } from "../scripts/practice/planner.js";
import { Readiness } from "../scripts/practice/readiness.js";
import { dayOf, daysBetween } from "../scripts/shared/progress/calendar.js";
import { answered, DAY, fittedTo } from "../scripts/shared/progress/schedule.js";
import { seeded } from "./fake-browser.js";

const HOUR = DAY / 24;
const step = (kind, words, isOnRoute, ...ids) => ({
  kind,
  words,
  isOnRoute,
  questions: Object.fromEntries(ids.map((id, at) => [id, at % 2 ? "number" : "choice"])),
});
/** About the size of the guide. Lesson 6 is off the route, as it is there. */
const lessons = Array.from({ length: 15 }, (_, at) => {
  const [lesson, isOnRoute] = [at + 1, at !== 5];
  const steps = [
    step("section", 150, isOnRoute),
    step("section", 300 + 40 * at, isOnRoute, `a${lesson}`),
    step("section", 400, false, `b${lesson}`),
    step("closing", 0, isOnRoute, `c${lesson}`, `d${lesson}`),
    step("drill", 0, isOnRoute, `problem-${lesson}`),
  ];
  return { lesson, steps, foundations: [] };
});
const idsOf = ({ steps }) => steps.flatMap(({ questions }) => Object.keys(questions));
const goals = lessons.map((each) => ({ lessons: [each.lesson], questions: idsOf(each) }));
const tasksOf = ({ days }) => days.flatMap(({ tasks }) => tasks);

class Student {
  answers = {};
  attempts = [];
  now = 10 * DAY + 9 * HOUR;
  readiness = () => new Readiness(this.answers, this.attempts);

  plan(days, minutes) {
    const today = this.now - (this.now % DAY);
    return makePlan({ lessons, sheetWords: 3000 }, this.readiness(), { days, minutes, today });
  }

  answer(id, isRight) {
    this.now += 10_000;
    this.answers[id] = answered(this.answers[id], isRight, this.now);
  }

  handIn(address, questions, isRight) {
    this.now += 10_000;
    const each = (make) => Object.fromEntries(questions.map((x) => [x.id, make(x)]));
    const [answers, marks] = [each(() => ["1"]), each(({ lesson }) => Number(isRight(lesson)))];
    this.attempts.unshift({ address, questions, answers, marks, ended: this.now });
    for (const { id, part } of questions) {
      if (!part) this.answers[id] = answered(this.answers[id], marks[id] === 1, this.now);
    }
    return this;
  }

  check(isRight) {
    const questions = lessons.map(({ lesson }) => ({ id: `c${lesson}`, lesson }));
    return this.handIn("plan/?check=1", questions, isRight);
  }

  paper(isRight) {
    const questions = lessons.map(({ lesson }) => ({ id: `part-${lesson}`, lesson, part: "x" }));
    return this.handIn("exam/?paper=1", questions, isRight);
  }

  /** Numbers that all rise as the student gets readier. */
  standing() {
    const [readiness, plan] = [this.readiness(), this.plan(20, 120)];
    const left = [...tasksOf(plan), ...plan.skipped].filter(({ isDone }) => !isDone);
    const ofLessons = lessons.map((each) => readiness.ofLesson(each));
    const ofGoals = goals.map((goal) => readiness.ofGoal(goal, lessons));
    const marks = [...ofLessons, ...ofGoals].flatMap((x) => [x.right, x.isDone ?? x.isReady]);
    return [-minutesOf(left), ...marks.map(Number)];
  }
}

test("simulated students: each day fits its hours and order, and misses never help", () => {
  const below = seeded(3);
  for (let round = 0; round < 24; round++) {
    const student = new Student();
    const [skill, minutes] = [3 + below(7), [30, 60, 120, 480][round % 4]];
    const knows = () => below(10) < skill;
    if (below(2)) student.check(knows);
    for (let left = 1 + below(7); left > 0; left--, student.now += DAY) {
      const plan = student.plan(left, minutes);
      for (const day of plan.days) assert.ok(lengthOf(day) <= minutes);
      const order = tasksOf(plan).map(({ lesson }) => lesson.lesson);
      assert.deepEqual(
        order,
        [...order].sort((a, b) => a - b),
      );
      const priorities = (tasks) => tasks.map(({ priority }) => priority);
      assert.ok(Math.max(...priorities(tasksOf(plan))) <= Math.min(...priorities(plan.skipped)));
      if (!below(4)) continue; // a day off
      const work = plan.days[0].tasks.flatMap(({ asks }) => asks);
      for (const id of [...work, `a${1 + below(15)}`, `c${1 + below(15)}`]) {
        if (knows()) {
          student.answer(id, true);
          continue;
        }
        const before = student.standing();
        student.answer(id, false);
        assert.ok(
          student.standing().every((value, at) => value <= before[at]),
          id,
        );
      }
      if (plan.days[0].paper) student.paper(knows);
    }
  }
});

test("today's list stays put as it is worked through, and review adds nothing to it", () => {
  const student = new Student();
  student.answer("a15", true);
  student.now += DAY;
  const listed = () => student.plan(3, 120).days[0].tasks.map((x) => [x.step, x.minutes]);
  const morning = listed();
  for (const id of ["a15", ...student.plan(3, 120).days[0].tasks.flatMap(({ asks }) => asks)]) {
    student.answer(id, true);
    assert.deepEqual(listed(), morning);
  }
  assert.ok(student.plan(3, 120).days[0].tasks.every(({ isDone }) => isDone));
});

test("a day doesn't end on reading that only the next day's question would tick off", () => {
  for (const minutes of [60, 90, 120, 180]) {
    for (const { tasks } of new Student().plan(20, minutes).days) {
      assert.notDeepEqual(tasks.at(-1)?.asks, []);
    }
  }
});

test("a missed day is absorbed: by spare days, or else by skipping what matters least", () => {
  const student = new Student();
  assert.deepEqual(student.plan(7, 120).skipped, []);
  for (let left = 7; left > 0; left--, student.now += DAY) {
    if (left === 6) continue;
    for (const { asks } of student.plan(left, 120).days[0].tasks) {
      for (const id of asks) student.answer(id, true);
    }
  }
  assert.ok(lessons.every((each) => student.readiness().ofLesson(each).isDone));
  const [planned, after] = [4, 3].map((days) => new Student().plan(days, 120));
  assert.ok(after.coversRoute && after.skipped.length > planned.skipped.length);
  assert.ok(after.days.at(-1).paper && after.days.at(-1).sheet);
});

test("one lucky answer changes nothing, and a good check spares the reading", () => {
  const outline = (student) => tasksOf(student.plan(3, 120)).map((x) => [x.step, x.minutes]);
  assert.deepEqual(outline(new Student().check((lesson) => lesson === 1)), outline(new Student()));
  const strong = new Student().check((lesson) => lesson !== 10);
  const read = () => tasksOf(strong.plan(3, 120)).filter(({ needsReading }) => needsReading);
  assert.deepEqual([...new Set(read().map(({ lesson }) => lesson.lesson))], [10]);
  strong.answer("a2", false);
  assert.ok(read().some(({ step }) => "a2" in step.questions));
});

test("a lesson failed in a paper stays in the plan until something in it is got right", () => {
  const student = new Student();
  for (const id of lessons.flatMap(idsOf)) student.answer(id, true);
  student.now += DAY;
  const open = () =>
    tasksOf(student.plan(3, 120))
      .filter(({ isDone }) => !isDone)
      .map(({ lesson }) => lesson.lesson);
  assert.deepEqual(open(), []);
  student.paper((lesson) => lesson !== 3);
  assert.deepEqual(open(), [3]);
  student.answer("problem-3", false);
  assert.deepEqual(open(), [3]);
  student.answer("problem-3", true);
  assert.deepEqual(open(), []);
});

test("with three days left, a miss comes back again and again before the exam", () => {
  const [exam, returns] = [3 * DAY, []];
  let entry = answered(undefined, false, 0);
  while (entry.due !== null) {
    const { due } = fittedTo(exam, entry, entry.at);
    returns.push(due / DAY);
    entry = answered({ ...entry, due }, true, due);
  }
  assert.deepEqual(returns.slice(0, 5), [0, 1, 2, 2.5, 2.75]);
  const distant = { streak: 2, due: 7 * DAY, at: 0 };
  assert.deepEqual(fittedTo(90 * DAY, distant, 0), distant);
  assert.deepEqual(fittedTo(exam, distant, 5 * DAY), distant);
});

test("a card reviewed at any hour of the eve is back before the exam's day has begun", () => {
  for (let at = 0; at < DAY; at += HOUR / 4) {
    const { due } = fittedTo(DAY, { streak: 2, due: at + 3 * DAY, at }, at);
    assert.ok(at < due && due <= DAY);
  }
});

test("days follow the reader's clock across a month's end", () => {
  assert.equal(dayOf(new Date(2030, 0, 31, 23, 59), 1), "2030-02-01");
  assert.equal(daysBetween("2030-02-27", "2030-03-02"), 3);
});
