// What every explorer has: a problem kept in the address, its form, its answer and its working.

import { aside, block, fold, withSubscripts } from "../../shared/elements.js";
import { fillScreenButton } from "../../shared/fill-screen.js";
import { button, element, givenTo, home, say } from "../../shared/site.js";
import { stepsOf } from "../../shared/working.js";
import { inputsIn, pairsOf, writeAddress } from "./address.js";
import { Form } from "./form.js";
import { attempt, nameOf } from "./inputs.js";

/** @import { Inputs, Parser } from "./inputs.js" */

/**
 * @typedef {{answer: string, working: import("../../shared/working.js").Section[], steps?: number}} Solution
 * `steps` counts the decisions, where a solver can stop part of the way.
 */

const END = Number.POSITIVE_INFINITY;
const PAUSE_MS = 150;

// A phone's keyboard pans the page past the top of the layout, where the result would stick.
visualViewport?.addEventListener("scroll", () => {
  document.documentElement.style.setProperty("--panned", `${visualViewport?.offsetTop}px`);
});

/** @template {Solution} Solved */
export class Explorer {
  /**
   * @param {HTMLElement} root
   * @param {(parser: Parser, step: number) => Solved} solve
   * @param {number} [firstStep] how far through its lesson's example it opens
   */
  constructor(root, solve, firstStep = END) {
    this.root = root;
    this.solve = solve;
    this.name = root.dataset.explorer ?? "";
    /** What the lesson's script recorded: the problem, and whatever else this explorer draws. */
    this.given = givenTo(root);
    this.firstStep = "example" in root.dataset ? END : firstStep;
    this.step = this.firstStep;
    /** @type {Inputs} */
    this.inputs = this.given.problem;
    /** @type {Solved | undefined} */
    this.solved = undefined;
    /** @type {((solved: Solved | undefined) => void)[]} */
    this.watchers = [];
    this.form = new Form(this.name, (changes, typedIn) => this.change(changes, typedIn));
    /** @type {Inputs[]} what Undo goes back to, the latest last */
    this.history = [];
    this.saved = this.inputs;
    this.lastTypedIn = "";
    this.pendingRedraw = 0;
    this.undoButton = button(say("explorer_undo"), () => this.undo());
    this.result = element("p", { class: "result", role: "status" });
    this.picture = block("picture");
    this.notice = element("p", { class: "why", role: "alert" });
    this.working = element("ol", { class: "working" });
    this.steps = fold(say("explorer_steps"), this.working);
  }

  /** @type {(changes: Inputs, typedIn?: string) => void} */
  change(changes, typedIn) {
    this.inputs = { ...this.inputs, ...changes };
    this.goTo(END);
    this.save(typedIn);
  }

  /**
   * A change on the way to another, as in a drag, which the address and folded working need not follow.
   * @param {Inputs} changes
   */
  preview(changes) {
    this.inputs = { ...this.inputs, ...changes };
    this.step = END;
    this.redraw(this.steps.open);
  }

  /** After a drag or an arrow key. The working waits for a pause, since a held key repeats. */
  endMove() {
    this.save();
    clearTimeout(this.pendingRedraw);
    this.pendingRedraw = setTimeout(() => this.redraw(), PAUSE_MS);
  }

  /** @param {string} [typedIn] a run of keys in one control is one change, for Undo */
  save(typedIn = "") {
    const isSameRun = typedIn && typedIn === this.lastTypedIn;
    if (this.inputs !== this.saved && !isSameRun) this.history.push(this.saved);
    [this.saved, this.lastTypedIn] = [this.inputs, typedIn];
    this.undoButton.setAttribute("aria-disabled", String(!this.history.length));
    writeAddress(this.name, this.inputs === this.given.problem ? [] : this.pairs());
  }

  pairs() {
    return pairsOf(this.name, this.form.parser.used);
  }

  undo() {
    this.inputs = this.history.pop() ?? this.inputs;
    this.saved = this.inputs;
    this.goTo(END);
    this.save();
  }

  /** @param {number} step */
  goTo(step) {
    this.step = step;
    // What is above the control in use may grow or shrink, and must not move it.
    const held = this.root.contains(document.activeElement) ? document.activeElement : null;
    const before = held?.getBoundingClientRect().top ?? 0;
    this.redraw();
    const now = held?.isConnected ? held : document.getElementById(held?.id ?? "");
    if (now?.matches("input, select, .action"))
      scrollBy(0, now.getBoundingClientRect().top - before);
  }

  redraw(withWorking = true) {
    const { parser, solved } = attempt(this.inputs, (each) => this.solve(each, this.step));
    this.solved = solved;
    this.form.show(parser);
    this.notice.textContent = "";
    const answer = solved?.answer ?? whyNot(parser);
    if (this.result.textContent !== answer) this.result.replaceChildren(...withSubscripts(answer));
    this.result.classList.toggle("impossible", !solved);
    if (withWorking) this.working.replaceChildren(...stepsOf(solved?.working ?? []));
    for (const draw of this.watchers) draw(solved);
  }

