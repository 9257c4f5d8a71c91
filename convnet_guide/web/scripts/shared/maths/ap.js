// The working of an AP, from ranked detections. Its words are in explorer-ap.toml.

import { say } from "../site.js";
import { precisionRecall } from "./detection.js";
import { range } from "./lists.js";
import { digits, f, joined, lastStep, step } from "./steps.js";

/**
 * @typedef {{name: string, hit: boolean, why?: string}} Mark
 * @typedef {{objects: number, marks: Mark[]}} Ranked
 */

export const ALL_POINT = 0;
/** The recalls at which each form reads the curve. */
const LEVELS = [[], range(11).map((at) => at / 10), range(101).map((at) => at / 100)];

/** @type {(ranked: Ranked, form: number, name: string) => ReturnType<typeof curveOf> & {items: import("../working.js").Section[]}} */
export function workedAp(ranked, form, name) {
  const { objects, marks } = ranked;
  const curve = curveOf(ranked, form, name);
  const { found, best, samples, ap } = curve;
  const [tp, fp] = [found.at(-1) ?? 0, marks.length - (found.at(-1) ?? 0)];
  const width = step(f`1 / ${objects}`, say("ap_width"));

  const rows = marks.map(({ name, hit }, rank) => [
    `${name} ${hit ? "TP" : "FP"}`,
    `${found[rank]}/${rank + 1}`,
    `${found[rank]}/${objects}`,
    `${found[best[rank]]}/${best[rank] + 1}`,
  ]);
  const precision = marks.length ? [lastStep(f`${tp} / (${tp} + ${fp})`, "precision")] : [];
  const recall = lastStep(f`${tp} / (${tp} + ${objects - tp})`, "recall");
  const whys = marks.flatMap(({ why }) => why ?? []);
  const headings = [say("explorer_box"), "precision", "recall", say("ap_smoothed")];
  const items = [
    ...(whys.length ? [{ title: say("ap_marking"), items: whys }] : []),
    ...(rows.length
      ? [{ title: say("ap_ranks"), items: [{ headings, rows }, say("ap_smoothing")] }]
      : []),
    {
      title: say("ap_totals"),
      items: [`TP ${tp}, FP ${fp}, FN ${digits(objects - tp)}`, ...precision, recall],
    },
    form
      ? { title: say("ap_sampled", { count: samples.length }), items: [ap] }
      : { title: say("ap_strips"), items: [width, ap] },
  ];
  return { ...curve, items };
}

/** The curve and its AP. @param {Ranked} ranked @param {number} form @param {string} name */
export function curveOf({ objects, marks }, form, name) {
  const hits = marks.map(({ hit }) => hit);
  const { found, precision, recall, smoothed } = precisionRecall(hits, objects);
  const best = smoothed.map((height, rank) => precision.indexOf(height, rank));
  const levels = LEVELS[form];
  const samples = levels.map((level) =>
    Math.max(0, ...precision.filter((_, at) => recall[at] >= level)),
  );
  const strips = smoothed.filter((_, rank) => hits[rank]).map((x) => f`${1 / objects} × ${x}`);
  const runs = [...new Set(samples)].map(
    (height) => f`${samples.filter((x) => x === height).length} × ${height}`,
  );
  const ap = step(
    form === ALL_POINT
      ? joined(strips.length ? strips : [0])
      : f`(${joined(runs)}) / ${samples.length}`,
    name,
  );
  return { objects, marks, found, precision, recall, smoothed, best, levels, samples, ap };
}

/** @param {import("./steps.js").Quantity[]} aps one for each class */
export const meanAp = (aps) => lastStep(f`(${joined(aps)}) / ${aps.length}`, "mAP");
