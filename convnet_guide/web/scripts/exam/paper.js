// Sets the paper that a link lists, and the check that a plan starts from.

import { questionsIn } from "../shared/questions/scope.js";
import { shuffled } from "../shared/shuffle.js";
import { codeOf, freshCodeOf, partsAsked, stampOf } from "./stock.js";

/** @import { Chapter } from "../shared/questions/bank.js" */
/** @import { Stock } from "./stock.js" */

/**
 * @typedef {import("../shared/questions/follow-through.js").Variant & {family: string}} Problem
 * @typedef {object} Question
 * @property {string} id
 * @property {number} lesson
 * @property {number} [worth] its marks, if not one
 * @property {string} [form]
 * @property {number} [problem] which problem it is a part of
 * @property {string} [part]
 * @property {string} [drill] the id of its kind
 * @property {number} [stamp] which problem of that kind it is
 * @typedef {{problems: Problem[], questions: Question[]}} Paper
 */

/** @type {(code: string, stock: Stock) => Problem | undefined} */
function problemNamed(code, { families }) {
  const family = Object.keys(families).find((name) => code.startsWith(codeOf(name)));
  if (!family) return undefined;
  const variant = families[family].variants.find((x) => freshCodeOf(family, stampOf(x)) === code);
  return variant && { family, ...variant };
}

/** One that has left the guide keeps its place, for no marks. @type {(code: string, stock: Stock) => Question} */
function questionNamed(code, { singles, forms }) {
  const gone = { id: `gone-${code}`, lesson: 0, worth: 0 };
  const single = singles.find(({ id }) => code.startsWith(codeOf(id)));
  if (!single) return gone;
  const { id, lesson, form, stamps } = single;
  const question = { id, lesson, form, worth: forms[form].worth };
  if (!stamps) return question;
  const stamp = stamps.find((each) => freshCodeOf(id, each) === code);
  return stamp === undefined ? gone : { ...question, id: `${id}-${code}`, drill: id, stamp };
}

/**
 * @param {Stock} stock
 * @param {import("../shared/progress/paper-link.js").Settings} settings
 * @returns {Paper}
 */
export function listedPaper(stock, settings) {
  /** @type {Paper} */
  const paper = { problems: [], questions: [] };
  for (const code of new Set(settings.codes)) {
    const found = problemNamed(code, stock);
    if (found) {
      const problem = paper.problems.push(found) - 1;
      for (const { name, lesson } of partsAsked(stock.families[found.family], settings)) {
        paper.questions.push({ id: `part-${problem + 1}-${name}`, lesson, problem, part: name });
      }
    } else {
      paper.questions.push(questionNamed(code, stock));
    }
  }
  return paper;
}

/**
 * The check that a plan starts from: one quick question on each lesson.
 * @param {Chapter[]} contents
 * @param {string} seed
 * @returns {Paper}
 */
export function generateCheck(contents, seed) {
  const questions = contents.flatMap((chapter) => {
    const ids = shuffled(questionsIn(chapter), seed, (id) => id);
    const id = ids.find((each) => chapter.choices.includes(each)) ?? ids[0];
    return chapter.lesson && id ? [{ id, lesson: chapter.lesson }] : [];
  });
  return { problems: [], questions };
}
