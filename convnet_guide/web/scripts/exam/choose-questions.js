// Chooses a paper's questions. Its link then lists them, so this can change and no link will.

import { shuffled } from "../shared/shuffle.js";
import { codeOf, freshCodeOf, isCovered, partsAsked, stampOf } from "./stock.js";

/** @import { Settings } from "../shared/progress/paper-link.js" */
/** @import { Single, Stock } from "./stock.js" */

/**
 * @typedef {object} Source something that can be asked
 * @property {string} group
 * @property {string} pool its form, unless it is a problem in parts
 * @property {number} share of the group's marks, for the whole pool
 * @property {number} worth
 * @property {number[]} lessons
 * @property {number} rank the lowest in a pool is asked first
 * @property {string[]} codes of the ways to ask it, the best first
 */

/** @type {Record<string, number>} */
const MIX = { calculation: 2, code: 1, concepts: 1 };
const IN_PARTS = { group: "calculation", pool: "in parts", share: 5 };
const FEWEST_PARTS = 2;
/** With few lessons chosen, a kind is set again with other givens. */
const MOST_OF_A_KIND = 3;
const RANKS = { picture: 0, fresh: 1, fromLesson: 2 };

/**
 * The problems in parts already ask for plain sums, so a single calculation should have a picture.
 * @param {Single} single
 */
function rankOf({ form, stamps, hasPicture }) {
  if (form === "calculate" && hasPicture) return RANKS.picture;
  return stamps ? RANKS.fresh : RANKS.fromLesson;
}

/** @type {(stock: Stock, settings: Settings, seen: Set<string>) => Source[]} */
function sourcesFor({ families, singles, forms }, settings, seen) {
  /** @type {(name: string, stamps: number[]) => string[]} */
  const freshCodes = (name, stamps) =>
    shuffled([...new Set(stamps.map((stamp) => freshCodeOf(name, stamp)))], settings.seed, String)
      .sort((a, b) => Number(seen.has(a)) - Number(seen.has(b)))
      .slice(0, MOST_OF_A_KIND);
  /** @param {{form: string}} each */
  const isWanted = ({ form }) => !settings.forms.length || settings.forms.includes(form);

  const inParts = Object.entries(families).flatMap(([name, family]) => {
    const lessons = partsAsked(family, settings).map(({ lesson }) => lesson);
    if (!isWanted(family) || lessons.length < FEWEST_PARTS) return [];
    const codes = freshCodes(name, family.variants.map(stampOf));
    return { ...IN_PARTS, worth: lessons.length, lessons, rank: RANKS.fresh, codes };
  });
  const others = singles
    .filter((single) => isWanted(single) && isCovered(settings, single.lesson, single.isDeeper))
    .map((single) => ({
      ...forms[single.form],
      pool: single.form,
      lessons: [single.lesson],
      rank: rankOf(single),
      codes: single.stamps ? freshCodes(single.id, single.stamps) : [codeOf(single.id)],
    }));
  return shuffled([...inParts, ...others], `${settings.seed} order`, ({ codes }) =>
    codeOf(codes[0]),
  );
}

/** @param {Source[]} sources */
const marksOf = (sources) => sources.reduce((sum, { worth }) => sum + worth, 0);

/** The first number that differs decides. @type {(a: number[], b: number[]) => number} */
const compare = (a, b) => a.map((each, at) => each - b[at]).find(Boolean) ?? 0;

/**
 * The codes of a paper with the marks asked for, or with fewer if its lessons have no more.
 * @param {Stock} stock
 * @param {Settings} settings
 * @param {Set<string>} [seen] the codes of the reader's earlier papers
 */
export function chooseQuestions(stock, settings, seen = new Set()) {
  const sources = sourcesFor(stock, settings, seen);
  const groups = [...new Set(sources.map(({ group }) => group))];
  const marksToAShare = settings.marks / groups.reduce((sum, group) => sum + MIX[group], 0);
  /** @type {(Source & {code: string, source: Source})[]} */
  const taken = [];
  /** @param {Source} source */
  const timesAsked = (source) => taken.filter((each) => each.source === source).length;

  /** The lower these are, the more the paper lacks it. @param {Source} source */
  function surplusOf(source) {
    const inGroup = marksOf(taken.filter(({ group }) => group === source.group));
    const inPool = marksOf(taken.filter(({ pool }) => pool === source.pool));
    const asked = new Set(taken.flatMap(({ lessons }) => lessons));
    return [
      Number(inGroup + source.worth > Math.ceil(MIX[source.group] * marksToAShare)),
      timesAsked(source),
      inGroup / MIX[source.group],
      inPool / source.share,
      -source.share,
      source.rank,
      Number(seen.has(source.codes[0])),
      source.lessons.filter((lesson) => asked.has(lesson)).length / source.lessons.length,
    ];
  }

  const mostNeeded = () =>
    sources
      .filter((x) => marksOf(taken) + x.worth <= settings.marks && timesAsked(x) < x.codes.length)
      .map((source) => ({ source, surplus: surplusOf(source) }))
      .sort((a, b) => compare(a.surplus, b.surplus))[0]?.source;
  for (let source = mostNeeded(); source; source = mostNeeded()) {
    taken.push({ ...source, source, code: source.codes[timesAsked(source)] });
  }

  /** @param {Source} source */
  const placeOf = ({ pool, lessons }) => [Object.keys(stock.forms).indexOf(pool), lessons[0]];
  return taken.sort((a, b) => compare(placeOf(a), placeOf(b))).map(({ code }) => code);
}
