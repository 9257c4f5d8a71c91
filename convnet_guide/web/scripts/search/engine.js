// Answers a query, in the shape that Material's result list expects.

import { Corpus } from "./corpus.js";
import { errorPlace, isError, messageIn } from "./errors.js";
import { escaped, excerpt } from "./excerpt.js";
import { numberedPlaces } from "./places.js";
import { QueryReader } from "./query.js";
import { ranked } from "./ranking.js";
import { BEYOND_MEANING } from "./text.js";

/** Results this far behind the best are noise. */
const CUT_OFF = 0.35;
const [MOST_PAGES, MOST_SECTIONS] = [8, 3];
/** Of a long paste, only this many letters are read as words. */
const MOST_LETTERS = 200;

export class Engine {
  /** @param {import("./corpus.js").Index} index */
  constructor(index) {
    this.corpus = new Corpus(index);
    this.reader = new QueryReader(this.corpus);
    /** @type {Record<string, string>} Each section's text by its address, once that has come. */
    this.texts = {};
  }

  /**
   * Such an error shares words with many lessons, and none of them holds its cure.
   * @param {string} query
   */
  isUnknownError(query) {
    return isError(query) && errorPlace(query, this.corpus) === undefined;
  }

  /**
   * The query's terms, and the sections that answer it, best first.
   * @param {string} query
   */
  find(query) {
    const { corpus } = this;
    if (this.isUnknownError(query)) return { terms: [], sections: [] };
    const words = messageIn(query).slice(0, MOST_LETTERS);
    const error = errorPlace(query, corpus);
    const named = error === undefined ? numberedPlaces(words, corpus) : undefined;
    const places = named?.places ?? [];
    const terms = this.reader.read(named?.rest ?? words);
    const scored = ranked(terms, corpus);
    const found = scored.filter(({ score }) => score >= scored[0].score * CUT_OFF);
    const page = named?.isPage && corpus.sections[places[0]]?.page;
    const inPage = scored.find(({ at }) => corpus.sections[at].page === page);
    const first = error ?? inPage?.at ?? places[0] ?? this.teaching(terms);
    const order = new Set([first ?? -1, ...places.slice(1), ...found.map(({ at }) => at)]);
    return { terms, sections: [...order].flatMap((at) => corpus.sections[at] ?? []) };
  }

  /**
   * A query that only names a glossary term, as "what is X" does, asks where it is taught.
   * @param {import("./query.js").Term[]} terms
   */
  teaching(terms) {
    // A word that the guide never uses says nothing about which part of it is wanted.
    const [only, ...others] = terms.filter(
      ({ isAsking, concept, phrases }) =>
        !isAsking && (concept || [...phrases.keys()].some((x) => this.corpus.has(x))),
    );
    const asksMore = others.length || terms.some(({ typed }) => BEYOND_MEANING.has(typed));
    return only?.concept && !asksMore ? this.corpus.sectionAt.get(only.concept.taught) : undefined;
  }

  /** @param {string} query */
  search(query) {
    const { terms, sections } = this.find(query);
    // The words of a longer synonym, such as "class activation map", mean little one by one.
    const phrases = terms
      .filter((term) => term.weight >= 1 && !term.isAsking)
      .flatMap((term) => [...term.phrases].filter(([x, worth]) => worth === 1 || !x.includes(" ")))
      .map(([phrase]) => phrase);
    const pages = [...new Set(sections.map(({ page }) => page))].slice(0, MOST_PAGES);
    return pages.map((page) => {
      const own = sections.filter((section) => section.page === page).slice(0, MOST_SECTIONS);
      const results = own.map(({ address, title }, place) => ({
        location: address,
        title: escaped(title),
        text: `<p>${excerpt(this.texts[address] ?? "", phrases, this.corpus.text.fold)}</p>`,
        score: 1 / (place + 1),
        terms: {},
      }));
      // Material heads the group with its last entry, which so leads to the best heading too.
      return [...results, { ...results[0], title: escaped(page.title), text: "" }];
    });
  }
}
