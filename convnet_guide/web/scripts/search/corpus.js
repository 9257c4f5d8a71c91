// One language's text, folded into a single string in which any word or phrase can be counted.

import { fold, THAI } from "./text.js";
import { learnWords, thaiWords } from "./thai.js";

/**
 * @typedef {{id: string, title: string, text: string, hidden: string, weight: number}} Section
 *   `hidden` is listings and maths: found, but never shown in an excerpt.
 * @typedef {{url: string, title: string, about: string, weight: number, sections: Section[]}} Page
 * @typedef {{names: string[], taught: string}} Concept
 * @typedef {{pages: Page[], glossary: Concept[]}} Index
 * @typedef {Map<number, number>} Counts occurrences by field, where field = 3 × section + part
 */

export const [TITLE, TEXT, HIDDEN, PARTS] = [0, 1, 2, 3];
/** A Thai match that cuts across words, as รอบ does in กรอบ, is mostly an accident. */
const ACROSS_WORDS = 0.15;

export class Corpus {
  /** @param {Index} index */
  constructor({ pages, glossary }) {
    this.sections = pages.flatMap((page) => page.sections.map((section) => ({ ...section, page })));
    const fields = this.sections.flatMap(({ title, text, hidden, page, id }) => {
      const about = id === page.sections[0].id ? page.about : "";
      return [title, `${about} ${text}`, hidden].map((field) => ` ${fold(field)} \n`);
    });
    this.text = fields.join("");
    this.lengths = this.sections.map((_, at) => fields[at * PARTS + TEXT].length);
    let end = 0;
    this.fieldEnds = fields.map(({ length }) => {
      end += length;
      return end;
    });

    learnWords(
      this.text,
      glossary.flatMap(({ names }) => names.map(fold)),
    );
    /** @type {Map<string, number[]>} Where each word occurs. */
    this.vocabulary = new Map();
    this.wordEdges = new Uint8Array(this.text.length + 1);
    for (const { 0: run, index } of this.text.matchAll(/\S+/g)) {
      let at = index;
      this.wordEdges[at] = 1;
      for (const word of THAI.test(run) ? thaiWords(run) : [run]) {
        if (!this.vocabulary.get(word)?.push(at)) this.vocabulary.set(word, [at]);
        at += word.length;
        this.wordEdges[at] = 1;
      }
    }
    /** @type {Map<string, Counts>} */
    this.counted = new Map();
  }

  /** @param {string} phrase folded */
  has(phrase) {
    return this.count(phrase).size > 0;
  }

  /**
   * Whether it occurs as whole words, and not only inside or across others.
   * @param {string} phrase folded
   */
  hasWhole(phrase) {
    return this.places(phrase).some((at) => this.isWhole(at, phrase));
  }

  /** @param {string} phrase folded */
  places(phrase) {
    const [first] = phrase.split(" ");
    if (!THAI.test(first)) {
      return (this.vocabulary.get(first) ?? []).filter((at) => this.text.startsWith(phrase, at));
    }
    // Thai may be cut into words differently here and in the query, so it is matched as letters.
    const found = [];
    let at = this.text.indexOf(phrase);
    for (; at >= 0; at = this.text.indexOf(phrase, at + 1)) found.push(at);
    return found;
  }

  /**
   * @param {number} at
   * @param {string} phrase
   */
  isWhole(at, phrase) {
    const isLongThai = phrase.length > 6 && THAI.test(phrase); // too long to be an accident
    return isLongThai || this.wordEdges[at] + this.wordEdges[at + phrase.length] === 2;
  }

  /** @param {string} phrase folded */
  count(phrase) {
    const known = this.counted.get(phrase);
    if (known) return known;
    /** @type {Counts} */
    const counts = new Map();
    const isThai = THAI.test(phrase);
    let field = 0;
    for (const at of this.places(phrase)) {
      const isWhole = this.isWhole(at, phrase);
      if (!isWhole && !isThai) continue;
      while (this.fieldEnds[field] <= at) field++;
      counts.set(field, (counts.get(field) ?? 0) + (isWhole ? 1 : ACROSS_WORDS));
    }
    this.counted.set(phrase, counts);
    return counts;
  }
}
