// This copy of the guide's part of localStorage: texts by name, written all together or not at all.

import { tryStorage } from "../site.js";
import { compress, expand } from "./compression.js";
import { keyOf } from "./keys.js";

/** What Reset set aside. */
export const UNDO = "undo";

/** @param {string} [prefix] of keys. By default, this copy's own */
export function storedNames(prefix = keyOf("")) {
  const keys = tryStorage(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

export const isBlocked = () => !tryStorage(() => localStorage);

/** As it is stored, which may be compressed. @param {string} name */
export const storedText = (name) => tryStorage(() => localStorage.getItem(keyOf(name))) ?? null;

/** @param {string} name */
export function readText(name) {
  const text = storedText(name);
  return text === null ? null : expand(text);
}

/** Those that free the most room go first. @param {[name: string, text: string | null][]} changes */
function apply(changes) {
  /** @param {(typeof changes)[0]} change */
  const growth = ([name, text]) => (text?.length ?? 0) - (storedText(name)?.length ?? 0);
  const ordered = changes.map((change) => ({ change, by: growth(change) }));
  for (const { change } of ordered.sort((a, b) => a.by - b.by)) {
    const [name, text] = change;
    if (text === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), text);
  }
}

/**
 * @param {Record<string, string | null>} texts null removes one
 * @returns {"storage_full" | "storage_blocked" | undefined} why nothing was changed
 */
export function writeTexts(texts) {
  const names = Object.keys(texts);
  /** @type {Parameters<typeof apply>[0]} */
  const before = names.map((name) => [name, storedText(name)]);
  try {
    apply(Object.entries(texts).map(([name, text]) => [name, text && compress(text)]));
  } catch (error) {
    apply(before.filter(([name, text]) => storedText(name) !== text));
    if (/** @type {Error} */ (error).name !== "QuotaExceededError") return "storage_blocked";
    // Today's work needs the room more than what the reader chose to erase.
    const canFreeRoom = !names.includes(UNDO) && storedText(UNDO) !== null;
    return canFreeRoom ? writeTexts({ ...texts, [UNDO]: null }) : "storage_full";
  }
}
