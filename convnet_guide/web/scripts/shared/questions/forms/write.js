// The answer is a few sentences, which the reader marks against the points of a model answer.

import { block } from "../../elements.js";
import { all, button, element, loadStyles, loadWords, one, say } from "../../site.js";
import { EMPTY } from "../mark-numbers.js";
import { finalWordOn } from "./common.js";

/** @import { Fields, Marked } from "./common.js" */

const MOST_CHARACTERS = 4000;
const LIMIT = { limit: MOST_CHARACTERS };

/** An answer's ticks are kept as a digit for each point, such as "101". @param {string} ticks */
export const marksIn = (ticks) => ({
  earned: [...ticks].filter((tick) => tick === "1").length,
  worth: ticks.length,
});

/** A box that grows with its text, and says so if some of that is too much to keep. */
function writingBox() {
  const box = element("textarea", { rows: 5, autocomplete: "off" });
  const sizer = element("span", { class: "sizer" }, box);
  const advice = element("p", { class: "typing-hint aside", role: "status" });
  const text = () => box.value.slice(0, MOST_CHARACTERS);
  const excess = () =>
    box.value.length > MOST_CHARACTERS ? { hint: "write_long", values: LIMIT } : null;

  function refresh() {
    sizer.dataset.text = text();
    const isTooLong = advice.classList.toggle("too-long", Boolean(excess()));
    box.setAttribute("aria-invalid", String(isTooLong));
    const words = say(excess()?.hint ?? "write_advice", LIMIT);
    if (advice.textContent !== words) advice.textContent = words;
  }

  refresh();
  box.addEventListener("input", refresh);
  const label = element("label", {}, say("your_answer"), sizer);
  return { node: block("written", label, advice), box, text, excess, refresh };
}

/** Puts a box to tick beside each marking point, which shows once there is an answer to mark. */
function tickBoxes(/** @type {HTMLElement} */ points) {
  return all(points, ":scope > li").map((point, at) => {
    const tick = element("input", { type: "checkbox", value: at });
    point.append(element("label", {}, tick, element("span", {}, ...point.childNodes)));
    return tick;
  });
}

/**
 * What is read is the text, the ticks that were given as marks, and any that have yet to be.
 * @param {HTMLElement} question
 * @returns {Promise<Fields>}
 */
export async function write(question) {
  await Promise.all([loadWords("write"), loadStyles("write")]);
  const model = /** @type {HTMLDetailsElement} */ (one(question, ":scope > details"));
  const points = one(model, ":scope > ol");
  const { node, box, text, excess, refresh } = writingBox();
  const ticks = tickBoxes(points);
  const status = element("p", { class: "self-given", role: "status" });
  const giveButton = button("", give, "action primary give");
  let given = "";
  /** @type {(marked: Marked) => void} */
  let onGiven = () => {};
  let onTicked = () => {};
  model.before(node);
  points.before(element("p", { class: "giving aside" }, say("write_tick")));
  model.append(element("p", { class: "giving" }, giveButton));
  model.after(status);

  const ticked = () => ticks.map(({ checked }) => Number(checked)).join("");
  const isBlank = () => !text().trim();

  /** @param {"" | "blank" | "written"} state */
  function setMarking(state) {
    if (state) question.dataset.marking = state;
    else delete question.dataset.marking;
    for (const label of all(points, "label")) label.classList.toggle("option", state === "written");
  }

  function tell() {
    giveButton.textContent = say("write_give", marksIn(ticked()));
    status.textContent = given && say("write_given", marksIn(given));
  }

  /** @returns {Marked} */
  function markFinally() {
    const share = marksIn(given).earned / ticks.length;
    return { isRight: share === 1, share, feedback: [] };
  }

  function give() {
    given = ticked();
    tell();
    onGiven(markFinally());
  }

  // A tick is no change to the answer, and counts only when the marks are given.
  points.addEventListener("input", (event) => {
    event.stopPropagation();
    tell();
    onTicked();
  });

  return {
    read() {
      if (ticked() !== given.padEnd(ticks.length, "0")) return [text(), given, ticked()];
      return given ? [text(), given] : [text()];
    },
    write([written = "", marks = "", pending = ""]) {
      box.value = String(written);
      box.readOnly = false;
      setMarking("");
      given = String(marks).length === ticks.length ? String(marks) : "";
      const shown = pending.length === ticks.length ? pending : given;
      for (const [at, tick] of ticks.entries()) tick.checked = shown[at] === "1";
      refresh();
      tell();
    },
    proofread: excess,
    mark: () => (isBlank() ? EMPTY : (excess() ?? markFinally())),
    markFinally,
    selfMark(onMarked, onTick) {
      [onGiven, onTicked] = [onMarked, onTick];
      box.readOnly = true;
      Object.assign(model, { hidden: false, open: true });
      setMarking(isBlank() ? "blank" : "written");
      tell();
      if (isBlank()) node.replaceChildren(finalWordOn(EMPTY));
    },
  };
}
