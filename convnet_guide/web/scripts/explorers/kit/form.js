// The controls for the fields that a solver asked for. What is typed is never rewritten.

import { menu, stepper } from "../../shared/controls.js";
import { aside, block, iconButton } from "../../shared/elements.js";
import { clamp } from "../../shared/maths/lists.js";
import { tidy } from "../../shared/numbers.js";
import { AS_TYPED, all, button, element, say } from "../../shared/site.js";
import { Preview } from "../paste/preview.js";
import { plainTarget } from "../paste/rows.js";
import { errorIn, readCell } from "./columns.js";
import { LONGEST_CELL, nameOf, Parser, rowsOf, withCell, withoutRow, withRow } from "./inputs.js";

/** @import { Column } from "./columns.js" */
/** @import { Action, Field, Inputs } from "./inputs.js" */

/**
 * Leaves out what can change without the controls being built again.
 * @type {(key: string, value: unknown) => unknown}
 */
const onlyStructure = (key, value) =>
  key === "changes" ? Boolean(value) : /^(texts|max|initial)$/.test(key) ? 0 : value;

export class Form {
  /**
   * @param {string} id
   * @param {(changes: Inputs, typedIn?: string) => void} change
   */
  constructor(id, change) {
    this.id = id;
    this.change = change;
    this.front = block("fields");
    this.rest = block("fields");
    /** Once the rest is unfolded, every field joins it, in the order in which a problem is set. */
    this.isUnfolded = false;
    this.structure = "";
    /** @type {((parser: Parser) => void)[]} */
    this.updates = [];
    this.parser = new Parser({});
    /** @type {Set<string>} the menus that the reader has set themselves */
    this.chosen = new Set();
    this.preview = new Preview(id, change);
  }

  /** @param {Parser} parser */
  show(parser) {
    this.parser = parser;
    const structure = JSON.stringify([this.isUnfolded, parser.form], onlyStructure);
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    if (structure !== this.structure) {
      const controls = this.controls();
      this.structure = structure;
      this.updates = [];
      const made = parser.form.map((each, at) =>
        "name" in each ? this.field(each) : this.action(each, at),
      );
      const isUpFront = parser.form.map(
        (each) => !this.isUnfolded && "name" in each && each.isUpFront,
      );
      this.front.replaceChildren(...made.filter((_, at) => isUpFront[at]));
      this.rest.replaceChildren(...made.filter((_, at) => !isUpFront[at]));
      if (controls.includes(focused)) this.refocus(focused, controls.indexOf(focused));
    }
    for (const update of this.updates) update(parser);
    this.preview.update();
  }

  controls() {
    return [this.front, this.rest].flatMap((part) => all(part, "input, select, button"));
  }

  /**
   * Gives the focus to a rebuilt control's successor. A button never hands it to a text box, which
   * would raise a phone's keyboard.
   * @type {(old: HTMLElement, index: number) => void}
   */
  refocus(old, index) {
    const controls = this.controls();
    const same = controls.find((each) => old.id && each.id === old.id);
    const buttons = controls.filter(
      (each, at) => at >= index - 1 && each.matches("button:enabled"),
    );
    (same ?? buttons[0])?.focus({ preventScroll: true });
  }

  /** @param {boolean} isUnfolded */
  unfold(isUnfolded) {
    this.isUnfolded = isUnfolded;
    this.show(this.parser);
  }

  /** @type {(name: string, row: number, column: number) => void} */
  focus(name, row, column) {
    // Unfolding rebuilds the controls, which would drop the selection if it came afterwards.
    const id = `${this.id}-${name}-${row}-${column}`;
    if (this.rest.contains(document.getElementById(id))) this.unfold(true);
    enter(id);
  }

  /** @type {(action: Action, at: number) => HTMLElement} */
  action({ label, heading, changes }, at) {
    const act = () => this.change(/** @type {Action} */ (this.parser.form[at]).changes ?? {});
    if (heading) return block("group", element("b", {}, heading), iconButton("✕", label, act));
    return Object.assign(button(`+ ${label}`, act, "action add"), { disabled: !changes });
  }

