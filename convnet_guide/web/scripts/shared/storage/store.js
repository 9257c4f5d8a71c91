// A reader's work. Every change is merged into what is stored now, so that two tabs don't undo each
// other, and what can't be read is never written over.

import { expand } from "./compression.js";
import { isStamped, parseJson, upgraded, VERSION, workIn } from "./format.js";
import { merged } from "./merge.js";
import { askToPersist } from "./persistence.js";
import { MIGRATED, releasedTexts } from "./released.js";
import { isBlocked, storedNames, storedText, writeTexts } from "./texts.js";

/** @import { Stamped, Work } from "./format.js" */

/** @typedef {`storage_${"blocked" | "full" | "damaged" | "newer"}`} Trouble a key for `say` */

const PROGRESS = "progress";
const RECORD = "record:";

/** @returns {Work} */
const nothing = () => ({ questions: {}, records: {} });
/** Work that could not be stored. It lasts until the page is left, and is tried again. */
let unsaved = nothing();
/** @type {Trouble | undefined} */
let lastTrouble;
/** @type {Map<string, {text: string, data: unknown}>} Expanding 300 papers is worth doing once. */
const parsed = new Map();

/** @param {string} name */
const holdsWork = (name) => name === PROGRESS || name.startsWith(RECORD);

/** @type {(name: string, data: any) => Work | "damaged" | "newer"} */
function workUnder(name, data) {
  if (name === PROGRESS) return workIn(data);
  const records = { [name.slice(RECORD.length)]: data };
  return isStamped(data) ? { questions: {}, records } : "damaged";
}

/** @param {string} name */
function stored(name) {
  const text = storedText(name);
  if (text === null) return nothing();
  if (parsed.get(name)?.text !== text) parsed.set(name, { text, data: parseJson(expand(text)) });
  return workUnder(name, parsed.get(name)?.data);
}

/** @param {string} name */
const isUnreadable = (name) => typeof stored(name) === "string";

/** @param {(Work | string)[]} parts each under its own name */
function gathered(parts) {
  const sound = parts.filter((part) => typeof part !== "string");
  return {
    questions: Object.fromEntries(sound.flatMap((part) => Object.entries(part.questions))),
    records: Object.fromEntries(sound.flatMap((part) => Object.entries(part.records))),
  };
}

/** The names that it is stored under. @param {Work} work */
const namesOf = ({ questions, records }) => [
  ...(Object.keys(questions).length ? [PROGRESS] : []),
  ...Object.keys(records).map((name) => RECORD + name),
];

/** @param {Work} work */
export function textsOf(work) {
  const progress = { version: VERSION, questions: work.questions };
  /** @param {string} name */
  const dataOf = (name) => (name === PROGRESS ? progress : work.records[name.slice(RECORD.length)]);
  return Object.fromEntries(namesOf(work).map((name) => [name, JSON.stringify(dataOf(name))]));
}

/** @param {string[]} names */
const workAt = (names) => merged(gathered(names.map(stored)), unsaved);

export const allWork = () => workAt(storedNames().filter(holdsWork));
export const unreadableNames = () => storedNames().filter(holdsWork).filter(isUnreadable);
export const questions = () => workAt([PROGRESS]).questions;

/**
 * Callers share it, so they must not change it.
 * @param {string} name
 * @returns {Stamped | undefined}
 */
export const stamped = (name) => workAt([RECORD + name]).records[name];

export function stampedNames() {
  const names = [...storedNames(), ...namesOf(unsaved)].filter((name) => name.startsWith(RECORD));
  return [...new Set(names)].map((name) => name.slice(RECORD.length));
}

/**
 * Why work isn't being kept, if it isn't.
 * @returns {Trouble | undefined}
 */
export function trouble(name = PROGRESS) {
  if (isBlocked()) return "storage_blocked";
  const found = stored(name);
  return typeof found === "string" ? `storage_${found}` : lastTrouble;
}

/**
 * Stores all of it or none.
 * @param {Work} work
 * @param {Record<string, string | null>} [others] texts to write in the same step
 * @returns {Trouble | undefined}
 */
export function addWhole(work, others = {}) {
  const unreadable = namesOf(work).find(isUnreadable);
  if (unreadable) return trouble(unreadable);
  return writeTexts({ ...others, ...textsOf(merged(gathered(namesOf(work).map(stored)), work)) });
}

/**
 * Stores as much as it can, and holds the rest for as long as the page is open.
 * @param {Partial<Work>} addition
 * @returns {Trouble | undefined} why some of the addition is only held
 */
export function add(addition) {
  const work = { ...nothing(), ...addition };
  const texts = textsOf(merged(unsaved, work));
  /** @type {Map<string, Trouble | undefined>} */
  const troubles = new Map();
  /** @param {string} name */
  const partAt = (name) => gathered([workUnder(name, JSON.parse(texts[name]))]);
  // The addition goes first, since it may be a deletion that makes room for the rest.
  for (const name of new Set([...namesOf(work), ...Object.keys(texts)])) {
    troubles.set(name, addWhole(partAt(name)));
    if (!troubles.get(name)) askToPersist();
  }
  const held = Object.keys(texts).filter((name) => troubles.get(name));
  unsaved = gathered(held.map(partAt));
  lastTrouble = troubles.get(held.find((name) => !isUnreadable(name)) ?? "");
  return namesOf(work)
    .map((name) => troubles.get(name))
    .find(Boolean);
}

/** Leaves no mark for later merges, so it is only for what holds no work. @param {string} name */
export function forgetRecord(name) {
  delete unsaved.records[name];
  writeTexts({ [RECORD + name]: null });
}

export function forgetUnsaved() {
  [unsaved, lastTrouble] = [nothing(), undefined];
}

/**
 * Sorts texts that were stored at another time into work, to be merged, and the others: the
 * reader's place, counts and whatever can't be read, which are wanted only where there is none.
 * @param {Record<string, string>} texts
 */
export function sorted(texts) {
  const found = Object.entries(texts).map(([name, text]) => ({
    name,
    part: holdsWork(name) ? workUnder(name, parseJson(text)) : "other",
  }));
  const others = found.filter((x) => typeof x.part === "string" && storedText(x.name) === null);
  return {
    work: upgraded(gathered(found.map(({ part }) => part))),
    others: Object.fromEntries(others.map(({ name }) => [name, texts[name]])),
  };
}

/** Takes in what releases 1 and 2 have stored since the last time. */
export function migrate() {
  const { texts, fingerprints } = releasedTexts();
  if (!Object.keys(texts).length) return;
  const { work, others } = sorted(texts);
  if (!add(work)) writeTexts({ ...others, [MIGRATED]: fingerprints });
}

migrate();
// A tab of an earlier release may still be open, and be worked in.
for (const event of ["storage", "pageshow"]) globalThis.addEventListener?.(event, migrate);
