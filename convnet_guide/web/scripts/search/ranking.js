// Scores every section for a query's terms: BM25, with what is known of headings and pages.

/**
 * @typedef {import("./corpus.js").Corpus} Corpus
 * @typedef {import("./query.js").Term} Term
 */

/** BM25's two constants: how soon repeats stop counting, and how much length is allowed for. */
const SATURATION = 1.2;
const LENGTH_ALLOWANCE = 0.4;
/** How much a section loses for the terms that it lacks. */
const COVERAGE = 0.65;
/** What a term gains by being in the heading, and by being where the glossary says it is taught. */
const IN_TITLE = 0.2;
const TEACHES_IT = 0.4;
/** What a heading gains by saying little else than the query. */
const TITLE_FIT = 0.3;
/** What a section gains from the rest of its page, whose opening says what all of it is about. */
const WHOLE_PAGE = 0.7;
const PAGE_SATURATION = 8;
const OPENING = 4;
/** The lesson that teaches a thing should come before pages that use or mention it. */
const FOUNDATIONS = 0.7;
const LABS = 0.75;
const HELP = 0.6;
const OTHER = 0.4;
/** So should the teaching, before a lesson's summaries and what it adds to the lecture. */
const DEEPER = 0.85;
const SUMMARY = 0.6;
const TOP = 0.65;
/** A query is about something else if the guide lacks more of it than this. */
const MOST_UNKNOWN = 0.6;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {<Key>(totals: Map<Key, number>, key: Key, amount: number) => void} */
const addTo = (totals, key, amount) => totals.set(key, (totals.get(key) ?? 0) + amount);

/** @param {Corpus["sections"][number]} section */
function standing({ id, isDeeper, isOpening }) {
  if (id === "highlighted") return SUMMARY;
  if (isOpening) return TOP;
  return isDeeper ? DEEPER : 1;
}

/**
 * @param {Term} term
 * @param {Corpus} corpus
 */
function weighed(term, corpus) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  /** @type {Map<number, number>} The letters of each heading that the term accounts for. */
  const inTitle = new Map();
  for (const [phrase, worth] of term.phrases) {
    for (const { at, count, isInTitle } of corpus.places(phrase)) {
      addTo(counts, at, count * worth);
      if (isInTitle) inTitle.set(at, Math.max(inTitle.get(at) ?? 0, phrase.length));
    }
  }
  const taught = corpus.sectionAt.get(term.concept?.taught ?? "");
  if (taught !== undefined) addTo(counts, taught, 1);
  const weight = term.weight * Math.log(1 + corpus.sections.length / (counts.size + 2));
  return { counts, inTitle, taught, weight, isPair: term.isPair };
}

/**
 * The sections that match, best first.
 * @param {Term[]} terms
 * @param {Corpus} corpus
 * @param {boolean} isTrouble the help page is then as likely as a lesson
 */
export function ranked(terms, corpus, isTrouble) {
  const { sections } = corpus;
  const found = terms.map((term) => weighed(term, corpus));
  const asked = sum(found.map(({ weight, isPair }) => (isPair ? 0 : weight)));
  const unknown = sum(found.map(({ weight, counts }) => (counts.size ? 0 : weight)));
  if (unknown > asked * MOST_UNKNOWN && !terms.some((term) => term.concept)) return [];

  const meanLength = sum(sections.map(({ length }) => length)) / sections.length;
  const [own, covered, titled, letters] = [0, 0, 0, 0].map(() => new Float64Array(sections.length));
  /** @type {Map<import("./corpus.js").Page, number>} */
  const pageScores = new Map();
  for (const { counts, inTitle, taught, weight, isPair } of found) {
    const share = weight / asked;
    /** @type {typeof pageScores} */
    const inPage = new Map();
    for (const [at, count] of counts) {
      const { page, length, isOpening } = sections[at];
      const damper = SATURATION * (1 + LENGTH_ALLOWANCE * (length / meanLength - 1));
      own[at] += share * (count / (count + damper) + (at === taught ? TEACHES_IT * share : 0));
      if (isPair) continue;
      covered[at] += share;
      titled[at] += inTitle.has(at) ? share : 0;
      letters[at] += inTitle.get(at) ?? 0;
      addTo(inPage, page, isOpening ? count * OPENING : count);
    }
    for (const [page, count] of inPage) {
      addTo(pageScores, page, (share * count) / (count + PAGE_SATURATION));
    }
  }
  /** @type {Record<string, number>} */
  const byKind = {
    lesson: 1,
    foundations: FOUNDATIONS,
    labs: LABS,
    help: isTrouble ? 1 : HELP,
    other: OTHER,
  };
  const scored = sections.flatMap((section, at) => {
    if (!own[at]) return [];
    const fit = Math.min(1, letters[at] / section.title.length);
    const itself = (own[at] + titled[at] * (IN_TITLE + TITLE_FIT * fit)) * covered[at] ** COVERAGE;
    // The help page's entries have nothing to do with one another.
    const around = section.page.kind === "help" ? own[at] : (pageScores.get(section.page) ?? 0);
    const score = (itself * standing(section) + WHOLE_PAGE * around) * byKind[section.page.kind];
    return { at, score, isAllInTitle: titled[at] > 0.999 };
  });
  return scored.sort((a, b) => b.score - a.score);
}
