// Cuts Thai into the guide's own words, so it needs no dictionary from the browser.

/** @typedef {{word: string, cost: number}} Reading a known word costs about one */

const LONGEST_WORD = 32;
/** A stretch of no known word costs as much as this many words, and more for each letter. */
const UNKNOWN = 1.4;
const UNKNOWN_LETTER = 0.4;

/**
 * A word doesn't start with a following mark or a silent letter, or end with a leading vowel.
 * @param {string} text
 * @param {number} at
 */
export const isEdge = (text, at) =>
  !/^(?:[ะ-ฺ็-๎]|.[ิุ]?์)/.test(text.slice(at, at + 3)) && !/[เ-ไั]/.test(text[at - 1] ?? "");

/**
 * The cheapest way to cut it. What lies between known words stays in one piece.
 * @param {string} run
 * @param {(piece: string, start: number) => Reading | undefined} readingOf
 */
export function thaiWords(run, readingOf) {
  const cuts = [{ end: 0, cost: 0, words: /** @type {string[]} */ ([]) }];
  for (let end = 1; end <= run.length; end++) {
    if (end < run.length && !isEdge(run, end)) continue;
    let best = { cut: cuts[0], word: "", cost: Infinity };
    for (const cut of cuts) {
      const piece = run.slice(cut.end, end);
      const unknown = { word: piece, cost: UNKNOWN + UNKNOWN_LETTER * piece.length };
      const { word, cost } = (piece.length <= LONGEST_WORD && readingOf(piece, cut.end)) || unknown;
      if (cut.cost + cost < best.cost) best = { cut, word, cost: cut.cost + cost };
    }
    cuts.push({ end, cost: best.cost, words: [...best.cut.words, best.word] });
  }
  return cuts[cuts.length - 1].words;
}
