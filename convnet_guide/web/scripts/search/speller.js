// Cuts a query into words, and works out which of the guide's words each was meant to be.

import { consonants, distance, forgivable, otherLayout, sound } from "./spelling.js";
import { fold, STOP_WORDS, THAI } from "./text.js";
import { thaiWords } from "./thai.js";

/** @typedef {import("./corpus.js").Concept} Concept */

const MOST_COMPLETIONS = 6;
const LONGEST_THAI_WORD = 28;
/** A Thai word neither starts with a following mark nor ends with a leading vowel. */
const NOT_A_START = /[ะ-ฺๅ็-๎]/;
const NOT_AN_END = /[เ-ไั]/;

export class Speller {
  /**
   * @param {import("./corpus.js").Corpus} corpus
   * @param {Concept[]} glossary
   */
  constructor(corpus, glossary) {
    this.corpus = corpus;
    /** @type {Map<string, Concept>} by folded name */
    this.concepts = new Map(glossary.flatMap((c) => c.names.map((name) => [fold(name), c])));
    for (const [name, concept] of [...this.concepts]) {
      const runTogether = fold(name.replaceAll(" ", "")); // as in "gradcam"
      if (!this.concepts.has(runTogether)) this.concepts.set(runTogether, concept);
    }
    const names = [...this.concepts.keys()];
    const byUse = [...corpus.vocabulary]
      .sort((a, b) => b[1].length - a[1].length)
      .map(([word]) => word);
    // Glossary names come first, so that they win a tie between two corrections.
    const words = [...new Set([...names.flatMap((name) => name.split(" ")), ...byUse])];
    this.known = new Set([...words, ...STOP_WORDS]);
    this.latin = words.filter((word) => /^[a-z]/.test(word));
    // A slip in an ending stops a word being stemmed, so typos are held against whole words too.
    const prose = corpus.sections.map(({ title, text }) => `${title} ${text}`).join(" ");
    this.spellings = [
      ...new Set([...this.latin, ...(prose.toLowerCase().match(/[a-z]{5,}/g) ?? [])]),
    ];
    /** @type {Map<string, string>} */
    this.byConsonants = new Map([...this.latin].reverse().map((word) => [consonants(word), word]));
    /** @type {Map<string, [string, string][]>} Thai words with their sounds, by first sound */
    this.bySound = new Map();
    for (const word of words.filter((word) => THAI.test(word))) {
      const heard = sound(word);
      if (!this.bySound.has(heard[0])) this.bySound.set(heard[0], []);
      this.bySound.get(heard[0])?.push([heard, word]);
    }
  }

  /**
   * The query's words, folded, and spelled as the guide spells them.
   * @param {string} query
   */
  wordsOf(query) {
    const typed = query.split(/\s+/).map((chunk) => this.onRightLayout(chunk));
    const runs = this.rejoined(fold(typed.join(" ")).split(" ").filter(Boolean));
    return runs.flatMap((run, at) =>
      THAI.test(run) ? this.thaiWordsOf(run) : this.respelled(run, at === runs.length - 1),
    );
  }

  /** @param {string} chunk */
  onRightLayout(chunk) {
    const [asTyped, swapped] = [fold(chunk), fold(otherLayout(chunk))];
    /** @param {string} text */
    const reads = (text) =>
      text.split(" ").every((run) => this.known.has(run)) || this.corpus.hasWhole(text);
    const looksTyped = THAI.test(swapped) || /^[\w.()-]+$/.test(otherLayout(chunk));
    if (!/[a-zก-๎]/.test(asTyped) || swapped.length < 2 || !looksTyped) return chunk;
    // No Thai word starts with a mark, though the middle of one may look the same.
    if (reads(asTyped) && !NOT_A_START.test(asTyped[0])) return chunk;
    const isNearly = !THAI.test(swapped) && swapped.length > 5 && this.nearestLatin(swapped);
    return reads(swapped) || isNearly ? otherLayout(chunk) : chunk;
  }

  /**
   * Closes up "yolo v3" and "heat map", where the guide writes one word.
   * @param {string[]} runs
   */
  rejoined(runs) {
    /** @type {string[]} */
    const joined = [];
    for (const [at, run] of runs.entries()) {
      const last = joined.at(-1) ?? "";
      const closed = fold(last + run);
      const isOneWord = /^[a-z]/.test(last) && !STOP_WORDS.has(last) && this.known.has(closed);
      const startsAShape = /^\d+ \d/.test(`${run} ${runs[at + 1]}`);
      const isMeantApart =
        startsAShape || closed === last || (isOneWord && this.corpus.has(`${last} ${run}`));
      if (isOneWord && !isMeantApart) joined.splice(-1, 1, closed);
      else joined.push(run);
    }
    return joined;
  }

