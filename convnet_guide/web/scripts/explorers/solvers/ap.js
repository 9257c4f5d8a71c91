// From ranked detections to AP, and on to mAP. Mirrors snippets/core/precision.py.

import { workedAp } from "../../shared/ap-working.js";
import { meanAp } from "../../shared/maths/ap.js";
import { reaches } from "../../shared/maths/detection.js";
import { letter, range, ranking, subscript } from "../../shared/maths/lists.js";
import { against, digits, equals, given } from "../../shared/maths/steps.js";
import { say } from "../../shared/site.js";
import { label, NO_LABEL, share, threshold, whole } from "../kit/columns.js";
import { namesKey } from "../kit/inputs.js";
import {
  APS,
  apsTarget,
  detectionsTarget,
  MARKS,
  MATCHES,
  MOST_CLASSES,
  MOST_MARKS,
  MOST_MATCHES,
} from "../paste/ap.js";
import { HIT, MISS } from "../paste/headings.js";

/** @import { Mark, Ranked } from "../../shared/maths/ap.js" */
/** @import { Parser } from "../kit/inputs.js" */

const FORMS = ["all-point", "11-point", "101-point"];

/** @param {string} text */
const splitMarks = (text) =>
  (text.match(/tp|fp|true|false|yes|no|ถูก|ผิด|[^\s,;|()[\]\p{M}]/giu) ?? []).map((mark) =>
    HIT.test(mark) ? "TP" : MISS.test(mark) ? "FP" : mark,
  );

/** @type {(parser: Parser, k: number) => Mark[]} */
function readMarks(parser, k) {
  const column = whole(say("ap_marks"), 0, 0, { words: { TP: 1, FP: 0 }, blank: "TP FP TP …" });
  const hits = parser.line(`marks${k}`, column, {
    most: MOST_MARKS,
    between: " ",
    split: splitMarks,
    paste: (cursor) => detectionsTarget(cursor, k),
  });
  return hits.map((hit, at) => ({ name: String(at + 1), hit: hit === 1 }));
}

/** @type {(parser: Parser, k: number, limit: number) => Mark[]} */
function readMatches(parser, k, limit) {
  const name = `matches${k}`;
  const columns = [
    share(say("explorer_score"), { blank: "–" }),
    label(say("ap_object"), { blank: "" }),
    share("IoU"),
  ];
  const rows = parser.list(name, () => columns, {
    hint: say("ap_matches_hint"),
    list: {
      least: 0,
      most: MOST_MATCHES,
      add: say("ap_add_detection"),
      defaultName: letter,
    },
    paste: (cursor) => detectionsTarget(cursor, k),
  });
  const { names = [] } = parser.field(name);
  const scores = rows.map(([score]) => score);
  const unscored = scores.findIndex(Number.isNaN);
  if (unscored >= 0 && !scores.every(Number.isNaN))
    parser.reject(name, unscored, 0, say("ap_unscored"));
  if (parser.errors.length) return [];
  /** @type {Map<number, string>} */
  const claimed = new Map();
  return (unscored < 0 ? ranking(scores) : range(rows.length)).map((row) => {
    const [, object, iou] = rows[row];
    const said = {
      name: names[row],
      why: against(iou, limit),
      rival: claimed.get(object) ?? "",
    };
    const verdict =
      object === NO_LABEL
        ? "nothing"
        : !reaches(iou, limit)
          ? "miss"
          : said.rival
            ? "duplicate"
            : "hit";
    if (verdict === "hit" && object >= 0) claimed.set(object, said.name);
    return { name: said.name, hit: verdict === "hit", why: say(`ap_${verdict}`, said) };
  });
}

/** @type {(parser: Parser, source: number, limit: number) => (Ranked & {title: string})[]} */
function readClasses(parser, source, limit) {
  const title = (/** @type {number} */ k) => `Class ${parser.text(`class${k}`) || k}`;
  const settings = {
    least: 1,
    most: MOST_CLASSES,
    holds: ["class", "objects", "marks", "matches", namesKey("matches")],
    title,
    add: say("ap_add_class"),
  };
  return parser.groups("classes", settings, (k) => {
    const [objects] = parser.row(
      `objects${k}`,
      [whole(say("ap_objects"), 1, 10_000, { hasThousands: true })],
      { paste: (cursor) => detectionsTarget(cursor, k) },
    );
    const marks = source === MARKS ? readMarks(parser, k) : readMatches(parser, k, limit);
    const count = marks.filter(({ hit }) => hit).length;
    if (objects > 0 && count > objects)
      parser.reject(`objects${k}`, 0, 0, say("ap_too_few", { count }));
    return { objects, marks, title: title(k) };
  });
}

/**
 * @param {Parser} parser
 * @param {number} upTo how many detections to count, where there is one class
 */
export function solve(parser, upTo) {
  const source = parser.choice(
    "given",
    say("ap_given"),
    ["marks", "matches", "aps"].map((key) => say(`ap_given_${key}`)),
  );
  if (source === APS) {
    const aps = parser.line("aps", share(say("ap_aps")), {
      most: MOST_MARKS,
      between: ", ",
      paste: apsTarget,
    });
    parser.stopOnErrors();
    return mean(aps.map(given), [], []);
  }
  const [limit] =
    source === MATCHES
      ? parser.row("threshold", [threshold(say("ap_threshold"), 0.5)], {
          isUpFront: true,
        })
      : [0];
  const form = parser.choice("form", say("ap_form"), FORMS, { isUpFront: true, style: "beside" });
  const classes = readClasses(parser, source, limit);
  parser.stopOnErrors();
  if (classes.length > 1) {
    const curves = classes.map((each, at) => workedAp(each, form, `AP${subscript(at + 1)}`));
    const sections = curves.flatMap(({ items }, at) =>
      items.map((x) => ({ ...x, title: `${classes[at].title}: ${x.title}` })),
    );
    return mean(
      curves.map(({ ap }) => ap),
      sections,
      curves,
    );
  }
  const [{ objects, marks }] = classes;
  const curve = workedAp({ objects, marks: marks.slice(0, upTo) }, form, "AP");
  const last = curve.marks.at(-1);
  const decision = last && (last.why ?? say(last.hit ? "ap_marked_hit" : "ap_marked_miss"));
  const story = `${say("explorer_step", { step: upTo, steps: marks.length })} ${decision ?? ""} ${say("ap_so_far", { ap: equals(curve.ap) })}`;
  const answer = upTo > marks.length ? `AP ${equals(curve.ap)} (${FORMS[form]})` : story;
  return {
    answer,
    working: curve.items,
    steps: marks.length,
    curves: [curve],
    aps: [curve.ap.value],
    value: curve.ap.value,
  };
}

/**
 * @param {import("../../shared/maths/tree.js").Quantity[]} aps
 * @param {import("../../shared/working.js").Section[]} sections
 * @param {ReturnType<typeof workedAp>[]} curves
 */
function mean(aps, sections, curves) {
  const map = meanAp(aps);
  const each =
    curves.length && curves.length < 5 ? ` (AP: ${aps.map((ap) => digits(ap)).join(", ")})` : "";
  const working = [...sections, { title: say("ap_mean"), items: [map] }];
  return {
    answer: `mAP ${equals(map)}${each}`,
    working,
    steps: 0,
    curves,
    aps: aps.map(({ value }) => value),
    value: map.value,
  };
}
