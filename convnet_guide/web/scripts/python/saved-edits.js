// A reader's own version of a listing. Both languages share it, and it travels with an export.

import { readRecord, writeRecord } from "../shared/records.js";

/** @param {string} name such as "yolo/decode" */
export function savedEdit(name) {
  const code = readRecord(`edit:${name}`);
  return typeof code === "string" ? code : undefined;
}

/**
 * @param {string} name
 * @param {string | null} code null, when it is the original again
 */
export function saveEdit(name, code) {
  return code === null && savedEdit(name) === undefined
    ? undefined
    : writeRecord(`edit:${name}`, code);
}
