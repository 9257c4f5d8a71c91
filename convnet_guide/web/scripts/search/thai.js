// Cuts Thai into words. Firefox has no dictionary for it before version 125, and there the
// guide's own words stand in.

import { EVERYDAY, STOP_WORDS, THAI, VAGUE_WORDS } from "./text.js";

const segmenter = "Segmenter" in Intl ? new Intl.Segmenter("th", { granularity: "word" }) : null;
const known = new Set([STOP_WORDS, VAGUE_WORDS, ...EVERYDAY].flatMap((words) => [...words]));
/** A run of Thai that stands between spaces and is no longer than this is taken for one word. */
const SHORT_RUN = 7;
/** Letters that no word is cut inside: a consonant with its vowels, tone and silent ending. */
const CLUSTER = /[เ-ไ]?[ก-ฮ](?:[ั็][่-๋]?[ก-ฮ]|[ะ-ฺๅ็-๎])*(?:[ก-ฮ][ิุ]?์)?|[\w,.]*\w|./gsu;
const MOST_CLUSTERS = 6;

/**
 * @param {string} text folded
 * @param {string[]} names of the glossary, folded
 */
export function learnWords(text, names) {
  if (segmenter) return;
  const shortRuns = text.split(/\s/).filter((run) => run.length > 2 && run.length <= SHORT_RUN);
  for (const word of [...shortRuns, ...names.flatMap((name) => name.split(" "))]) {
    if (THAI.test(word) && !isMadeOfKnown(word)) known.add(word);
  }
}

/** @param {string} run */
const isMadeOfKnown = (run) => byKnownWords(run).every((word) => known.has(word));

/**
 * The longest known word at each place. What lies between known words stays in one piece.
 * @param {string} text
 */
function byKnownWords(text) {
  const clusters = text.match(CLUSTER) ?? [];
  /** @type {string[]} */
  const words = [];
  let isInUnknown = false;
  for (let at = 0; at < clusters.length; ) {
    let length = Math.min(MOST_CLUSTERS, clusters.length - at);
    while (length && !known.has(clusters.slice(at, at + length).join(""))) length--;
    const piece = clusters.slice(at, at + (length || 1)).join("");
    const isUnknown = !length && THAI.test(piece);
    words.push(isUnknown && isInUnknown ? words.pop() + piece : piece);
    isInUnknown = isUnknown;
    at += length || 1;
  }
  return words;
}

/**
 * Pieces that join up to the text again.
 * @param {string} text
 */
export function thaiWords(text) {
  if (!segmenter) return byKnownWords(text);
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}
