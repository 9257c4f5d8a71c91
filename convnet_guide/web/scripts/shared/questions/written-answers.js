// A written answer in a lesson or in review: kept as it is typed, and then marked by its writer.

import { aside, block, fold } from "../elements.js";
import { record } from "../progress/progress.js";
import { readRecord, recordNames, timeAfter, writeRecord } from "../records.js";
import { button, element, language, one, say } from "../site.js";
import { marksIn } from "./forms/write.js";

/** @typedef {{began: number, text: string, ticks: string, pending: string}} Try one try at a question */

/** Each try has a record of its own, so that no tab or import replaces another's words. */
const prefixOf = (/** @type {string} */ id) => `written:${id}/`;

/** The latest first. @type {(id: string) => Try[]} */
export function triesAt(id) {
  const tries = recordNames(prefixOf(id)).flatMap((name) => {
    const [stored, began] = [readRecord(name), Number(name.slice(prefixOf(id).length))];
    const isSound = Array.isArray(stored) && stored.every((each) => typeof each === "string");
    const [text = "", ticks = "", pending = ""] = isSound ? stored : [];
    return isSound && began ? [{ began, text, ticks, pending }] : [];
  });
  return tries.sort((a, b) => b.began - a.began);
}

/**
 * The other answers, without the drafts that a later one only added to.
 * @type {(tries: Try[], current: string) => HTMLElement | string}
 */
function earlierAnswers(tries, current) {
  const texts = [current, ...tries.map(({ text }) => text)];
  const entries = tries
    .filter(({ text }, at) => !texts.slice(0, at + 1).some((x) => x.startsWith(text.trimEnd())))
    .flatMap(({ began, text, ticks }) => {
      const date = new Date(began).toLocaleDateString(language, { dateStyle: "medium" });
      const marks = ticks && ` · ${say("write_given", marksIn(ticks))}`;
      return [aside(date, marks), element("blockquote", {}, text)];
    });
  return entries.length ? fold(say("write_earlier"), ...entries) : "";
}

/**
 * Only the first marks of a visit decide whether the question comes back in review.
 * @param {HTMLElement} question
 * @param {import("./forms/common.js").Fields} fields
 * @param {ReturnType<typeof import("./question.js").addVerdict>} show
 * @param {{onFirstTry: (isRight: boolean) => void, showsLastTry: boolean}} options
 */
export function keepWritten(question, fields, show, { onFirstTry, showsLastTry }) {
  const id = question.dataset.question ?? "";
  const model = /** @type {HTMLDetailsElement} */ (one(question, ":scope > details"));
  const checkButton = button(say("check"), check, "action primary check");
  const againButton = button(say("write_again"), writeAgain);
  const afterwards = block("afterwards");
  /** @type {string | undefined} this try's record, once something has been done */
  let name;
  let wasCounted = false;
  one(question, ".written").after(checkButton);
  one(question, ".self-given").after(afterwards);

  function keep() {
    name ??= prefixOf(id) + timeAfter(triesAt(id)[0]?.began);
    const trouble = writeRecord(name, fields.read());
    show(trouble ? { hint: trouble } : null);
  }

  const earlier = () => earlierAnswers(triesAt(id), fields.read()[0]);

  function startMarking() {
    checkButton.remove();
    fields.selfMark?.(count, keep);
    afterwards.replaceChildren(element("p", {}, againButton), earlier());
  }

  function check() {
    const marked = fields.mark();
    if ("hint" in marked) return show(marked);
    startMarking();
    one(model, "summary").focus({ preventScroll: true });
  }

  /** @param {import("./forms/common.js").Marked} marked */
  function count({ isRight }) {
    keep();
    if (wasCounted) return;
    wasCounted = true;
    record(id, isRight);
    if (!isRight) afterwards.prepend(aside(say("write_returns")));
    onFirstTry(isRight);
  }

  function writeAgain() {
    name = undefined;
    fields.write(fields.read().slice(0, 1));
    model.open = false;
    afterwards.replaceChildren(earlier());
    one(question, ".written").after(checkButton);
    one(question, "textarea").focus();
  }

  question.addEventListener("input", keep);
  // Review asks afresh, unless the reader left in the middle of an answer.
  const [last] = triesAt(id);
  if (last && (showsLastTry || !last.ticks)) fields.write([last.text, last.ticks, last.pending]);
  const [, given, pending] = fields.read();
  if (given || pending) {
    startMarking();
    model.open = Boolean(pending);
  } else if (showsLastTry) afterwards.append(earlier());
}