  /** @param {Field} field */
  field(field) {
    const { name, title, list, columns, style = "" } = field;
    const parts = [
      ...(field.hint ? [aside(field.hint)] : []),
      ...columns.map((_, row) => this.row(field, row)),
    ];
    if (list) {
      const addRow = () => {
        const initial = this.parser.field(name).list?.initial ?? [];
        this.change(withRow(this.parser.inputs, name, columns.length, initial));
        this.focus(name, columns.length, 0);
      };
      const label = [list.add, field.group || title].filter(Boolean).join(": ");
      const add = iconButton(`+ ${list.add}`, label, addRow, "action");
      parts.push(Object.assign(add, { disabled: columns.length >= list.most }));
    }
    if (field.paste && style !== "matrix" && (list || style === "line")) {
      const paste = button(say("paste_open"), () => this.openPreview("", name, 0, -1));
      parts.push(Object.assign(paste, { id: `${this.id}-${name}-paste` }));
    }
    const made = title
      ? element("fieldset", { class: `field ${style}` }, element("legend", {}, title), ...parts)
      : block(`field ${style}`, ...parts);
    // Cells wrap, all alike, before they cut a number short.
    this.updates.push((parser) => {
      const lengths = parser
        .field(name)
        .texts.flat()
        .map((text) => (/\p{L}/u.test(text) ? 0 : text.length));
      made.style.setProperty("--characters", String(Math.max(0, ...lengths)));
    });
    return made;
  }

  /** @type {(field: Field, row: number) => HTMLElement} */
  row(field, row) {
    const { name, columns, rowName, list, style } = field;
    const why = element("p", { class: "why", id: `${this.id}-${name}-${row}-why` });
    this.updates.push(({ errors }) => {
      const own = errors.filter((x) => x.name === name && x.row === row && !x.isMissing);
      const titled = own.map((x) => `${columns[row][x.column]?.title}: ${x.why}`);
      why.textContent = titled.join("\n");
    });
    const isCaptioned =
      style !== "matrix" &&
      (!row ||
        String(titlesIn(columns[row])) !== String(titlesIn(columns[0])) ||
        style === "layers");
    const cells = columns[row].flatMap((column, at) => {
      if (!column) return [];
      const control = this.control(field, row, at, column, why);
      const caption = element("label", { for: control.id }, column.title);
      const adjuster = column.isWhole ? this.stepper : this.slider;
      const held = column.step ? adjuster.call(this, field, row, at, control) : control;
      const kind = column.options ? "chosen" : column.step && !column.isWhole ? "sliding" : "";
      return [block(`cell ${kind}`, ...(isCaptioned ? [caption] : []), held)];
    });
    const rows = () => rowsOf(this.parser.inputs, field);
    const called = { name: [field.group, field.title, rowName?.(row)].filter(Boolean).join(", ") };
    const tools = [];
    if (list?.isOrdered && row) {
      const swapped = () =>
        rows().map((old, at, each) => each[at === row ? at - 1 : at === row - 1 ? row : at] ?? old);
      tools.push(
        iconButton("↑", say("explorer_up", called), () => this.change({ [name]: swapped() })),
      );
    }
    if (list && columns.length > list.least) {
      const remove = () =>
        this.change(withoutRow(this.parser.inputs, this.parser.field(name), row));
      tools.push(iconButton("✕", say("explorer_remove", called), remove));
    }
    const tag = list && rowName && style !== "layers" ? [element("b", {}, rowName(row))] : [];
    return block("entry", block("row", ...tag, block("cells", ...cells), ...tools), why);
  }

  /** @type {(field: Field, row: number, at: number, column: Column, why: HTMLElement) => HTMLElement} */
  control(field, row, at, column, why) {
    const { name } = field;
    const shared = {
      id: `${this.id}-${name}-${row}-${at}`,
      "aria-label": nameOf(field, row, at),
      "aria-describedby": why.id,
    };
    const control = column.options
      ? menu([...column.options.entries()], shared)
      : element("input", { ...shared, ...keyboardFor(field, column) });
    control.addEventListener("input", () => {
      const { inputs } = this.parser;
      const cell = column.options ? Number(control.value) : control.value;
      if (column.options) this.chosen.add(name);
      const isWholeRow = column.resetsRow || field.style === "line";
      this.change(
        isWholeRow ? withRow(inputs, name, row, [cell]) : withCell(inputs, name, row, at, cell),
        column.options ? undefined : control.id,
      );
    });
    if (control instanceof HTMLInputElement) this.takeTables(control, name, row, at);
    this.updates.push((parser) => {
      const text = parser.field(name).texts[row][at];
      const error = parser.errors.find((x) => x.name === name && x.row === row && x.column === at);
      if (control.value !== text) control.value = text;
      control.setAttribute("aria-invalid", String(Boolean(error && !error.isMissing)));
      control.classList.toggle("waiting", Boolean(error?.isMissing));
    });
    return control;
  }

