// Drawing a new box on the NMS explorer's picture.

import { block } from "../../shared/elements.js";
import { boxBetween } from "../../shared/maths/boxes.js";
import { snapped } from "../../shared/maths/lists.js";
import { button, say } from "../../shared/site.js";
import { inForm, OVERLAPS } from "../solvers/boxes.js";
import { MOST_BOXES } from "../solvers/nms.js";
import { withRow } from "./inputs.js";

/** The score that a drawn box has until another is typed. */
const DRAWN_SCORE = 0.5;

/**
 * A button that makes the next drag on the picture draw a box. Until then, a finger scrolls.
 * @param {import("./explorer.js").Explorer<any>} view
 * @param {import("../../shared/stage.js").Stage} stage
 * @param {() => import("./scene.js").Surface} surface
 */
export function drawingTool(view, stage, surface) {
  const cover = block("drawing");
  const arm = (/** @type {boolean} */ isArmed) => {
    cover.hidden = !isArmed;
    pen.setAttribute("aria-pressed", String(isArmed));
  };
  const pen = button(say("nms_draw"), () => {
    arm(Boolean(cover.hidden));
    if (!cover.hidden) stage.element.scrollIntoView({ block: "nearest" });
  });
  // After Clear the form holds one empty row, which the first box fills.
  const rows = () =>
    view.inputs.boxes?.flat().some((cell) => cell !== null) ? view.inputs.boxes : [];
  const form = () => view.form.parser.values.form[0][0];
  let drawnRow = -1;
  stage.onDrag(cover, (from) => {
    const [before, { place, scale, snap }] = [rows(), surface()];
    const inProblem = (/** @type {number[]} */ point) =>
      point.map((at, axis) => snapped((at - place([0, 0])[axis]) / scale, snap));
    return (to) => {
      const box = boxBetween(inProblem(from), inProblem(to));
      if (box[0] === box[2] || box[1] === box[3]) return;
      drawnRow = before.length;
      const cells = [before.at(-1)?.[0] ?? null, DRAWN_SCORE, ...inForm(box, form())];
      view.preview(withRow({ boxes: before }, "boxes", drawnRow, cells));
    };
  });
  stage.onRelease = () => {
    view.endMove();
    if (drawnRow < 0) return;
    arm(false);
    view.form.focus("boxes", drawnRow, 1);
    drawnRow = -1;
  };
  view.watch(() => {
    pen.disabled = form() === OVERLAPS || (!stage.isHeld && rows().length >= MOST_BOXES);
    if (pen.disabled) arm(false);
  });
  arm(false);
  stage.element.append(cover);
  return pen;
}
