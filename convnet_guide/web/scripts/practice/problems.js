// Drills: one fresh problem after another, on a page of practice or in a lesson.

import { FRESH } from "../shared/questions/bank.js";
import { loadDrill, posed } from "../shared/questions/drills.js";
import { makeAnswerable } from "../shared/questions/question.js";
import { all, button, element, say, tryStorage } from "../shared/site.js";
import { keyOf } from "../shared/storage/keys.js";

/** @type {Map<string, number>} */
const drawn = new Map();
/** @type {Map<string, number>} What was on the page when it was reloaded for an update. */
const resumed = new Map(history.state?.draws);
if (resumed.size) history.replaceState({ ...history.state, draws: [] }, "");

addEventListener("before-reload", () => {
  const draws = all(document, "[data-draw]").map(({ dataset }) => [
    dataset.question?.slice(FRESH.length),
    Number(dataset.draw),
  ]);
  history.replaceState({ ...history.state, draws }, "");
});

/**
 * How many problems of a kind this reader has drawn, counting this one. The problems were made in
 * a random order, so taking them in turn repeats none until all are seen.
 * @param {string} kind
 */
function countDraw(kind) {
  const key = keyOf(`drawn:${kind}`);
  const stored = Number.parseInt(tryStorage(() => localStorage.getItem(key)) ?? "", 10) || 0;
  // With storage blocked, the count lasts until the page is left.
  const count = Math.max(drawn.get(kind) ?? 0, stored) + 1;
  tryStorage(() => localStorage.setItem(key, String(count)));
  drawn.set(kind, count);
  return count;
}

/**
 * The next problem of a kind, not yet answerable.
 * @param {string} kind
 * @returns {Promise<HTMLElement>}
 */
export async function drawProblem(kind) {
  const [template, problems] = await loadDrill(kind);
  const draw = resumed.get(kind) ?? countDraw(kind);
  resumed.delete(kind);
  const question = posed(template, problems[draw % problems.length]);
  question.dataset.draw = String(draw);
  return question;
}

/** @param {HTMLElement} printed */
function offerMore(printed) {
  const kind = (printed.dataset.question ?? "").slice(FRESH.length);
  const status = element("span", { class: "aside", role: "status" });
  let [shown, isLoading] = [printed, false];

  /** Here the link to the explorer needn't wait inside the worked answer, as it does in an exam. */
  const bringOutLink = () => shown.append(...all(shown, ".solve"));

  async function renew() {
    if (isLoading) return;
    isLoading = true;
    status.textContent = "";
    try {
      const question = await drawProblem(kind);
      await makeAnswerable(question);
      shown.replaceWith(question);
      shown = question;
      bringOutLink();
      question.tabIndex = -1;
      question.focus({ preventScroll: true });
      (question.previousElementSibling ?? question).scrollIntoView();
    } catch {
      status.textContent = say("problem_failed");
    }
    isLoading = false;
  }

  bringOutLink();
  printed.after(element("p", {}, button(say("new_problem"), renew), " ", status));
  if (resumed.has(kind)) renew();
}

/** @param {HTMLElement} place in a lesson, or else the note for readers with scripts off */
export async function start(place) {
  const kind = place.dataset.drill;
  if (!kind) {
    place.remove();
    return all(document, `[data-question^="${FRESH}"]`).forEach(offerMore);
  }
  const question = await drawProblem(kind);
  await makeAnswerable(question);
  place.replaceChildren(question);
  offerMore(question);
}
