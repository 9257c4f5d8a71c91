// The lessons' questions, for the pages that ask them again.

import { all, element, fetchJson, language, one, root } from "../site.js";

/**
 * @typedef {object} Chapter
 * @property {string} url
 * @property {string} title
 * @property {number | null} lesson
 * @property {string[]} questions
 * @property {string[]} deeper those of its questions that go beyond the lecture
 * @property {string[]} written those that the reader marks
 * @property {string[]} choices those that are answered with one tap
 * @property {string[]} exercises
 */

/** Starts the id of each kind of fresh problem. */
export const FRESH = "problem-";

/** All that counts in progress. @param {Chapter} chapter */
export const idsIn = ({ questions, exercises = [] }) => [...questions, ...exercises];

/** @returns {Promise<Chapter[]>} */
export const loadContents = () => fetchJson(`assets/questions/${language}-contents.json`);

/** @returns {Promise<Record<string, string>>} each question's HTML, as the site's build wrote it */
export const loadBank = () => fetchJson(`assets/questions/${language}.json`);

/**
 * @param {Chapter} chapter
 * @param {string} [anchor]
 */
export function linkTo(chapter, anchor = "") {
  return element("a", { href: new URL(chapter.url + anchor, root).href }, chapter.title);
}

/**
 * A question taken from another page, with its links still leading where they did.
 * @param {string} html
 * @param {string} url of that page, from the site's root
 */
export function borrowed(html, url) {
  const template = element("template");
  template.innerHTML = html;
  for (const [selector, attribute] of [
    ["a[href]", "href"],
    ["img", "src"],
    ["source", "srcset"],
  ]) {
    for (const link of all(template.content, selector)) {
      link.setAttribute(
        attribute,
        new URL(link.getAttribute(attribute) ?? "", new URL(url, root)).href,
      );
    }
  }
  return document.adoptNode(one(template.content, ".question, .exercise"));
}
