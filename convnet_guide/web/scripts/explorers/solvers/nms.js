// Non-maximum suppression. Mirrors snippets/core/suppression.py, and its rules for ties.

import { decisions } from "../../shared/maths/detection.js";
import { areaOf, intersectionOf, iouOf } from "../../shared/maths/iou.js";
import { letter, range, ranking } from "../../shared/maths/lists.js";
import { against, carried, equals, given } from "../../shared/maths/steps.js";
import { say } from "../../shared/site.js";
import { label, oneOf, share, threshold } from "../kit/columns.js";
import { nmsTarget } from "../paste/nms.js";
import { boxColumns, checkCorners, cornersOf, formNames, OVERLAPS } from "./boxes.js";

/** @import { Item, Section } from "../../shared/working.js" */
/** @import { Cell } from "../kit/columns.js" */
/** @import { Parser } from "../kit/inputs.js" */

/**
 * @typedef {import("../../shared/maths/tree.js").Quantity & {items: Item[]}} Overlap an IoU, and its working
 * @typedef {import("../../shared/maths/detection.js").Decision<Overlap>} Decision
 */

export const MOST_BOXES = 26;
const MOST_PAIRS = 120;

/** @param {Parser} parser */
function read(parser) {
  const [least, limit] = parser.row(
    "thresholds",
    [threshold(say("nms_confidence"), 0), threshold(say("nms_threshold"), 0.5)],
    { isUpFront: true },
  );
  const isTogether = parser.choice(
    "together",
    say("nms_classes"),
    [say("nms_separately"), say("nms_together")],
    { isUpFront: true, style: "beside" },
  );
  const form = parser.choice("form", say("box_form"), [...formNames(), say("nms_overlaps_given")]);
  const sides = form === OVERLAPS ? [] : boxColumns(form);
  const columns = [label("class", { blank: "class" }), share(say("explorer_score")), ...sides];
  const initial = [parser.inputs.boxes?.at(-1)?.[0] ?? null];
  const onRemove = (/** @type {number} */ row) => ({
    pairs: pairsWithout(parser.inputs.pairs ?? [], row),
  });
  const rows = parser.list("boxes", () => columns, {
    list: {
      least: 1,
      most: MOST_BOXES,
      add: say("box_add"),
      initial,
      defaultName: letter,
      onRemove,
    },
    style: sides.length ? "labelled-boxes" : "",
    paste: (cursor) => nmsTarget(cursor, form, MOST_PAIRS),
  });
  for (const [row, cells] of rows.entries())
    checkCorners(parser, "boxes", row, 2, cells.slice(2), form);
  const unnamed = rows.findIndex(([name]) => Number.isNaN(name));
  if (!isTogether && unnamed >= 0 && rows.some(([name]) => name >= 0))
    parser.reject("boxes", unnamed, 0, say("nms_unnamed"));
  const { names = [] } = parser.field("boxes");
  const pairs = form === OVERLAPS ? readPairs(parser, names) : [];
  parser.stopOnErrors();
  const classNames = parser.field("boxes").texts.map(([text]) => text.trim());
  return { least, limit, isTogether, form, rows, pairs, names, classNames };
}

/**
 * The given IoUs once a box is gone. Its own go with it, and the rest stay with their boxes.
 * @type {(pairs: Cell[][], row: number) => Cell[][]}
 */
const pairsWithout = (pairs, row) =>
  pairs
    .map(([a, b, iou]) => ({ boxes: [Number(a ?? 0), Number(b ?? 1)], iou: iou ?? null }))
    .filter(({ boxes }) => !boxes.includes(row))
    .map(({ boxes, iou }) => [...boxes.map((at) => (at > row ? at - 1 : at)), iou]);

/** @type {(parser: Parser, names: string[]) => number[][]} */
function readPairs(parser, names) {
  const columns = [
    oneOf(say("explorer_box"), names),
    oneOf(say("nms_other_box"), names, { initial: names.length > 1 ? 1 : 0 }),
    share("IoU"),
  ];
  const pairs = parser.list("pairs", () => columns, {
    title: say("nms_pairs"),
    rowName: (row) => String(row + 1),
    list: { least: 0, most: MOST_PAIRS, add: say("nms_add_pair") },
    paste: (cursor) => nmsTarget(cursor, OVERLAPS, MOST_PAIRS),
  });
  for (const [row, [a, b]] of pairs.entries()) {
    const isRepeat = pairs.slice(0, row).some((pair) => isPair(pair, a, b));
    if (a === b || isRepeat) parser.reject("pairs", row, 1, say("nms_repeated_pair"));
  }
  return pairs;
}

