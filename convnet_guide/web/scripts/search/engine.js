// Ranks pages for a query, and shapes them as Material's result list expects.

import { Corpus, HIDDEN, PARTS } from "./corpus.js";
import { escaped, excerpt } from "./excerpt.js";
import { QueryReader } from "./query.js";

/** @typedef {import("./corpus.js").Page} Page */

/** What one occurrence is worth in a heading, in text, and in a listing or formula. */
const PART_WORTH = [4, 1, 0.4];
/** BM25's two constants: how soon repeats stop counting, and how much length is allowed for. */
const [SATURATION, LENGTH_ALLOWANCE] = [1.6, 0.5];
const PAGE_SATURATION = 8;
/** A page's title and opening say what the whole page is about. */
const OPENING = 4;
/** How much a section loses for the terms that it lacks. */
const COVERAGE = 0.75;
/** A page's score is its best section's, plus these shares of two other kinds of evidence. */
const [WHOLE_PAGE, TEACHES_IT] = [0.7, 0.3];
/** Results this far behind the best are noise. */
const CUT_OFF = 0.25;
const LEAST_ANSWERED = 0.4;
const [MOST_PAGES, MOST_SECTIONS] = [8, 3];

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {<Key>(totals: Map<Key, number>, key: Key, amount: number) => void} */
const addTo = (totals, key, amount) => totals.set(key, (totals.get(key) ?? 0) + amount);

export class Engine {
  /** @param {import("./corpus.js").Index} index */
  constructor({ pages, glossary }) {
    this.corpus = new Corpus({ pages, glossary });
    this.reader = new QueryReader(this.corpus, glossary);
    const { lengths, sections } = this.corpus;
    const mean = sum(lengths) / lengths.length;
    this.dampers = lengths.map((x) => SATURATION * (1 + LENGTH_ALLOWANCE * (x / mean - 1)));
    this.sectionAt = new Map(sections.map(({ page, id }, at) => [`${page.url}#${id}`, at]));
  }

  /**
   * Weighted occurrences of a term, by section.
   * @param {import("./query.js").Term} term
   */
  occurrences(term) {
    /** @type {Map<number, number>} */
    const found = new Map();
    for (const [phrase, worth] of term.phrases) {
      for (const [field, count] of this.corpus.count(phrase)) {
        const section = Math.floor(field / PARTS);
        addTo(found, section, count * worth * PART_WORTH[field % PARTS]);
      }
    }
    return found;
  }

  /**
   * Each section's score and each page's, or nothing if the query is mostly about something else.
   * @param {import("./query.js").Term[]} terms
   */
  score(terms) {
    const { sections } = this.corpus;
    const weighed = terms.map((term) => {
      const found = this.occurrences(term);
      const weight = term.weight * Math.log(1 + sections.length / (found.size + 2));
      return { found, weight, taught: this.sectionAt.get(term.concept?.taught ?? "") };
    });
    const asked = sum(weighed.map(({ weight }) => weight));
    const answered = weighed.filter(({ found }) =>
      [...found.values()].some((n) => n >= PART_WORTH[HIDDEN]),
    );
    const isAnswered = sum(answered.map(({ weight }) => weight)) >= asked * LEAST_ANSWERED;
    if (!isAnswered && !terms.some((term) => term.concept)) return undefined;

    const [scores, covered] = [
      new Float64Array(sections.length),
      new Float64Array(sections.length),
    ];
    /** @type {Map<Page, number>} */
    const pageScores = new Map();
    for (const { found, weight, taught } of weighed) {
      /** @type {Map<Page, number>} */
      const inPage = new Map();
      for (const [at, count] of found) {
        scores[at] += (weight * count) / (count + this.dampers[at]);
        covered[at] += (weight / asked) * Math.min(1, count / PART_WORTH[HIDDEN]);
        const { id, page, weight: standing } = sections[at];
        addTo(inPage, page, id === page.sections[0].id ? count * OPENING : count * standing);
      }
      for (const [page, count] of inPage) {
        addTo(pageScores, page, (weight * WHOLE_PAGE * count) / (count + PAGE_SATURATION));
      }
      if (taught !== undefined) {
        scores[taught] += weight * TEACHES_IT;
        covered[taught] ||= weight / asked;
        addTo(pageScores, sections[taught].page, weight * TEACHES_IT);
      }
    }
    for (const [at, { weight }] of sections.entries())
      scores[at] *= covered[at] ** COVERAGE * weight;
    return { scores, pageScores };
  }

  /** @param {import("./query.js").Term[]} terms */
  rank(terms) {
    const { sections } = this.corpus;
    const scored = this.score(terms);
    if (!scored) return [];
    const { scores, pageScores } = scored;
    /** @type {Map<Page, number[]>} */
    const bestSections = new Map(Array.from(pageScores.keys(), (page) => [page, []]));
    const matching = [...scores.keys()].filter((at) => scores[at]);
    for (const at of matching.sort((a, b) => scores[b] - scores[a])) {
      bestSections.get(sections[at].page)?.push(at);
    }
    const ranked = Array.from(bestSections, ([page, found]) => ({
      page,
      sections: found.slice(0, MOST_SECTIONS).map((at) => sections[at]),
      score: page.weight * (scores[found[0]] + (pageScores.get(page) ?? 0)),
    })).sort((a, b) => b.score - a.score);
    return ranked.filter(({ score }) => score >= ranked[0].score * CUT_OFF).slice(0, MOST_PAGES);
  }

  /** @param {string} query */
  search(query) {
    const terms = this.reader.read(query);
    // The words of a longer synonym, such as "class activation map", mean little one by one.
    const phrases = terms
      .filter((term) => term.weight >= 1)
      .flatMap((term) => [...term.phrases].filter(([x, worth]) => worth === 1 || !x.includes(" ")))
      .map(([phrase]) => phrase);
    return this.rank(terms).map(({ page, sections, score }) => {
      const results = sections.map(({ id, title, text }, place) => ({
        location: `${page.url}#${id}`,
        title: escaped(title),
        text: `<p>${excerpt(text || page.about, phrases)}</p>`,
        score: score / (place + 1),
        terms: {},
      }));
      // Material heads the group with its last entry, which so leads to the best heading too.
      return [...results, { ...results[0], title: escaped(page.title), text: "" }];
    });
  }
}
