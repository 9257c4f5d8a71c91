// What papers are set from, and the short codes by which a link names each question.

import { hash } from "../shared/shuffle.js";

/** @import { Settings } from "../shared/progress/paper-link.js" */
/** @import { Kind, Part } from "./problem.js" */

/**
 * From outputs/stock.py.
 * @typedef {{group: string, share: number, worth: number}} Form
 * @typedef {object} Single a drill, or a lesson's own question
 * @property {string} id
 * @property {string} form
 * @property {number} lesson
 * @property {boolean} isDeeper
 * @property {number[]} [stamps] of a drill's problems
 * @property {boolean} [hasPicture]
 * @typedef {object} Stock
 * @property {Record<string, Kind>} families the problems in several parts
 * @property {Single[]} singles
 * @property {Record<string, Form>} forms
 */

const BASE = 36;
const NAME_LETTERS = 5;
const VARIANT_LETTERS = 3;

/** @type {(number: number, letters: number) => string} */
const lettersOf = (number, letters) =>
  (number % BASE ** letters).toString(BASE).padStart(letters, "0");

/** @param {string} name of a family, or the id of a single */
export const codeOf = (name) => lettersOf(hash(name), NAME_LETTERS);

/** A fresh problem's code goes on to say which one it is. @type {(name: string, stamp: number) => string} */
export const freshCodeOf = (name, stamp) => codeOf(name) + lettersOf(stamp, VARIANT_LETTERS);

/** @param {import("../shared/questions/follow-through.js").Variant} variant */
export const stampOf = ({ keys }) => hash(JSON.stringify(keys));

/** @type {(settings: Settings, lesson: number, isDeeper: boolean) => boolean} */
export const isCovered = ({ lessons, hasDeeper }, lesson, isDeeper) =>
  (!lessons.length || lessons.includes(lesson)) && (hasDeeper || !isDeeper);

/** @type {(family: Kind, settings: Settings) => Part[]} */
export const partsAsked = ({ parts }, settings) =>
  parts.filter(({ lesson, scope }) => isCovered(settings, lesson, scope === "deeper"));
