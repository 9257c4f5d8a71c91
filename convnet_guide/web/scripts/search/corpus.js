// One language's index, as render/search/index.py wrote it.

import { folding } from "./text.js";

/**
 * @typedef {[id: string, title: string, length: number, isDeeper: number, ...slides: number[]]} Row
 * @typedef {{url: string, title: string, kind: string, sections: Row[]}} Page
 * @typedef {{names: string[], taught: string}} Concept
 * @typedef {{rules: import("./text.js").Rules, pages: Page[], glossary: Concept[],
 *   errors: string[][], spellings: string[], words: string[], phrases: string[],
 *   gaps: string[], levels: string[]}} Index
 */

/** @type {(letters: string, at: number) => number} */
const numberAt = (letters, at) => letters.charCodeAt(at) - "#".charCodeAt(0);

export class Corpus {
  /** @param {Index} index */
  constructor(index) {
    this.index = index;
    this.text = folding(index.rules);
    this.sections = index.pages.flatMap((page) =>
      page.sections.map(([id, title, length, isDeeper, ...slides], place) => {
        const address = `${page.url}#${id}`;
        return { page, id, address, title, length, isDeeper, slides, isOpening: !place };
      }),
    );
    this.sectionAt = new Map(this.sections.map(({ address }, at) => [address, at]));
    this.termAt = new Map([...index.words, ...index.phrases].map((term, at) => [term, at]));
  }

  /** @param {string} term folded */
  has(term) {
    return this.termAt.has(term);
  }

  /**
   * How many sections hold it.
   * @param {string} term folded
   */
  spread(term) {
    return this.index.gaps[this.termAt.get(term) ?? -1]?.length ?? 0;
  }

  /**
   * Those sections, each with a count in which an occurrence in plain text is one.
   * @param {string} term folded
   */
  places(term) {
    const number = this.termAt.get(term) ?? -1;
    let at = 0;
    return Array.from({ length: this.spread(term) }, (_, place) => {
      at += numberAt(this.index.gaps[number], place);
      const level = numberAt(this.index.levels[number], place);
      return { at, count: 2 ** ((level >> 1) - 1), isInTitle: level % 2 === 1 };
    });
  }
}
