// Marks an answer that reading can't judge, by running it. Python is fetched only when asked for.

import { block, sentence } from "../../elements.js";
import { sizeToDownload } from "../../runtimes.js";
import { addressOf, button, element, one, say, sayWhy } from "../../site.js";
import { plainCode } from "../mark-code.js";
import { adviceOn, indentOf } from "./program.js";

/** @import { Marked } from "../forms/common.js" */

/** @param {string} typed as a phone's keyboard may have changed it */
export const asPython = (typed) =>
  typed
    .split("\n")
    .map((line) => indentOf(line).replace(/\s/g, " ") + plainCode(line))
    .join("\n");

export class Trial {
  /**
   * @param {HTMLElement} question
   * @param {import("./program.js").Program} program
   * @param {() => object} request what python/run-answer.js is to run
   */
  constructor(question, program, request) {
    this.program = program;
    this.request = request;
    /** "right" or "wrong" once the answer has run. It is stored with the answer. */
    this.outcome = "";
    /** @type {HTMLElement[]} */
    this.feedback = [];
    /** @type {AbortController | undefined} */
    this.running = undefined;
    /** @type {() => void} Outside a paper, the answer is checked again. */
    this.onOutcome = () => one(question, ".check").click();
    this.button = button(say("code_run"), () => this.run());
    this.cost = element("p", { class: "aside typing-hint" });
    this.status = element("div", { role: "status" });
    this.node = block("trial", this.button, this.status);
    this.answer = one(question, ":scope > details");
  }

  async tellCost() {
    const megabytes = await sizeToDownload(["python"]).catch(() => undefined);
    const key = megabytes === undefined ? "code_no_python" : "code_download";
    this.cost.textContent = megabytes === "" ? "" : say(key, { megabytes: megabytes ?? "" });
    return megabytes === "";
  }

  /** The answer has changed. @param {string} [outcome] that was stored with the new one */
  reset(outcome = "") {
    this.running?.abort();
    [this.outcome, this.feedback, this.running] = [outcome, [], undefined];
    this.status.replaceChildren();
    this.node.remove();
  }

  /** Beneath the verdict. */
  show() {
    this.answer.before(this.node);
    this.button.hidden = Boolean(this.running);
  }

  /** It starts by itself if there is nothing to download. */
  async offer() {
    this.show();
    if (!this.cost.parentNode) this.button.after(this.cost);
    if (await this.tellCost()) this.run();
  }

  /** @type {(onMarked: (marked: Marked) => void, mark: () => Marked) => void} */
  markLater(onMarked, mark) {
    this.onOutcome = () => onMarked(mark());
    this.button.disabled = false;
    if (!this.outcome) this.offer();
  }

  async run() {
    if (this.running || this.outcome) return;
    const running = new AbortController();
    this.running = running;
    this.show();
    const { setup } = this.program;
    const request = {
      earlier: [{ name: "setup", code: setup, original: setup }],
      ...this.request(),
    };
    const { outcome, slip, feedback } = await import(
      addressOf("assets/scripts/python/run-answer.js").href
    )
      .then(({ start }) => start(this.status, request, running))
      .catch((error) => ({ outcome: "", feedback: [element("p", {}, sayWhy(error))] }));
    if (this.running !== running) return;
    [this.running, this.outcome, this.button.hidden] = [undefined, outcome, false];
    this.status.replaceChildren(...(outcome ? [] : feedback));
    this.tellCost();
    if (!outcome) return;
    this.node.remove();
    const gap = Object.values(this.program.gaps).find(({ slips }) => slip in slips);
    this.feedback = [...(gap ? [element("p", {}, ...adviceOn(gap, slip))] : []), ...feedback];
    this.onOutcome();
  }

  /** @returns {Marked} */
  marked() {
    const said = sentence(`code_run_${this.outcome || "pending"}`);
    const feedback = [said, ...this.feedback];
    return { isRight: this.outcome === "right", isPending: !this.outcome, feedback };
  }
}
