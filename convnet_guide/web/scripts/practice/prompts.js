// The drill for written answers: one lesson's prompts or all of them, the least practised first.

import { labelled, menu } from "../shared/controls.js";
import { borrowed, linkTo, loadBank, loadContents } from "../shared/questions/bank.js";
import { makeAnswerable } from "../shared/questions/question.js";
import { triesAt } from "../shared/questions/written-answers.js";
import { button, element, loadStyles, loadWords, say, sayWhy } from "../shared/site.js";

/** When it was last marked. One left half-written comes first of all. @param {string} id */
function turnOf(id) {
  const [last] = triesAt(id);
  if (last?.ticks) return last.began;
  return last?.text.trim() ? -last.began : 0;
}

/** @param {HTMLElement} place */
export async function start(place) {
  const [contents, bank] = await Promise.all([
    loadContents(),
    loadBank(),
    loadWords("write"),
    loadStyles("exam"),
  ]);
  const chapters = contents.filter(({ written }) => written.length);
  const choice = menu([
    ["", say("write_every_lesson")],
    ...chapters.map(({ url, title }) => [url, title]),
  ]);
  const stage = element("div", { tabindex: -1, class: "prompt-stage" });
  /** @type {Set<string>} */
  const asked = new Set();

  async function next() {
    const prompts = chapters
      .filter(({ url }) => !choice.value || url === choice.value)
      .flatMap((chapter) => chapter.written.map((id) => ({ id, chapter, turn: turnOf(id) })))
      .sort((a, b) => a.turn - b.turn);
    if (prompts.every(({ id }) => asked.has(id))) asked.clear();
    const [{ id, chapter }] = prompts.filter((prompt) => !asked.has(prompt.id));
    asked.add(id);
    const question = borrowed(bank[id], chapter.url);
    try {
      await makeAnswerable(question);
      stage.replaceChildren(element("p", {}, linkTo(chapter)), question);
    } catch (error) {
      stage.replaceChildren(element("p", {}, sayWhy(error)));
    }
  }

  async function goOn() {
    await next();
    stage.focus({ preventScroll: true });
    stage.scrollIntoView();
  }

  choice.addEventListener("change", next);
  await next();
  place.replaceChildren(
    labelled(say("write_lesson"), choice),
    stage,
    button(say("write_next"), goOn),
  );
}
