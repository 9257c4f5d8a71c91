// Tables for the NMS explorer: boxes with scores, scores alone, and IoUs by pair or as a matrix.

import { letter, range } from "../../shared/maths/lists.js";
import { say } from "../../shared/site.js";
import { label, share } from "../kit/columns.js";
import { namesKey } from "../kit/inputs.js";
import { CORNERS, OVERLAPS } from "../solvers/boxes.js";
import { boxesIn, boxKeysIn, boxRoles, boxRuns, formOfKeys } from "./boxes.js";
import { isNumber, simplified } from "./headings.js";
import { areRowNames, columnRole, nameRole, numberIn } from "./roles.js";
import { applied, OVERWRITE, placingOf, REPLACE, shapesOfLine, withRows } from "./rows.js";

/** @import { Columns, Role, Target } from "./roles.js" */
/** @import { Cursor } from "./rows.js" */

/** @typedef {[first: string, second: string, iou: string]} Pair */

const isGap = (/** @type {string} */ cell) => /^-*$/.test(cell);

/** @type {(cell: string, names: string[]) => string[]} */
function splitPair(cell, names) {
  const parts = cell
    .replace(/^iou|[()]/gi, "")
    .trim()
    .split(/\s*(?:[-,&/∩]|\band\b|\bvs\b|กับ|และ)\s*|\s+/i);
  const isTwoLetters = /^[A-Z]{2}$/.test(cell) && [...cell].every((x) => names.includes(x));
  return isTwoLetters ? [...cell] : parts;
}

/** @type {(columns: Columns, names: string[]) => Pair[] | string} */
function pairsIn(columns, names) {
  const matrix = columns.all("overlaps");
  if (matrix.length) {
    if (!matrix[0].heading && matrix.length !== columns.length) return say("nms_paste_square");
    const rowNames =
      columns.get("name") ?? (matrix[0].heading ? matrix.map((x) => x.heading) : names);
    return matrix.flatMap(({ heading, cells }, column) =>
      cells.flatMap((cell, row) => {
        const [a, b] = [
          rowNames[row] ?? letter(row),
          heading || (rowNames[column] ?? letter(column)),
        ];
        return a === b || isGap(cell) ? [] : [/** @type {Pair} */ ([a, b, cell])];
      }),
    );
  }
  return (columns.get("iou") ?? []).map((iou, row) => {
    const pair = columns.get("pair")?.[row];
    const [a, b] = pair
      ? splitPair(pair, names)
      : ["first", "other"].map((x) => columns.get(x)?.[row]);
    return [a ?? "", b ?? "", iou];
  });
}

/**
 * Pairs as the form holds them, by the rows of their boxes. A matrix gives each pair twice.
 * @type {(pairs: Pair[], names: string[]) => (string | number)[][] | string}
 */
function pairRows(pairs, names) {
  /** @type {Map<string, (string | number)[]>} */
  const rows = new Map();
  for (const [a, b, iou] of pairs) {
    const places = [a, b].map((name) => names.map(simplified).indexOf(simplified(name)));
    if (places.includes(-1))
      return say("nms_paste_unknown", { name: places[0] < 0 ? a : b, names: names.join(", ") });
    const key = String(places.sort((x, y) => x - y));
    const before = rows.get(key)?.[2];
    if (before !== undefined && numberIn(String(before)) !== numberIn(iou))
      return say("nms_paste_differs", { a, b });
    rows.set(key, [...places, iou]);
  }
  return [...rows.values()];
}

/** @type {(cursor: Cursor, names: string[]) => Role[]} */
function overlapRoles({ field }, names) {
  const iou = share("IoU");
  const isForPairs = field.name === "pairs";
  const areNames = (/** @type {string[]} */ cells) =>
    cells.every((x) => names.includes(x) || (!isNumber(x) && splitPair(x, names).length === 1));
  const any = () => undefined;
  return [
    {
      key: "first",
      title: say("nms_paste_first"),
      check: any,
      suits: areNames,
      isInRun: true,
      isHeadedBy: (x) => /[1a]$/i.test(x) && isForPairs && x.length > 2,
    },
    {
      key: "other",
      title: say("nms_other_box"),
      check: any,
      suits: areNames,
      isInRun: true,
      isHeadedBy: (x) => /[2b]$/i.test(x) && isForPairs && x.length > 2,
    },
    {
      key: "pair",
      title: say("nms_paste_pair"),
      check: (cells) =>
        cells.every((cell) => splitPair(cell, names).length === 2)
          ? undefined
          : say("nms_repeated_pair"),
      suits: () => true,
    },
    columnRole("iou", iou),
    {
      key: "overlaps",
      title: say("nms_paste_matrix"),
      isRepeatable: true,
      check: (cells) => columnRole("iou", iou).check(cells.filter((cell) => !isGap(cell))),
      suits: () => isForPairs,
      isHeadedBy: (heading) => names.includes(heading) || areRowNames([heading]),
    },
  ];
}

