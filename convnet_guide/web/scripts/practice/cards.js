// Recall cards: say the answer, turn the card, and judge yourself.

import { labelled, menu } from "../shared/controls.js";
import { actions, block, linkAt } from "../shared/elements.js";
import { bringForward, progress, record, trouble } from "../shared/progress/progress.js";
import { borrowed } from "../shared/questions/bank.js";
import { button, element, fetchJson, language, one, say } from "../shared/site.js";

/**
 * @typedef {{url: string, anchor: string, html: string}} Card
 * @typedef {Record<string, Card>} Deck by id, in the lessons' order
 */

export const CARD = "card-";

/** @type {Promise<Deck> | undefined} */
let deck;

export function loadDeck() {
  deck ??= fetchJson(`assets/cards/${language}.json`).catch((error) => {
    deck = undefined;
    throw error;
  });
  return deck;
}

/**
 * @param {string} id
 * @param {Card} card
 * @param {() => void} onJudged
 */
export function cardView(id, { url, anchor, html }, onJudged) {
  const view = borrowed(html, url);
  const back = one(view, ".back");
  /** @param {boolean} wasKnown */
  const judge = (wasKnown) => () => {
    bringForward(id); // unlike a question, a card comes back even if it was never missed
    record(id, wasKnown);
    onJudged();
  };
  const turn = button(
    say("card_turn"),
    () => {
      turn.remove();
      back.hidden = false;
      back.focus();
    },
    "action primary",
  );
  const source = linkAt(`${url.replace(`${language}/`, "")}#${anchor}`, say("card_source"), "");
  const verdicts = [
    button(say("card_knew"), judge(true)),
    button(say("card_forgot"), judge(false)),
  ];
  back.append(element("p", {}, source), actions(...verdicts));
  back.before(element("p", {}, turn));
  return view;
}

/**
 * Offers the cards that the reader hasn't yet seen. They load when asked for.
 * @param {import("../shared/questions/bank.js").Chapter[]} contents
 * @param {() => Promise<void>} onJudged
 */
export function newCards(contents, onJudged) {
  const range = menu([["", say("card_all")], ...contents.map(({ url, title }) => [url, title])]);
  const label = labelled(say("card_from"), range);
  const [status, stage] = [element("p", { role: "status", tabindex: -1 }), element("div")];
  const go = button(say("card_start"), next);

  async function next() {
    const cards = await loadDeck().catch(() => undefined);
    const seen = progress().questions;
    const unseen = Object.entries(cards ?? {}).filter(
      ([id, { url }]) => !seen[id] && (!range.value || url === range.value),
    );
    const [state, problem] = [unseen.length ? "card_left" : "card_none", trouble()];
    status.textContent = say(cards ? state : "load_failed", { count: unseen.length });
    if (problem) status.append(` ${say(problem)}`);
    go.hidden = unseen.length > 0;
    stage.replaceChildren(unseen.length ? cardView(...unseen[0], judged) : "");
  }

  async function judged() {
    await Promise.all([onJudged(), next()]);
    status.focus();
  }

  range.addEventListener("change", next);
  return block("new-cards", label, go, status, stage);
}
