// A kernel slides over an image until it is touched. Its window, their sum and the feature map's
// cell light together.

import { tabs } from "../shared/controls.js";
import { aside, iconButton, sumLine } from "../shared/elements.js";
import { clamp, sum } from "../shared/maths/lists.js";
import { element, givenTo, one, say, svg } from "../shared/site.js";
import { label, rectangle } from "../shared/stage.js";
import { convolved, sumOf } from "./convolution/arithmetic.js";
import { between, drawSquare, placeSquare } from "./convolution/squares.js";
import { autoplay } from "./kit/autoplay.js";
import { frame } from "./kit/frame.js";
import { followPointers } from "./kit/pointers.js";

/**
 * @typedef {object} Given from foundations/convolution/sliding.py
 * @property {number[][]} image
 * @property {number[][]} kernel
 * @property {Record<"stride" | "padding", number[]>} choices
 * @property {{stride: number, padding: number, at: number[]}} opens_on
 * @property {number[]} sides
 * @property {number} image_side with its border
 * @property {number} small_cell
 * @property {Record<string, number[]>} centres
 * @property {number[]} titles how far down the upper and the lower ones stand
 * @property {Record<string, number>} signs how far across each stands
 */

const BEAT_MS = 900;
/** For how many beats the finished map is held before the kernel starts again. */
const REST = 3;

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {Given} */
  const given = givenTo(root);
  const { image, kernel, centres, titles } = given;
  const { stage, controls, explain } = frame(root, given.sides);
  const k = kernel.length;
  const [brightest, heaviest] = [image, kernel].map((values) => Math.max(...values.flat()));
  const bestSum = brightest * sum(kernel.flat().filter((weight) => weight > 0));

  const state = { ...given.opens_on };
  let result = convolved(image, kernel, state);
  /** How many cells of the map the sliding kernel has filled so far. */
  let filled = Infinity;
  let endSliding = () => {};

  function places() {
    const cell = given.image_side / result.padded.length;
    return {
      cell,
      onImage: placeSquare(centres.image, result.padded.length, cell),
      onMap: placeSquare(centres.map, result.map.length, cell),
    };
  }

  /** Any cell may be asked for: the kernel goes to the nearest that exists. @param {number[]} to */
  function moveTo(to) {
    state.at = to.map((index) => clamp(Math.round(index), 0, result.map.length - 1));
    draw();
  }

  /** @type {(name: string, box: number[], step: number) => import("../shared/stage.js").Handle} */
  function handle(name, box, step) {
    const [row, column] = state.at;
    return {
      name: say(`convolution_move_${name}`),
      style: `orange lit-${name}`,
      at: box,
      keyStep: [step, step],
      move: ([across, down]) => moveTo([row + down / step, column + across / step]),
    };
  }

  /** @type {(name: string, top: number, side?: number) => HTMLElement} */
  const title = (name, top, side = 0) =>
    label([centres[name][0], top], say(`convolution_${name}`, { side }));

  /** The window times the kernel, cell by cell, and the sum of those products. */
  function arithmetic() {
    const { patch, products } = result.partsOf(state.at);
    /** @type {[string, number[][], string, number][]} */
    const parts = [
      ["window", patch, "green", brightest],
      ["kernel", kernel, "orange", heaviest],
      ["products", products, "blue", bestSum],
      ["sum", [[sum(products.flat())]], "blue", bestSum],
    ];
    const squares = parts.flatMap(([name, values, hue, most]) => {
      const side = given.small_cell * (name === "sum" ? 1.5 : 1);
      const place = placeSquare(centres[name], values.length, side);
      const isLit = name === "window" || name === "sum";
      const outline = rectangle(place.box, isLit ? "orange thick" : "grey");
      return [...drawSquare(values, place, hue, most), outline, title(name, titles[1])];
    });
    const signs = Object.entries(given.signs).map(([sign, x]) => label([x, centres.sum[1]], sign));
    return [...squares, ...signs];
  }

  /** The image in its border, with a veil over what no window reaches. */
  function paddedImage() {
    const { onImage } = places();
    const inner = onImage.boxOf([state.padding, state.padding], image.length);
    const read = onImage.boxOf([0, 0], result.reach);
    return [
      ...drawSquare(result.padded, onImage, "green", brightest),
      between(onImage.box, inner, "border"),
      rectangle(inner, "green"),
      between(onImage.box, read, "veil"),
      title("image", titles[0], image.length),
    ];
  }

  function draw() {
    const { cell, onImage, onMap } = places();
    const { stride, at } = state;
    const side = result.map.length;
    /** @param {number[]} place */
    const windowAt = ([row, column]) => onImage.boxOf([row * stride, column * stride], k);
    const [from, to] = [windowAt(at), onMap.boxOf(at)];
    const beam = `M${from[2]} ${from[1]}L${to[0]} ${to[1]}V${to[3]}L${from[2]} ${from[3]}z`;
    const showsNext = stride > 1 && at[1] + 1 < side;
    const soFar = result.map.map((row, r) =>
      row.map((value, c) => (r * side + c < filled ? value : NaN)),
    );
    stage.draw(
      [
        ...paddedImage(),
        ...drawSquare(soFar, onMap, "blue", bestSum),
        rectangle(onMap.box, "blue"),
        title("map", titles[0], side),
        svg("path", { d: beam, class: "beam" }),
        ...(showsNext ? [rectangle(windowAt([at[0], at[1] + 1]), "orange dashed")] : []),
        ...arithmetic(),
      ],
      [handle("window", from, cell * stride), handle("cell", to, cell)],
    );
    explainCell();
  }

  function explainCell() {
    const products = result.partsOf(state.at).products.flat();
    const isShort = result.reach < result.padded.length;
    explain(
      sumLine(sumOf(products).line(), say("convolution_sum")),
      sumLine(result.side.line(), say("convolution_side")),
      ...(isShort ? [aside(say("convolution_left_out"))] : []),
    );
  }

  /** A screen reader would otherwise read out every beat. @param {boolean} isSliding */
  const hush = (isSliding) =>
    one(root, ".readout").setAttribute("aria-live", isSliding ? "off" : "polite");

  function slide() {
    let beat = 0;
    endSliding();
    endSliding = autoplay(root, BEAT_MS, () => {
      const side = result.map.length;
      const index = Math.min(beat++ % (side * side + REST), side * side - 1);
      filled = index + 1;
      hush(true);
      moveTo([Math.floor(index / side), index % side]);
    });
  }

  function takeOver() {
    endSliding();
    hush(false);
    if (filled === Infinity) return;
    filled = Infinity;
    draw();
  }

  /** @param {"stride" | "padding"} setting */
  function chooser(setting) {
    const row = tabs(given.choices[setting], String, (value) => {
      state[setting] = value;
      result = convolved(image, kernel, state);
      moveTo(state.at);
    });
    row.choose(state[setting]);
    const name = say(`convolution_${setting}`);
    const group = { class: "choice", role: "group", "aria-label": name };
    controls.append(element("div", group, element("span", {}, name), row.element));
    return row.choose;
  }

  const [setStride, setPadding] = [chooser("stride"), chooser("padding")];
  controls.append(iconButton("", say("convolution_again"), slide, "slide-again"));

  stage.svg.addEventListener("click", (event) => {
    const point = stage.pointAt(event);
    const { cell, onImage, onMap } = places();
    if (point[1] > onImage.box[3] + cell / 2) return;
    const isOnMap = point[0] > (onImage.box[2] + onMap.box[0]) / 2;
    const onWindow = onImage.under(point).map((index) => (index - k / 2) / state.stride);
    moveTo(isOnMap ? onMap.under(point).map(Math.floor) : onWindow);
  });
  for (const event of ["pointerdown", "focusin"]) root.addEventListener(event, takeOver);

  /** @type {(stride: number, padding: number, at: number[]) => () => void} */
  const mark = (stride, padding, at) => () => {
    takeOver();
    setStride(stride);
    setPadding(padding);
    moveTo(at);
  };
  const { stride, padding, at } = given.opens_on;
  followPointers(root, {
    opening: mark(stride, padding, at),
    corner: mark(stride, padding, [0, 0]),
    same: mark(1, 1, [0, 0]),
    "left-out": mark(3, 0, [0, 0]),
  });
  // A variant illustrates the numbers in the text beside it, so it waits to be asked.
  if (root.dataset.figure === "convolution") slide();
}
