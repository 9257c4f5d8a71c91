// Runs an attempt: keeps what is typed, counts down, and marks the paper when it is handed in.

import { block } from "../shared/elements.js";
import {
  answeredIn,
  begin,
  isUntouched,
  latest,
  load,
  remove,
  save,
  secondsLeft,
  settingsOf,
  withAnswer,
} from "../shared/progress/attempts.js";
import { record, trouble } from "../shared/progress/progress.js";
import { button, element, one, say } from "../shared/site.js";
import { lock, viewsOf } from "./views.js";

/** @import { Attempt } from "../shared/progress/attempts.js" */
/** @import { Marked } from "../shared/questions/forms/common.js" */
/** @import { ExamData, View } from "./views.js" */

/** @param {Marked} marked */
const markOf = ({ isRight, share }) => share ?? Number(isRight);

/** Code that only running can mark, and that hasn't been run. @param {View} view */
const isPending = ({ fields }) => fields.markLater && fields.markFinally().isPending;

/** @type {(view: View, answers: Attempt["answers"]) => boolean} */
const isBlank = ({ id }, answers) => !answers[id]?.join("").trim();

/**
 * Parts that share a kind of practice problem send it to review if any is missed. When the timer
 * hands a paper in, only what the reader typed counts, and as of when they typed it.
 * @param {View[]} views
 * @param {Attempt} attempt with its marks
 */
function recordMarks(views, { marks = {}, answers, typedAt, timedOut }) {
  const counted = views.filter(
    (view) => !view.fields.selfMark && !isPending(view) && !(timedOut && isBlank(view, answers)),
  );
  for (const name of new Set(counted.map(({ reviewedAs }) => reviewedAs).filter(Boolean))) {
    const own = counted.filter(({ reviewedAs }) => reviewedAs === name);
    const when = timedOut && Math.max(...own.map(({ id }) => typedAt?.[id] ?? 0));
    // A repeated slip keeps its mark, but still needs practice.
    const isRight = own.every(
      ({ id, fields }) => marks[id] === 1 && !fields.markFinally().repeatsSlip,
    );
    record(name, isRight, when);
  }
}

/** @param {Attempt} attempt @param {View[]} views @returns {Attempt} */
const withMarks = (attempt, views) => ({
  ...attempt,
  marks: Object.fromEntries(views.map(({ id, fields }) => [id, markOf(fields.markFinally())])),
  ended: Date.now(),
});

/**
 * There is no other try on a paper, so a wrong answer is told what it earned.
 * @type {(view: View, marked: Marked, note?: string) => void}
 */
function showVerdict({ node, show, worth = 1 }, marked, note) {
  show(marked, note);
  if (marked.isRight) return;
  if (marked.isPending) node.dataset.result = "unread";
  const earned = Number((worth * markOf(marked)).toFixed(2));
  const key = marked.isPending ? "exam_pending_mark" : earned ? "exam_some_marks" : "exam_no_mark";
  one(node, ".verdict .mark").textContent = say(key, { earned, worth });
}

/** Says that the total may still rise, and leads to the code that would raise it. @param {View[]} views */
function pendingNote(views) {
  const links = views.filter(isPending).map(({ node }) => {
    const name = one(node, ".question-tag").textContent ?? "";
    return element("li", {}, element("a", { href: `#${node.id}` }, name));
  });
  if (!links.length) return "";
  return block("pending", element("p", {}, say("exam_pending")), element("ul", {}, ...links));
}

/**
 * The mark that was stored stands, even if today's marking would give another.
 * @param {View} view
 * @param {number} mark
 */
function showMark(view, mark) {
  const { node, fields } = view;
  const marked = fields.markFinally();
  if (marked.isRight === (mark === 1)) showVerdict(view, { ...marked, share: mark });
  else showVerdict(view, { isRight: mark === 1, share: mark, feedback: [] }, "exam_marked_then");
  one(node, ":scope > details").hidden = false;
  lock(node);
}

/**
 * @param {HTMLElement} place
 * @param {Attempt} attempt
 * @param {ExamData} examData
 * @param {(attempt: Attempt, isFinal: boolean) => HTMLElement} reportOn
 * @param {Node | string} [tools] shown above the paper until it is handed in
 */