/** @type {(pair: number[], a: number, b: number) => boolean} */
const isPair = ([x, y], a, b) => (x === a && y === b) || (x === b && y === a);

/**
 * @param {Parser} parser
 * @param {number} upTo how many decisions to make
 */
export function solve(parser, upTo) {
  const { least, limit, isTogether, form, rows, pairs, names, classNames } = read(parser);
  const scores = rows.map((row) => row[1]);
  const boxes = form === OVERLAPS ? [] : rows.map((row) => cornersOf(row.slice(2), form));
  const areas = boxes.map(({ corners }, row) => areaOf(corners, names[row]));
  /** @type {(a: number, b: number) => Overlap} */
  const compare = (a, b) => {
    if (form === OVERLAPS) {
      const pair = pairs.find((each) => isPair(each, a, b));
      return {
        ...given(pair?.[2] ?? 0),
        items: pair ? [] : [say("nms_unlisted", { a: names[a], b: names[b] })],
      };
    }
    const { sides, shared } = intersectionOf(
      boxes[a].corners,
      boxes[b].corners,
      `${names[a]} ∩ ${names[b]}`,
    );
    const iou = iouOf(shared, areas[a], areas[b], `IoU(${names[a]}, ${names[b]})`);
    return { ...iou, items: [...sides, shared, iou] };
  };
  const labels = rows.map(([name]) => (isTogether ? 0 : name || 0));
  const all = [...decisions(scores, labels, least, limit, compare)];
  const done = all.slice(0, upTo);

  /** @param {Decision} decision */
  const told = ({ action, index, kept = 0, overlap }) => {
    const [name, label] = [names[index], isTogether ? "" : classNames[index]];
    if (action === "keep")
      return say(label ? "nms_keep" : "nms_keep_any", {
        name,
        label,
        score: carried(scores[index]),
      });
    if (!overlap) return say("nms_discard", { name, why: against(scores[index], least) });
    if (!overlap.value && !limit) return say("nms_apart", { name, kept: names[kept] });
    return say(`nms_${action}`, {
      name,
      why: `IoU(${names[kept]},\u00a0${name}) ${equals(overlap)[0]} ${against(overlap, limit)}`,
    });
  };
  const discards = done.filter(({ action }) => action === "discard").map(told);
  /** @type {Section[]} */
  const working = boxes.flatMap(({ steps }, row) =>
    steps.length ? [{ title: say("box_to_corners", { name: names[row] }), items: steps }] : [],
  );
  if (done.length)
    working.push({
      title: say("nms_filter"),
      items: discards.length ? discards : [say("nms_all_pass")],
    });
  const compared = areas.filter((_, row) =>
    done.some((x) => x.overlap && (x.index === row || x.kept === row)),
  );
  if (compared.length) working.push({ title: say("box_areas"), items: compared });
  for (const decision of done) {
    if (decision.action === "keep") working.push({ title: told(decision), items: [] });
    if (decision.overlap)
      working[working.length - 1].items.push(...decision.overlap.items, told(decision));
  }

  const outcomes = rows.map((_, row) => done.filter(({ index }) => index === row).at(-1));
  const kept = range(rows.length).filter((row) => outcomes[row]?.action === "keep");
  const summary = ranking(scores).map((row) => {
    const { action = "–", kept } = outcomes[row] ?? {};
    return [
      `${names[row]} ${classNames[row]}`,
      carried(scores[row]),
      kept === undefined ? action : `${action} (${names[kept]})`,
    ];
  });
  working.push({
    title: say("nms_outcome"),
    items: [
      {
        headings: [say("explorer_box"), say("explorer_score"), say("nms_decision")],
        rows: summary,
      },
    ],
  });
  const last = done.at(-1);
  const ending = say(kept.length ? "nms_left" : "nms_none_left", {
    names: kept.map((row) => names[row]).join(", "),
  });
  const story = last
    ? [
        say("explorer_step", { step: done.length, steps: all.length }),
        told(last),
        done.length === all.length ? ending : "",
      ]
        .join(" ")
        .trim()
    : say("nms_waiting", { count: rows.length });
  return {
    answer: upTo > all.length ? ending : story,
    working,
    steps: all.length,
    done,
    outcomes,
    names,
    classNames,
    pairs,
    labels: rows.map(([name]) => name || 0),
    scores,
    form,
    current: upTo > all.length ? -1 : last?.index,
    boxes: boxes.map(({ corners }) => corners.map(({ value }) => value)),
  };
}
