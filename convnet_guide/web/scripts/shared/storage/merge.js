// Merges two copies of a reader's work. Each rule takes the greater in a fixed order, so the result
// is the same whichever copy comes first, however three are grouped, and however often it is done.

import { ATTEMPT, answeredIn, isAttempt } from "./format.js";

/** @import { Attempt } from "../progress/attempts.js" */
/** @import { Stamped, Work } from "./format.js" */

/** JSON with its keys in order, so that equal values give equal texts. @param {unknown} value */
const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

/**
 * The first rank that differs decides, and the text settles a tie.
 * @template Value
 * @param {Value} a
 * @param {Value} b
 * @param {(value: Value) => number[]} ranksOf
 */
function greater(a, b, ranksOf = () => []) {
  const [ours, theirs] = [ranksOf(a), ranksOf(b)];
  const at = ours.findIndex((rank, i) => rank !== theirs[i]);
  return (at < 0 ? canonical(a) >= canonical(b) : ours[at] > theirs[at]) ? a : b;
}

/**
 * @template Value
 * @param {Record<string, Value>} a
 * @param {Record<string, Value>} b
 * @param {(a: Value, b: Value, name: string) => Value} choose for a name that both have
 * @returns {Record<string, Value>}
 */
function union(a, b, choose) {
  const all = new Map(Object.entries(a));
  for (const [name, theirs] of Object.entries(b)) {
    const ours = all.get(name);
    all.set(name, ours === undefined ? theirs : choose(ours, theirs, name));
  }
  return Object.fromEntries(all);
}

/**
 * A later stage replaces an earlier one. So deleting a stale copy of a paper can't erase the one
 * that was handed in, and deleting that one is for good.
 */
const STAGES = { unreadable: 0, open: 1, dropped: 2, handedIn: 3, deleted: 4 };

/** A paper that the timer marked is still open to a copy with other answers. @param {Stamped} record */
function stageOf({ value, wasHandedIn }) {
  if (value === null) return wasHandedIn ? STAGES.deleted : STAGES.dropped;
  if (!isAttempt(value)) return STAGES.unreadable;
  return value.marks && !value.timedOut ? STAGES.handedIn : STAGES.open;
}

/** @param {Attempt} attempt */
const markedRanks = (attempt) => [
  answeredIn(attempt),
  attempt.revised ?? 0,
  Object.values(attempt.marks ?? {}).filter((mark) => mark === 1).length,
];

/** @param {Attempt} attempt */
function partsOf({ answers, typedAt, marks, ended, timedOut, revised, ...paper }) {
  const typed = Object.entries(answers).map(
    ([id, texts]) => /** @type {const} */ ([id, { texts, at: typedAt?.[id] ?? 0 }]),
  );
  return { paper, typed: Object.fromEntries(typed) };
}

/**
 * The later answer to each question. The timer's marks stand only if they are for just those.
 * @type {(a: Attempt, b: Attempt) => Attempt}
 */
function mergedAnswers(a, b) {
  const [ours, theirs] = [partsOf(a), partsOf(b)];
  const paper = greater(ours.paper, theirs.paper);
  const typed = union(ours.typed, theirs.typed, (x, y) => greater(x, y, ({ at }) => [at]));
  const marked = [a, b].filter(
    (each) => each.marks && canonical(partsOf(each)) === canonical({ paper, typed }),
  );
  if (marked.length) return marked.reduce((x, y) => greater(x, y, markedRanks));
  const entries = Object.entries(typed);
  return {
    ...paper,
    answers: Object.fromEntries(entries.map(([id, { texts }]) => [id, texts])),
    typedAt: Object.fromEntries(entries.map(([id, { at }]) => [id, at])),
  };
}

/** @type {(a: Stamped, b: Stamped) => Stamped} */
function mergedAttempt(a, b) {
  const [stage, at] = [stageOf(a), Math.max(a.at, b.at)];
  if (stage !== stageOf(b)) return { ...greater(a, b, (each) => [stageOf(each)]), at };
  if (stage === STAGES.open) return { value: mergedAnswers(a.value, b.value), at };
  if (stage === STAGES.handedIn) return { value: greater(a.value, b.value, markedRanks), at };
  return greater({ ...a, at }, { ...b, at });
}

/** @type {(a: Stamped, b: Stamped, name: string) => Stamped} */
const mergedRecord = (a, b, name) =>
  name.startsWith(ATTEMPT) ? mergedAttempt(a, b) : greater(a, b, ({ at }) => [at]);

/** @type {(a: Work, b: Work) => Work} */
export const merged = (a, b) => ({
  questions: union(a.questions, b.questions, (ours, theirs) =>
    // Of two answers at one moment, believe the one that brings the question back sooner.
    greater(ours, theirs, ({ at, due, streak }) => [at, -(due ?? Infinity), -streak]),
  ),
  records: union(a.records, b.records, mergedRecord),
});
