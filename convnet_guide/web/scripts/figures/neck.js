// A large cow and a small one, followed through a detector's backbone, neck and head.

import { tabs } from "../shared/controls.js";
import { block, pressOnly } from "../shared/elements.js";
import { centreOf } from "../shared/maths/boxes.js";
import { f, lastStep } from "../shared/maths/steps.js";
import { givenTo, say, svg } from "../shared/site.js";
import {
  dot,
  extent,
  grid,
  image,
  path,
  photosIn,
  placing,
  rectangle,
  spot,
  tag,
} from "../shared/stage.js";
import { frame } from "./kit/frame.js";
import { followPointers } from "./kit/pointers.js";

/**
 * @typedef {object} Journey as snippets/lessons/modern_detectors/journey.py records it
 * @property {number} size
 * @property {number[]} strides from the fine map to the deep one
 * @property {{width: number, lens: number, tiles: number[][], opacity: number}} layout
 * @property {Record<string, number[]>} maps each part's, as places in the strip of maps
 * @property {Record<string, {box: number[], view: number[], level: number}>} cows
 */

const LEVELS = ["fine", "middle", "deep"];
/** Which way features flow between the maps, down the page. @type {Record<string, number>} */
const FLOW = { backbone: 1, fpn: -1, pan: 1 };

/** @type {(above: number[], below: number[], way: number) => SVGElement[]} */
function arrowBetween(above, below, way) {
  const [x, y] = [(above[0] + above[2]) / 2, (above[3] + below[1]) / 2];
  /** @type {(across: number, along: number) => number[]} */
  const at = (across, along) => [x + across, y + way * along];
  return [
    path([at(0, -7), at(0, 7)], "flow thick"),
    path([at(-5, 2), at(0, 7), at(5, 2)], "flow thick"),
  ];
}

let clips = 0;

/**
 * The part of a picture that falls inside a frame.
 * @type {(href: string, box: number[], frame: number[], opacity?: number) => SVGElement}
 */
function framed(href, box, frame, opacity = 1) {
  const id = `picture-frame-${clips++}`;
  const clip = svg("clipPath", { id }, svg("rect", { ...extent(frame), rx: 3 }));
  return svg("g", { "clip-path": `url(#${id})`, opacity }, clip, image(href, box));
}

/**
 * What an anchor-free head should answer: how far each edge is from the centre of one cell.
 * @type {(box: number[], stride: number, place: (at: number[]) => number[]) =>
 *   {marks: Element[], working: HTMLElement}}
 */
function headAnswer(box, stride, place) {
  const [left, top] = centreOf(box).map((at) => Math.floor(at / stride) * stride);
  const centre = [left + stride / 2, top + stride / 2];
  const sums = box.map((edge, at) => {
    const [from, name] = [centre[at % 2], say(`neck_edge_${at}`)];
    return block("", lastStep(at < 2 ? f`${from} − ${edge}` : f`${edge} − ${from}`, name).line());
  });
  const reaches = box.map((edge, at) => (at % 2 ? [centre[0], edge] : [edge, centre[1]]));
  return {
    marks: [
      rectangle(place([left, top, left + stride, top + stride]), "purple filled thick"),
      ...reaches.map((end) => path([place(centre), place(end)], "blue thick")),
      dot(place(centre), 2.5, "blue solid"),
    ],
    working: block("distances", ...sums),
  };
}

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {Journey} */
  const { size, strides, layout, maps, cows } = givenTo(root);
  const { stage, controls, explain } = frame(root, [layout.width, layout.lens]);
  const [photo, strip] = photosIn(root);
  const whole = [0, 0, size, size];
  const lens = [0, 0, layout.lens, layout.lens];
  const stripLength = 1 + Math.max(...Object.values(maps).flat());
  let [part, cow, level] = ["backbone", "large", cows.large.level];

  /** @type {(view: number[], box: number[]) => (at: number[]) => number[]} */
  function fitting(view, box) {
    const scale = (box[2] - box[0]) / (view[2] - view[0]);
    return placing([box[0] - view[0] * scale, box[1] - view[1] * scale], scale);
  }

  /** @type {(at: number, view: number[], box: number[]) => Element[]} a map, over the photo */
  function mapIn(at, view, box) {
    const [place, index, cells] = [fitting(view, box), maps[part][at], size / strides[at]];
    const wholeStrip = [0, -index * size, size, (stripLength - index) * size];
    // The head's lines need a quieter ground.
    const opacity = part === "head" && box === lens ? layout.opacity / 2 : layout.opacity;
    const name = box === lens ? `${say(`neck_${LEVELS[at]}`)} ` : "";
    return [
      framed(photo, place(whole), box),
      framed(strip, place(wholeStrip), box, opacity),
      tag(box, `${name}${cells}×${cells}`, "inside"),
    ];
  }

  function draw() {
    const [{ box, view }, stride, { tiles }] = [cows[cow], strides[level], layout];
    const [place, cells] = [fitting(view, lens), (view[2] - view[0]) / stride];
    const head = part === "head" ? headAnswer(box, stride, place) : undefined;
    const arrows = head
      ? []
      : tiles.slice(1).map((t, at) => arrowBetween(tiles[at], t, FLOW[part]));
    stage.draw([
      ...mapIn(level, view, lens),
      grid(lens, [cells, cells]),
      ...tiles.flatMap((tile, at) => mapIn(at, whole, tile)),
      ...tiles.map((tile) => rectangle(fitting(whole, tile)(box), head ? "blue" : "green")),
      ...arrows.flat(),
      rectangle(tiles[level], "orange thicker"),
      rectangle(place(box), head ? "blue thick" : "green thick"),
      ...(head?.marks ?? []),
    ]);
    pressOnly(spots, level);
    const span = lastStep(f`${box[2] - box[0]} / ${stride}`, say("neck_span"), 1);
    explain(say(`neck_${part}_${cow}`), head?.working ?? span);
  }

  const labelOf = (/** @type {string} */ name) => say(`neck_${name}`);
  const spots = layout.tiles.map((tile, at) =>
    spot(tile, say(`neck_${LEVELS[at]}`), () => {
      level = at;
      draw();
    }),
  );
  const parts = tabs(Object.keys(maps), labelOf, (name) => {
    [part, level] = [name, cows[cow].level];
    draw();
  });
  const objects = tabs(Object.keys(cows), labelOf, (name) => {
    cow = name;
    parts.choose(part);
  });
  stage.element.classList.add("on-photo");
  stage.element.append(...spots);
  controls.append(objects.element, parts.element);
  objects.choose(cow);

  const marks = Object.keys(maps).flatMap((name) =>
    Object.keys(cows).map((animal) => {
      const show = () => {
        part = name;
        objects.choose(animal);
      };
      return [`${name}-${animal}`, show];
    }),
  );
  followPointers(root, Object.fromEntries(marks));
}
