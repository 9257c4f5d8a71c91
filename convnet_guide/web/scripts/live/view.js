// What each live view has: a state that redraws it, a title, a reset and an announced result.

import { aside, block } from "../shared/elements.js";
import { button, element, say } from "../shared/site.js";

/**
 * One value of the state, for a control to show and to change.
 * @template Value
 * @typedef {object} Field
 * @property {() => Value} get
 * @property {(value: Value) => void} set
 * @property {(draw: () => void) => void} watch
 */

/** @template {object} State */
export class LiveView {
  /** @param {State} opening */
  constructor(opening) {
    this.opening = opening;
    this.state = opening;
    /** @type {(() => void)[]} */
    this.watchers = [];
    this.result = element("p", { class: "result", role: "status" });
  }

  /** @param {Partial<State>} changes */
  change(changes) {
    this.state = { ...this.state, ...changes };
    for (const draw of this.watchers) draw();
  }

  /** A change that Reset keeps, such as a new photo. @param {Partial<State>} changes */
  changeOpening(changes) {
    this.opening = { ...this.opening, ...changes };
    this.change(changes);
  }

  /** @param {() => void} draw */
  watch(draw) {
    this.watchers.push(draw);
  }

  /**
   * @template Value
   * @param {(state: State) => Value} read
   * @param {(value: Value, state: State) => Partial<State>} write
   * @returns {Field<Value>}
   */
  derived(read, write) {
    return {
      get: () => read(this.state),
      set: (value) => this.change(write(value, this.state)),
      watch: (draw) => this.watch(draw),
    };
  }

  /**
   * @template {keyof State} Key
   * @param {Key} key
   * @param {Partial<State>} [also] What else changes whenever this does.
   */
  field(key, also = {}) {
    return this.derived(
      (state) => state[key],
      (value) => ({ ...also, [key]: value }),
    );
  }

  /** @param {string} text */
  announce(text) {
    if (this.result.textContent !== text) this.result.textContent = text;
  }

  /**
   * Takes the static figure's place, once everything has been drawn without a fault.
   * @param {HTMLElement} root
   * @param {Node[]} parts
   */
  show(root, ...parts) {
    const name = root.dataset.explorer;
    const title = element("strong", { id: `${name}-explorer` }, say(`${name}_title`));
    const reset = button(say("explorer_reset"), () => this.change(this.opening));
    this.change({});
    root.addEventListener("refused", (event) => {
      this.announce(/** @type {CustomEvent<string>} */ (event).detail);
    });
    root.prepend(
      element(
        "div",
        { class: "network", role: "group", "aria-labelledby": title.id },
        block("heading", title, reset),
        aside(say(`${name}_hint`)),
        ...parts,
      ),
    );
    root.classList.add("live");
  }
}
