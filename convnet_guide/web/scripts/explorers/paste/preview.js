// Shows how a pasted table was understood, and asks about the rest. Nothing changes until Apply.

import { menu } from "../../shared/controls.js";
import { block } from "../../shared/elements.js";
import { AREA_AS_TYPED, button, element, say } from "../../shared/site.js";
import { interpret } from "./interpret.js";
import { menuOf } from "./roles.js";

/** @import { Inputs } from "../kit/inputs.js" */
/** @import { Answers, Interpretation } from "./interpret.js" */
/** @import { Target } from "./roles.js" */

export class Preview {
  /**
   * @param {string} id
   * @param {(changes: Inputs) => void} change
   */
  constructor(id, change) {
    this.id = `${id}-paste`;
    /** @type {() => Target | undefined} It is asked again whenever the form changes. */
    this.target = () => undefined;
    /** @type {Answers} */
    this.answers = {};
    /** @type {Inputs | undefined} */
    this.changes = undefined;
    this.openerId = "";
    this.text = element("textarea", {
      ...AREA_AS_TYPED,
      rows: 3,
      wrap: "off",
      "aria-label": say("paste_text"),
    });
    this.text.addEventListener("input", () => {
      this.answers = {};
      this.update();
    });
    this.questions = block("questions");
    this.message = element("p", { "aria-live": "polite" });
    this.apply = button(
      say("paste_apply"),
      () => {
        const { changes } = this;
        this.close();
        if (changes) change(changes);
      },
      "action primary",
    );
    this.apply.dataset.action = "apply";
    this.element = element(
      "section",
      { class: "paste-preview", "aria-labelledby": this.id, tabindex: -1, hidden: "" },
      element("b", { id: this.id }, say("paste_title")),
      this.text,
      this.questions,
      this.message,
      block(
        "buttons",
        this.apply,
        button(say("paste_cancel"), () => this.close()),
      ),
    );
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      event.preventDefault();
      this.close();
    });
  }

  /** @type {(text: string, target: () => Target | undefined) => void} */
  open(text, target) {
    [this.text.value, this.target, this.answers] = [text, target, {}];
    this.openerId = document.activeElement?.id ?? "";
    this.element.hidden = false;
    this.update();
    (text ? this.element : this.text).focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  close() {
    this.element.hidden = true;
    document.getElementById(this.openerId)?.focus({ preventScroll: true });
  }

  update() {
    if (this.element.hidden) return;
    const target = this.target();
    if (!target) return this.close();
    const found = interpret(this.text.value, target, this.answers);
    const focused = this.questions.contains(document.activeElement) && document.activeElement?.id;
    this.questions.replaceChildren(
      ...this.readingMenu(found),
      ...this.table(found, target),
      ...this.placingMenu(found),
    );
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    this.changes = found.changes;
    this.apply.disabled = !found.changes;
    this.message.textContent = found.message;
    this.message.className = found.changes || !this.text.value ? "aside" : "why";
  }

  /**
   * With no value, a menu is a question.
   * @param {{name: string, title: string, options: string[][], value?: string | number, question?: string}} settings
   * @param {(value: string) => void} answer
   */
  menu({ name, title, options, value, question = say("paste_choose") }, answer) {
    const isAsked = value === undefined;
    const select = menu([...(isAsked ? [["", question]] : []), ...options], {
      id: `${this.id}-${name}`,
      "aria-label": title,
      class: isAsked ? "waiting" : "",
    });
    select.value = String(value ?? "");
    select.addEventListener("input", () => {
      answer(select.value);
      this.update();
    });
    return select;
  }

  /** @param {Interpretation} found */
  readingMenu({ readings }) {
    if (readings.length < 2) return [];
    const title = say("paste_reading");
    const options = readings.map(({ rows }, at) => [
      String(at),
      say("paste_reading_as", { rows: rows.length, cells: rows[0].join(" | ") }),
    ]);
    const menu = this.menu(
      { name: "reading", title, options, value: this.answers.reading },
      (value) => {
        this.answers = { reading: Number(value) };
      },
    );
    return [element("label", {}, title, menu)];
  }

  /** @type {(found: Interpretation, target: Target) => HTMLElement[]} */
  table({ table, options = [] }, target) {
    if (!table) return [];
    const roles = menuOf(target).map(({ key, title }) => [key, title]);
    // A column is shown as a line, so that every menu is in view on a phone.
    const lines = options.map((keys, at) => {
      const likely = roles.filter(([key]) => keys.includes(key));
      const settings = {
        name: `role-${at}`,
        title: say("paste_role", { column: at + 1 }),
        options: [...likely, ...roles.filter((role) => !likely.includes(role))],
        value: keys.length === 1 ? keys[0] : undefined,
        question:
          keys.length === 2 ? say("paste_either", { a: likely[0][1], b: likely[1][1] }) : undefined,
      };
      const menu = this.menu(settings, (value) => {
        this.answers.roles = Object.assign([...(this.answers.roles ?? [])], { [at]: value });
      });
      const heading = element(
        "b",
        {},
        table.headings[at] || say("paste_column", { column: at + 1 }),
      );
      const cells = table.rows.map((row) => element("span", {}, row[at] || "–"));
      return block("column", menu, block("", heading, block("values", ...cells)));
    });
    return [block("columns", ...lines)];
  }

  /** @param {Interpretation} found */
  placingMenu({ placing }) {
    if (!placing) return [];
    const { title, initial } = placing;
    const options = placing.options.map((text, at) => [String(at), text]);
    const menu = this.menu(
      { name: "placing", title, options, value: this.answers.placing ?? initial },
      (value) => {
        this.answers.placing = Number(value);
      },
    );
    return [element("label", {}, title, menu)];
  }
}
