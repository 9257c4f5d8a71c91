// Tables for the AP explorer: detections with marks or with IoUs, and each class's AP.

import { reaches } from "../../shared/maths/detection.js";
import { range } from "../../shared/maths/lists.js";
import { say } from "../../shared/site.js";
import { label, share, whole } from "../kit/columns.js";
import { namesKey } from "../kit/inputs.js";
import { HIT, isMark, isNumber } from "./headings.js";
import { areCounting, areRowNames, columnRole, IGNORED, nameRole, numberIn } from "./roles.js";
import { applied, placingOf, REPLACE, shapesOfLine, withRows } from "./rows.js";

/** @import { Inputs } from "../kit/inputs.js" */
/** @import { Columns, Role, Target } from "./roles.js" */
/** @import { Cursor } from "./rows.js" */

/** What a question gives, in the order of snippets/explorers.py. */
export const [MARKS, MATCHES, APS] = [0, 1, 2];
export const [MOST_CLASSES, MOST_MARKS, MOST_MATCHES] = [10, 100, 52];
const IOU_COLUMN = 2;
const OBJECT_NAME = /^(iou\W*(with|กับ)?\W*)?((gt|g|o|obj|object|วัตถุ)[ _]?\w{1,2})\)?$/i;

const isGap = (/** @type {string} */ cell) => /^(-*|none|n\/a|ไม่มี)$/i.test(cell);
const areObjects = (/** @type {string[]} */ cells) =>
  cells.every((cell) => OBJECT_NAME.test(cell) || isGap(cell));
const areLabels = (/** @type {string[]} */ cells, /** @type {number} */ at) =>
  cells.every((cell) => /^\d+$/.test(cell) || !isNumber(cell)) &&
  !cells.every(isMark) &&
  !(at === 0 && (areCounting(cells) || areRowNames(cells)));

/** @returns {Role[]} */
function detectionRoles() {
  const iou = columnRole("iou", share("IoU"));
  /** @param {string[]} cells */
  const checkOverlaps = (cells) => iou.check(cells.filter((cell) => !isGap(cell)));
  /** @param {string[]} cells */
  const areShares = (cells) => !cells.every(isMark) && cells.some(isNumber);
  const name = nameRole();
  return [
    {
      ...name,
      suits: (cells, at) =>
        !cells.every(isMark) && !areObjects(cells) && Boolean(name.suits?.(cells, at)),
    },
    columnRole("rank", whole(say("ap_paste_rank"), 0, 10_000), {
      suits: (cells) =>
        !areCounting(cells) && new Set(cells).size === cells.length && !cells.every(isMark),
    }),
    columnRole("score", share(say("explorer_score")), { suits: areShares }),
    {
      key: "mark",
      title: "TP / FP",
      check(cells) {
        const cell = cells.find((each) => !isMark(each));
        const why = say("explorer_needs_word", { words: "TP, FP" });
        return cell === undefined ? undefined : say("paste_cell", { cell, why });
      },
      suits: () => true,
    },
    { ...iou, check: checkOverlaps, suits: areShares },
    columnRole("object", label(say("ap_object"), { blank: "" }), { suits: areLabels }),
    {
      key: "overlaps",
      title: say("ap_paste_matrix"),
      isRepeatable: true,
      check: checkOverlaps,
      suits: () => false,
      isHeadedBy: (heading) => OBJECT_NAME.test(heading),
    },
    columnRole("class", label("class"), {
      suits: (cells, at) => areLabels(cells, at) && !areObjects(cells),
    }),
    columnRole("image", label(say("ap_paste_image")), { suits: () => false }),
  ];
}

/**
 * The rows from best to worst: by score, then by rank, and otherwise as they were pasted.
 * @type {(columns: Columns, rows: number[]) => number[] | string}
 */
function ranked(columns, rows) {
  const [scores, ranks] = ["score", "rank"].map((key) => columns.get(key)?.map(numberIn));
  const byRank = [...rows].sort((a, b) => (ranks ? ranks[a] - ranks[b] : 0));
  const byScore = [...byRank].sort((a, b) => (scores ? scores[b] - scores[a] : 0));
  return ranks && String(byRank) !== String(byScore) ? say("ap_paste_order") : byScore;
}

/**
 * A detection's score, object and IoU, as the form holds them.
 * @type {(columns: Columns, row: number, threshold: number) => (string | undefined)[] | string}
 */
function matchIn(columns, row, threshold) {
  const orZero = (/** @type {string} */ cell) => (isGap(cell) ? "0" : cell);
  const overlaps = columns
    .all("overlaps")
    .map(({ heading, cells }, at) => [
      OBJECT_NAME.exec(heading)?.[3] ?? (heading || String(at + 1)),
      orZero(cells[row]),
    ])
    .sort((a, b) => numberIn(b[1]) - numberIn(a[1]));
  if (overlaps.length > 1 && reaches(numberIn(overlaps[1][1]), threshold))
    return say("ap_paste_two", { row: row + 1, a: overlaps[0][0], b: overlaps[1][0] });
  const [object, iou] = overlaps[0] ?? ["object", "iou"].map((key) => columns.get(key)?.[row]);
  const image = columns.get("image")?.[row];
  const named =
    object === undefined ? object : isGap(object) ? "-" : image ? `${image}: ${object}` : object;
  return [columns.get("score")?.[row], named, iou === undefined ? iou : orZero(iou)];
}

