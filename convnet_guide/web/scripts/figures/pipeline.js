// The boxes that leave each stage of the pipeline, and how many cows a program would count.

import { decisions, reaches } from "../shared/maths/detection.js";
import { boxIou } from "../shared/maths/iou.js";
import { say } from "../shared/site.js";
import { rectangle, tag } from "../shared/stage.js";
import { tabs } from "./kit/controls.js";
import { givenTo } from "./kit/frame.js";
import { photoFrame } from "./kit/photo.js";
import { followPointers } from "./kit/pointers.js";

/** @typedef {{proposed: number[], objectness: number, box: number[], score: number}} Region */

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {{sides: number[], regions: Region[], confidence: number, overlap: number}} */
  const { sides, regions, confidence, overlap } = givenTo(root);
  const { controls, explain, drawOver } = photoFrame(root, sides);
  const promising = regions.filter(({ objectness }) => reaches(objectness, confidence));
  const kept = [
    ...decisions(
      promising.map(({ score }) => score),
      promising.map(() => "cow"),
      confidence,
      overlap,
      (a, b) => boxIou(promising[a].box, promising[b].box, "IoU"),
    ),
  ].flatMap(({ action, index }) => (action === "keep" ? [promising[index]] : []));

  /** @type {Record<string, (region: Region) => Element[]>} */
  const stages = {
    propose: (region) =>
      promising.includes(region)
        ? [rectangle(region.proposed, "orange thick")]
        : [rectangle(region.proposed, "dashed"), tag(region.proposed, `${region.objectness}`, "")],
    predict: (region) =>
      promising.includes(region) ? [rectangle(region.box, "blue thick"), ...bestTag(region)] : [],
    suppress: (region) => {
      if (kept.includes(region)) return [rectangle(region.box, "blue thicker"), ...bestTag(region)];
      return promising.includes(region) ? [rectangle(region.box, "red dashed")] : [];
    },
  };
  /** The tags of a cow's other boxes would hide one another. @param {Region} region */
  const bestTag = (region) =>
    kept.includes(region) ? [tag(region.box, `cow ${region.score}`, "blue")] : [];

  const counts = { all: regions.length, promising: promising.length, kept: kept.length };
  const names = Object.keys(stages);
  const labels = Object.fromEntries(
    names.map((name, at) => [name, `${at + 1} ${say(`pipeline_${name}`)}`]),
  );
  const chooser = tabs(labels, (name) => {
    drawOver(regions.flatMap(stages[name]));
    explain(say(`pipeline_${name}_result`, counts));
  });
  controls.append(chooser.element);
  chooser.choose("suppress");
  followPointers(root, Object.fromEntries(names.map((x) => [x, () => chooser.choose(x)])));
}
