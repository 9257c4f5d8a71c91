// The first release stored an attempt's answers alone, and drew its paper again from the seed.
// questions.json holds that release's questions and keys, from which its attempts are completed.

import { begin, store } from "../../shared/progress/attempts.js";
import { paperAddress, plainSettings } from "../../shared/progress/paper-link.js";
import { readRecord, recordNames } from "../../shared/records.js";
import { shuffled } from "../../shared/shuffle.js";
import { forgetRecord } from "../../shared/storage/store.js";
import { wasRight } from "./was-right.js";

/** @typedef {Record<string, Record<string, import("./was-right.js").Key>>} Released by lesson and id */

const LENGTH = 20;
const PREFIX = "exam:";
export const QUESTIONS = "assets/scripts/exam/release-1/questions.json";

/**
 * One question from every lesson, and a second from as many as make up the length.
 * @param {Released} released
 * @param {string} seed
 */
export function releasedPaper(released, seed) {
  const lessons = Object.keys(released);
  const doubled = shuffled(lessons, seed, String).slice(0, LENGTH - lessons.length);
  const questions = lessons.flatMap((lesson) =>
    shuffled(Object.keys(released[lesson]), seed, String)
      .slice(0, doubled.includes(lesson) ? 2 : 1)
      .map((id) => ({ id, lesson: Number(lesson) })),
  );
  return { problems: [], questions };
}

/**
 * @param {Released} released
 * @param {string} seed
 * @param {any} old
 * @returns {import("../../shared/progress/attempts.js").Attempt | undefined} nothing, if it can't be read
 */
export function migrated(released, seed, old) {
  const isSound = old?.version === 1 && Number.isFinite(old.began) && old.answers instanceof Object;
  if (!isSound || !Object.values(old.answers).every(Array.isArray)) return undefined;
  const paper = releasedPaper(released, seed);
  const { began, answers } = old;
  const attempt = { ...begin(paper, paperAddress(plainSettings("seed", seed))), began, answers };
  const marks = paper.questions.map(({ id, lesson }) => [
    id,
    Number(wasRight(released[lesson][id], (answers[id] ?? []).map(String))),
  ]);
  return old.isHandedIn ? { ...attempt, marks: Object.fromEntries(marks), ended: began } : attempt;
}

/** The papers of the first release that have yet to be completed. */
export const releasedSeeds = () => recordNames(PREFIX).map((name) => name.slice(PREFIX.length));

/** Each one's record gives way to an attempt, once that is safely stored. @param {Released} released */
export function completeReleased(released) {
  for (const seed of releasedSeeds()) {
    const attempt = /^\w{1,20}$/.test(seed) && migrated(released, seed, readRecord(PREFIX + seed));
    if (attempt && !store(attempt)) forgetRecord(PREFIX + seed);
  }
}
