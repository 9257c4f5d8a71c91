// Where a reader stands now, from what is stored, for the home page, the plan and review.

import { attempts } from "../shared/progress/attempts.js";
import { dayOf, daysBetween, examDay, startOf } from "../shared/progress/calendar.js";
import { progress } from "../shared/progress/progress.js";
import { fittedTo, isDue } from "../shared/progress/schedule.js";
import { readRecord } from "../shared/records.js";
import { fetchJson, language } from "../shared/site.js";
import { makePlan } from "./planner.js";
import { Readiness } from "./readiness.js";

/** @import { Syllabus } from "./readiness.js" */

export const MOST_DAYS = 365;
export const DAILY_MINUTES = "daily-minutes";
export const DAY_LENGTHS = [30, 60, 90, 120, 180, 240, 300, 360, 480, 600];
const USUAL_DAY = 120;

/** @returns {Promise<Syllabus>} */
export const loadSyllabus = () => fetchJson(`assets/plan/${language}.json`);

/** Progress, with each question due in time for the exam. */
export function scheduled() {
  const day = examDay();
  const exam = day ? startOf(day).getTime() : 0;
  const entries = Object.entries(progress().questions);
  return Object.fromEntries(entries.map(([id, x]) => [id, fittedTo(exam, x, Date.now())]));
}

export const dueIds = () =>
  Object.entries(scheduled()).flatMap(([id, entry]) => (isDue(entry, Date.now()) ? [id] : []));

export const readinessNow = () => new Readiness(progress().questions, attempts());

export const dailyMinutes = () =>
  DAY_LENGTHS.find((minutes) => minutes === readRecord(DAILY_MINUTES)) ?? USUAL_DAY;

/** Negative once the exam has passed, and undefined with no date. */
export function daysLeft() {
  const exam = examDay();
  return exam ? daysBetween(dayOf(new Date()), exam) : undefined;
}

/**
 * @param {Syllabus} syllabus
 * @param {Readiness} readiness
 */
export function planNow(syllabus, readiness, minutes = dailyMinutes()) {
  const left = daysLeft() ?? -1;
  if (left < 0 || left > MOST_DAYS) return undefined;
  const today = startOf(dayOf(new Date())).getTime();
  return makePlan(syllabus, readiness, { days: Math.max(left, 1), minutes, today });
}
