// The mock exam's page. Its link says which paper to open, if any.

import { actions, linkAt } from "../shared/elements.js";
import { begin, load, settingsOf, worthOf } from "../shared/progress/attempts.js";
import { LONGEST_MINUTES, paperAddress, settingsIn } from "../shared/progress/paper-link.js";
import { button, element, fetchJson, home, say } from "../shared/site.js";
import { chooseQuestions } from "./choose-questions.js";
import { copyButton } from "./copy-button.js";
import { listedPaper } from "./paper.js";
import { printLinks, showPrintable } from "./print.js";
import {
  completeReleased,
  migrated,
  QUESTIONS,
  releasedPaper,
  releasedSeeds,
} from "./release-1/migration.js";
import { STOCK, seededPaper } from "./release-2/seeded-paper.js";
import { marksByLesson, reportOn, resultAsText, titleOf } from "./report.js";
import { startPage } from "./start-page.js";
import { takePaper } from "./take-paper.js";
import { loadExamData } from "./views.js";

/** @import { Attempt } from "../shared/progress/attempts.js" */
/** @import { Settings } from "../shared/progress/paper-link.js" */
/** @import { ExamData } from "./views.js" */

/** @param {HTMLElement} place */
export async function start(place) {
  const settings = settingsIn(location.search);
  const [examData] = await Promise.all([loadExamData(), migrateReleased()]);
  if (!settings) return place.replaceChildren(...startPage(examData));
  const isExam = settings !== "broken" && settings.kind !== "check";
  const attempt = isExam ? await open(withQuestions(settings, examData), examData) : undefined;
  if (!attempt || !worthOf(attempt.questions)) {
    const refusal = say("exam_bad_link", { limit: LONGEST_MINUTES });
    return place.replaceChildren(element("p", { role: "alert" }, refusal), ...startPage(examData));
  }
  // The page's introduction has been read by now, and would push the paper off a phone's screen.
  for (const text of place.parentElement?.querySelectorAll(":scope > p") ?? []) text.remove();
  const printed = new URLSearchParams(location.search).get("print");
  if (printed) return showPrintable(place, attempt, examData, printed === "key");
  const links = actions(...printLinks(attempt));
  const tools = element("div", {}, element("p", {}, titleOf(attempt)), links);
  await takePaper(
    place,
    attempt,
    examData,
    (marked, isFinal) => report(marked, isFinal, examData),
    tools,
  );
}

/**
 * A link that was typed by hand lists no questions. It is given its own, to be shared in its place.
 * @type {(settings: Settings, examData: ExamData) => Settings}
 */
function withQuestions(settings, { stock, usualMarks }) {
  if (settings.kind !== "set" || settings.codes.length) return settings;
  const asked = { ...settings, marks: settings.marks || usualMarks };
  const whole = { ...asked, codes: chooseQuestions(stock, asked) };
  const url = new URL(paperAddress(whole), home);
  const printed = new URLSearchParams(location.search).get("print");
  if (printed) url.searchParams.set("print", printed);
  history.replaceState(history.state, "", url);
  return whole;
}

async function migrateReleased() {
  if (releasedSeeds().length) completeReleased(await fetchJson(QUESTIONS));
}

/**
 * @param {Settings} settings
 * @param {ExamData} examData
 * @returns {Promise<Attempt>}
 */
async function open(settings, { stock }) {
  const [stored, address] = [load(settings), paperAddress(settings)];
  // The first release kept a paper's timer in its link alone.
  if (stored) return settings.kind === "seed" && settings.minutes ? { ...stored, address } : stored;
  const earlier = load({ ...settings, attempt: 1 });
  if (earlier) return begin(earlier, address);
  if (settings.kind === "set") return begin(listedPaper(stock, settings), address);
  if (settings.kind === "paper") {
    return begin(seededPaper(await fetchJson(STOCK), stock.families, settings), address);
  }
  const released = await fetchJson(QUESTIONS);
  const inHistory = migrated(released, settings.seed, history.state);
  return { ...(inHistory ?? begin(releasedPaper(released, settings.seed), address)), address };
}

/** @type {(attempt: Attempt, isFinal: boolean, examData: ExamData) => HTMLElement} */
function report(attempt, isFinal, { contents }) {
  function retake() {
    const settings = settingsOf(attempt);
    while (load(settings)) settings.attempt += 1;
    location.assign(new URL(paperAddress(settings), home));
  }
  return reportOn(
    attempt,
    element("p", {}, say("exam_to_review")),
    marksByLesson(attempt, contents),
    actions(
      linkAt("exam/", say("exam_another"), "action primary"),
      button(say("exam_again"), retake),
      linkAt("review/", say("exam_review")),
      ...printLinks(attempt),
    ),
    copyButton(say("exam_copy"), resultAsText(attempt, isFinal, contents)),
  );
}