  /** @type {(text: string, name: string, row: number, column: number) => void} */
  openPreview(text, name, row, column) {
    const isChosen = (/** @type {string} */ menu) => this.chosen.has(menu);
    this.preview.open(text, () => {
      const { parser } = this;
      const field = parser.field(name);
      if (!field || row > field.columns.length) return;
      return (field.paste ?? plainTarget)({ parser, field, row, column, isChosen });
    });
  }

  /** @type {(input: HTMLInputElement, name: string, row: number, at: number) => void} */
  takeTables(input, name, row, at) {
    const isTable = (/** @type {string} */ text) =>
      holdsSeveral(text, this.parser.field(name), row, at);
    /** @type {(event: Event, text?: string | null) => void} */
    const divert = (event, text) => {
      if (!text || !isTable(text)) return;
      event.preventDefault();
      this.openPreview(text, name, row, at);
    };
    input.addEventListener("paste", (event) => divert(event, event.clipboardData?.getData("text")));
    // A phone keyboard's own clipboard fires no paste, and a list may also be typed.
    input.addEventListener("beforeinput", (event) => {
      if (/[\t\n]/.test(event.data ?? "")) divert(event, event.data);
    });
    input.addEventListener("change", () => {
      if (input.getAttribute("aria-invalid") !== "true" || !isTable(input.value)) return;
      // The focus is still on its way to the next control.
      setTimeout(() => this.openPreview(input.value, name, row, at));
    });
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      const boxes = this.controls().filter(
        (each) => each.matches("[type=text]") && each.offsetParent,
      );
      const next = boxes[boxes.indexOf(input) + 1];
      input.blur();
      enter((next ?? input).id);
    });
  }

  /** @type {(field: Field, row: number, at: number, control: HTMLElement) => HTMLElement} */
  slider(field, row, at, control) {
    const { min, max, step = 1 } = /** @type {Column} */ (field.columns[row][at]);
    const name = say("explorer_slider", { name: nameOf(field, row, at) });
    const id = `${control.id}-slider`;
    const slider = element("input", { type: "range", id, min, max, step, "aria-label": name });
    slider.addEventListener("input", () => {
      this.change(withCell(this.parser.inputs, field.name, row, at, slider.valueAsNumber), id);
    });
    this.updates.push(({ values }) => {
      slider.value = String(values[field.name][row][at]);
    });
    return block("stepper", slider, control);
  }

  /** @type {(field: Field, row: number, at: number, control: HTMLElement) => HTMLElement} */
  stepper(field, row, at, control) {
    return stepper(nameOf(field, row, at), control, (by) => {
      const column = /** @type {Column} */ (this.parser.field(field.name).columns[row][at]);
      const now = Number(this.parser.values[field.name][row][at]) || 0;
      const next = clamp(
        Number((now + by * (column.step ?? 1)).toFixed(9)),
        column.min,
        column.max,
      );
      this.change(withCell(this.parser.inputs, field.name, row, at, next));
    });
  }
}

/**
 * Whether text is more than one control can take.
 * @type {(text: string, field: Field, row: number, at: number) => boolean}
 */
function holdsSeveral(text, { columns, style, paste }, row, at) {
  const [line, column] = [tidy(text), /** @type {Column} */ (columns[row][at])];
  const hasRows = /[\t\r\n]/.test(text.trim());
  if (style === "line")
    return Boolean(paste) && (hasRows || (/\p{L}/u.test(line) && /[2-9]|\d\.\d/.test(line)));
  if (hasRows) return true;
  if (column.isLabel) return /[,;|]|\d\S* +\S*\d| \d*\.\d/.test(line);
  const value = readCell(text, column, []);
  return (
    (typeof value === "string" || Boolean(errorIn(value, column))) && /\S[\s,;|x×]+\S/.test(line)
  );
}

/**
 * Moves to a control, unfolding it if need be, so that typing replaces what it holds.
 * @param {string} id
 */
function enter(id) {
  const control = document.getElementById(id);
  control?.closest(".solver details")?.setAttribute("open", "");
  control?.focus();
  if (control instanceof HTMLInputElement) control.select();
}

/** @param {(Column | null)[]} columns */
const titlesIn = (columns) => columns.map((column) => column?.title);

/** @type {(field: Field, column: Column) => Record<string, string | number>} */
function keyboardFor({ style }, { min, isWhole, isLabel, words, blank, title }) {
  // An iPhone's number pads have no minus sign, and no letters.
  const needsMore = min < 0 || isLabel || words || style === "line";
  return {
    ...AS_TYPED,
    inputmode: needsMore ? "text" : isWhole ? "numeric" : "decimal",
    enterkeyhint: "next",
    maxlength: LONGEST_CELL,
    placeholder: blank ?? (style === "matrix" || style === "line" ? "" : title),
  };
}