/** @type {(cursor: Cursor, form: number, mostPairs: number) => Target} */
export function nmsTarget(cursor, form, mostPairs) {
  const { parser, field } = cursor;
  const boxes = {
    ...cursor,
    field: parser.field("boxes"),
    row: field.name === "boxes" ? cursor.row : 0,
  };
  const oldNames = boxes.field.names ?? [];
  const oldPairs = form === OVERLAPS ? parser.values.pairs : [];
  const isPairList = (/** @type {(key: string) => unknown} */ has) =>
    has("iou") && (has("pair") || (has("first") && has("other")));
  const isOnlyOverlaps = (/** @type {Columns} */ { get }) =>
    get("iou") || (get("overlaps") && !get("score"));
  const className = columnRole("class", label("class", { blank: "" }), {
    suits: (cells) =>
      field.name === "boxes" &&
      !areRowNames(cells) &&
      cells.every((x) => /^\d{1,3}$/.test(x) || !isNumber(x)),
  });
  return {
    roles: [
      nameRole(),
      className,
      columnRole("score", share(say("explorer_score")), { suits: () => field.name === "boxes" }),
      ...boxRoles(),
      ...overlapRoles(cursor, oldNames),
    ],
    runs: (rows) => [...boxRuns(cursor, form)(rows), ["first", "other"]],
    lacks(keys) {
      const has = (/** @type {string} */ key) => keys.includes(key);
      const hasOnly = (/** @type {string} */ allowed) =>
        keys.every((key) => `${allowed} ignored`.split(" ").includes(key));
      if (["iou", "pair", "first", "other"].some(has))
        return isPairList(has) && hasOnly("iou pair first other")
          ? undefined
          : say("nms_paste_pairs");
      if (has("overlaps"))
        return keys.indexOf("overlaps") < keys.lastIndexOf("overlaps") &&
          hasOnly("overlaps name class score")
          ? undefined
          : say("nms_paste_pairs");
      if (!has("score")) return say("explorer_score");
      const needsBox = form !== OVERLAPS || boxKeysIn(keys).length;
      return needsBox && formOfKeys(keys) === undefined ? say("paste_box") : undefined;
    },
    isPartial: (keys) =>
      field.name === "boxes" &&
      !keys.some((key) => /iou|pair|first|other|overlaps/.test(key)) &&
      (boxKeysIn(keys).length
        ? formOfKeys(keys) !== undefined
        : keys.some((key) => /score|class/.test(key))),
    reshape: (table) =>
      field.name === "boxes" ? shapesOfLine(table, 0, cursor.column < 2) : [table],
    placing(columns) {
      if (isOnlyOverlaps(columns)) {
        const options = [say("nms_paste_replace"), say("nms_paste_add")];
        return {
          title: say("paste_placing"),
          options,
          initial: columns.length > 1 ? REPLACE : OVERWRITE,
        };
      }
      const hasPlaces = form === OVERLAPS || ["x1", "cx", "overlaps"].some(columns.get);
      const fillsAll =
        !columns.get("name") &&
        !columns.get("class") &&
        form === OVERLAPS &&
        columns.length === oldNames.length;
      return placingOf(boxes, columns.length, !hasPlaces || !columns.get("score") || fillsAll);
    },
    apply(columns, placing) {
      /** @type {import("../kit/inputs.js").Inputs} */
      let changes = {};
      let names = oldNames;
      const hasBoxes = ["x1", "cx"].some(columns.get);
      if (!isOnlyOverlaps(columns)) {
        const found =
          hasBoxes && boxesIn(columns, placing, () => (form === OVERLAPS ? CORNERS : form));
        if (typeof found === "string") return found;
        const rows = range(columns.length).map((at) => [
          columns.get("class")?.[at],
          columns.get("score")?.[at],
          ...(found ? found.boxes[at] : []),
        ]);
        const placed = withRows(boxes, rows, placing, columns.get("name"));
        if (typeof placed === "string") return placed;
        changes = found ? { ...placed, form: [[found.form]], pairs: [] } : placed;
        names = placed[namesKey("boxes")][0].map((name, at) => String(name ?? letter(at)));
      }
      const hasOverlaps = ["iou", "overlaps"].some(columns.get);
      const [least, limit] = parser.field("thresholds").texts[0];
      const thresholds = say("nms_paste_thresholds", { least, limit });
      if (hasBoxes) return { changes, note: thresholds };
      if (!hasOverlaps && form !== OVERLAPS)
        return { changes, note: placing === OVERWRITE ? say("nms_paste_same_places") : "" };

      const pasted = pairsIn(columns, names);
      if (typeof pasted === "string") return pasted;
      const rows = pairRows(pasted, names);
      if (typeof rows === "string") return rows;
      // An IoU that was given before stays with its two boxes, if both are still there.
      const kept = (hasOverlaps && placing === REPLACE ? [] : oldPairs)
        .map(([a, b, iou]) => [names.indexOf(oldNames[a]), names.indexOf(oldNames[b]), iou])
        .filter(([a, b, iou]) => a >= 0 && b >= 0 && iou >= 0)
        .filter(([a, b]) => !rows.some(([x, y]) => x === Math.min(a, b) && y === Math.max(a, b)));
      const pairs = [...kept, ...rows];
      if (pairs.length > mostPairs)
        return say("paste_rows", { count: pairs.length, most: mostPairs });
      const note = kept.length ? say("nms_paste_kept", { count: kept.length }) : thresholds;
      return applied({ ...changes, form: [[OVERLAPS]], pairs }, {}, note);
    },
  };
}
