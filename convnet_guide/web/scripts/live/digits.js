// Lab 3's detector, running on digits that the reader draws or drags about.

import { aside, block } from "../shared/elements.js";
import { clamp } from "../shared/maths/lists.js";
import { button, givenTo, say } from "../shared/site.js";
import { Stage, WIDTH } from "../shared/stage.js";
import { decode } from "./arithmetic/detector.js";
import { withLine } from "./arithmetic/pixels.js";
import { brush } from "./brush.js";
import { choice, counter, threshold } from "./controls.js";
import { bestOf, STEPS } from "./digit-steps.js";
import { Launcher } from "./launcher.js";
import { coalesced } from "./network.js";
import { INK, paintMap, picture } from "./paint.js";
import { memoized, sideBySide } from "./parts.js";
import { LiveView } from "./view.js";

/** @import { Layout, Truth } from "./arithmetic/detector.js" */

/**
 * @typedef {{label: number, rows: string[]}} Scan Each pixel's ink is one hexadecimal digit.
 * @typedef {{confidence: number, overlap: number, matching: number}} Thresholds
 * @typedef {Layout & Thresholds & {pen: number, scans: Scan[], places: number[][], raw: number[]}} Given
 */

const [DRAW, DRAG] = [0, 1];
const STEP_NAMES = Object.keys(STEPS);
const MOST_UNDONE = 50;

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {Given} */
  const given = givenTo(root);
  const { scans, pen, confidence, overlap, matching } = given;
  const side = given.grid * given.stride;
  const blank = /** @type {Float32Array} */ (new Float32Array(side * side));
  /** @type {(first: number, at: number) => Scan} */
  const scanAt = (first, at) => scans[(first + at) % scans.length];

  const pasted = memoized((/** @type {number} */ first, /** @type {number[][]} */ places) =>
    paste(
      places.map((place, at) => ({ ...scanAt(first, at), place })),
      side,
    ),
  );
  const view = new LiveView({
    mode: DRAG,
    drawings: [blank],
    first: 0,
    places: given.places,
    step: STEP_NAMES.indexOf("nms"),
    slot: /** @type {number | undefined} */ (undefined),
    confidence,
    overlap,
    matching,
  });
  /** @type {() => {ink: Float32Array, truths?: Truth[]}} */
  const scene = () => {
    const { mode, drawings, first, places } = view.state;
    return mode === DRAW ? { ink: drawings[drawings.length - 1] } : pasted(first, places);
  };
  // What the network last saw, and what it gave.
  let seen = { ...scene(), predictions: decode(given.raw, given) };
  /** @type {import("./network.js").Run | undefined} */
  let run;

  const begin = button(say("digits_begin"), launch, "action primary");
  const launcher = new Launcher(root, "detector", [begin]);
  async function launch() {
    try {
      ({ run } = await launcher.network());
      launcher.buttons.hidden = true;
      launcher.report("live", say("digits_live", { side }));
      view.change({ mode: DRAW });
      finger.focus({ preventScroll: true });
    } catch (error) {
      launcher.fail(error);
    }
  }
  const detect = coalesced(async () => {
    const now = scene();
    if (!run || now.ink === seen.ink) return;
    launcher.report("running");
    const { raw } = await run(now.ink, [1, 1, side, side], ["raw"]);
    seen = { ...now, predictions: decode(raw.values, given) };
    view.change({});
    if (scene().ink === seen.ink) launcher.report("live");
  });

  const [stage, paper, working] = [
    new Stage(say("digits_picture"), WIDTH),
    picture(),
    block("working"),
  ];
  const finger = brush(say("digits_sheet"), pen / side, (points, isNew) => {
    const { drawings } = view.state;
    const line = points.map((point) => point.map((share) => share * side));
    const ink = line
      .slice(1)
      .reduce((ink, to, at) => withLine(ink, line[at], to, pen), scene().ink);
    view.change({
      drawings: [...(isNew ? drawings.slice(-MOST_UNDONE) : drawings.slice(0, -1)), ink],
    });
  });
  const invitation = block("invitation", say("digits_invitation"));
  stage.element.classList.add("layers", "pad");
  stage.element.prepend(paper);
  stage.element.append(invitation, finger);

  /** @type {(truth: Truth, index: number) => import("../shared/stage.js").Handle} */
  function handleOn({ box }, index) {
    const scale = WIDTH / side;
    return {
      name: say("digits_move", { number: index + 1 }),
      style: "",
      at: box.map((edge) => scale * edge),
      keyStep: [scale, scale],
      move(by) {
        const moved = by.map((far, axis) => box[axis] + Math.round(far / scale));
        view.change({ places: view.state.places.map((old, at) => (at === index ? moved : old)) });
      },
    };
  }

  const { grid, anchors } = given;
  const slot = () => seen.predictions[view.state.slot ?? bestOf(seen.predictions).slot];
  /** @type {(row: number, column: number, anchor: number) => number} */
  const slotAt = (row, column, anchor) => (row * grid + column) * anchors.length + anchor;
  /** @param {"row" | "column" | "anchor"} key */
  const part = (key) =>
    view.derived(
      () => slot()[key],
      (value) => {
        const to = { ...slot(), [key]: value };
        return { slot: slotAt(to.row, to.column, to.anchor) };
      },
    );
  let pressed = [0, 0];
  stage.element.addEventListener("pointerdown", (event) => {
    pressed = stage.pointAt(event);
  });
  stage.element.addEventListener("click", (event) => {
    const point = stage.pointAt(event);
    const isTap = point.every((at, axis) => Math.abs(at - pressed[axis]) < 8);
    if (!isTap || STEP_NAMES[view.state.step] !== "cell") return;
    const [column, row] = point.map((at) => clamp(Math.floor((at * grid) / WIDTH), 0, grid - 1));
    const inCell = seen.predictions.filter((each) => each.row === row && each.column === column);
    view.change({ slot: bestOf(inCell).slot });
  });

  const limits = () => ({ min: 0, max: grid - 1 });
  const sliders = /** @type {const} */ (["confidence", "overlap", "matching"]).map((key) =>
    threshold(say(`digits_${key}_threshold`), view.field(key)),
  );
  const slotControls = block(
    "slot",
    block(
      "pairs",
      counter(say("digits_row"), part("row"), limits),
      counter(say("digits_column"), part("column"), limits),
    ),
    choice(
      say("digits_anchor"),
      part("anchor"),
      anchors.map((anchor) => anchor.join("×")),
    ),
  );
  /** @type {Record<string, HTMLElement[]>} */
  const controls = {
    cell: [slotControls],
    confidence: sliders.slice(0, 1),
    nms: sliders.slice(0, 2),
    ap: sliders,
  };

  const modes = choice(say("digits_mode"), view.field("mode", { slot: undefined }), [
    say("digits_draw"),
    say("digits_drag"),
  ]);
  const undo = button(say("digits_undo"), () => {
    const { drawings } = view.state;
    view.change({ drawings: drawings.slice(0, Math.max(drawings.length - 1, 1)) });
  });
  const clear = button(say("digits_clear"), () =>
    view.change({ drawings: [...view.state.drawings, blank], slot: undefined }),
  );
  const others = button(say("digits_others"), () =>
    view.change({ first: view.state.first + given.places.length, slot: undefined }),
  );
  const tools = block("tools", modes, block("row", undo, clear, others));

  const showStep = memoized((/** @type {unknown[]} */ ..._inputs) => {
    const draw = Object.values(STEPS)[view.state.step];
    const { shapes, result, lines } = draw({ ...given, ...view.state, ...seen, chosen: slot() });
    working.replaceChildren(...lines);
    view.announce(result);
    return shapes;
  });
  view.watch(() => {
    const { mode, step, slot, confidence, overlap, matching } = view.state;
    paintMap(paper, scene().ink, 1, INK);
    const movable = (run && scene().truths) || [];
    stage.draw(showStep(seen, step, slot, confidence, overlap, matching), movable.map(handleOn));

    tools.hidden = !run;
    undo.hidden = clear.hidden = mode !== DRAW;
    others.hidden = mode !== DRAG;
    finger.hidden = mode !== DRAW || STEP_NAMES[step] === "cell";
    invitation.hidden = Boolean(finger.hidden) || scene().ink !== blank;
    for (const control of [slotControls, ...sliders]) {
      control.hidden = !controls[STEP_NAMES[step]]?.includes(control);
    }
    detect().catch((error) => launcher.fail(error));
  });

  const steps = choice(
    say("digits_step"),
    view.field("step"),
    STEP_NAMES.map((name) => say(`digits_${name}`)),
  );

  const body = sideBySide(
    [tools, stage.element],
    [steps, view.result, slotControls, ...sliders, working],
  );
  view.show(root, launcher.element, body, aside(say("digits_credit")));
  launcher.offer();
}

/**
 * The picture that scans make, and their true boxes. None may leave the picture.
 * @type {(scans: (Scan & {place: number[]})[], side: number) => {ink: Float32Array, truths: Truth[]}}
 */
function paste(scans, side) {
  const ink = new Float32Array(side * side);
  const truths = scans.map(({ label, rows, place }) => {
    const size = [rows[0].length, rows.length];
    const [left, top] = place.map((at, axis) => clamp(at, 0, side - size[axis]));
    for (const [y, row] of rows.entries()) {
      for (const [x, level] of [...row].entries()) {
        const at = (top + y) * side + left + x;
        ink[at] = Math.max(ink[at], Number.parseInt(level, 16) / 15);
      }
    }
    return { label, box: [left, top, left + size[0], top + size[1]] };
  });
  return { ink, truths };
}
