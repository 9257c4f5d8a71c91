// The true boxes that a reader draws, for one class at a time.

import { labelled, menu } from "../../shared/controls.js";
import { block } from "../../shared/elements.js";
import { boxBetween, nearest } from "../../shared/maths/boxes.js";
import { clamp } from "../../shared/maths/lists.js";
import { button, element, say } from "../../shared/site.js";
import { inPixels } from "../arithmetic/queries.js";
import { memoized } from "../parts.js";
import { boxesOf, confident, labelsOf } from "./scene.js";

/** Where a new box starts, so that it can be placed by its corners without a drag. */
const MIDDLE = [0.35, 0.35, 0.65, 0.65];
const [KEY_STEP, LEAST_DRAG] = [4, 8];
/** COCO leaves some of its class numbers unused. */
const UNUSED = "N/A";

/** @type {(state: import("./scene.js").State, label?: string) => import("./scene.js").Truth[]} */
export const truthsOf = (state, label = state.label) =>
  state.truths.filter((truth) => truth.label === label);

/**
 * @param {import("./scene.js").View} view
 * @param {import("../../shared/stage.js").Stage} stage
 * @param {string[]} names of all the classes
 */
export function truthEditor(view, stage, names) {
  const edited = () => truthsOf(view.state)[view.state.edited];

  /** @type {(a: number[], b: number[]) => void} between two opposite corners */
  function stretch(a, b) {
    const { truths, scene } = view.state;
    const box = boxBetween(a, b).map((x, at) => clamp(Math.round(x), 0, scene.sides[at % 2]));
    const moved = edited();
    view.change({ truths: truths.map((each) => (each === moved ? { ...each, box } : each)) });
  }

  const paper = block("drawing");
  stage.element.append(paper);
  stage.onDrag(paper, (from) => (to) => {
    if (Math.hypot(to[0] - from[0], to[1] - from[1]) > LEAST_DRAG) stretch(from, to);
  });
  stage.onRelease = () => view.change({ isDrawing: false });

  const draw = () => {
    const { truths, label, scene } = view.state;
    const added = { label, box: inPixels(MIDDLE, scene.sides) };
    view.change({
      truths: [...truths, added],
      edited: truthsOf(view.state).length,
      isDrawing: true,
    });
    stage.element.scrollIntoView({ block: "nearest" });
    stage.buttons[0].focus({ preventScroll: true });
  };
  const add = button(say("detect_draw"), draw, "action primary");
  const next = button(say("detect_next"), () => {
    view.change({ edited: (view.state.edited + 1) % truthsOf(view.state).length });
  });
  const remove = button(say("detect_remove"), () => {
    const truths = view.state.truths.filter((truth) => truth !== edited());
    view.change({ truths, edited: -1, isDrawing: false });
    add.focus();
  });

  const classes = menu([]);
  classes.addEventListener("change", () => {
    view.change({ label: classes.value, edited: -1, isDrawing: false });
  });
  /** Those in this photo come first. */
  const list = memoized((/** @type {string} */ present) => {
    const first = present ? present.split(",") : [];
    const all = new Set([...first, ...names.filter((name) => name !== UNUSED).sort()]);
    classes.replaceChildren(...[...all].map((name) => element("option", {}, name)));
  });

  view.watch(() => {
    const { state } = view;
    list(labelsOf([...confident(state), ...state.truths, state]).join(","));
    classes.value = state.label;
    paper.hidden = !state.isDrawing;
    remove.disabled = !edited();
    next.disabled = !truthsOf(state).length;
  });

  /** @returns {import("../../shared/stage.js").Handle[]} */
  function handles() {
    const corners = edited() ? [edited().box.slice(0, 2), edited().box.slice(2)] : [];
    return corners.map((at, which) => ({
      name: say(which ? "detect_bottom_right" : "detect_top_left", {
        number: view.state.edited + 1,
      }),
      style: "resize",
      at,
      keyStep: [KEY_STEP, KEY_STEP],
      move: ([across, down]) => stretch([at[0] + across, at[1] + down], corners[1 - which]),
    }));
  }

  return {
    controls: [labelled(say("detect_marked_class"), classes), block("row", add, next, remove)],
    handles,
    onTap: (/** @type {number[]} */ point) =>
      view.change({ edited: nearest(boxesOf(truthsOf(view.state)), point) ?? -1 }),
  };
}
