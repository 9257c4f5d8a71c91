// Touch a small picture to see it large. The page holds each large picture, with its caption.

import { pressOnly } from "../shared/elements.js";
import { all, element, givenTo, one, svg } from "../shared/site.js";
import { extent, image, label, photosIn, spot } from "../shared/stage.js";
import { autoplay } from "./kit/autoplay.js";
import { frame } from "./kit/frame.js";
import { followPointers } from "./kit/pointers.js";

/** @typedef {{name: string, box: number[]}} Choice */

const PAUSE_MS = 4500;
const NAME_DROP = 11;

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {{sides: number[], photo: number[], large: number[], choices: Choice[]}} */
  const { sides, photo, large, choices } = givenTo(root);
  const { stage, explain } = frame(root, sides);
  const views = all(root, ".photo figure");

  // The pictures are cut out of the still, whose white paper would glare in the dark theme.
  const windows = [photo, large, ...choices.map(({ box }) => box)];
  const cuts = windows.map((box) => svg("rect", { ...extent(box), rx: 4 }));
  const larges = photosIn(root).map((href) => image(href, large));
  const still = image(one(root, "figure img").getAttribute("src") ?? "", [0, 0, ...sides]);
  const marks = [
    svg("clipPath", { id: "gallery-windows" }, ...cuts),
    svg("g", { "clip-path": "url(#gallery-windows)" }, still, ...larges),
  ];
  const spots = choices.map(({ name, box }, at) => spot(box, name, () => choose(at)));
  stage.element.append(...spots);

  let chosen = 0;
  /** @param {number} index */
  function choose(index) {
    chosen = index;
    pressOnly(spots, chosen);
    for (const [at, each] of larges.entries()) each.style.opacity = at === chosen ? "1" : "0";
    const names = choices.map(({ name, box: [x1, , x2, y2] }, at) =>
      label([(x1 + x2) / 2, y2 + NAME_DROP], name, at === chosen ? "orange strong" : "grey"),
    );
    stage.draw([...marks, ...names]);
    const caption = one(views[chosen], "figcaption").cloneNode(true);
    explain(element("p", {}, ...caption.childNodes));
  }

  choose(0);
  const stop = autoplay(root, PAUSE_MS, () => choose((chosen + 1) % choices.length));
  const pointed = choices.map(({ name }, at) => [
    name,
    () => {
      stop();
      choose(at);
    },
  ]);
  followPointers(root, Object.fromEntries(pointed));
}
