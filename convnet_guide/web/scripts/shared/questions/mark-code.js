// Marks what is typed into a listing's gap, by comparing Python's tokens. Nothing is evaluated.

import { plainSigns } from "../numbers.js";
import { LONGEST_ANSWER, TOO_LONG } from "./mark-numbers.js";

/**
 * @typedef {object} Gap
 * @property {string} before the listing's text on either side
 * @property {string} after
 * @property {string[][]} foreseen each answer's spellings, the right answer first
 * @property {string[]} unimported spellings that would be right with another import
 */

const NUMBER = /(?:\d+(?:_\d+)*(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?(?!\w)/;
const TOKEN = new RegExp(
  `#.*|"""[^]*?"""|"[^"\n]*"|'[^'\n]*'|${NUMBER.source}|\\w+|[-+*/<>=!]=|\\*\\*|//|\n|\\S`,
  "gi",
);
const KEYWORD = /^(?:and|else|for|if|in|is|not|or|return|while|with)$/;
const MODULES = /\b(?:(?:tf|tensorflow|keras|layers|models|losses|activations|nn|np|numpy)\.)+/g;
const QUOTES = /["'`]/g;
/** @type {Record<string, string>} */
const CLOSERS = { "(": ")", "[": "]", "{": "}" };

/** @param {string} typed as a phone's keyboard may have changed it */
export const plainCode = (typed) =>
  plainSigns(typed)
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[‘’‚]/g, "'")
    .replace(/[“”„]/g, '"');

/** @param {string} token */
function spelledOneWay(token) {
  if (/^'.*'$/.test(token)) return `"${token.slice(1, -1)}"`;
  if (NUMBER.exec(token.toLowerCase())?.[0].length !== token.length) return token;
  const digits = token.replaceAll("_", "");
  // A layer that wants 10 refuses 10.0.
  return /[.e]/i.test(digits) ? `${Number(digits)}f` : digits;
}

/** @param {string | undefined} token */
const endsValue = (token = "") => /[\w"')\]}]$/.test(token) && !KEYWORD.test(token);

/**
 * What a pair of brackets comes to, without a comma or parentheses that change nothing.
 * @param {string} opener
 * @param {string[]} inside with inner brackets already joined
 * @param {string | undefined} previous
 * @param {string | undefined} next
 */
function closed(opener, inside, previous, next) {
  const isApplied = endsValue(previous);
  const isGroup = opener === "(" && !isApplied;
  const isOneValue = inside.length > 0 && inside.every((x) => x === "." || endsValue(x));
  if (isGroup && isOneValue && previous !== "." && next !== "=") return inside;
  const rest = inside.slice(0, -1);
  const makesTuple = (isGroup || (opener === "[" && isApplied)) && !rest.includes(",");
  const isSpare = inside.at(-1) === "," && endsValue(rest.at(-1)) && !makesTuple;
  return [[opener, ...(isSpare ? rest : inside), CLOSERS[opener]].join(" ")];
}

/** @param {string} code */
function canonical(code) {
  const tokens = (code.match(TOKEN) ?? []).filter((x) => x[0] !== "#").map(spelledOneWay);
  /** @type {string[][]} Each bracket that is open, with what it holds so far. */
  const open = [[""]];
  for (const [at, token] of tokens.entries()) {
    const [opener, ...inside] = open[open.length - 1];
    if (Object.hasOwn(CLOSERS, token)) open.push([token]);
    else if (token === CLOSERS[opener]) {
      open.pop();
      const outer = open[open.length - 1];
      outer.push(...closed(opener, inside, outer.at(-1), tokens[at + 1]));
    } else open[open.length - 1].push(token);
  }
  return open.flat().join(" ");
}

/**
 * Names the slip in code that differs from a right answer only in its form.
 * @param {string} code
 * @param {Gap} gap
 */
function slipIn(code, { before, after, foreseen: [right], unimported }) {
  /** @type {(blur: (text: string) => string, texts?: string[]) => string | undefined} */
  const like = (blur, texts = right) => {
    const blurred = [code, ...texts].map((text) => canonical(before + blur(text).trim() + after));
    return texts[blurred.indexOf(blurred[0], 1) - 1];
  };
  /** @type {(pattern: RegExp, put?: string) => (text: string) => string} */
  const without =
    (pattern, put = "") =>
    (text) =>
      text.replace(pattern, put);
  const squeezed = (/** @type {string} */ text) => text.replace(/\s/g, "").replaceAll("'", '"');

  if (like((text) => text.toLowerCase())) return "hint_case";
  const quoted = like(without(QUOTES));
  const isOneString = /^(["']).*\1$/.test(code) && /^["']/.test(quoted ?? "");
  if (quoted && !isOneString) {
    const isStray = (code.match(QUOTES) ?? []).length > (quoted.match(QUOTES) ?? []).length;
    return isStray ? "hint_stray_quotes" : "hint_quotes";
  }
  if (like(without(/[()[\]{},]/g, " "))) return "hint_brackets";
  const repeatsListing = right.map(squeezed).some((text) => {
    const [head, ...tail] = squeezed(code).split(text);
    const isPrinted =
      squeezed(before).endsWith(head) && squeezed(after).startsWith(tail.join(text));
    return tail.length && text !== squeezed(code) && isPrinted;
  });
  if (repeatsListing) return "hint_repeated";
  const bare = (/** @type {string} */ text) => text.replace(MODULES, "").replace(QUOTES, "");
  const namesModule = code.match(MODULES);
  if (like(String, unimported) || (namesModule && like(bare, [...right, ...unimported])))
    return "hint_import";
}

/**
 * @param {string} typed
 * @param {Gap} gap
 * @returns {import("./mark-numbers.js").Verdict}
 */
export function markCode(typed, gap) {
  if (typed.length > LONGEST_ANSWER) return TOO_LONG;
  const code = plainCode(typed);
  if (!code) return { hint: "hint_gaps" };
  /** @param {string} text */
  const filledWith = (text) => canonical(gap.before + text + gap.after);
  const filled = filledWith(code);
  const match = gap.foreseen.findIndex((texts) => texts.some((x) => filledWith(x) === filled));
  const hint = match < 0 && slipIn(code, gap);
  return hint ? { hint } : { match };
}
