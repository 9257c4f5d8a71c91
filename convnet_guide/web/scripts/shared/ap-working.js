// The working of an AP. Its words are in explorer-ap.toml.

import { curveOf } from "./maths/ap.js";
import { digits, f, lastStep, step } from "./maths/steps.js";
import { say } from "./site.js";

/** @type {(ranked: import("./maths/ap.js").Ranked, form: number, name: string) => ReturnType<typeof curveOf> & {items: import("./working.js").Section[]}} */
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