export async function takePaper(place, attempt, examData, reportOn, tools = "") {
  const settings = settingsOf(attempt);
  const { nodes, views } = await viewsOf(attempt, examData);
  const [count, clock] = [element("span"), element("span", { role: "timer" })];
  const bar = element("p", { class: "exam-bar" }, count, clock);
  const warning = element("p", { class: "aside", role: "status" });
  const head = element("div", {}, warning, tools);
  const total = views.length;
  const finish = button(say("exam_finish"), askToHandIn, "action primary");
  let isMarked = false;
  /** @type {HTMLElement} The bar, and after hand-in the report. */
  let top = bar;
  place.replaceChildren(head, bar, ...nodes, finish);

  function keep() {
    const saved = save(attempt);
    attempt = saved.attempt;
    warning.textContent = saved.trouble ? `${say(saved.trouble)} ${say("exam_not_stored")}` : "";
  }

  /** Another tab may have written on the same paper, or handed it in. */
  function catchUp() {
    if (isMarked) return;
    attempt = latest(attempt);
    const twin = isUntouched(attempt) && load(settings);
    if (twin && twin.began !== attempt.began && !twin.marks && secondsLeft(twin) > 0) {
      remove(attempt); // two tabs opened the link at once, and each began it
      attempt = twin;
    }
    for (const { id, fields, show } of views) {
      const answers = attempt.answers[id] ?? [];
      if (`${answers}` === `${fields.read()}`) continue;
      fields.write(answers);
      show(fields.proofread());
    }
    if (attempt.marks) showMarks();
    else tick();
  }

  function tick() {
    if (isMarked) return;
    const left = secondsLeft(attempt);
    count.textContent = say("exam_answered", { done: answeredIn(attempt), total });
    if (left <= 0) timeUp();
    else if (left < Infinity) {
      clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    }
  }

  /** With nothing typed there is nothing to mark, so the clock starts again. */
  function timeUp() {
    if (answeredIn(latest(attempt))) return handIn(true);
    remove(attempt);
    attempt = begin(attempt, attempt.address);
    keep();
    warning.append(` ${say("exam_restarted")}`);
    catchUp();
  }

  function askToHandIn() {
    const unanswered = views.filter((view) => isBlank(view, attempt.answers));
    const unread = views.filter(({ fields }) => fields.proofread());
    const doubts = [
      unanswered.length ? say("exam_unanswered", { count: unanswered.length }) : "",
      unread.length ? say("exam_unread", { count: unread.length }) : "",
    ].filter(Boolean);
    if (!doubts.length || confirm([...doubts, say("exam_confirm")].join("\n"))) handIn(false);
    else [...unread, ...unanswered][0].node.scrollIntoView({ block: "center" });
  }

  /** @param {boolean} isByTimer */
  function handIn(isByTimer) {
    attempt = latest(attempt);
    for (const { id, fields } of views) fields.write(attempt.answers[id] ?? []);
    // A class's paper is kept even if blank, or handing it in would be a free look at the key.
    if (!attempt.marks && !answeredIn(attempt) && !settings.isForClass) {
      remove(attempt); // the reader sees the worked answers, and nothing is recorded
      attempt = withMarks(attempt, views);
      warning.textContent = say("exam_blank");
    } else if (!attempt.marks) {
      attempt = withMarks(
        isByTimer ? { ...attempt, timedOut: true } : { ...attempt, typedAt: undefined },
        views,
      );
      if (answeredIn(attempt)) recordMarks(views, attempt);
      keep();
    }
    const report = showMarks();
    report.focus({ preventScroll: true });
    report.scrollIntoView();
  }

  function showMarks() {
    isMarked = true;
    for (const view of views) {
      const { selfMark, markLater } = view.fields;
      /** @param {Marked} marked */
      const onMarked = (marked) => keepLaterMark(view, marked);
      if (selfMark) selfMark(onMarked, () => keepTicks(view));
      else showMark(view, attempt.marks?.[view.id] ?? 0);
      markLater?.(onMarked);
    }
    for (const part of [head, finish]) part.remove();
    return showReport();
  }

  function showReport() {
    const report = reportOn(attempt, !views.some(isPending));
    const problem = trouble();
    if (problem) warning.textContent = say(problem);
    one(report, "h2").after(pendingNote(views));
    report.append(warning);
    top.replaceWith(report);
    top = report;
    return report;
  }

  /** They earn nothing until the reader gives the marks. @param {View} view */
  function keepTicks({ id, fields }) {
    attempt = withAnswer(latest(attempt), id, fields.read());
    keep();
  }

  /**
   * One that the reader gives, or that comes from running their code.
   * @type {(view: View, marked: Marked) => void}
   */
  function keepLaterMark(view, marked) {
    const { id, fields, reviewedAs } = view;
    if (!fields.selfMark) showVerdict(view, marked);
    if (!answeredIn(attempt)) return;
    attempt = withAnswer(latest(attempt), id, fields.read());
    attempt = { ...attempt, marks: { ...attempt.marks, [id]: markOf(marked) } };
    record(reviewedAs, marked.isRight);
    keep();
    showReport();
  }

  for (const { id, node, fields, show } of views) {
    node.addEventListener("input", () => {
      attempt = latest(attempt);
      if (attempt.marks) return catchUp();
      attempt = withAnswer(attempt, id, fields.read());
      keep();
      show(null);
      tick();
    });
    // Say at once if an answer can't be read, but nothing of whether it is right.
    node.addEventListener("change", () => isMarked || show(fields.proofread()));
  }
  window.addEventListener("storage", catchUp);
  window.addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  if (!attempt.marks) keep();
  catchUp();
  setInterval(tick, 500);
}
