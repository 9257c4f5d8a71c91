// A paper's questions as elements, with the same handles on a problem's part and a lesson's question.

import { settingsOf } from "../shared/progress/attempts.js";
import { borrowed, FRESH, loadBank, loadContents } from "../shared/questions/bank.js";
import { loadDrill, posed } from "../shared/questions/drills.js";
import { addFields } from "../shared/questions/fields.js";
import { addVerdict } from "../shared/questions/question.js";
import { reportLink } from "../shared/questions/report-link.js";
import { element, fetchJson, loadStyles, loadWords, one, say } from "../shared/site.js";
import { problemView } from "./problem.js";

/** @import { Question } from "./paper.js" */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {HTMLElement} node
 * @property {number} [worth] its marks, if not one
 * @property {string} reviewedAs its id in progress, if it has one
 * @property {Omit<import("../shared/questions/forms/common.js").Fields, "mark">} fields
 * @property {ReturnType<typeof addVerdict>} show
 * @typedef {{node: HTMLElement, views: View[]}} Block
 * @typedef {Awaited<ReturnType<typeof loadExamData>>} ExamData
 */

export async function loadExamData() {
  /** @type {Promise<import("./stock.js").Stock>} */
  const loadingStock = fetchJson("assets/exam/stock.json");
  const [contents, bank, stock, length] = await Promise.all([
    loadContents(),
    loadBank(),
    loadingStock,
    fetchJson("assets/exam/length.json"),
    loadWords("papers"),
    loadStyles("exam"),
  ]);
  return { contents, bank, stock, usualMarks: Number(length.marks) };
}

const gone = () => ({ node: element("p", { class: "question" }, say("exam_gone")), views: [] });

/**
 * Nothing, if it has left the guide.
 * @type {(question: Question, examData: ExamData) => Promise<HTMLElement | undefined>}
 */
async function markupOf({ id, drill, stamp }, { contents, bank, stock }) {
  if (!drill) {
    const chapter = contents.find((each) => each.questions.includes(id));
    return chapter && borrowed(bank[id], chapter.url);
  }
  if (!stock.singles.some((single) => single.id === drill)) return undefined;
  const [template, problems] = await loadDrill(drill.slice(FRESH.length));
  const problem = problems.find((each) => each.stamp === stamp);
  return problem && posed(template, problem);
}

/** @type {(question: Question, number: number, seed: string, examData: ExamData) => Promise<Block>} */
async function singleView(question, number, seed, examData) {
  const { id, drill, worth = 1 } = question;
  const node = await markupOf(question, examData);
  if (!node) return gone();
  node.id = `q-${id}`;
  node.dataset.question = id;
  const tag = say(worth > 1 ? "exam_problem" : "exam_number", { number, marks: worth });
  one(node, ".question-tag").textContent = tag;
  one(node, ":scope > details").hidden = true;
  const fields = await addFields(node, seed);
  node.append(reportLink(id));
  return {
    node,
    views: [{ id, node, worth, reviewedAs: drill ?? id, fields, show: addVerdict(node) }],
  };
}

/**
 * @param {import("../shared/progress/attempts.js").Attempt} attempt
 * @param {ExamData} examData
 */
export async function viewsOf(attempt, examData) {
  const { problems, questions } = attempt;
  const { seed } = settingsOf(attempt);
  const inParts = problems.map((problem, at) => {
    const family = examData.stock.families[problem.family];
    const own = questions.filter((question) => question.problem === at);
    return family ? problemView(problem, family, own, at + 1, examData.contents) : gone();
  });
  const singles = questions
    .filter(({ part }) => !part)
    .map((question, at) => singleView(question, problems.length + at + 1, seed, examData));
  const blocks = [...inParts, ...(await Promise.all(singles))];
  return { nodes: blocks.map(({ node }) => node), views: blocks.flatMap(({ views }) => views) };
}

/** Stops a question's answer from being changed. @param {HTMLElement} node */
export function lock(node) {
  for (const control of node.querySelectorAll("input, textarea, select, button")) {
    control.setAttribute("disabled", "");
  }
}
