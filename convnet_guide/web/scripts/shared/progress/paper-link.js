// A paper's settings, which its link holds, so that the same link gives the same paper.

import { tidy } from "../numbers.js";

/**
 * @typedef {object} Settings
 * @property {"set" | "check" | "paper" | "seed"} kind the last two are papers of releases 2 and 1
 * @property {string} seed
 * @property {number} minutes no timer if 0
 * @property {number[]} lessons all if empty
 * @property {boolean} hasDeeper
 * @property {number} marks the length asked for, or 0 for the usual one
 * @property {string[]} forms all if empty
 * @property {string[]} codes of its questions, once they are chosen
 * @property {boolean} isForClass the key isn't offered before hand-in
 * @property {number} attempt
 * @property {number} [began] picks one of the attempts, if the link was begun on two devices
 */

export const LONGEST_MINUTES = 180;
const MOST_MARKS = 100;
/** Five letters, or eight for a fresh problem. */
const CODE = /^[a-z\d]{5}(?:[a-z\d]{3})?$/;
const KINDS = /** @type {const} */ (["set", "paper", "check", "seed"]);

/** @type {(kind: Settings["kind"], seed: string) => Settings} */
export const plainSettings = (kind, seed) => ({
  kind,
  seed,
  minutes: 0,
  lessons: [],
  hasDeeper: false,
  marks: 0,
  forms: [],
  codes: [],
  isForClass: false,
  attempt: 1,
});

/**
 * @param {string} query
 * @returns {Settings | "broken" | undefined}
 */
export function settingsIn(query) {
  const asked = new URLSearchParams(query);
  const kind = KINDS.find((each) => asked.has(each));
  if (!kind) return undefined;
  const seed = asked.get(kind) ?? "";
  const [minutes, attempt] = [Number(asked.get("minutes")), Number(asked.get("attempt") ?? 1)];
  const lessons = tidy(asked.get("lessons") ?? "")
    .split(/[., ]/)
    .filter(Boolean)
    .map(Number);
  const marks = Number(asked.get("marks"));
  const forms = (asked.get("forms") ?? "").split(/[., ]/).filter(Boolean);
  const codes = asked.get("questions")?.split(".") ?? [];
  const isSound =
    Number.isInteger(marks) &&
    [marks, codes.length].every((count) => count >= 0 && count <= MOST_MARKS) &&
    codes.every((code) => CODE.test(code) && asked.has("end")) &&
    /^\w{1,20}$/.test(seed) &&
    minutes >= 0 &&
    minutes <= LONGEST_MINUTES &&
    [attempt, ...lessons].every((number) => Number.isSafeInteger(number) && number > 0);
  const hasDeeper = asked.get("scope") === "deeper";
  const began = asked.has("began") && { began: Number(asked.get("began")) };
  const chosen = { minutes, lessons, hasDeeper, marks, forms, isForClass: asked.has("class") };
  return isSound ? { kind, seed, ...chosen, codes, attempt, ...began } : "broken";
}

/** From a language's home page. @param {Settings} settings */
export function paperAddress(settings) {
  const { kind, seed, minutes, lessons, hasDeeper, marks, forms, codes, attempt } = settings;
  const query = new URLSearchParams({ [kind]: seed });
  if (codes.length) query.set("questions", codes.join("."));
  if (settings.isForClass) query.set("class", "1");
  if (marks) query.set("marks", String(marks));
  if (forms.length) query.set("forms", forms.join("."));
  if (minutes) query.set("minutes", String(minutes));
  if (lessons.length) query.set("lessons", lessons.join("."));
  if (hasDeeper) query.set("scope", "deeper");
  if (attempt > 1) query.set("attempt", String(attempt));
  if (codes.length) query.set("end", "1"); // a link that was cut short lacks it
  return `${kind === "check" ? "plan" : "exam"}/?${query}`;
}
