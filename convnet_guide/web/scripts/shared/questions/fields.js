// Gives a question the inputs of its form.

import { calculate } from "./forms/calculate.js";
import { choose } from "./forms/choose.js";

/** @import { Fields } from "./forms/common.js" */

/** @typedef {(question: HTMLElement, context: {seed: string}) => Fields | Promise<Fields>} Form */

/**
 * As in source/forms.py. One that few pages need is imported when it is met.
 * @type {Record<string, () => Form | Promise<Form>>}
 */
const FORMS = {
  calculate: () => (question) => calculate(question),
  backwards: async () => (await import("./forms/backwards.js")).backwards,
  choose: () => choose,
  debug: async () => (await import("./code/debug.js")).debug,
  fill: () => async (question) =>
    question.dataset.given
      ? (await import("./code/fresh-fill.js")).freshFill(question)
      : (await import("./forms/fill.js")).fill(question),
  write: async () => (await import("./forms/write.js")).write,
};

/**
 * @param {HTMLElement} question whose markup reads with scripts off. It may not be in the page yet
 * @param {string} seed decides the order of choices
 */
export async function addFields(question, seed) {
  if (question.dataset.picture) (await import("./pictures.js")).addPicture(question);
  const form = await FORMS[question.dataset.form ?? ""]();
  return form(question, { seed });
}
