// Reads a query as terms, each with the phrases that could stand for it in the guide.

import { Speller } from "./speller.js";
import { EVERYDAY, fold, STOP_WORDS, THAI, VAGUE_WORDS } from "./text.js";

/**
 * @typedef {import("./corpus.js").Concept} Concept
 * @typedef {{phrases: Map<string, number>, weight: number, concept?: Concept}} Term
 *   `phrases` gives each phrase the worth of one occurrence of it.
 */

const SYNONYM = 0.7;
const COMPLETION = 0.6;
/** The share of a word's uses that must be beside another, for the two to count as one. */
const BOUND = 0.4;
/** The weights of a vague word, of two neighbours as a phrase, and of a phrase with a stop word. */
const [VAGUE, PAIR, LOOSE_PAIR] = [0.4, 0.6, 0.2];
/** An identifier, a shape or a fraction is one thing, and its parts alone would mislead. */
const COMPOUND = /[a-z]\w*[._-]\w[\w.]*|[\d๐-๙.]+(?:(?: ?[x×*/] ?|, )[\d๐-๙.]+)+/gi;

export class QueryReader {
  /**
   * @param {import("./corpus.js").Corpus} corpus
   * @param {Concept[]} glossary
   */
  constructor(corpus, glossary) {
    this.corpus = corpus;
    this.speller = new Speller(corpus, glossary);
  }

  /**
   * @param {string} query
   * @returns {Term[]}
   */
  read(query) {
    const words = this.withCompoundWords(this.speller.wordsOf(query));
    const compounds = (query.match(COMPOUND) ?? []).map(fold).filter((x) => this.corpus.has(x));
    const terms = [...this.termsOf(words, new Set(compounds))];
    const whole = phraseOf(words);
    if (words.length > 2 && this.corpus.has(whole)) terms.push(exactly(whole, 1));
    return terms;
  }

  /**
   * The browser cuts a Thai word such as พื้นฐาน in two. Halves that seldom part are one word.
   * @param {string[]} words
   */
  withCompoundWords(words) {
    /** @type {string[]} */
    const joined = [];
    for (const word of words) {
      const halves = [joined.at(-1) ?? "", word];
      const arePlain = halves.every(
        (x) => THAI.test(x) && !STOP_WORDS.has(x) && !this.speller.concepts.has(x),
      );
      const together = arePlain ? this.corpus.count(halves.join("")).size : 0;
      if (together && halves.some((x) => together > BOUND * this.corpus.count(x).size)) {
        joined.splice(-1, 1, halves.join(""));
      } else joined.push(word);
    }
    return joined;
  }

  /**
   * The longest glossary names and compounds first, then single words, and neighbours as a phrase.
   * @param {string[]} words
   * @param {Set<string>} compounds
   */
  *termsOf(words, compounds) {
    /** @param {string} phrase */
    const isOneThing = (phrase) => this.speller.concepts.has(phrase) || compounds.has(phrase);
    for (let at = 0; at < words.length; ) {
      let length = Math.min(5, words.length - at);
      while (length > 1 && !isOneThing(phraseOf(words.slice(at, at + length)))) length--;
      const parts = words.slice(at, at + length);
      const phrase = phraseOf(parts);
      const concept = this.speller.concepts.get(phrase);
      if (concept) {
        const synonyms = new Map(concept.names.map((name) => [fold(name), SYNONYM]));
        yield { phrases: synonyms.set(phrase, 1), weight: Math.sqrt(length), concept };
      } else if (length > 1) {
        yield exactly(phrase, length);
      } else if (!STOP_WORDS.has(phrase) || words.every((word) => STOP_WORDS.has(word))) {
        const isVague = VAGUE_WORDS.has(phrase) || (phrase.length < 3 && THAI.test(phrase));
        const term = exactly(phrase, isVague ? VAGUE : 1);
        const isUnfinished = at === words.length - 1 && !this.speller.known.has(phrase);
        for (const word of /^[a-z]/.test(phrase) ? this.speller.completions(phrase) : []) {
          const isVersion = /^\d+$/.test(word.slice(phrase.length)); // vgg16, for vgg
          if (isUnfinished || isVersion) term.phrases.set(word, COMPLETION);
        }
        for (const word of EVERYDAY.find((group) => group.has(phrase)) ?? []) {
          if (word !== phrase) term.phrases.set(word, SYNONYM);
        }
        yield term;
      }
      at += length;
      const pair = words.slice(at - 1, at + 1);
      const isTelling = pair.length === 2 && pair.some((word) => !STOP_WORDS.has(word));
      if (isTelling && this.corpus.has(phraseOf(pair))) {
        yield exactly(
          phraseOf(pair),
          pair.some((word) => STOP_WORDS.has(word)) ? LOOSE_PAIR : PAIR,
        );
      }
    }
  }
}

/** @param {string[]} words */
const phraseOf = (words) => words.join(" ").replace(/([ก-๎]) (?=[ก-๎])/g, "$1");

/**
 * @param {string} phrase
 * @param {number} weight
 * @returns {Term}
 */
const exactly = (phrase, weight) => ({ phrases: new Map([[phrase, 1]]), weight });
