// A mock exam's paper and what has been written on it so far.

import { shuffled } from "./shuffle.js";

/**
 * @typedef {import("./bank.js").Chapter} Chapter
 * @typedef {object} Sitting
 * @property {1} version
 * @property {number} began
 * @property {Record<string, string[]>} answers
 * @property {boolean} isHandedIn
 * @property {boolean} [hasPartMarks] a paper that was handed in without them keeps its score
 */

const LENGTH = 20;

/**
 * One question from every lesson, and a second from as many as make up the length.
 * @param {Chapter[]} contents
 * @param {string} seed
 */
export function paper(contents, seed) {
  const lessons = contents.filter((chapter) => chapter.lesson);
  const doubled = shuffled(lessons, seed, ({ lesson }) => String(lesson)).slice(
    0,
    LENGTH - lessons.length,
  );
  return lessons.flatMap((chapter) =>
    shuffled(chapter.questions, seed, (id) => id)
      .slice(0, doubled.includes(chapter) ? 2 : 1)
      .map((id) => ({ id, chapter })),
  );
}

/** @param {string} seed */
export const keyOf = (seed) => `convnet-guide:exam:${seed}`;

/**
 * @param {any} data
 * @returns {data is Sitting}
 */
const isSitting = (data) =>
  data?.version === 1 &&
  Number.isFinite(data.began) &&
  data.answers instanceof Object &&
  Object.values(data.answers).every(Array.isArray);

/**
 * What storage holds: a sitting, null for nothing, or undefined if it can't be read.
 * @param {string} seed
 */
function stored(seed) {
  try {
    const data = JSON.parse(localStorage.getItem(keyOf(seed)) ?? "null");
    return data === null || isSitting(data) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** @returns {Sitting} */
export const blank = () => ({ version: 1, began: Date.now(), answers: {}, isHandedIn: false });

/** @param {string} seed */
export function load(seed) {
  return stored(seed) ?? (isSitting(history.state) ? history.state : blank());
}

/**
 * The tab's history entry keeps the sitting through a reload where storage can't.
 * @param {string} seed
 * @param {Sitting} sitting
 */
export function save(seed, sitting) {
  try {
    if (stored(seed) !== undefined)
      return localStorage.setItem(keyOf(seed), JSON.stringify(sitting));
  } catch {
    localStorage.removeItem(keyOf(seed)); // full: an older copy would be loaded in its place
  }
  history.replaceState(sitting, "");
}
