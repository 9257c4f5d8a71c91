// The plan's page: the exam's date, the hours, the check, each day, and how ready the reader is.

import { labelled, menu } from "../shared/controls.js";
import { aside, block, fold, linkAt } from "../shared/elements.js";
import { addressFor, answeredIn, attempts, isCheck, scoreOf } from "../shared/progress/attempts.js";
import { dayOf, EXAM_DATE, examDay } from "../shared/progress/calendar.js";
import { paperAddress, plainSettings } from "../shared/progress/paper-link.js";
import { writeRecord } from "../shared/records.js";
import { freshSeed } from "../shared/shuffle.js";
import { all, element, fetchJson, loadStyles, loadWords, one, say } from "../shared/site.js";
import {
  DAILY_MINUTES,
  DAY_LENGTHS,
  dailyMinutes,
  daysLeft,
  dueIds,
  loadSyllabus,
  MOST_DAYS,
  planNow,
  readinessNow,
} from "./overview.js";
import { duration, laterView, skippedView, todayView } from "./plan-view.js";
import { MINUTES, WORDS_A_MINUTE } from "./planner.js";
import { beatsGuessing } from "./readiness.js";

/** @import { Readiness, Syllabus } from "./readiness.js" */

/** @param {HTMLElement} place */
export async function start(place) {
  const [syllabus, { check_minutes: checkMinutes }] = await Promise.all([
    loadSyllabus(),
    fetchJson("assets/exam/length.json"),
    loadWords("plan"),
    loadStyles("plan"),
  ]);
  const date = element("input", { type: "date" });
  const hours = menu(DAY_LENGTHS.map((minutes) => [minutes, duration(minutes)]));
  const [status, days] = [element("p", { role: "status" }), element("div")];
  const fields = [labelled(say("plan_date"), date), labelled(say("plan_hours"), hours)];
  const settings = block("plan-settings", ...fields);
  place.replaceChildren(block("plan", settings, status, days, explanation()));

  /** @param {string} [trouble] */
  function show(trouble) {
    const readiness = readinessNow();
    const plan = planNow(syllabus, readiness);
    const said = [
      timeLeft(),
      plan && verdictOn(plan, syllabus, readiness),
      trouble && say(trouble),
    ];
    status.textContent = said.filter(Boolean).join(" ");
    const opened = all(days, "details[open]").map(({ dataset }) => dataset.key);
    const check = checkOffer(checkMinutes, readiness);
    const views = plan
      ? [
          todayView(plan.days[0], readiness, dueIds().length),
          laterView(plan.days),
          skippedView(plan.skipped),
        ]
      : [];
    // The check is worth the top of the page only until there is something else to go by.
    const isNew = !Object.keys(readiness.answers).length;
    days.replaceChildren(...(isNew ? [check, ...views] : [...views, check]));
    for (const day of days.querySelectorAll("details"))
      day.open ||= opened.includes(day.dataset.key);
    showGoals(syllabus, readiness);
  }

  function refresh() {
    // A year being typed reads as no date at all, and must not be wiped.
    if (document.activeElement !== date) date.value = examDay() ?? "";
    [date.min, hours.value] = [dayOf(new Date()), `${dailyMinutes()}`];
    show();
  }

  date.addEventListener("change", () => show(writeRecord(EXAM_DATE, date.value || null)));
  hours.addEventListener("change", () => show(writeRecord(DAILY_MINUTES, Number(hours.value))));
  for (const event of ["pageshow", "storage"]) addEventListener(event, refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  refresh();
}

function timeLeft() {
  const days = daysLeft();
  if (days === undefined) return say("plan_no_date");
  if (days < 0) return say("plan_past");
  if (days > MOST_DAYS) return say("plan_far", { days: MOST_DAYS });
  return say(["plan_exam_today", "plan_exam_tomorrow"][days] ?? "plan_left", { days });
}

/** @type {(plan: NonNullable<ReturnType<typeof planNow>>, syllabus: Syllabus, readiness: Readiness) => string} */
function verdictOn({ coversRoute, skipped }, syllabus, readiness) {
  if (coversRoute) return say(skipped.length ? "plan_fits_route" : "plan_fits");
  const enough = DAY_LENGTHS.find(
    (minutes) => minutes > dailyMinutes() && planNow(syllabus, readiness, minutes)?.coversRoute,
  );
  const advice = enough ? ` ${say("plan_would_fit", { time: duration(enough) })}` : "";
  return say("plan_short") + advice;
}

/** @type {(minutes: number, readiness: Readiness) => HTMLElement} */
function checkOffer(minutes, { checks: [last] }) {
  const begun = attempts().find((each) => isCheck(each) && answeredIn(each));
  const fresh = paperAddress({ ...plainSettings("check", freshSeed()), minutes });
  const go =
    begun && !begun.marks
      ? linkAt(addressFor(begun), say("plan_resume_check"))
      : linkAt(fresh, say(last ? "plan_check_again" : "plan_check", { minutes }));
  const verdict = last && beatsGuessing(last) ? "plan_checked" : "plan_checked_low";
  const said = last ? say(verdict, scoreOf(last)) : say("plan_unchecked");
  return element("div", {}, aside(said), element("p", {}, go));
}

function explanation() {
  const paragraphs = [
    say("plan_how_done"),
    say("plan_how_minutes", { ...MINUTES, words: WORDS_A_MINUTE }),
    say("plan_how_order"),
  ].map((text) => element("p", {}, text));
  return fold(say("plan_how"), ...paragraphs);
}

/** Puts a meter under each goal's title, in the page's own list. @type {(syllabus: Syllabus, readiness: Readiness) => void} */
function showGoals({ goals, lessons }, readiness) {
  for (const [at, item] of all(document, "#route ~ ol > li").entries()) {
    const { right, total, needsRetry, isReady } = readiness.ofGoal(goals[at], lessons);
    const count = [say("standing", { right, total }), needsRetry ? say("plan_goal_failed") : ""];
    const text = isReady ? say("plan_ready") : count.filter(Boolean).join(" · ");
    const bar = element("meter", { max: total, value: right, "aria-hidden": "true" });
    item.querySelector(".readiness")?.remove();
    one(item, "strong").after(element("span", { class: "readiness" }, bar, text));
  }
}
