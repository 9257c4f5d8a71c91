// The boxes that leave each stage of the pipeline, and how many cows a program would count.

import { tabs } from "../shared/controls.js";
import { nms, reaches } from "../shared/maths/detection.js";
import { givenTo, say } from "../shared/site.js";
import { rectangle, tag } from "../shared/stage.js";
import { photoFrame } from "./kit/frame.js";
import { followPointers } from "./kit/pointers.js";

/** @typedef {{proposed: number[], objectness: number, box: number[], score: number}} Region */

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {{sides: number[], regions: Region[], confidence: number, overlap: number}} */
  const { sides, regions, confidence, overlap } = givenTo(root);
  const { controls, explain, drawOver } = photoFrame(root, sides);
  const promising = regions.filter(({ objectness }) => reaches(objectness, confidence));
  const kept = nms(promising, confidence, overlap)
    .filter(({ action }) => action === "keep")
    .map(({ index }) => promising[index]);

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
  /** @type {(name: string, at: number) => string} */
  const labelOf = (name, at) => `${at + 1} ${say(`pipeline_${name}`)}`;
  const chooser = tabs(names, labelOf, (name) => {
    drawOver(regions.flatMap(stages[name]));
    explain(say(`pipeline_${name}_result`, counts));
  });
  controls.append(chooser.element);
  chooser.choose("suppress");
  followPointers(root, Object.fromEntries(names.map((x) => [x, () => chooser.choose(x)])));
}