  /**
   * @param {string} word
   * @param {boolean} isLast the reader may still be typing it
   */
  respelled(word, isLast) {
    if (this.known.has(word) || !/^[a-z]/.test(word)) return [word];
    const [completed] = this.completions(word);
    if (completed && (isLast || word.length > 4)) return [isLast ? word : completed];
    const [, letters, digits] = /^([a-z]{2,})(\d+)$/.exec(word) ?? [];
    if (this.known.has(letters)) return [letters, digits];
    for (let cut = 3; cut < word.length - 2; cut++) {
      const apart = fold(`${word.slice(0, cut)} ${word.slice(cut)}`);
      if (this.known.has(apart.split(" ")[0]) && this.corpus.has(apart)) return apart.split(" ");
    }
    return [this.nearestLatin(word) ?? word];
  }

  /** @param {string} word */
  nearestLatin(word) {
    for (let edits = 1; edits <= forgivable(word); edits++) {
      // A short word with another first letter is more likely another word than a typo.
      const found = this.spellings.find(
        (other) =>
          (word.length > 5 || other[0] === word[0]) && distance(word, other, edits) <= edits,
      );
      if (found) return fold(found);
    }
  }

  /** @param {string} start */
  completions(start) {
    return this.latin.filter((word) => word.startsWith(start)).slice(0, MOST_COMPLETIONS);
  }

  /**
   * Cuts out the best glossary name or corrected word, then does the same on each side of it.
   * @param {string} run
   * @returns {string[]}
   */
  thaiWordsOf(run) {
    const pieces = thaiWords(run);
    const isStrange = pieces.flatMap((piece) =>
      Array(piece.length).fill(piece.length < 2 || !this.known.has(piece)),
    );
    const edges = new Set(pieces.map((_, at) => pieces.slice(0, at).join("").length)).add(
      run.length,
    );
    /** @type {{word: string, worth: number, start: number, end: number}[]} */
    const spans = [];
    for (let start = 0; start < run.length; start++) {
      if (NOT_A_START.test(run[start]) || NOT_AN_END.test(run[start - 1] ?? "")) continue;
      for (let end = start + 2; end <= Math.min(run.length, start + LONGEST_THAI_WORD); end++) {
        if (NOT_A_START.test(run[end] ?? "") || NOT_AN_END.test(run[end - 1])) continue;
        const cuts = [start, end].filter((at) => !edges.has(at));
        const doubt = isStrange.slice(start, end).includes(true);
        const match = this.recognised(run.slice(start, end), doubt, cuts.length > 0);
        if (match) spans.push({ ...match, start, end, worth: match.worth - cuts.length * 0.75 });
      }
    }
    spans.sort((a, b) => b.worth - a.worth);
    /** @type {(from: number, to: number) => string[]} */
    const cut = (from, to) => {
      const best = spans.find(({ start, end }) => start >= from && end <= to);
      if (!best) return thaiWords(run.slice(from, to));
      return [...cut(from, best.start), ...best.word.split(" "), ...cut(best.end, to)];
    };
    return cut(0, run.length);
  }

  /**
   * @param {string} span
   * @param {boolean} isInDoubt it holds something that is no word of the guide
   * @param {boolean} cutsAWord
   */
  recognised(span, isInDoubt, cutsAWord) {
    if (cutsAWord && !isInDoubt && span.length < 7) return undefined;
    if (this.concepts.has(span)) return { word: span, worth: span.length + 2 };
    if (this.known.has(span)) return undefined;
    const heard = sound(span);
    const hasKnownWord = () => thaiWords(span).some((x) => x.length > 3 && this.known.has(x));
    let best;
    for (const [other, word] of this.bySound.get(heard[0]) ?? []) {
      const isName = this.concepts.has(word);
      // Only a glossary name may be spelled any way that sounds right.
      if (!isName && (!isInDoubt || cutsAWord || distance(span, word, 1) > 1 || hasKnownWord()))
        continue;
      const limit = isInDoubt ? forgivable(heard.slice(1)) : 0;
      const edits = heard.length < 3 ? Infinity : distance(heard, other, limit);
      const worth = Math.min(span.length, word.length) - 2 * edits + (isName ? 1 : -1);
      if (worth > (best?.worth ?? 1.5)) best = { word, worth };
    }
    if (best && !isInDoubt && this.corpus.has(span)) return undefined;
    if (best || !isInDoubt || cutsAWord) return best;
    const skeleton = consonants(span);
    const shortest = span.includes("์") ? 3 : 4; // a silent letter is the mark of a loanword
    const english = skeleton.length >= shortest && this.byConsonants.get(skeleton);
    return english && !hasKnownWord() ? { word: english, worth: span.length - 3 } : undefined;
  }
}
