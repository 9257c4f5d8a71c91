// Cuts Thai into the guide's own words, so it needs no dictionary from the browser.

export const LONGEST_WORD = 28;
/** A stretch of no known word costs as much as this many words, and more for each letter. */
const UNKNOWN = 1.4;
const UNKNOWN_LETTER = 0.3;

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
 * @param {Map<string, number>} costs of the known words, each about one
 */
export function thaiWords(run, costs) {
  const cuts = [{ end: 0, cost: 0, words: /** @type {string[]} */ ([]) }];
  for (let end = 1; end <= run.length; end++) {
    if (end < run.length && !isEdge(run, end)) continue;
    let [best, least] = [cuts[0], Infinity];
    for (const cut of cuts) {
      const piece = run.slice(cut.end, end);
      const cost = cut.cost + (costs.get(piece) ?? UNKNOWN + UNKNOWN_LETTER * piece.length);
      if (cost < least) [best, least] = [cut, cost];
    }
    cuts.push({ end, cost: least, words: [...best.words, run.slice(best.end, end)] });
  }
  return cuts[cuts.length - 1].words;
}
