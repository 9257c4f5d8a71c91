// The stored forms of a reader's work, and how those of earlier releases become today's.

import { settingsIn } from "../progress/paper-link.js";
import { hash } from "../shuffle.js";

/** @import { Attempt } from "../progress/attempts.js" */

/**
 * @typedef {Record<string, import("../progress/schedule.js").Entry>} Questions by id
 * @typedef {object} Stamped
 * @property {any} value null marks a record that was removed
 * @property {number} at
 * @property {boolean} [wasHandedIn] of a deleted paper
 * @typedef {{questions: Questions, records: Record<string, Stamped>}} Work
 */

export const VERSION = 1;
export const ATTEMPT = "sitting:";
const LAST_DATE = 8.64e15;
const MINUTE = 60_000;
/** Marking a paper and recording its questions took less time than this, in ms. */
export const WHILE_MARKING = 2000;

/** @param {any} data */
const isObject = (data) => data instanceof Object && !Array.isArray(data);
/** @param {any} value */
const isCount = (value) => Number.isInteger(value) && value >= 0 && value <= LAST_DATE;
/** @param {any} entry */
const isEntry = (entry) =>
  isCount(entry?.streak) && isCount(entry.at) && (entry.due === null || isCount(entry.due));
/** @param {any} data */
export const isStamped = (data) => Number.isFinite(data?.at) && "value" in data;

/** @param {{address: string}} attempt */
export const settingsOf = ({ address }) =>
  /** @type {import("../progress/paper-link.js").Settings} */ (settingsIn(address.split("?")[1]));

/**
 * @param {any} data
 * @returns {data is Attempt}
 */
export const isAttempt = (data) =>
  data?.version === 2 &&
  typeof data.address === "string" &&
  /^(exam|plan)\/\?/.test(data.address) &&
  settingsOf(data) instanceof Object &&
  isCount(data.began) &&
  [data.problems, data.questions].every((x) => Array.isArray(x) && x.every(Boolean)) &&
  isObject(data.answers) &&
  Object.values(data.answers).every(Array.isArray) &&
  [data.marks, data.typedAt].every((x) => Object.values(x ?? {}).every(Number.isFinite));

/** @param {Pick<Attempt, "questions" | "answers">} attempt */
export const answeredIn = ({ questions, answers }) =>
  questions.filter(({ id }) => answers[id]?.some((text) => String(text).trim())).length;

/** What the names of all attempts at one link start with. @param {ReturnType<typeof settingsOf>} settings */
export function prefixOf({ kind, seed, codes, isForClass, attempt }) {
  const paper = [seed, codes.length && hash(codes.join()), isForClass && "class"].filter(Boolean);
  return `${ATTEMPT}${kind}/${paper.join("-")}/${attempt}/`;
}

/** One link begun on two devices is two attempts, so neither replaces the other. @param {Attempt} attempt */
export const nameOf = (attempt) => prefixOf(settingsOf(attempt)) + attempt.began;

/** @param {string} text */
export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * @param {any} data stored progress, or an export, which has the records too
 * @returns {Work | "damaged" | "newer"}
 */
export function workIn(data) {
  const { version, questions, records = {} } = data ?? {};
  if (typeof version === "number" && version > VERSION) return "newer";
  const isSound =
    version === VERSION &&
    [questions, records].every(isObject) &&
    Object.values(questions).every(isEntry) &&
    Object.values(records).every(isStamped);
  return isSound ? { questions, records } : "damaged";
}

/**
 * Release 2 noted neither when each answer was typed nor whether the timer handed the paper in.
 * @type {(attempt: Attempt, at: number) => Attempt}
 */
function upgradedAttempt(attempt, at) {
  const { minutes } = settingsOf(attempt);
  const deadline = minutes ? attempt.began + minutes * MINUTE : Infinity;
  if (attempt.marks && Number(attempt.ended) < deadline) return attempt;
  const times = Object.keys(attempt.answers).map((id) => [id, Math.min(at, deadline)]);
  const typedAt = Object.fromEntries(times);
  return attempt.marks ? { ...attempt, typedAt, timedOut: true } : { ...attempt, typedAt };
}

/**
 * Release 2's timer also dated its misses by the moment that it ran out, which may be days after
 * the reader left. They are dated back, so that they lose to what was answered in between.
 * @param {Work} work of any release
 * @returns {Work}
 */
export function upgraded(work) {
  const [questions, records] = [{ ...work.questions }, { ...work.records }];
  for (const [name, { value, at }] of Object.entries(work.records)) {
    if (!name.startsWith(ATTEMPT) || !isAttempt(value) || name === nameOf(value)) continue;
    const attempt = upgradedAttempt(value, at);
    delete records[name];
    records[nameOf(attempt)] ??= { value: attempt, at };
    for (const [id, entry] of attempt.timedOut ? Object.entries(questions) : []) {
      const isByTimer = Math.abs(Number(attempt.ended) - entry.at) < WHILE_MARKING;
      if (isByTimer) questions[id] = { ...entry, at: attempt.began };
    }
  }
  return { questions, records };
}
