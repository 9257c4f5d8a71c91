// What a reader's answers and papers show that they know. A wrong answer never improves any of it.

import { answeredIn, isCheck, scoreOf } from "../shared/progress/attempts.js";
import { WHILE_MARKING } from "../shared/storage/format.js";

/** @import { Attempt } from "../shared/progress/attempts.js" */

/**
 * From outputs/syllabus.py.
 * @typedef {{title: string, url: string, words: number}} Reading
 * @typedef {object} Asking
 * @property {"section" | "closing" | "drill"} kind
 * @property {Record<string, string>} questions each one's kind, by id
 * @property {boolean} isOnRoute
 * @typedef {Reading & Asking} Step
 * @typedef {{lesson: number, title: string, url: string, steps: Step[], foundations: Reading[]}} Lesson
 * @typedef {{lessons: number[], questions: string[]}} Goal
 * @typedef {{lessons: Lesson[], goals: Goal[], sheetWords: number}} Syllabus
 */

/** @param {Step[]} steps */
const idsIn = (steps) => steps.flatMap(({ questions }) => Object.keys(questions));

/** Guessing alone gets about a quarter of a check right. @param {Attempt} check */
export const beatsGuessing = (check) => scoreOf(check).right >= check.questions.length / 2;

/**
 * A lesson's marks in a paper's problems. The timer's blanks say nothing about the reader.
 * @type {(paper: Attempt, lesson: number) => {right: number, total: number}}
 */
function partsScore(paper, lesson) {
  const isCounted = (/** @type {string} */ id) => !paper.timedOut || paper.answers[id];
  const questions = paper.questions.filter(
    ({ id, part, drill }) => (part || drill) && isCounted(id),
  );
  return scoreOf({ ...paper, questions }, lesson);
}

export class Readiness {
  /**
   * @param {Record<string, import("../shared/progress/schedule.js").Entry>} answers
   * @param {Attempt[]} attempts the latest first
   */
  constructor(answers, attempts) {
    this.answers = answers;
    const marked = attempts.filter((each) => each.marks && answeredIn(each));
    this.checks = marked.filter(isCheck);
    this.papers = marked.filter((each) => !isCheck(each));
  }

  /** @type {(time: number, attempts: Attempt[]) => boolean} */
  wasIn = (time, attempts) =>
    attempts.some(({ ended = 0 }) => Math.abs(time - ended) < WHILE_MARKING);

  /** @param {string} id */
  isMissed = (id) => this.answers[id]?.streak === 0;

  /** @param {string} id */
  isRight = (id) => {
    const entry = this.answers[id];
    if (!entry?.streak) return false;
    const guessed = this.checks.filter((check) => !beatsGuessing(check));
    return ![entry.at, entry.since ?? entry.at].every((time) => this.wasIn(time, guessed));
  };

  /** When studying, and not a paper, made it right. @param {string} id */
  learntAt(id) {
    const { at, since = at } = this.answers[id];
    return this.wasIn(since, [...this.checks, ...this.papers]) ? 0 : since;
  }

  /** The latest paper with problems on a lesson, if it lost most of their marks. @param {number} lesson */
  failedPaper(lesson) {
    const paper = this.papers.find((each) => partsScore(each, lesson).total);
    const score = paper && partsScore(paper, lesson);
    return score && score.right < score.total / 2 ? paper : undefined;
  }

  /** @param {Lesson} lesson */
  ofLesson({ lesson, steps }) {
    const ids = idsIn(steps.filter(({ kind }) => kind !== "drill"));
    const right = ids.filter(this.isRight).length;
    const [failed, check] = [this.failedPaper(lesson), this.checks[0]];
    const rightSince = idsIn(steps)
      .filter(this.isRight)
      .map((id) => this.answers[id].at)
      .filter((at) => failed && at >= Number(failed.ended) + WHILE_MARKING);
    const needsRetry = Boolean(failed) && !rightSince.length;
    return {
      right,
      total: ids.length,
      isDone: right === ids.length && !needsRetry,
      needsRetry,
      /** When a failed lesson was first got right again. */
      retriedAt: rightSince.length ? Math.min(...rightSince) : 0,
      /** It need be read only where a question is missed. */
      isFamiliar:
        !failed && Boolean(check) && beatsGuessing(check) && scoreOf(check, lesson).right >= 1,
      isHard: needsRetry || ids.filter(this.isMissed).length > right,
    };
  }

  /** @param {Goal} goal @param {Lesson[]} all */
  ofGoal({ lessons, questions }, all) {
    const right = questions.filter(this.isRight).length;
    const needsRetry = all.some((x) => lessons.includes(x.lesson) && this.ofLesson(x).needsRetry);
    const total = questions.length;
    return { right, total, needsRetry, isReady: right === total && !needsRetry };
  }
}
