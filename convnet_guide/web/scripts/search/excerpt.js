// The few lines shown under a result. Material takes them as HTML, so all text is escaped here.

import { THAI } from "./text.js";
import { isEdge } from "./thai.js";

const LENGTH = 130;
const LEAD = 20;
/** @type {Map<string, string>} The same words come up in every excerpt, and folding is slow. */
const folded = new Map();

/** @param {string} text */
export const escaped = (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/**
 * The stretch of text with most of the phrases in it, cut at spaces and marked up.
 * @param {string} text
 * @param {string[]} phrases folded
 * @param {(text: string) => string} fold
 */
export function excerpt(text, phrases, fold) {
  const latin = new Set(phrases.filter((x) => !THAI.test(x)).flatMap((x) => x.split(" ")));
  const hits = [];
  for (const { 0: word, index } of text.matchAll(/\d[\d,.]*\d|[A-Za-z\d]{2,}/g)) {
    if (!folded.has(word)) folded.set(word, fold(word));
    if (latin.has(folded.get(word) ?? ""))
      hits.push({ start: index, end: index + word.length, word });
  }
  for (const word of phrases.filter((phrase) => THAI.test(phrase))) {
    for (let start = text.indexOf(word); start >= 0; start = text.indexOf(word, start + 1)) {
      const end = start + word.length;
      if (isEdge(text, start) && isEdge(text, end)) hits.push({ start, end, word });
    }
  }
  hits.sort((a, b) => a.start - b.start || b.end - a.end);
  let [from, most] = [0, 0];
  for (const { start } of hits) {
    const inView = hits.filter((hit) => hit.start >= start && hit.end < start + LENGTH - LEAD);
    const variety = new Set(inView.map((hit) => hit.word.toLowerCase())).size;
    if (variety > most) [from, most] = [start < 3 * LEAD ? 0 : start - LEAD, variety];
  }

  let at = text.lastIndexOf(" ", from) + 1;
  const to = `${text} `.indexOf(" ", Math.min(text.length, from + LENGTH));
  let html = at ? "… " : "";
  for (const { start, end } of hits) {
    if (start < at || end > to) continue;
    html += `${escaped(text.slice(at, start))}<mark>${escaped(text.slice(start, end))}</mark>`;
    at = end;
  }
  return html + escaped(text.slice(at, to)) + (to < text.length ? " …" : "");
}
