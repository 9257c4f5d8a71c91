// A piece of code with its buttons and its output: a listing, an exercise, or a model to explain.

import { block, sentence } from "../shared/elements.js";
import { keepingPlace } from "../shared/place.js";
import { all, button, element, one, say } from "../shared/site.js";
import { loadEditor, mountEditor } from "./editor.js";
import { faultView, verbatim } from "./faults.js";
import { LIMITS } from "./limits.js";
import { run } from "./runtime.js";
import { savedEdit, saveEdit } from "./saved-edits.js";
import { asShown } from "./terminal.js";
import { questionForm } from "./unknowns.js";

/** @type {Map<HTMLElement, Panel>} */
const panels = new Map();
const SAVE_AFTER = 400;

/** @param {HTMLElement} root */
export function panelOf(root) {
  const panel = panels.get(root) ?? new Panel(root);
  panels.set(root, panel);
  return panel;
}

for (const event of ["pagehide", "visibilitychange"]) {
  addEventListener(event, () => {
    for (const panel of panels.values()) panel.save();
  });
}

/** @param {HTMLElement} root @returns {Promise<{present: Function}>} */
const presenterOf = (root) =>
  root.dataset.task === "mark" ? import("./exercise.js") : import("./explanation.js");

class Panel {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.name = root.dataset.code ?? "";
    this.listing = one(root, ":scope > .highlight");
    this.original = (one(this.listing, "code").textContent ?? "").trimEnd();
    this.code = this.saved = savedEdit(this.name) ?? this.original;
    this.output = one(root, "[data-output]");
    if (root.dataset.task !== "explain") this.output.setAttribute("aria-live", "polite");
    this.status = element("div", { class: "run-status", role: "status" });
    this.notes = block("run-notes");
    this.reset = button(say("py_reset"), () => this.restoreOriginal());
    this.stop = button(say("py_stop"), () => this.running?.abort());
    [this.reset.dataset.action, this.stop.dataset.action] = ["reset", "stop"];
    /** @type {import("./editor.js").Editor | undefined} */
    this.editor = undefined;
    /** @type {AbortController | undefined} */
    this.running = undefined;
    /** @type {Promise<void> | undefined} */
    this.finished = undefined;
    this.saving = 0;
    /** @type {import("./unknowns.js").Answer[]} They hold only for the code that asked. */
    this.answers = [];
    one(root, ".run-tools").append(this.reset, this.stop);
    this.output.before(this.status);
    this.output.after(this.notes);
    root.addEventListener("focusout", () => this.save());
    this.showButtons();
  }

  /** @param {string} action */
  async act(action) {
    // A graph beside the listing stops following it: the editor and the output need the room.
    this.root.closest("[data-figure]")?.classList.add("is-in-use");
    if (action === "run") return this.run();
    if (action === "edit") return (await this.openEditor())?.focus();
    if (action === "restore" || action === "open") await this.openEditor();
  }

  showButtons() {
    const hadFocus = [this.reset, this.stop].find((each) => each === document.activeElement);
    this.reset.hidden = !this.editor && this.code === this.original;
    this.stop.hidden = !this.running;
    this.root.classList.toggle("is-edited", this.code !== this.original);
    if (hadFocus?.hidden) one(this.root, '[data-action="run"]').focus({ preventScroll: true });
  }

  /** @param {string} key */
  tell(key, values = {}) {
    this.status.replaceChildren(key && say(key, values));
  }

  async openEditor() {
    try {
      await loadEditor();
    } catch {
      one(this.listing, "code").textContent = this.code; // what Run would run
      this.tell("py_no_editor");
      return;
    }
    this.editor ??= keepingPlace(this.root, () =>
      mountEditor(this.listing, {
        code: this.code,
        onChange: (code) => this.change(code),
        onRun: () => this.run(),
      }),
    );
    this.showButtons();
    return this.editor;
  }

  /** @param {string} code */
  change(code) {
    this.answers = [];
    this.code = code;
    clearTimeout(this.saving);
    this.saving = setTimeout(() => this.save(), SAVE_AFTER);
    this.showButtons();
  }

  /** Only a change is written, so that a tab left open doesn't undo another's work. */
  save() {
    if (this.code === this.saved || this.code.length > LIMITS.code) return;
    const trouble = saveEdit(this.name, this.code === this.original ? null : this.code);
    if (trouble) this.notes.replaceChildren(sentence("py_not_saved"));
    else this.saved = this.code;
  }

  async restoreOriginal() {
    this.running?.abort();
    await this.finished;
    if (this.editor) this.editor.replace(this.original);
    else one(this.listing, "code").textContent = this.original;
    this.change(this.original);
    this.clear();
    this.save();
    delete this.root.dataset.state;
    this.tell("py_was_reset");
  }

  clear() {
    this.output.replaceChildren();
    this.notes.replaceChildren();
    delete this.root.dataset.result;
  }

  /** @param {import("./runtime.js").Sources} sources */
  request({ listings }) {
    const [page, own] = this.name.split("/");
    const { task = "run", exercise, module } = this.root.dataset;
    const regions = task === "run" ? (listings[page] ?? []) : [];
    const earlier = regions
      .slice(
        0,
        Math.max(
          regions.findIndex(([name]) => name === own),
          0,
        ),
      )
      .map(([name, original]) => {
        const code = panelNamed(`${page}/${name}`)?.code ?? original;
        return { name, original, code };
      });
    const answers = Object.fromEntries(this.answers.map(({ key, value }) => [key, value]));
    return { task, exercise, module, code: this.code, earlier, answers };
  }

  run() {
    if (!this.running) this.finished = this.runOnce();
    return this.finished;
  }

  async runOnce() {
    const { root, output } = this;
    this.running = new AbortController();
    root.dataset.state = "running";
    this.clear();
    this.save();
    this.tell("py_waiting");
    this.showButtons();
    const { code } = this;
    const printed = new Printed(output);
    const presenter = root.dataset.task ? presenterOf(root).catch(() => undefined) : undefined;
    /** @type {import("./runtime.js").Result} */
    let result = { error: { limit: "code" } };
    if (this.code.length <= LIMITS.code) {
      result = await run((all) => this.request(all), this.listener(printed), this.running.signal);
    }
    printed.show();
    const present = (await presenter)?.present;
    if (presenter && !present) result = { error: { limit: "network" } };
    if (result.question || this.answers.length) this.ask(result.question, code);
    present?.(result, root, output);
    if (result.error) output.append(faultView(result.error, this.place));
    const hasFailed = result.error || (result.verdict && result.verdict.kind !== "passed");
    this.tell(hasFailed || presenter ? "" : output.hasChildNodes() ? "py_ran" : "py_ran_silently");
    root.classList.toggle("has-not-run", /browser|network/.test(result.error?.limit ?? ""));
    this.running = undefined;
    this.showButtons();
    root.dataset.state = hasFailed ? "failed" : "done";
  }

  /** @param {import("./unknowns.js").Question | undefined} question @param {string} code */
  ask(question, code) {
    const form = questionForm(this.answers, question, (answers) => {
      this.answers = code === this.code ? answers : [];
      this.run();
    });
    this.output.append(form);
    if (question) all(form, "input").pop()?.focus();
  }

  /** @param {Printed} printed @returns {import("./runtime.js").Listener} */
  listener(printed) {
    const bar = element("progress", { max: 1, "aria-label": say("py_download") });
    return {
      onProgress: (share, megabytes) => {
        if (!this.running || this.running.signal.aborted) return;
        if (!bar.isConnected)
          this.status.replaceChildren(say("py_downloading", { megabytes }), bar);
        bar.value = share;
      },
      onMessage: (kind, text) => {
        if (kind === "output") printed.add(text);
        else if (kind === "loading") this.tell(text ? "py_starting" : "py_running", { name: text });
        else this.notes.append(sentence(`py_note_${kind}`), text && verbatim(text));
      },
    };
  }

  get place() {
    const notebook = /** @type {HTMLAnchorElement | null} */ (
      document.querySelector('a[href$=".ipynb"]')
    );
    /** @param {string} listing @param {number} line */
    const goTo = async (listing, line) => {
      const panel = listing ? panelNamed(`${this.name.split("/")[0]}/${listing}`) : this;
      panel?.root.closest("details")?.setAttribute("open", "");
      (await panel?.openEditor())?.goToLine(line);
    };
    return { notebook: notebook?.href, goTo };
  }
}

/** @param {string} name */
function panelNamed(name) {
  const root = all(document, "[data-run]").find((each) => each.dataset.code === name);
  return root && panelOf(root);
}

/** Output as it arrives, drawn at most once a frame. */
class Printed {
  /** @param {HTMLElement} place */
  constructor(place) {
    this.place = place;
    this.text = "";
    this.frame = 0;
    this.view = element("pre", { class: "printed", tabindex: 0 });
  }

  /** @param {string} text */
  add(text) {
    this.text += text;
    this.frame ||= requestAnimationFrame(() => this.show());
  }

  show() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.view.textContent = asShown(this.text).trimEnd();
    if (this.view.textContent && !this.view.isConnected) this.place.prepend(this.view);
  }
}
