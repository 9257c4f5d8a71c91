// One language's index, as outputs/search/ wrote it.

import { folding, phraseOf } from "./text.js";

/**
 * @typedef {[id: string, title: string, ...slides: number[]]} Row
 * @typedef {{url: string, title: string, kind: string, sections: Row[]}} Page
 * @typedef {{names: string[], taught: string}} Concept
 * @typedef {Record<"words" | "compounds" | "lineCounts" | "lines" | "sections" | "counts", string>} Postings
 * @typedef {Postings & {rules: import("./text.js").Rules, pages: Page[], glossary: Concept[],
 *   errors: string[][], spellings: string[]}} Index
 * @typedef {{sections: number[], counts: number[], lines: number[]}} Uses
 *   The sections that hold a term, its count in the text of each, and the lines that hold it.
 */

const [BASE, FIRST_LETTER] = [64, "#".charCodeAt(0)];
/** @type {Uses} */
const UNUSED = { sections: [], counts: [], lines: [] };

/** @param {string} letters */
function numbersIn(letters) {
  const numbers = [];
  for (let at = 0, high = 0; at < letters.length; at++) {
    const digit = letters.charCodeAt(at) - FIRST_LETTER;
    if (digit < BASE) numbers.push(high * BASE + digit);
    high = Math.max(0, digit - BASE);
  }
  return numbers;
}

/** @param {string} gaps */
function placesIn(gaps) {
  let at = 0;
  return numbersIn(gaps).map((gap) => (at += gap));
}

/** @param {string} packed each term is how many letters it shares with the last, and then the rest */
function termsIn(packed) {
  let term = "";
  return packed
    .split("|")
    .filter(Boolean)
    .map((each) => {
      term = term.slice(0, each.charCodeAt(0) - FIRST_LETTER) + each.slice(1);
      return term;
    });
}

export class Corpus {
  /** @param {Index} index */
  constructor(index) {
    this.index = index;
    this.text = folding(index.rules);
    const lineCounts = numbersIn(index.lineCounts);
    this.sections = index.pages
      .flatMap((page) => page.sections.map((row, place) => ({ page, row, isOpening: !place })))
      .map(({ page, row: [id, title, ...slides], isOpening }, at) => {
        const address = `${page.url}#${id}`;
        return { page, id, address, title, slides, isOpening, lines: lineCounts[at] };
      });
    this.sectionAt = new Map(this.sections.map(({ address }, at) => [address, at]));
    /** Each section's title, and then its searches. */
    this.lines = lineCounts.flatMap((length, section) =>
      Array.from({ length }, (_, place) => ({ section, isTitle: !place, letters: 0 })),
    );

    /** @type {Map<string, Concept>} by folded name */
    this.concepts = new Map(
      index.glossary.flatMap((term) =>
        term.names.map((x) => [phraseOf([this.text.fold(x)]), term]),
      ),
    );
    const words = termsIn(index.words);
    this.words = words.filter((word) => !this.text.stopWords.has(word));
    this.postings = this.unpacked([
      ...new Set([...words, ...termsIn(index.compounds), ...this.concepts.keys()]),
    ]);
    for (const word of this.words) {
      for (const at of this.uses(word).lines) this.lines[at].letters += word.length;
    }
  }

  /**
   * A term's counts are for the sections of its lines, and then for the others that are listed.
   * @param {string[]} terms in the index's order
   * @returns {Map<string, Uses>}
   */
  unpacked(terms) {
    const [inText, inLines] = [this.index.sections, this.index.lines].map((x) => x.split(" "));
    const counts = numbersIn(this.index.counts).map((power) => power && 3 ** (power - 1));
    let end = 0;
    return new Map(
      terms.map((term, at) => {
        const lines = placesIn(inLines[at]);
        const sections = lines
          .map((line) => this.lines[line].section)
          .filter((section, place, all) => !place || section !== all[place - 1])
          .concat(placesIn(inText[at]));
        end += sections.length;
        return [term, { sections, counts: counts.slice(end - sections.length, end), lines }];
      }),
    );
  }

  /** @param {string} term folded */
  uses(term) {
    return this.postings.get(term) ?? UNUSED;
  }

  /** @param {string} term folded */
  has(term) {
    return this.postings.has(term);
  }

  /**
   * How many lines hold all of these.
   * @param {string[]} terms folded
   */
  linesWith(...terms) {
    const [first, ...others] = terms.map((term) => this.uses(term).lines);
    return first.filter((line) => others.every((lines) => lines.includes(line))).length;
  }

  /**
   * How many sections hold it.
   * @param {string} term folded
   */
  spread(term) {
    return this.uses(term).sections.length;
  }
}
