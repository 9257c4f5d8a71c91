// The choices for a new paper: its length, forms, lessons and timer.

import { labelled, menu } from "../shared/controls.js";
import { attempts, settingsOf } from "../shared/progress/attempts.js";
import { paperAddress, plainSettings } from "../shared/progress/paper-link.js";
import { freshSeed } from "../shared/shuffle.js";
import { all, button, element, home, say } from "../shared/site.js";
import { chooseQuestions } from "./choose-questions.js";
import { freshCodeOf, stampOf } from "./stock.js";
import { teacherTools } from "./teacher.js";

const TIMERS = [20, 30, 45, 60, 90, 120];
/** Of the usual length. */
const LENGTHS = [0.25, 0.5, 1, 1.5, 2];

/** @type {(label: string, boxes: (string | number)[][], isTicked: boolean) => HTMLElement} */
function tickBoxes(label, boxes, isTicked) {
  const labels = boxes.map(([value, text]) => {
    const box = element("input", { type: "checkbox", value });
    box.checked = isTicked;
    return element("label", { class: "option" }, box, element("span", {}, `${text}`));
  });
  return element("fieldset", { class: "options", "aria-label": label }, ...labels);
}

/** @param {HTMLElement} boxes */
const tickedIn = (boxes) => all(boxes, ":checked").map((box) => box.getAttribute("value") ?? "");

/** The codes of every question that the reader has been set. */
const seenCodes = () =>
  new Set(
    attempts().flatMap((attempt) => [
      ...settingsOf(attempt).codes,
      ...attempt.problems.map((problem) => freshCodeOf(problem.family, stampOf(problem))),
    ]),
  );

/** @param {import("./views.js").ExamData} examData */
export function startForm({ contents, stock, usualMarks }) {
  const lengths = LENGTHS.map((share) => Math.ceil(share * usualMarks));
  const length = menu(lengths.map((marks) => [marks, say("exam_length_marks", { marks })]));
  length.value = String(usualMarks);
  const formNames = Object.keys(stock.forms).map((form) => [form, say(`form_${form}`)]);
  const forms = tickBoxes(say("exam_forms"), formNames, true);
  forms.classList.add("short");
  const titles = contents.flatMap(({ lesson, title }) => (lesson ? [[lesson, title]] : []));
  const lessons = tickBoxes(say("exam_lessons"), titles, false);
  const range = menu([
    ["all", say("exam_all")],
    ["some", say("exam_some")],
  ]);
  lessons.hidden = true;
  range.addEventListener("change", () => {
    lessons.hidden = range.value === "all";
  });
  const scope = menu([
    ["lecture", say("exam_lecture")],
    ["deeper", say("exam_deeper")],
  ]);
  const timer = menu([
    [0, say("exam_untimed")],
    ...TIMERS.map((minutes) => [minutes, say("exam_minutes", { minutes })]),
  ]);
  const refusal = element("p", { role: "status" });

  /** A new paper's settings. If the choices allow none, it says why. */
  function newPaper() {
    const asked = {
      ...plainSettings("set", freshSeed()),
      marks: Number(length.value),
      forms: tickedIn(forms),
      minutes: Number(timer.value),
      lessons: lessons.hidden ? [] : tickedIn(lessons).map(Number),
      hasDeeper: scope.value === "deeper",
    };
    const codes = chooseQuestions(stock, asked, seenCodes());
    const fault =
      (!asked.forms.length && "exam_no_forms") ||
      (!lessons.hidden && !asked.lessons.length && "exam_no_lessons") ||
      (!codes.length && "exam_no_questions");
    refusal.textContent = fault ? say(fault) : "";
    return fault ? undefined : { ...asked, codes };
  }

  function start() {
    const settings = newPaper();
    if (settings) location.assign(new URL(paperAddress(settings), home));
  }

  // A browser would restore the menus after Back, but not what they show and hide.
  return element(
    "form",
    { autocomplete: "off" },
    labelled(say("exam_length"), length),
    labelled(say("exam_scope"), scope),
    labelled(say("exam_lessons"), range),
    lessons,
    labelled(say("exam_timer"), timer),
    element("p", {}, say("exam_forms")),
    forms,
    refusal,
    button(say("exam_start"), start, "action primary"),
    teacherTools(newPaper),
  );
}
