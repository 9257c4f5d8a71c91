// One question that can be answered, checked and tried again.

import { aside } from "../elements.js";
import { progress, record, trouble } from "../progress/progress.js";
import { freshSeed } from "../shuffle.js";
import { button, element, one, say } from "../site.js";
import { FRESH } from "./bank.js";
import { addFields } from "./fields.js";
import { reportLink } from "./report-link.js";

/**
 * Adds the place where a verdict appears, and gives the function that puts one there.
 * @param {HTMLElement} question
 */
export function addVerdict(question) {
  const place = element("div", { class: "verdict", role: "status" });
  one(question, ":scope > details").before(place);
  /**
   * @param {import("./forms/common.js").Marked | import("../numbers.js").Hint | null} marked
   * @param {string} [note]
   */
  return (marked, note) => {
    place.replaceChildren();
    delete question.dataset.result;
    if (!marked) return;
    if ("hint" in marked) {
      question.dataset.result = "unread";
      place.append(element("p", {}, say(marked.hint, marked.values)));
    } else {
      question.dataset.result = marked.isRight ? "right" : "wrong";
      place.append(
        element(
          "p",
          { class: "mark" },
          say(marked.isCarried ? "carried" : question.dataset.result),
        ),
        ...marked.feedback,
      );
    }
    if (note) place.append(aside(say(note)));
  };
}

/**
 * Only the first try counts towards progress, and a right one only if the answer was still shut.
 * @param {HTMLElement} question
 * @param {(isRight: boolean) => void} [onFirstTry]
 * @param {boolean} [showsLastTry] for a written answer, which is kept
 */
export async function makeAnswerable(question, onFirstTry = () => {}, showsLastTry = false) {
  const fields = await addFields(question, freshSeed());
  const show = addVerdict(question);
  const { question: id, draw } = question.dataset;
  question.append(reportLink(draw ? `${id}, draw ${draw}` : `${id}`));
  if (fields.selfMark) {
    const { keepWritten } = await import("./written-answers.js");
    return keepWritten(question, fields, show, { onFirstTry, showsLastTry });
  }
  const answer = one(question, ":scope > details");
  let [wasTried, wasRevealed, wasChanged] = [false, false, false];
  /** @type {string | undefined} why a right answer would no longer count */
  let uncounted;
  const checkButton = button(say("check"), check, "action primary check");
  one(question, ":scope > .verdict").before(checkButton);

  function check() {
    const marked = fields.mark();
    if ("hint" in marked) return show(marked, "not_counted");
    // Code that was read as wrong may prove right when it is run, and is still the first try.
    const isOverturned = uncounted === "first_try_only" && marked.isRight && !wasChanged;
    if (!wasTried || isOverturned) {
      if (!marked.isRight) uncounted = "first_try_only";
      else uncounted = wasRevealed ? "answer_was_open" : undefined;
      if (uncounted !== "answer_was_open") record(question.dataset.question ?? "", marked.isRight);
    }
    show(marked, trouble() ?? (marked.isRight ? uncounted : undefined));
    if (!wasTried) onFirstTry(marked.isRight);
    wasTried = true;
  }

  answer.addEventListener("toggle", () => {
    wasRevealed ||= !wasTried && question.contains(checkButton);
  });
  question.addEventListener("input", () => {
    wasChanged = wasTried;
    show(null);
  });
  question.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement))
      return;
    const inputs = Array.from(question.querySelectorAll("input"));
    const empty = inputs.slice(inputs.indexOf(event.target) + 1).find((input) => !input.value);
    if (empty) empty.focus();
    else check();
  });
}

/** A lesson's question also says how it went last time, until it is tried again. @param {HTMLElement} question */
export function start(question) {
  const id = question.dataset.question ?? "";
  const entry = id.startsWith(FRESH) ? undefined : progress().questions[id];
  const state = entry?.streak ? "was_right" : "was_missed";
  const note = element("span", { "data-last": state }, ` · ${say(state)}`);
  if (entry && question.dataset.form !== "write") one(question, ".question-tag").append(note);
  return makeAnswerable(question, () => note.remove(), true);
}
