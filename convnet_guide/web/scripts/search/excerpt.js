// The few lines shown under a result. Material takes them as HTML, so all text is escaped here.

import { fold, THAI } from "./text.js";
import { thaiWords } from "./thai.js";

const LENGTH = 150;
const LEAD = 30;
/** @type {Map<string, string>} The same words come up in every excerpt, and folding is slow. */
const folded = new Map();

/** @param {string} text */
export const escaped = (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/**
 * The stretch of text with most of the phrases in it, cut between words and marked up.
 * @param {string} text
 * @param {string[]} phrases folded
 */
export function excerpt(text, phrases) {
  const latin = new Set(phrases.filter((x) => !THAI.test(x)).flatMap((x) => x.split(" ")));
  const hits = [];
  for (const { 0: word, index } of text.matchAll(/\d[\d,.]*\d|[A-Za-z\d]{2,}/g)) {
    if (!folded.has(word)) folded.set(word, fold(word));
    if (latin.has(folded.get(word) ?? ""))
      hits.push({ start: index, end: index + word.length, word });
  }
  for (const word of phrases.filter((phrase) => THAI.test(phrase))) {
    for (let start = text.indexOf(word); start >= 0; start = text.indexOf(word, start + 1)) {
      hits.push({ start, end: start + word.length, word });
    }
  }
  hits.sort((a, b) => a.start - b.start);
  let [from, most] = [0, 0];
  for (const { start } of hits) {
    const inView = hits.filter((hit) => hit.start >= start && hit.end < start + LENGTH - LEAD);
    const variety = new Set(inView.map((hit) => hit.word.toLowerCase())).size;
    if (variety > most) [from, most] = [start < 2 * LEAD ? 0 : start - LEAD, variety];
  }

  // Segmenting is slow, so only the stretch from one space to another round the excerpt is cut up.
  const first = text.lastIndexOf(" ", from) + 1;
  const last = `${text} `.indexOf(" ", Math.min(text.length, from + LENGTH));
  let html = from ? "… " : "";
  let to = first;
  for (const segment of thaiWords(text.slice(first, last))) {
    const at = to;
    to += segment.length;
    if (at >= from + LENGTH) break;
    if (to <= from) continue;
    const isHit = hits.some(({ start, end }) => start < to && end > at);
    html += isHit ? `<mark>${escaped(segment)}</mark>` : escaped(segment);
  }
  return html.replaceAll("</mark><mark>", "") + (from + LENGTH < text.length ? " …" : "");
}
