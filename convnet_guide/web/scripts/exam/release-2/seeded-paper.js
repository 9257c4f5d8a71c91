// A `?paper=` link holds only a seed, from which release 2 drew a paper. stock.json has that
// release's length, kinds of problem and lesson questions, so the link gives the same paper today.

import { questionsIn } from "../../shared/questions/scope.js";
import { shuffled } from "../../shared/shuffle.js";

/** @import { Chapter } from "../../shared/questions/bank.js" */

/**
 * @typedef {{length: {problems: number, questions: number}, kinds: string[], contents: Chapter[]}} Stock
 */

export const STOCK = "assets/scripts/exam/release-2/stock.json";
const FEWEST_PARTS = 2;
/** With few lessons chosen, a family is set again with other givens. */
const MOST_OF_A_FAMILY = 3;
const PARTS_TO_A_QUESTION = 3;

/**
 * @param {Stock} stock
 * @param {import("../stock.js").Stock["families"]} families
 * @param {import("../../shared/progress/paper-link.js").Settings} settings
 * @returns {import("../paper.js").Paper}
 */
export function seededPaper({ length, kinds, contents }, families, { seed, lessons, hasDeeper }) {
  /** @param {number | null} lesson */
  const isChosen = (lesson) => lesson !== null && (!lessons.length || lessons.includes(lesson));
  /** @param {string} family */
  const partsOf = (family) =>
    families[family].parts.filter((x) => isChosen(x.lesson) && (hasDeeper || x.scope !== "deeper"));
  const fitting = kinds.filter((name) => partsOf(name).length >= FEWEST_PARTS);
  const taken = widestFirst(
    shuffled(fitting, seed, (name) => name),
    (name) => partsOf(name).map(({ lesson }) => lesson),
  );
  const drawn = Array(MOST_OF_A_FAMILY).fill(taken).flat().slice(0, length.problems);
  const problems = fitting.flatMap((family) =>
    shuffled(families[family].variants, seed, ({ keys }) => JSON.stringify(keys))
      .slice(0, drawn.filter((name) => name === family).length)
      .map((variant) => ({ family, ...variant })),
  );
  const parts = problems.flatMap(({ family }, problem) =>
    partsOf(family).map(({ name, lesson }) => ({
      id: `part-${problem + 1}-${name}`,
      lesson,
      problem,
      part: name,
    })),
  );
  const count = Math.min(length.questions, Math.floor(parts.length / PARTS_TO_A_QUESTION));
  const chapters = contents.filter(({ lesson }) => isChosen(lesson));
  const covered = new Set(parts.map(({ lesson }) => lesson));
  const questions = lessonQuestions(chapters, covered, count, seed, hasDeeper);
  return { problems, questions: [...parts, ...questions] };
}

/**
 * Families that bring lessons of their own come before those that repeat.
 * @param {string[]} names
 * @param {(name: string) => number[]} lessonsOf
 */
function widestFirst(names, lessonsOf) {
  const covered = new Set();
  const wide = names.filter((name) => {
    const added = new Set(lessonsOf(name).filter((lesson) => !covered.has(lesson)));
    if (added.size < 2) return false;
    for (const lesson of added) covered.add(lesson);
    return true;
  });
  return [...new Set([...wide, ...names])];
}

/**
 * One from each lesson that no problem touches, and then from the others in turn.
 * @param {Chapter[]} chapters
 * @param {Set<number | null>} covered
 * @param {number} count
 * @param {string} seed
 * @param {boolean} hasDeeper
 */
function lessonQuestions(chapters, covered, count, seed, hasDeeper) {
  const ranked = shuffled(chapters, seed, ({ lesson }) => String(lesson)).flatMap((chapter) =>
    shuffled(questionsIn(chapter, hasDeeper), seed, (id) => id).map((id, at) => ({
      id,
      lesson: Number(chapter.lesson),
      turn: at || covered.has(chapter.lesson) ? at + 1 : 0,
    })),
  );
  return ranked
    .sort((a, b) => a.turn - b.turn)
    .filter(({ turn }, at) => turn === 0 || at < count)
    .map(({ id, lesson }) => ({ id, lesson }))
    .sort((a, b) => a.lesson - b.lesson);
}