/**
 * @param {Cursor} cursor
 * @param {number} k the class that was pasted into
 * @returns {Target}
 */
export function detectionsTarget(cursor, k) {
  const { parser } = cursor;
  const [given, classes] = [parser.values.given[0][0], parser.values.classes[0][0]];
  const threshold = parser.values.threshold?.[0][0] ?? 0.5;
  const matches = parser.field(`matches${k}`);
  const inMatches = { ...cursor, field: matches, row: cursor.field === matches ? cursor.row : 0 };
  const hasOverlaps = (/** @type {Columns} */ { get }) => Boolean(get("iou") ?? get("overlaps"));
  return {
    roles: detectionRoles(),
    lacks(keys) {
      // A bare list may be the scores, unless it is pasted into an IoU.
      const mayBeScores =
        given === MATCHES && String(keys) === "score" && cursor.column !== IOU_COLUMN;
      return mayBeScores || keys.some((key) => /mark|iou|overlaps/.test(key))
        ? undefined
        : "TP / FP, IoU";
    },
    isPartial: (keys) => given === MATCHES && keys.some((key) => /score|object/.test(key)),
    reshape: (table) => shapesOfLine(table, 0, true),
    placing(columns) {
      if (given !== MATCHES || columns.get("mark") || columns.get("class")) return;
      const placing = placingOf(inMatches, columns.length, !hasOverlaps(columns));
      // IoUs alone can be a whole problem, or belong with the scores and objects in the form.
      const isBare = columns.get("iou") && !["score", "object", "rank", "name"].some(columns.get);
      const hasRows = parser.values[`matches${k}`].flat().some((value) => value >= 0);
      return placing && isBare && hasRows ? { ...placing, initial: undefined } : placing;
    },
    apply(columns, placing) {
      const source = columns.get("mark") ? MARKS : MATCHES;
      const misses = columns.all(IGNORED).find(({ heading }) => /^fp$/i.test(heading))?.cells;
      if (misses?.some((cell, row) => cell === columns.get("mark")?.[row]))
        return say("ap_paste_totals");
      const labels = columns.get("class");
      const names = [...new Set(labels?.map((name) => name.toLowerCase()) ?? [""])];
      const isSplit = names.length > 1;
      if (names.length > MOST_CLASSES) return say("ap_paste_classes", { most: MOST_CLASSES });
      if (!isSplit && classes > 1 && source !== given) return say("ap_paste_mixed");
      /** @type {Inputs} */
      const changes = { given: [[source]], ...(isSplit ? { classes: [[names.length]] } : {}) };
      for (const [at, name] of names.entries()) {
        const own = range(columns.length).filter(
          (row) => (labels?.[row].toLowerCase() ?? "") === name,
        );
        const order = ranked(columns, own);
        if (typeof order === "string") return order;
        const most = source === MARKS ? MOST_MARKS : MOST_MATCHES;
        if (own.length > most) return say("paste_rows", { count: own.length, most });
        const place = isSplit ? at + 1 : k;
        if (isSplit)
          Object.assign(changes, {
            [`objects${place}`]: [],
            [`class${place}`]: [[labels?.[own[0]]]],
          });
        if (source === MARKS) {
          changes[`marks${place}`] = [
            order.map((row) => Number(HIT.test(columns.get("mark")?.[row] ?? ""))),
          ];
          continue;
        }
        const rows = columns.get("rank") ? order : own;
        const found = rows.map((row) => matchIn(columns, row, threshold));
        const refusal = found.find((each) => typeof each === "string");
        if (refusal) return refusal;
        const cells = found.filter((each) => typeof each !== "string");
        const rowNames = columns.get("name") && rows.map((row) => columns.get("name")?.[row] ?? "");
        if (placing !== REPLACE) return applied(withRows(inMatches, cells, placing, rowNames));
        changes[`matches${place}`] = cells.map((row) => row.map((cell) => cell ?? null));
        changes[namesKey(`matches${place}`)] = rowNames ? [rowNames] : [];
      }
      const count = parser.values[`objects${k}`][0][0];
      const order = ["score", "rank"].find(columns.get) ?? "rows";
      const isUnmatched = source === MATCHES && !columns.get("object") && !columns.get("overlaps");
      const notes = [
        say(`ap_paste_by_${order}`),
        isUnmatched ? say("ap_paste_unmatched") : "",
        isSplit || !count ? say("ap_paste_objects_needed") : say("ap_paste_objects", { count }),
      ];
      return { changes, note: notes.filter(Boolean).join(" ") };
    },
  };
}

/** @type {() => Target} */
export const apsTarget = () => ({
  roles: [
    columnRole("class", label("class"), {
      suits: (cells) => cells.every((x) => /^\d+$/.test(x) || !isNumber(x)),
    }),
    { ...nameRole(), suits: () => false },
    columnRole("ap", share("AP")),
  ],
  lacks: (keys) => (keys.includes("ap") ? undefined : "AP"),
  reshape: (table) => shapesOfLine(table, 0, true),
  apply(columns) {
    const isMean = (/** @type {string} */ name) =>
      /^(map|mean|all|average|เฉลี่ย|ค่าเฉลี่ย|รวม)$/i.test(name);
    const mean = (columns.get("class") ?? columns.get("name"))?.find(isMean);
    if (mean) return say("ap_paste_mean", { name: mean });
    return { changes: { aps: [columns.get("ap")?.map(numberIn) ?? []] } };
  },
});
