// Non-maximum suppression, one decision at a time, on boxes that are typed, drawn or dragged.

import { boxHandles } from "../shared/box-handles.js";
import { holds, overlapOf } from "../shared/maths/boxes.js";
import { carried } from "../shared/maths/steps.js";
import { say, svg } from "../shared/site.js";
import { creditIn, image, label, photosIn, rectangle, Stage, tag, WIDTH } from "../shared/stage.js";
import { cornerFinder } from "../shared/tag-corners.js";
import { drawingTool } from "./kit/drawing-tool.js";
import { Explorer } from "./kit/explorer.js";
import { withRow } from "./kit/inputs.js";
import { Plane } from "./kit/plane.js";
import { sceneMarks, surfaceOf } from "./kit/scene.js";
import { inForm, OVERLAPS } from "./solvers/boxes.js";
import { solve } from "./solvers/nms.js";

/** @import { Surface } from "./kit/scene.js" */

/** @typedef {ReturnType<typeof solve>} Solved */

const SIGNS = { keep: "✓ ", spare: "", suppress: "✕ ", discard: "✕ " };
/** With more classes than hues, the tags name them. */
const CLASS_HUES = 3;
const TAG_HEIGHT = 15;
/** More boxes than this are tagged only when they are kept, or being decided. */
const CROWD = 10;

/** @param {HTMLElement} root */
export function start(root) {
  const view = new Explorer(root, solve, 0);
  const { problem, presets, scene, photo_size: photoSize } = view.given;
  const credit = creditIn(root);
  const street = scene && surfaceOf(scene.frame);
  const stage = new Stage(say("nms_picture"), street?.height ?? WIDTH);
  let plane = new Plane([], stage.height);
  /** @type {Surface} */
  let surface = plane;
  let touched = 0;
  let dragged = "";

  /** @type {(solved: Solved) => {surface: Surface, marks: Element[], kind: string}} */
  function ground({ boxes, scores }) {
    if (photoSize && view.holds("boxes", presets.detector)) {
      const marks = [image(photosIn(root)[0], [0, 0, WIDTH, WIDTH])];
      return { surface: surfaceOf([0, 0, photoSize, photoSize]), marks, kind: "on-photo" };
    }
    // The lesson's boxes keep their scene when they are moved, or joined by others.
    const isLessons = /** @type {number[][]} */ (problem.boxes).every(
      (row, at) => row[1] === scores[at],
    );
    if (street && isLessons && holds(street.frame, boxes.flat()))
      return { surface: street, marks: sceneMarks(scene, street.place), kind: "on-scene" };
    // The paper stays still under boxes that are drawn or dragged, and fits those that are typed.
    if (stage.isHeld) dragged = String(boxes);
    else if (dragged !== String(boxes) || !holds(plane.frame, boxes.flat()))
      plane = plane.refitted(boxes, stage.height);
    return { surface: plane, marks: plane.paper(), kind: "" };
  }

  /** Every box can be moved, and the one that was touched last can be resized. @param {Solved} solved */
  function handles(solved) {
    const corners = tagCorners(solved, surface, stage.height);
    const pairs = solved.boxes.map((box, row) => {
      const style = `${lookOf(solved, row).hue} bare tagged ${corners[row]}`;
      return boxHandles(box, surface, { name: solved.names[row], style }, (moved) => {
        touched = row;
        const [name = null, score = null] = view.inputs.boxes[row];
        view.preview(
          withRow(view.inputs, "boxes", row, [name, score, ...inForm(moved, solved.form)]),
        );
      });
    });
    return [...pairs.map(([move]) => move), (pairs[touched] ?? pairs[0])[1]];
  }

  view.watch((solved) => {
    const found = solved && solved.form !== OVERLAPS ? ground(solved) : undefined;
    surface = found?.surface ?? plane;
    stage.element.className = `stage ${found?.kind ?? ""}`;
    credit.hidden = found?.kind !== "on-photo";
    view.picture.classList.toggle("fixed", !found || found.kind === "on-photo");
    if (!solved) return stage.draw(plane.paper());
    if (!found) return stage.draw(bars(solved, stage.height));
    const marks = [...found.marks, ...boxes(solved, surface, stage.height)];
    // A detector's boxes cover the photo, and would leave a finger nowhere to scroll.
    stage.draw(marks, found.kind === "on-photo" ? [] : handles(solved));
  });
  const choices = view.presets((name) => say(`nms_${name}`));
  choices.append(drawingTool(view, stage, () => surface));
  view.show({ picture: [stage.element, credit], tools: [view.player(), choices] });
}

