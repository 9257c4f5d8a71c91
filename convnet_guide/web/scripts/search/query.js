// Reads a query as terms, each with the phrases that could stand for it in the guide.

import { Speller } from "./speller.js";
import { EVERYDAY, phraseOf, THAI, VAGUE_WORDS } from "./text.js";

/**
 * @typedef {import("./corpus.js").Concept} Concept
 * @typedef {{typed: string, phrases: Map<string, number>, weight: number, concept?: Concept,
 *   isAsking?: boolean}} Term
 *   `phrases` gives each phrase the worth of one occurrence of it. An asking word, such as "how",
 *   is no part of the subject.
 */

const SYNONYM = 0.7;
const COMPLETION = 0.6;
/** The weights of a vague word and of a glossary name, and the power by which words add to one. */
const [VAGUE, NAME, LONGER] = [0.65, 1.15, 0.5];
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
    const { compound } = corpus.text;
    const words = this.speller.wordsOf(query);
    const compounds = (query.match(compound) ?? [])
      .map((each) => this.speller.wordsOf(each).join(" "))
      .filter((x) => corpus.has(x));
    return [...this.termsOf(words, new Set(compounds))];
  }

  /**
   * The longest glossary names and compounds first, and then single words.
   * @param {string[]} words
   * @param {Set<string>} compounds
   * @returns {Generator<Term>}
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
        for (const version of this.versionsOf(phrase)) synonyms.set(version, COMPLETION);
        yield {
          typed: phrase,
          phrases: synonyms.set(phrase, 1),
          weight: NAME * length ** (LONGER / 2),
          concept,
        };
      } else if (length > 1) yield exactly(phrase, length ** LONGER);
      else if (stopWords.has(phrase)) yield { ...withSynonyms(phrase, 1), isAsking: true };
      else yield this.plainTerm(phrase, at === words.length - 1);
      at += length;
    }
  }

  /**
   * @param {string} word
   * @param {boolean} isLast the reader may still be typing it
   */
  plainTerm(word, isLast) {
    const isVague = VAGUE_WORDS.has(word) || (word.length < 3 && THAI.test(word));
    const term = withSynonyms(word, isVague ? VAGUE : 1);
    const isUnfinished = isLast && !this.speller.known.has(word) && !/^\d/.test(word);
    for (const longer of isUnfinished ? this.speller.completions(word) : this.versionsOf(word)) {
      term.phrases.set(longer, COMPLETION);
    }
    return term;
  }

  /** @param {string} name as vgg is of vgg16, and yolo of yolov3 */
  versionsOf(name) {
    const longer = /^[a-z]{3}/.test(name) ? this.speller.completions(name) : [];
    return longer.filter((word) => /^v?\d+$/.test(word.slice(name.length)));
  }
}

/**
 * @param {string} phrase
 * @param {number} weight
 * @returns {Term}
 */
const exactly = (phrase, weight) => ({ typed: phrase, phrases: new Map([[phrase, 1]]), weight });

/** @type {typeof exactly} */
function withSynonyms(word, weight) {
  const others = [...(EVERYDAY.find((group) => group.has(word)) ?? [])];
  const phrases = new Map(others.map((other) => [other, SYNONYM])).set(word, 1);
  return { typed: word, phrases, weight };
}
