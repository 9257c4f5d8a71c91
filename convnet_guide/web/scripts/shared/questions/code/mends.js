// What reading alone can tell of a rewritten line.

import { markCode } from "../mark-code.js";
import { filled } from "./program.js";

/** @import { Bug, Program } from "./program.js" */

/**
 * @typedef {{reading: "right" | "unchanged" | "slip" | "elsewhere" | "unforeseen", gap?: string, slip?: string}} Reading
 */

/** @type {(typed: string, line: string) => boolean} */
function isSame(typed, line) {
  const verdict = markCode(typed, { before: "", after: "", foreseen: [[line]], unimported: [] });
  return "match" in verdict && verdict.match === 0;
}

/**
 * @param {Program} program
 * @param {Bug} bug
 * @param {{line: number, was: string, typed: string}} mend
 * @returns {Reading}
 */
export function readMend(program, bug, { line, was, typed }) {
  if (isSame(typed, was.trim())) return { reading: "unchanged" };
  if (!bug.suspects.includes(line)) return { reading: "elsewhere" };
  if (line !== bug.line) return { reading: "unforeseen" };
  const template = program.lines[line].trim();
  for (const [gap, { right, slips }] of Object.entries(program.gaps)) {
    if (!template.includes(`«${gap}»`)) continue;
    const isWritten = (/** @type {string} */ text) =>
      isSame(typed, filled(program, template, { [gap]: text }));
    if (right.some(isWritten)) return { reading: "right" };
    const slip = Object.keys(slips).find((name) => isWritten(slips[name]));
    if (slip) return { reading: "slip", gap, slip };
  }
  return { reading: "unforeseen" };
}
