// An attempt holds its paper, the answers and, once handed in, the marks, so that nothing that
// changes in the guide can change it.

import { readRecord, recordNames, timeAfter } from "../records.js";
import { ATTEMPT, answeredIn, isAttempt, nameOf, prefixOf, settingsOf } from "../storage/format.js";
import { add, forgetRecord, stamped } from "../storage/store.js";

/** @import { Paper } from "../../exam/paper.js" */
/** @import { Settings } from "./paper-link.js" */

export { answeredIn, settingsOf };

/**
 * @typedef {object} Written
 * @property {2} version
 * @property {string} address from a language's home page. It holds the paper's settings
 * @property {number} began
 * @property {Record<string, string[]>} answers
 * @property {Record<string, number>} [typedAt] for each answer, until the reader hands it in
 * @property {Record<string, number>} [marks] each question's share of its worth, once it is handed in
 * @property {number} [ended]
 * @property {true} [timedOut] the timer handed it in, and not the reader
 * @property {number} [revised] when it was last changed after being handed in
 * @typedef {Paper & Written} Attempt
 */

/** @param {Attempt} attempt */
export const isCheck = (attempt) => settingsOf(attempt).kind === "check";

/** @param {Attempt} attempt */
export const isUntouched = ({ marks, answers }) => !marks && !Object.keys(answers).length;

/** @param {Attempt} attempt */
const isHandedInByReader = ({ marks, timedOut }) => Boolean(marks && !timedOut);

/** @type {(paper: Paper, address: string) => Attempt} */
export const begin = ({ problems, questions }, address) => ({
  version: 2,
  address,
  began: Date.now(),
  problems,
  questions,
  answers: {},
  typedAt: {},
});

/** @type {(attempt: Attempt, id: string, texts: string[]) => Attempt} */
export const withAnswer = (attempt, id, texts) => ({
  ...attempt,
  answers: { ...attempt.answers, [id]: texts },
  typedAt: { ...attempt.typedAt, [id]: timeAfter(attempt.typedAt?.[id]) },
});

/** The tab's history entry keeps an attempt through a reload where storage can't. @param {string} prefix */
function heldInHistory(prefix) {
  const held = globalThis.history?.state;
  return isAttempt(held) && nameOf(held).startsWith(prefix) ? held : undefined;
}

/**
 * If the link was begun on two devices and doesn't say which is meant, the one with more work in it.
 * @param {Settings} settings
 * @returns {Attempt | undefined}
 */
export function load(settings) {
  const prefix = prefixOf(settings);
  const found = attempts(prefix).sort(
    (a, b) =>
      Number(isHandedInByReader(b)) - Number(isHandedInByReader(a)) ||
      answeredIn(b) - answeredIn(a),
  );
  return heldInHistory(prefix) ?? found.find(({ began }) => began === settings.began) ?? found[0];
}

/**
 * With whatever another tab has added to it.
 * @param {Attempt} attempt
 * @returns {Attempt}
 */
export function latest(attempt) {
  const name = nameOf(attempt);
  return [heldInHistory(name), readRecord(name)].find(isAttempt) ?? attempt;
}

/**
 * Merges it with the stored copy. One that was deleted stays so.
 * @param {Attempt} attempt
 */
export const store = (attempt) =>
  add({ records: { [nameOf(attempt)]: { value: attempt, at: Date.now() } } });

/**
 * Keeps what the reader has just done. If another tab deleted the paper, it goes on as a new one.
 * @param {Attempt} attempt
 * @returns {{attempt: Attempt, trouble?: string}} with the key of the message, if it wasn't stored
 */
export function save(attempt) {
  const before = stamped(nameOf(attempt))?.value;
  if (before === null) return save({ ...attempt, began: attempt.began + 1 });
  const kept = before?.marks ? { ...attempt, revised: timeAfter(before.revised) } : attempt;
  const trouble = store(kept);
  if (trouble || history.state) history.replaceState(trouble ? kept : null, "");
  return { attempt: kept, trouble };
}

/** A paper with work in it leaves a mark, so that no merge brings it back. @param {Attempt} attempt */
export function remove(attempt) {
  const [name, found] = [nameOf(attempt), latest(attempt)];
  if (heldInHistory(name)) history.replaceState(null, "");
  if (isUntouched(found)) return forgetRecord(name);
  add({
    records: { [name]: { value: null, at: Date.now(), wasHandedIn: isHandedInByReader(found) } },
  });
}

/** The latest first. */
export const attempts = (prefix = ATTEMPT) =>
  recordNames(prefix)
    .map(readRecord)
    .filter(isAttempt)
    .sort((a, b) => b.began - a.began);

/** A clock that ran ahead when it began gives no extra time on the display. @param {Attempt} attempt */
export function secondsLeft(attempt) {
  const { minutes } = settingsOf(attempt);
  const spent = Math.max(Date.now() - attempt.began, 0) / 1000;
  return minutes ? Math.ceil(minutes * 60 - spent) : Infinity;
}

/** @typedef {Attempt["questions"][number]} Question */

/** @param {Question} question */
const isSelfMarked = ({ form }) => form === "write";

/** @param {Question[]} questions */
export const worthOf = (questions) => questions.reduce((sum, { worth = 1 }) => sum + worth, 0);

/**
 * Rounded down, so that only a perfect score looks like one.
 * @type {(attempt: Attempt, isCounted: (question: Question) => boolean) => {right: number, total: number}}
 */
function scoreAmong({ questions, marks = {} }, isCounted) {
  const own = questions.filter(isCounted);
  const sum = own.reduce((total, { id, worth = 1 }) => total + worth * (marks[id] ?? 0), 1e-9);
  return { right: Math.floor(100 * sum) / 100, total: worthOf(own) };
}

/**
 * The marks that the guide gave, without those that the reader gave themselves.
 * @param {Attempt} attempt
 * @param {number} [lesson] or else the whole paper
 */
export const scoreOf = (attempt, lesson) =>
  scoreAmong(attempt, (each) => !isSelfMarked(each) && (!lesson || each.lesson === lesson));

/** @param {Attempt} attempt */
export const selfScoreOf = (attempt) => scoreAmong(attempt, isSelfMarked);

/** Its link, which says when it began if another attempt shares that link. @param {Attempt} attempt */
export function addressFor(attempt) {
  const hasTwin = load(settingsOf(attempt))?.began !== attempt.began;
  return hasTwin ? `${attempt.address}&began=${attempt.began}` : attempt.address;
}

export function runningPaper() {
  const attempt = attempts().find((x) => !x.marks && secondsLeft(x) > 0 && !isCheck(x));
  if (!attempt) return undefined;
  return {
    address: addressFor(attempt),
    done: answeredIn(attempt),
    total: attempt.questions.length,
  };
}