/** @type {(solved: Solved, row: number) => {hue: string, line: string, words: string, isTagged: boolean}} */
function lookOf({ outcomes, current, names, scores, labels, classNames }, row) {
  const action = outcomes[row]?.action ?? "spare";
  const isGone = action === "suppress" || action === "discard";
  const classHue = `class-${[...new Set(labels)].indexOf(labels[row]) % CLASS_HUES}`;
  const className = new Set(labels).size > CLASS_HUES ? ` ${classNames[row]}` : "";
  return {
    hue: isGone ? (row === current ? "red" : "grey") : classHue,
    line: `${action === "keep" ? "thicker" : isGone ? "dashed" : "thick"} ${row === current ? "tinted" : ""}`,
    words: `${SIGNS[action]}${names[row]}${className} ${carried(scores[row])}`,
    isTagged: scores.length <= CROWD || action === "keep" || row === current,
  };
}

/** @type {(solved: Solved, surface: Surface, height: number) => string[]} */
function tagCorners(solved, { place }, height) {
  const cornerFor = cornerFinder([WIDTH, height]);
  return solved.boxes.map((box, row) => {
    const { isTagged, words } = lookOf(solved, row);
    const width = 16 + 6 * words.replace(/^[✓✕] /, "").length;
    return isTagged ? cornerFor(place(box), [width, TAG_HEIGHT]) : "";
  });
}

/** @type {(solved: Solved, surface: Surface, height: number) => Element[]} */
function boxes(solved, surface, height) {
  const corners = tagCorners(solved, surface, height);
  const placed = solved.boxes.map(surface.place);
  const { kept } = solved.outcomes[solved.current ?? -1] ?? {};
  const overlap = kept !== undefined && overlapOf(placed[solved.current ?? 0], placed[kept]);
  return [
    ...(overlap ? [rectangle(overlap, "purple filled edgeless")] : []),
    ...placed.flatMap((box, row) => {
      const { hue, line, words, isTagged } = lookOf(solved, row);
      return [
        rectangle(box, `${hue} ${line}`),
        ...(isTagged ? [tag(box, words, `${hue} ${corners[row]}`)] : []),
      ];
    }),
  ];
}

/**
 * With no coordinates to draw, each box is a bar as long as its score, and each given IoU an arc.
 * @type {(solved: Solved, height: number) => Element[]}
 */
function bars(solved, height) {
  const { scores, pairs, current, outcomes } = solved;
  const slot = Math.min(height / scores.length, 64);
  const middle = (/** @type {number} */ row) => height / 2 + (row + 0.5 - scores.length / 2) * slot;
  const left = WIDTH / 3;
  const arcs = pairs.flatMap(([a, b, iou]) => {
    const isDeciding = [a, b].every(
      (row) => row === current || row === outcomes[current ?? -1]?.kept,
    );
    if (!iou || (pairs.length > CROWD && !isDeciding)) return [];
    const reach = ((left - 22) * Math.abs(a - b)) / Math.max(scores.length - 1, 2);
    const d = `M${left} ${middle(a)}Q${left - 2 * reach} ${(middle(a) + middle(b)) / 2} ${left} ${middle(b)}`;
    return [
      svg("path", { d, class: `purple ${isDeciding ? "thicker" : ""}` }),
      label([left - reach, (middle(a) + middle(b)) / 2], carried(iou), "purple strong backed"),
    ];
  });
  const boxes = scores.flatMap((score, row) => {
    const { hue, line, words } = lookOf(solved, row);
    const bar = [
      left,
      middle(row) - 0.36 * slot,
      left + score * (WIDTH - left - 2),
      middle(row) + 0.36 * slot,
    ];
    return [
      rectangle(bar, `${hue} ${line} tinted`),
      label([left + 8, middle(row)], words, `${hue} strong start`),
    ];
  });
  return [...arcs, ...boxes];
}
