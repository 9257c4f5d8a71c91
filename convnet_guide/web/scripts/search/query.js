// Reads a query as terms, each with the phrases that could stand for it in the guide.

import { Speller } from "./speller.js";
import { EVERYDAY, phraseOf, THAI, VAGUE_WORDS } from "./text.js";

/**
 * @typedef {import("./corpus.js").Concept} Concept
 * @typedef {{typed: string, phrases: Map<string, number>, weight: number, concept?: Concept, isPair?: boolean}} Term
 *   `phrases` gives each phrase the worth of one occurrence of it.
 */

const SYNONYM = 0.7;
const COMPLETION = 0.6;
/** The share of a word's uses that must be beside another, for the two to count as one. */
const BOUND = 0.4;
/** The weights of a vague word, and of two neighbours as a phrase. */
const VAGUE = 0.4;
const PAIR = 0.6;
const LONGEST_NAME = 5;

export class QueryReader {
  /** @param {import("./corpus.js").Corpus} corpus */
  constructor(corpus) {
    this.corpus = corpus;
    this.speller = new Speller(corpus);
  }

  /**
   * @param {string} query
   * @returns {Term[]}
   */
  read(query) {
    const { corpus } = this;
    const { fold, compound } = corpus.text;
    const words = this.withCompoundWords(this.speller.wordsOf(query));
    const compounds = (query.match(compound) ?? []).map(fold).filter((x) => corpus.has(x));
    return [...this.termsOf(words, new Set(compounds))];
  }

  /**
   * The dictionary cuts a Thai word such as พื้นฐาน in two. Halves that seldom part are one word.
   * @param {string[]} words
   */
  withCompoundWords(words) {
    /** @type {string[]} */
    const joined = [];
    for (const word of words) {
      const halves = [joined.at(-1) ?? "", word];
      const arePlain = halves.every((x) => THAI.test(x) && !this.speller.concepts.has(x));
      const together = arePlain ? this.corpus.spread(halves.join("")) : 0;
      if (together && halves.some((x) => together > BOUND * this.corpus.spread(x))) {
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
    const { concepts } = this.speller;
    const { fold, stopWords } = this.corpus.text;
    /** @param {string} phrase */
    const isOneThing = (phrase) => concepts.has(phrase) || compounds.has(phrase);
    for (let at = 0; at < words.length; ) {
      let length = Math.min(LONGEST_NAME, words.length - at);
      while (length > 1 && !isOneThing(phraseOf(words.slice(at, at + length)))) length--;
      const phrase = phraseOf(words.slice(at, at + length));
      const concept = concepts.get(phrase);
      if (concept) {
        const synonyms = new Map(concept.names.map((name) => [phraseOf([fold(name)]), SYNONYM]));
        yield {
          typed: phrase,
          phrases: synonyms.set(phrase, 1),
          weight: Math.sqrt(length),
          concept,
        };
      } else if (length > 1) yield exactly(phrase, length);
      else if (!stopWords.has(phrase)) yield this.plainTerm(phrase, at === words.length - 1);
      at += length;
      const pair = phraseOf(words.slice(at - 1, at + 1));
      if (at < words.length && this.corpus.has(pair))
        yield { ...exactly(pair, PAIR), isPair: true };
    }
  }

  /**
   * @param {string} word
   * @param {boolean} isLast the reader may still be typing it
   */
  plainTerm(word, isLast) {
    const isVague = VAGUE_WORDS.has(word) || (word.length < 3 && THAI.test(word));
    const term = exactly(word, isVague ? VAGUE : 1);
    const isUnfinished = isLast && !this.speller.known.has(word);
    for (const longer of /^\d/.test(word) ? [] : this.speller.completions(word)) {
      const isVersion = /^\d+$/.test(longer.slice(word.length)); // vgg16, for vgg
      if (isUnfinished || isVersion) term.phrases.set(longer, COMPLETION);
    }
    for (const other of EVERYDAY.find((group) => group.has(word)) ?? []) {
      if (other !== word) term.phrases.set(other, SYNONYM);
    }
    return term;
  }
}

/**
 * @param {string} phrase
 * @param {number} weight
 * @returns {Term}
 */
const exactly = (phrase, weight) => ({ typed: phrase, phrases: new Map([[phrase, 1]]), weight });
