// A fresh problem's program: its code with this problem's givens, its diagram, and its words.

import { aside, linkAt, sentence, worded } from "../../elements.js";
import { graphOf, hueOfLayer } from "../../graph/drawing.js";
import { element, fetchJson, givenTo, loadStyles, loadWords, one, say } from "../../site.js";

/**
 * From snippets/problems/code. In a line, «name» stands for a gap.
 * @typedef {{skill: string, link: string, right: string[], slips: Record<string, string>}} Gap
 * @typedef {object} Bug
 * @property {string} slip
 * @property {string} gap
 * @property {number} line counted from 0
 * @property {string} text what that line has become
 * @property {number[]} suspects the lines in which it can be mended
 * @property {{printed?: string, error?: string, line?: number}} symptom
 * @property {string} expected what the right program prints
 * @typedef {object} Program
 * @property {string} setup
 * @property {string} setting
 * @property {string[]} lines
 * @property {string[]} trial
 * @property {Record<string, Gap>} gaps
 * @property {Record<string, Bug>} bugs
 * @property {{name: string, type: string, detail: string, sources: number[]}[]} graph
 * @property {{module?: string, exercise?: string}} exercise
 */

export const GAP = /«(.*?)»/g;

/** @param {Program["graph"]} graph */
const diagramOf = (graph) =>
  graphOf(
    graph.map(({ name, type, detail, sources }) => ({
      captions: [`${name}: ${type}`, detail].filter(Boolean),
      hue: hueOfLayer(type),
      sources,
    })),
  );

/**
 * Adds the problem's setting and diagram to its prompt.
 * @param {HTMLElement} question
 * @returns {Promise<Program>}
 */
export async function setProgram(question) {
  const { program: name, given } = givenTo(question);
  const [template] = await Promise.all([
    fetchJson(`assets/programs/${name}.json`),
    loadWords("code-problems"),
    loadStyles("code-problems"),
  ]);
  /** @type {Program} */
  const program = JSON.parse(JSON.stringify(template), (_, value) =>
    typeof value === "string" ? value.replace(/\$(\w+)/g, (_, slot) => given[slot]) : value,
  );
  const hasKernels = program.graph.some(({ type }) => type === "Conv2D");
  one(question, ".prompt").append(
    program.setting && sentence(program.setting, given),
    program.graph.length ? diagramOf(program.graph) : "",
    hasKernels ? aside(...worded("code_labels")) : "",
  );
  return program;
}

/**
 * A line with the usual answer in each gap, unless `others` has one for it.
 * @type {(program: Program, line: string, others?: Record<string, string>) => string}
 */
export const filled = ({ gaps }, line, others = {}) =>
  line.replace(GAP, (_, name) => others[name] ?? gaps[name].right[0]);

/** @type {(program: Program, others?: Record<string, string>) => string[]} */
export const linesOf = (program, others) =>
  program.lines.map((line) => filled(program, line, others));

/** @param {string} line */
export const indentOf = (line) => line.slice(0, line.length - line.trimStart().length);

/** @param {(Node | string)[][]} lines the pieces of each */
export function listingOf(lines) {
  const spans = lines.map((pieces) => element("span", { class: "line" }, ...pieces, "\n"));
  const block = element("pre", {}, element("code", {}, ...spans));
  return element("div", { class: "highlight no-copy program" }, block);
}

/**
 * What went wrong, or without a slip how the gap is worked out, and then where that is taught.
 * @param {Gap} gap
 * @param {string} [slip]
 */
export const adviceOn = ({ skill, link }, slip) => [
  ...worded(slip ? `code_slip_${slip}` : `code_how_${skill}`),
  " ",
  linkAt(link, say("code_reread"), ""),
];
