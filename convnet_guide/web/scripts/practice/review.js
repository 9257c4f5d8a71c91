// Asks again what was missed, one question at a time.

import { bringForward, onChange, progress, trouble } from "../shared/progress/progress.js";
import { isDue } from "../shared/progress/schedule.js";
import {
  borrowed,
  FRESH,
  idsIn,
  linkTo,
  loadBank,
  loadContents,
} from "../shared/questions/bank.js";
import { makeAnswerable } from "../shared/questions/question.js";
import { button, element, language, loadStyles, say, sayWhy } from "../shared/site.js";
import { backupControls } from "./backup-controls.js";
import { CARD, cardView, loadDeck, newCards } from "./cards.js";
import { scheduled } from "./overview.js";

/**
 * An exercise starts from its starter here, and the reader's code in the lesson is left as it is.
 * @param {HTMLElement} exercise
 * @param {() => void} onMarked
 */
function setAfresh(exercise, onMarked) {
  Object.assign(exercise.dataset, { code: `review/${exercise.dataset.exercise}`, isReview: "" });
  exercise.addEventListener("marked", onMarked);
  queueMicrotask(() => exercise.setAttribute("open", ""));
}

/** @param {HTMLElement} place */
export async function start(place) {
  const status = element("p", { role: "status", tabindex: -1 });
  const stage = element("div");
  /** @type {Set<string>} */
  const asked = new Set();
  const [contents, bank] = await Promise.all([loadContents(), loadBank()]).catch(() => []);
  const hasCards = Object.keys(progress().questions).some((id) => id.startsWith(CARD));
  const loadCards = () => loadDeck().catch(() => /** @type {import("./cards.js").Deck} */ ({}));
  let deck = hasCards ? await loadCards() : {};
  await loadStyles("exam");
  place.replaceChildren(status, stage);

  async function takeStock() {
    deck = await loadCards();
    if (stage.hasChildNodes()) tell();
    else next();
  }
  const cards = newCards(contents ?? [], takeStock);
  document.getElementById("cards")?.nextElementSibling?.after(cards);
  document.getElementById("data")?.nextElementSibling?.after(
    backupControls(() => {
      asked.clear();
      stage.replaceChildren();
      takeStock();
    }),
  );

  /** Entries of questions that have left the guide are kept, but can't be asked. */
  const askable = () =>
    Object.entries(scheduled())
      .filter(
        ([id]) => [bank ?? {}, deck].some((x) => Object.hasOwn(x, id)) || id.startsWith(FRESH),
      )
      .sort(([, a], [, b]) => (a.due ?? Infinity) - (b.due ?? Infinity));
  const waiting = () =>
    askable().filter(([id, entry]) => isDue(entry, Date.now()) && !asked.has(id));

  function tell() {
    const due = askable().filter(([, entry]) => isDue(entry, Date.now())).length;
    const soonest = askable()[0]?.[1].due;
    const date = new Date(soonest ?? 0).toLocaleString(language, {
      dateStyle: "long",
      timeStyle: "short",
    });
    const state = say(due ? "review_due" : soonest ? "review_next" : "review_none", { due, date });
    const problem = bank ? trouble() : "load_failed";
    status.textContent = problem ? `${say(problem)} ${bank ? state : ""}` : state;
  }

  async function next() {
    if (!waiting().length) asked.clear();
    const id = waiting()[0]?.[0];
    tell();
    stage.replaceChildren();
    if (!id || !bank) return;
    asked.add(id);
    const goOn = () => next().then(() => status.focus());
    if (id.startsWith(CARD)) return stage.replaceChildren(cardView(id, deck[id], goOn));
    if (!isDue(progress().questions[id], Date.now())) bringForward(id);
    const chapter = contents?.find((each) => idsIn(each).includes(id));
    const onwards = button(say("review_onwards"), goOn);
    try {
      const question = chapter
        ? borrowed(bank[id], chapter.url)
        : await (await import("./problems.js")).drawProblem(id.slice(FRESH.length));
      if (question.dataset.exercise) setAfresh(question, tell);
      else await makeAnswerable(question, tell);
      stage.replaceChildren(element("p", {}, chapter ? linkTo(chapter) : ""), question, onwards);
    } catch (error) {
      stage.replaceChildren(element("p", {}, sayWhy(error)), onwards);
    }
  }

  next();
  onChange(takeStock);
}