  /** @param {(solved: Solved | undefined) => void} draw */
  watch(draw) {
    this.watchers.push(draw);
  }

  /**
   * Whether a field still holds the numbers that it has in a recorded problem.
   * @type {(name: string, problem: Inputs) => boolean}
   */
  holds(name, problem) {
    return String(this.form.parser.values[name]) === String(problem[name]);
  }

  /** @param {(name: string) => string} label */
  presets(label) {
    const presets = Object.entries(this.given.presets ?? {});
    return block(
      "buttons presets",
      ...presets.map(([name, inputs]) => button(label(name), () => this.change(inputs))),
    );
  }

  /** Buttons that walk from step nought to the last. At either end they keep the focus. */
  player() {
    const last = () => this.solved?.steps ?? 0;
    const now = () => Math.min(this.step, last());
    const targets = {
      start: () => 0,
      back: () => Math.max(now() - 1, 0),
      next: () => Math.min(now() + 1, last()),
      end: last,
    };
    const buttons = Object.entries(targets).map(([name, target]) => {
      const made = button(
        say(`explorer_${name}`),
        () => this.goTo(target()),
        name === "next" ? "action primary" : "action",
      );
      this.watch(() => made.setAttribute("aria-disabled", String(target() === now())));
      return made;
    });
    return block("buttons player", ...buttons);
  }

  reset() {
    this.inputs = this.given.problem;
    this.goTo(this.firstStep);
    this.form.chosen.clear();
    this.save();
  }

  /** Opens the problem in the address, if there is one, and keeps this one there if there isn't. */
  followAddress() {
    const inputs = inputsIn(location, this.name);
    if (!inputs || attempt(inputs, (parser) => this.solve(parser, END)).parser.isMalformed) {
      this.notice.textContent = say("explorer_odd_address");
      return;
    }
    const pairs = pairsOf(this.name, inputs);
    if (
      pairs.length &&
      (this.inputs === this.given.problem || String(pairs) !== String(this.pairs()))
    ) {
      this.inputs = inputs;
      this.steps.open = true;
      this.goTo(END);
    }
    if (this.inputs !== this.given.problem) this.save();
  }

  sharing() {
    const copied = element("span", { class: "aside", "aria-live": "polite" });
    const link = element("a", {}, say("explorer_link"));
    this.watch(() => {
      link.href = new URL(`solve/#${[this.name, ...this.pairs()].join("&")}`, home).href;
      copied.textContent = "";
    });
    const copy = button(say("explorer_copy"), async () => {
      try {
        await navigator.clipboard.writeText(link.href);
        copied.textContent = say("explorer_copied");
      } catch {
        copied.textContent = say("explorer_not_copied");
      }
    });
    return block("actions", copy, link, copied);
  }

  /**
   * Takes the static figure's place, once everything has been drawn without an error.
   * @param {{picture: Node[], tools?: Node[], after?: Node[]}} parts
   */
  show({ picture, tools = [], after = [] }) {
    const { name, form } = this;
    const title = element("strong", { id: `${name}-explorer` }, say(`${name}_title`));
    const clear = button(say("explorer_clear"), () => {
      this.inputs = {};
      form.chosen.clear();
      this.change({});
    });
    const own = fold(
      say(`${name}_own`),
      block("group", aside(say("explorer_typing")), clear),
      form.rest,
      this.sharing(),
    );
    const isLinked = Object.keys(inputsIn(location, name) ?? {}).length > 0;
    own.open = this.steps.open = form.isUnfolded = isLinked;
    own.addEventListener("toggle", () => {
      form.unfold(own.open);
      this.steps.open ||= own.open;
    });
    this.redraw();
    this.undoButton.setAttribute("aria-disabled", "true");
    this.followAddress();
    addEventListener("hashchange", () => this.followAddress());
    const solver = element("div", {
      class: "solver",
      role: "group",
      "aria-labelledby": title.id,
      tabindex: -1,
    });
    const reset = button(say("explorer_reset"), () => this.reset());
    this.picture.append(this.notice, ...picture, aside(say(`${name}_hint`)));
    solver.append(
      block("heading", title, this.undoButton, reset, fillScreenButton(solver)),
      this.picture,
      block(
        "panel",
        this.result,
        form.preview.element,
        ...tools,
        form.front,
        own,
        this.steps,
        ...after,
      ),
    );
    this.root.prepend(solver);
    this.root.classList.add("live");
  }
}

/** @param {Parser} parser */
function whyNot(parser) {
  const error = parser.errors.find(({ isMissing }) => !isMissing) ?? parser.errors[0];
  const name = nameOf(parser.field(error.name), error.row, error.column);
  return say(error.isMissing ? "explorer_fill" : "explorer_mend", { name });
}
