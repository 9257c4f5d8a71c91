// Keeps progress in localStorage. Every change starts from what is stored now, so that two tabs
// don't undo each other, and what can't be read is never written over.

import { allRecords, forgetRecords } from "../records.js";
import { answered, merged, parse, VERSION } from "./schedule.js";

/** @typedef {import("./schedule.js").Progress} Progress */

export const KEY = "convnet-guide:progress";

/** @returns {Progress} */
const empty = () => ({ version: VERSION, questions: {} });
/** Answers that could not be stored. They last until the page is left. */
let unsaved = empty();
let isFull = false;

/** @returns {Progress | "damaged" | "newer" | "blocked"} */
function stored() {
  try {
    const text = localStorage.getItem(KEY);
    return text === null ? empty() : parse(text);
  } catch {
    return "blocked";
  }
}

/** The key of the message that says why progress isn't being kept, if it isn't. */
export function trouble() {
  const found = isFull ? "blocked" : stored();
  return typeof found === "string" ? `storage_${found}` : undefined;
}

export function progress() {
  const found = stored();
  return typeof found === "string" ? unsaved : merged(found, unsaved);
}

/** @param {Progress} addition */
export function add(addition) {
  unsaved = merged(unsaved, addition);
  if (typeof stored() === "string") return;
  try {
    localStorage.setItem(KEY, JSON.stringify(progress()));
    [unsaved, isFull] = [empty(), false];
  } catch {
    isFull = true;
  }
}

/**
 * @param {string} id
 * @param {boolean} isRight
 */
export function record(id, isRight) {
  const before = progress().questions[id];
  const entry = answered(before, isRight, Date.now());
  // The latest entry wins a merge, even one imported from a device whose clock runs ahead.
  entry.at = Math.max(entry.at, before?.at ?? 0);
  add({ version: VERSION, questions: { [id]: entry } });
}

/** Data that can't be read is exported just as it is, so that nothing is lost to a reset. */
export function exported() {
  const { records, unreadable } = allRecords();
  const hasRecords = Object.keys({ ...records, ...unreadable }).length > 0;
  if (stored() === "damaged" || stored() === "newer") {
    unreadable[KEY] = localStorage.getItem(KEY) ?? "";
    if (!hasRecords) return unreadable[KEY];
  }
  const others = Object.entries({ records, unreadable }).filter(([, x]) => Object.keys(x).length);
  return JSON.stringify({ ...progress(), ...Object.fromEntries(others) }, null, 1);
}

export function reset() {
  unsaved = empty();
  forgetRecords();
  if (stored() === "blocked") return;
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith("convnet-guide:")) localStorage.removeItem(key); // mock exams too
  }
}

/** @param {() => void} listener called when another tab changes progress, or on coming back */
export function onChange(listener) {
  window.addEventListener("storage", ({ key }) => (key === KEY || key === null) && listener());
  window.addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
