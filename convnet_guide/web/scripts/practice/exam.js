// The mock exam. Its link holds the seed, so the same link gives the same paper.

import { button, element, one, say } from "../site.js";
import { borrowed, linkTo, loadBank, loadContents } from "./bank.js";
import { addFields } from "./fields.js";
import { record, trouble } from "./progress.js";
import { addVerdict } from "./question.js";
import { freshSeed } from "./shuffle.js";
import { blank, keyOf, load, paper, save } from "./sitting.js";

const TIMERS = [20, 30, 45, 60];
const LONGEST_MINUTES = 180;

/** @param {HTMLElement} place */
export async function start(place) {
  const settings = new URL(location.href).searchParams;
  const [seed, minutes] = [settings.get("seed"), Number(settings.get("minutes"))];
  if (seed === null) return place.replaceChildren(startForm());
  if (!/^\w{1,20}$/.test(seed) || !(minutes >= 0 && minutes <= LONGEST_MINUTES)) {
    const refusal = element(
      "p",
      { role: "alert" },
      say("exam_bad_link", { limit: LONGEST_MINUTES }),
    );
    return place.replaceChildren(refusal, startForm());
  }
  const [contents, bank] = await Promise.all([loadContents(), loadBank()]);
  const items = paper(contents, seed).map(({ id, chapter }, at) => {
    const question = borrowed(bank[id], chapter.url);
    one(question, ".question-tag").textContent = say("exam_number", { number: at + 1 });
    one(question, ":scope > details").hidden = true;
    return { id, chapter, question, fields: addFields(question, seed), show: addVerdict(question) };
  });
  sit(place, items, seed, minutes);
}

function startForm() {
  const options = TIMERS.map((minutes) =>
    element("option", { value: minutes }, say("exam_minutes", { minutes })),
  );
  const timer = element(
    "select",
    { name: "minutes" },
    element("option", { value: 0 }, say("exam_untimed")),
    ...options,
  );
  const seed = element("input", { type: "hidden", name: "seed" });
  const form = element(
    "form",
    { class: "actions" },
    seed,
    element("label", {}, `${say("exam_timer")} `, timer),
    element("button", { class: "action primary" }, say("exam_start")),
  );
  form.addEventListener("submit", () => {
    seed.value = freshSeed();
  });
  return form;
}

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {import("./bank.js").Chapter} chapter
 * @property {HTMLElement} question
 * @property {import("./fields.js").Fields} fields
 * @property {ReturnType<typeof addVerdict>} show
 */

/**
 * @param {HTMLElement} place
 * @param {Item[]} items
 * @param {string} seed
 * @param {number} minutes none if 0
 */
function sit(place, items, seed, minutes) {
  let sitting = load(seed);
  let isMarked = false;
  const [count, clock] = [element("span"), element("span", { role: "timer" })];
  const bar = element("p", { class: "exam-bar" }, count, clock);
  const unanswered = () => items.filter(({ fields }) => !fields.read().some(Boolean)).length;
  const finish = button(
    say("exam_finish"),
    () => (!unanswered() || confirm(say("exam_confirm", { count: unanswered() }))) && handIn(),
    "action primary",
  );
  place.replaceChildren(bar, ...items.map(({ question }) => question), finish);

  function refresh() {
    for (const { id, fields } of items) fields.write(sitting.answers[id] ?? []);
    tick();
  }

  function tick() {
    if (isMarked) return;
    const left = Math.ceil(minutes * 60 - (Date.now() - sitting.began) / 1000);
    count.textContent = say("exam_answered", {
      done: items.length - unanswered(),
      total: items.length,
    });
    if (sitting.isHandedIn || (minutes && left <= 0)) handIn();
    else if (minutes)
      clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }

  function handIn() {
    isMarked = true;
    sitting.hasPartMarks ||= !sitting.isHandedIn;
    const marks = items.map(({ id, question, fields, show }) => {
      const marked = fields.markFinally();
      if (!sitting.isHandedIn) record(id, marked.isRight);
      show(marked);
      one(question, ":scope > details").hidden = false;
      for (const input of question.querySelectorAll("input")) input.disabled = true;
      return (sitting.hasPartMarks && marked.share) || Number(marked.isRight);
    });
    sitting.isHandedIn = true;
    save(seed, sitting);
    const again = button(say("exam_again"), () => {
      save(seed, blank());
      location.reload();
    });
    const report = reportOn(items, marks);
    report.append(element("p", { class: "actions" }, again), startForm());
    finish.remove();
    bar.replaceWith(report);
    report.focus();
  }

  for (const { id, question, fields, show } of items) {
    question.addEventListener("input", () => {
      sitting.answers[id] = fields.read();
      save(seed, sitting);
      show(null);
      tick();
    });
    // Say at once if an answer can't be read, but nothing of whether it is right.
    question.addEventListener("change", () => isMarked || show(fields.proofread()));
  }
  function catchUp() {
    if (isMarked) return;
    sitting = load(seed);
    refresh();
  }
  window.addEventListener("storage", ({ key }) => key === keyOf(seed) && catchUp());
  window.addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  save(seed, sitting);
  refresh();
  setInterval(tick, 500);
}

/** @param {number[]} marks rounded down, so that only a perfect score looks like one */
const totalOf = (marks) => Math.floor(100 * marks.reduce((sum, mark) => sum + mark, 1e-9)) / 100;

/**
 * @param {Item[]} items
 * @param {number[]} marks
 */
function reportOn(items, marks) {
  const rows = [...new Set(items.map(({ chapter }) => chapter))].map((chapter) => {
    const own = marks.filter((_, at) => items[at].chapter === chapter);
    const right = totalOf(own);
    const score = `${right === own.length ? "✓" : "✕"}\u00a0${right}/${own.length}`;
    return element("tr", {}, element("td", {}, linkTo(chapter)), element("td", {}, score));
  });
  const head = element(
    "tr",
    {},
    element("th", {}, say("exam_reread")),
    element("th", {}, say("exam_marks")),
  );
  const problem = trouble();
  return element(
    "section",
    { class: "exam-report", tabindex: -1 },
    element("h2", {}, say("exam_score", { right: totalOf(marks), total: marks.length })),
    element("p", {}, say(problem ?? "exam_to_review")),
    element("table", { class: "data" }, element("thead", {}, head), element("tbody", {}, ...rows)),
  );
}
