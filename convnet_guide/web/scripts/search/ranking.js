// Scores every section for a query's terms, as a weighted sum of signs that it is the answer.

import { THAI } from "./text.js";

/**
 * @typedef {import("./corpus.js").Corpus} Corpus
 * @typedef {import("./query.js").Term} Term
 * @typedef {ReturnType<typeof weighed>} Found
 * @typedef {Record<keyof typeof WORTH, number>} Signs
 */

/**
 * What each sign is worth, where it holds for the whole query. A line is a section's title or one
 * of its searches. tests/bench/README.md says how these were fitted.
 */
const WORTH = {
  present: 3.4,
  repeated: 5.4,
  ofAllUses: 7.8,
  taughtHere: 1.1,
  wholePage: 4,
  askedThatWay: 1.5,
  likeOneLine: 3.2,
  allInOneLine: 1,
  askedLikeOneLine: 2,
  manyLines: -0.4,
};
/** @type {Record<string, number>} A lesson comes before pages that prepare for it or use it. */
const STANDING = { lesson: 0, help: 0.9, foundations: -0.4, labs: -0.7, other: 1.2 };
/** A use in a title, a search or a page's opening counts as this many in plain text. */
const [TITLE, SEARCH, OPENING] = [4, 2, 4];
/** The count that earns half of a sign. */
const HALF = { repeated: 6, wholePage: 4, askedThatWay: SEARCH };
/** Far below one, since a word that is rare in the guide is often only the reader's chatter. */
const RARITY = 0.2;
/** Thai is cut into smaller words than English, so each says less. */
const IN_THAI = 0.85;
/** A query is about something else if the guide lacks more of it than this. */
const MOST_UNKNOWN = 0.6;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Rises from nothing towards one, so that repeats count for less and less. */
const saturated = (count = 0, half = 1) => count / (count + half);

/** @type {<Key>(totals: Map<Key, number>, key: Key, amount: number) => void} */
const addTo = (totals, key, amount) => totals.set(key, (totals.get(key) ?? 0) + amount);

/**
 * The help page's entries have nothing to do with one another, so each is a page to itself.
 * @param {Corpus["sections"][number]} section
 */
const pageOf = (section) => (section.page.kind === "help" ? section : section.page);

/**
 * A term's weight, and its counts: by section and by page. `letters` are
 * those of each line that it accounts for.
 * @param {Term} term
 * @param {Corpus} corpus
 */
function weighed(term, corpus) {
  /** @type {Map<number, number>[]} */
  const [counts, letters] = [new Map(), new Map()];
  for (const [phrase, worth] of term.phrases) {
    const uses = corpus.uses(phrase);
    for (const [place, at] of uses.sections.entries())
      addTo(counts, at, uses.counts[place] * worth);
    for (const line of uses.lines) {
      const { section, isTitle } = corpus.lines[line];
      addTo(counts, section, (isTitle ? TITLE : SEARCH) * worth);
      letters.set(line, Math.max(letters.get(line) ?? 0, phrase.replaceAll(" ", "").length));
    }
  }
  const taught = corpus.sectionAt.get(term.concept?.taught ?? "");
  if (taught !== undefined) addTo(counts, taught, 1);
  /** @type {Map<object, number>} */
  const inPage = new Map();
  for (const [at, count] of counts) {
    const section = corpus.sections[at];
    const speaksForAll = section.isOpening || pageOf(section) === section;
    addTo(inPage, pageOf(section), speaksForAll ? count * OPENING : count);
  }
  const rarity = Math.log(1 + corpus.sections.length / (counts.size + 2));
  const plain = term.weight * rarity ** RARITY * (THAI.test(term.typed) ? IN_THAI : 1);
  const weight = term.isAsking ? rarity : plain;
  const total = sum([...counts.values()]);
  return { counts, inPage, letters, total, taught, weight, isAsking: Boolean(term.isAsking) };
}

/**
 * For each section, how well its best line fits the query.
 * @param {Found[]} subject
 * @param {Found[]} asking
 * @param {Corpus} corpus
 */
function bestLines(subject, asking, corpus) {
  const best = corpus.sections.map(() => ({ like: 0, all: 0, asked: 0 }));
  for (const line of new Set(subject.flatMap(({ letters }) => [...letters.keys()]))) {
    const { section, letters } = corpus.lines[line];
    /** @param {Found[]} terms */
    const shareOf = (terms) => sum(terms.map((x) => (x.letters.has(line) ? x.weight : 0)));
    const ofQuery = shareOf(subject);
    const ofLine = Math.min(1, sum(subject.map((x) => x.letters.get(line) ?? 0)) / letters);
    const own = best[section];
    own.like = Math.max(own.like, ofQuery * ofLine);
    own.all = Math.max(own.all, ofQuery ** 2);
    own.asked = Math.max(own.asked, ofQuery * shareOf(asking));
  }
  return best;
}

/**
 * The sections that match, best first.
 * @param {Term[]} terms
 * @param {Corpus} corpus
 */
export function ranked(terms, corpus) {
  const found = terms.map((term) => weighed(term, corpus));
  const asked = sum(found.map(({ isAsking, weight }) => (isAsking ? 0 : weight)));
  const known = sum(found.map(({ isAsking, weight, total }) => (isAsking || !total ? 0 : weight)));
  if (asked - known > asked * MOST_UNKNOWN && !terms.some((term) => term.concept)) return [];

  const [subject, asking] = [false, true].map((isAsking) =>
    found
      .filter((term) => term.isAsking === isAsking && term.total)
      .map((term) => ({ ...term, weight: term.weight / known })),
  );
  /** @type {(terms: Found[], sign: (term: Found) => number) => number} */
  const over = (terms, sign) => sum(terms.map((term) => term.weight * sign(term)));
  const lines = bestLines(subject, asking, corpus);
  const matching = new Set(subject.flatMap(({ counts }) => [...counts.keys()]));
  const scored = Array.from(matching, (at) => {
    const section = corpus.sections[at];
    /** @type {Signs} */
    const signs = {
      present: over(subject, (x) => Number(x.counts.has(at))),
      repeated: over(subject, (x) => saturated(x.counts.get(at), HALF.repeated)),
      ofAllUses: over(subject, (x) => Math.sqrt((x.counts.get(at) ?? 0) / x.total)),
      taughtHere: over(subject, (x) => Number(x.taught === at)),
      wholePage: over(subject, (x) => saturated(x.inPage.get(pageOf(section)), HALF.wholePage)),
      askedThatWay: over(asking, (x) => saturated(x.counts.get(at), HALF.askedThatWay)),
      likeOneLine: lines[at].like,
      allInOneLine: lines[at].all,
      askedLikeOneLine: lines[at].asked,
      manyLines: Math.log(section.lines),
    };
    const names = /** @type {(keyof Signs)[]} */ (Object.keys(signs));
    const score = STANDING[section.page.kind] + sum(names.map((name) => WORTH[name] * signs[name]));
    return { at, score, signs };
  });
  return scored.sort((a, b) => b.score - a.score);
}
