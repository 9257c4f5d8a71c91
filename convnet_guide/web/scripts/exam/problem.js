// A problem as it appears on a paper: its givens, and a field and a worked answer for each part.

import { worded } from "../shared/elements.js";
import { digits } from "../shared/maths/digits.js";
import { evaluate, namesIn } from "../shared/maths/tree.js";
import { line } from "../shared/maths/writing.js";
import { FRESH } from "../shared/questions/bank.js";
import { markParts } from "../shared/questions/follow-through.js";
import { calculate } from "../shared/questions/forms/calculate.js";
import { addVerdict } from "../shared/questions/question.js";
import { reportLink } from "../shared/questions/report-link.js";
import { all, element, root, say } from "../shared/site.js";
import { table } from "../shared/working.js";
import { freshCodeOf, stampOf } from "./stock.js";

/** @import { Tree } from "../shared/maths/tree.js" */
/** @import { Outcome, Variant } from "../shared/questions/follow-through.js" */
/** @import { Problem, Question } from "./paper.js" */
/** @import { View } from "./views.js" */

/**
 * @typedef {{skill: string, lesson: number, anchor: string, drill: string, scope: string}} Skill
 * @typedef {import("../shared/questions/follow-through.js").Part & Skill & {steps: Record<string, Tree[]>}} Part
 * @typedef {{form: string, code: string, parts: Part[], variants: Variant[]}} Kind
 */

const FLAGS = { yes: 1, no: 0 };

/** @param {number[]} values */
const listed = (values) => values.map((value) => digits(value)).join(", ");

/**
 * Lines such as `w = 9 − 2 = 7`. Named values that need no arithmetic share a line.
 * @type {(trees: Tree[], known: Problem["given"], name?: string) => string[]}
 */
function workingOf(trees, known, name) {
  const values = trees.map((tree) => evaluate(tree, known));
  const worked = trees.filter((tree, at) => line([tree], known) !== digits(values[at]));
  if (name && !worked.length) return [`${name} = ${listed(values)}`];
  return worked.map((tree) => line([tree], known, { name }));
}

/**
 * Interface text with a problem's givens in its slots.
 * @param {string} key
 * @param {Problem} problem
 */
function withGivens(key, { given }) {
  const slots = Object.entries(given).map(([name, value]) => [
    name,
    [value]
      .flat()
      .map((each) => (typeof each === "number" ? digits(each) : each))
      .join(",\u00a0"),
  ]);
  return worded(key, { ...FLAGS, ...Object.fromEntries(slots) });
}

/** @type {(code: string, problem: Problem) => HTMLElement} */
function listing(code, { given }) {
  const text = code.replace(/\{(\w+)(?:\.(\d))?\}/g, (_, name, at) =>
    [at ? given[name][at] : given[name]].flat().join(", "),
  );
  const block = element("pre", { tabindex: 0 }, element("code", {}, text));
  return element("div", { class: "highlight no-copy" }, block);
}

/** @param {Problem} problem */
function givenTable({ family, given }) {
  /** @param {unknown[]} cells */
  const signed = (cells) => cells.map((cell) => `${cell}`.replaceAll("-", "−"));
  return table("data", signed(say(`${family}_columns`).split("|")), given.table.map(signed));
}

/** @type {(part: Part, problem: Problem, lessonUrl?: string) => HTMLElement} */
function workedAnswer(part, problem, lessonUrl = "") {
  const known = { ...problem.given, ...problem.keys };
  const lines = [
    ...Object.entries(part.steps).flatMap(([symbol, trees]) => workingOf(trees, known, symbol)),
    ...workingOf(part.right, known),
  ];
  const href = new URL(`${lessonUrl}#${part.anchor}`, root).href;
  return element(
    "details",
    { hidden: "" },
    element("summary", {}, say("part_worked")),
    element("p", {}, element("b", {}, say("part_key", { key: listed(problem.keys[part.name]) }))),
    element(
      "p",
      {},
      ...withGivens(`how_${part.skill}`, problem),
      " ",
      element("a", { href }, say("part_reread", { lesson: part.lesson })),
    ),
    ...lines.map((text) => element("p", { class: "sum" }, text)),
  );
}

/**
 * @param {Outcome} outcome
 * @param {Problem} problem
 */
function feedbackOn({ isRight, follows, slip, hint }, problem) {
  const value = listed(follows ?? []);
  return [
    slip && element("p", {}, ...withGivens(`slip_${slip}`, problem)),
    !isRight && !hint && !slip && element("p", {}, say("part_no_slip")),
    isRight && (slip || follows) && element("p", {}, say(slip ? "part_repeated" : "part_carried")),
    !isRight && follows && element("p", {}, say("part_would_follow", { value })),
  ].filter((each) => each instanceof HTMLElement);
}

/**
 * @param {Problem} problem
 * @param {Kind} kind
 * @param {Question[]} questions its parts that this paper asks
 * @param {number} number
 * @param {import("../shared/questions/bank.js").Chapter[]} contents
 * @returns {{node: HTMLElement, views: View[]}}
 */
export function problemView(problem, { form, code, parts }, questions, number, contents) {
  const idOf = (/** @type {Part} */ { name }) => questions.find(({ part }) => part === name)?.id;
  // A part from a lesson that wasn't chosen is shown with its answer, if an asked part builds on it.
  const needed = parts.filter(idOf).flatMap(({ right }) => right.flatMap(namesIn));
  const shown = parts.filter((part) => idOf(part) || needed.includes(part.name));
  /** @type {View[]} */
  const views = [];
  /** @type {Record<string, View["fields"]>} */
  const fieldsOf = {};
  const answers = () =>
    Object.fromEntries(Object.entries(fieldsOf).map(([name, { read }]) => [name, read()[0]]));

  const nodes = shown.map((part, at) => {
    const letter = element("b", {}, `(${say("part_letters")[at]}) `);
    const prompt = element(
      "p",
      {},
      letter,
      ...withGivens(`${problem.family}_${part.name}`, problem),
    );
    const id = idOf(part);
    if (!id) {
      const key = say("part_given", { key: listed(problem.keys[part.name]) });
      return element("div", { class: "part" }, prompt, element("p", {}, element("b", {}, key)));
    }
    prompt.id = `${id}-prompt`;
    const url = contents.find(({ lesson }) => lesson === part.lesson)?.url;
    const kind = part.right.length > 1 ? "shape" : "number";
    const node = element("div", { class: "part", "data-question": id, "data-kind": kind });
    node.append(prompt, workedAnswer(part, problem, url));
    const fields = calculate(node, {
      part,
      outcomeOf: (typed) =>
        markParts(parts, problem, { ...answers(), [part.name]: typed })[part.name],
      feedbackOn: (outcome) => feedbackOn(outcome, problem),
    });
    fieldsOf[part.name] = fields;
    for (const input of all(node, "input")) input.setAttribute("aria-describedby", prompt.id);
    const reviewedAs = part.drill && FRESH + part.drill;
    views.push({ id, node, reviewedAs, fields, show: addVerdict(node) });
    return node;
  });

  const node = element(
    "section",
    { class: "question problem", "data-family": problem.family, "data-form": form },
    element("p", { class: "question-tag" }, say("exam_problem", { number, marks: views.length })),
    element("p", {}, ...withGivens(`${problem.family}_setting`, problem)),
    code ? listing(code, problem) : "",
    problem.given.table ? givenTable(problem) : "",
    ...nodes,
    reportLink(`${problem.family}-${freshCodeOf(problem.family, stampOf(problem))}`),
  );
  return { node, views };
}
