// The IoU of one box with each of some others.

import { areaOf, intersectionOf } from "../../shared/maths/iou.js";
import { subscript } from "../../shared/maths/lists.js";
import { carried, equals, f, lastStep, step } from "../../shared/maths/steps.js";
import { say } from "../../shared/site.js";
import { positive } from "../kit/columns.js";
import { iouTarget } from "../paste/boxes.js";
import { boxColumns, checkCorners, cornersOf, FURTHEST, formNames } from "./boxes.js";

/** @import { Parser } from "../kit/inputs.js" */

const MOST_BOXES = 6;
/** A fraction may overhang its image, but past this it must be pixels already. */
const LARGEST_FRACTION = 2;

/** @param {number} row */
const defaultName = (row) => `B${subscript(row + 1)}`;

/** @param {Parser} parser */
function read(parser) {
  const form = parser.choice("form", say("box_form"), formNames());
  const other = parser.choice("other", say("iou_other_form"), [
    say("iou_same_form"),
    ...formNames(),
  ]);
  const formOf = (/** @type {number} */ row) => (row && other ? other - 1 : form);
  // When the first box goes, the next keeps the form in which it was written.
  const onRemove = (/** @type {number} */ row) => ({
    form: [[row ? form : formOf(1)]],
    other: [[row ? other : 0]],
  });
  const list = { least: 2, most: MOST_BOXES, add: say("box_add"), defaultName, onRemove };
  const boxes = parser.list("boxes", (_, row) => boxColumns(formOf(row)), {
    list,
    paste: (cursor) => iouTarget(cursor, formOf),
  });
  const sides = [
    positive(say("explorer_width"), FURTHEST, { blank: "–" }),
    positive(say("explorer_height"), FURTHEST, { blank: say("explorer_square") }),
  ];
  const [width, height] = parser.row("image", sides, {
    title: say("iou_image"),
    hint: say("iou_image_hint"),
  });
  if (height && !width) parser.reject("image", 0, 0, say("explorer_empty"));
  for (const [row, box] of boxes.entries()) {
    checkCorners(parser, "boxes", row, 0, box, formOf(row));
    const large = box.findIndex((value) => Math.abs(value) > LARGEST_FRACTION);
    if (width && large >= 0) parser.reject("boxes", row, large, say("iou_not_fraction"));
  }
  parser.stopOnErrors();
  return { boxes, formOf, image: width ? [width, height || width] : undefined };
}

/** @param {Parser} parser */
export function solve(parser) {
  const { boxes, formOf, image } = read(parser);
  const { names = [] } = parser.field("boxes");
  /** @type {import("../../shared/working.js").Section[]} */
  const working = [];
  const corners = boxes.map((box, row) => {
    const [name, { corners, steps }] = [names[row], cornersOf(box, formOf(row))];
    if (steps.length) working.push({ title: say("box_to_corners", { name }), items: steps });
    if (!image) return corners;
    const pixels = corners.map((corner, at) =>
      step(f`${corner} × ${image[at % 2]}`, ["x₁", "y₁", "x₂", "y₂"][at]),
    );
    working.push({ title: say("iou_to_pixels", { name }), items: pixels });
    return pixels;
  });
  const areas = corners.map((box, row) => areaOf(box, names[row]));
  working.push({ title: say("box_areas"), items: areas });
  const pairs = corners.slice(1).map((box, at) => {
    const [a, b] = [names[0], names[at + 1]];
    const { sides, shared } = intersectionOf(corners[0], box, `${a} ∩ ${b}`);
    const union = step(f`${areas[0]} + ${areas[at + 1]} − ${shared}`, `|${a} ∪ ${b}|`);
    const name = boxes.length > 2 ? `IoU(${a}, ${b})` : "IoU";
    const iou = lastStep(union.value ? f`${shared} / ${union}` : f`0`, name);
    const isApart = sides.some((side) => side.value < 0);
    working.push(
      {
        title: say("iou_shared", { a, b }),
        items: [...sides, ...(isApart ? [say("iou_negative")] : []), shared],
      },
      { title: say("iou_union"), items: [union] },
      { title: say("iou_divide"), items: union.value ? [iou] : [say("iou_empty"), iou] },
    );
    return { name, shared, union, iou };
  });
  const [first] = pairs;
  const alone = first.union.value ? first.iou.line() : say("iou_empty");
  const answer =
    pairs.length > 1 ? pairs.map(({ name, iou }) => `${name} ${equals(iou)}`).join(", ") : alone;
  const placed = corners.map((box) => box.map(({ value }) => value));
  const shared = carried(first.shared);
  return {
    answer,
    working,
    names,
    boxes: placed,
    shared,
    union: carried(first.union),
    formOf,
    image,
    values: pairs.map(({ iou }) => iou.value),
  };
}
