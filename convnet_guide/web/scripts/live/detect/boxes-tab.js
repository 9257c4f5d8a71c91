// §8 and §9: the boxes that reach the confidence threshold, and each one's part of a target vector.

import { block } from "../../shared/elements.js";
import { nearest } from "../../shared/maths/boxes.js";
import { fixed } from "../../shared/maths/digits.js";
import { targetBox } from "../../shared/maths/target.js";
import { button, say } from "../../shared/site.js";
import { table } from "../../shared/working.js";
import { threshold } from "../controls.js";
import { titledSums } from "../parts.js";
import { boxesOf, chosenIn, confident, hueOf, labelsOf, tagged, titled } from "./scene.js";

/** @type {(view: import("./scene.js").View) => import("./scene.js").Tab} */
export function boxesTab(view) {
  const [list, working] = [block("found"), block("")];
  const headings = ["box", "class", "score", "corners"].map((key) => say(`detect_${key}`));

  /** @param {import("../arithmetic/queries.js").Query} query */
  function row({ index, name, label, score, box }) {
    const choose = () => {
      view.change({ chosen: index });
      list.querySelector("[aria-current]")?.querySelector("button")?.focus();
    };
    return [button(name, choose, "name"), label, fixed(score, 3), `(${box.join(", ")})`];
  }

  function draw() {
    const [{ scene }, found, chosen] = [view.state, confident(view.state), chosenIn(view.state)];
    const counts = labelsOf(found).map(
      (label) => `${label} (${found.filter((each) => each.label === label).length})`,
    );
    const facts = { count: found.length, all: scene.queries.length, classes: counts.join(", ") };
    view.announce(say(found.length ? "detect_found" : "detect_none", facts));
    const [width, height] = scene.sides;
    const title = say("detect_fractions", { name: chosen.name, width, height });
    const at = found.indexOf(chosen);
    list.replaceChildren(...(found.length ? [table("ledger", headings, found.map(row), at)] : []));
    working.replaceChildren(
      ...(at < 0 ? [] : [titledSums(title, ...targetBox(chosen.box, scene.sides))]),
    );
    const boxes = found.map((query) => ({
      box: query.box,
      words: titled(query),
      style: `${hueOf(scene, query)} ${query === chosen ? "thicker tinted" : "thick"}`,
    }));
    return { marks: tagged(scene.sides, boxes) };
  }

  return {
    controls: [threshold(say("detect_confidence"), view.field("confidence"))],
    working: [list, working],
    draw,
    onTap(point) {
      const found = confident(view.state);
      if (found.length) view.change({ chosen: found[nearest(boxesOf(found), point)].index });
    },
  };
}
