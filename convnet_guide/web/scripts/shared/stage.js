// The SVG that a figure or an explorer draws on, and the handles that move things about on it.

import { aside, block, iconButton } from "./elements.js";
import { centreOf, sizeOf } from "./maths/boxes.js";
import { clamp, range } from "./maths/lists.js";
import { all, button, element, svg } from "./site.js";

/** One unit is about one pixel on a phone. */
export const WIDTH = 304;

/** @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const HANDLE_RADIUS = 12;

/**
 * @typedef {object} Handle
 * @property {string} name
 * @property {string} style
 * @property {number[]} at a point, or the box of a thing that can be dragged by any part
 * @property {number[]} keyStep how far an arrow key takes it, across and down
 * @property {(by: number[]) => void} move from where it is now, in the stage's units
 */

/**
 * A box as SVG's attributes. One with no area still shows, as a line.
 * @param {number[]} box
 */
export const extent = ([x, y, x2, y2]) => ({
  x,
  y,
  width: Math.max(x2 - x, 0.5),
  height: Math.max(y2 - y, 0.5),
});

/** @type {(box: number[], style: string) => SVGElement} */
export const rectangle = (box, style) => svg("rect", { ...extent(box), class: style });

/** @type {(href: string, box: number[], style?: string) => SVGElement} stretched to fill the box */
export const image = (href, box, style = "") =>
  svg("image", { href, ...extent(box), preserveAspectRatio: "none", class: style });

/** @type {(at: number[], words: string, style?: string) => SVGElement} */
export const text = ([x, y], words, style = "") => svg("text", { x, y, class: style }, words);

/**
 * Lays an element over the drawing, at a point or over a box. It keeps its size of type.
 * @template {HTMLElement} Part
 * @param {Part} part
 * @param {number[]} where
 */
export function placed(part, [x, y, x2, y2]) {
  const sides = x2 === undefined ? "" : `--w:${x2 - x};--h:${y2 - y}`;
  part.classList.add("placed");
  part.style.cssText = `--x:${x};--y:${y};${sides}`;
  return part;
}

/**
 * A part of the picture that can be chosen, by touch or by keyboard. Add it to the stage's element
 * once, not at every drawing, so that it keeps the focus.
 * @type {(box: number[], name: string, onChoose: () => void) => HTMLElement}
 */
export const spot = (box, name, onChoose) => placed(iconButton("", name, onChoose, "spot"), box);

/**
 * A layer's block in a model's graph, which can be chosen.
 * @type {(box: number[], hue: string, captions: string[], onChoose: () => void) => HTMLElement}
 */
export function layerBlock(box, hue, [title, ...details], onChoose) {
  const made = button("", onChoose, `spot layer ${hue}`);
  made.append(element("b", {}, title), ...details.map((text) => element("span", {}, text)));
  return placed(made, box);
}

/**
 * Words centred on a point.
 * @type {(at: number[], words: string, style?: string) => HTMLElement}
 */
export const label = (at, words, style = "") =>
  placed(element("span", { class: `label ${style}` }, words), at);

/**
 * A tab on a box's top left corner, unless its style has `below`, `right` or `inside`.
 * @type {(box: number[], words: string, style: string) => HTMLElement}
 */
export const tag = ([x1, y1, x2, y2], words, style) =>
  placed(element("span", { class: `tag ${style}` }, words), [
    style.includes("right") ? x2 : x1,
    style.includes("below") ? y2 : y1,
  ]);

/** @type {(points: number[][], style: string) => SVGElement} */
export const path = (points, style) => svg("polyline", { points: points.join(" "), class: style });

/** @type {(at: number[], radius: number, style: string) => SVGElement} */
export const dot = ([cx, cy], r, style) => svg("circle", { cx, cy, r, class: style });

/**
 * The lines of a grid, or only its border where they would run together.
 * @type {(box: number[], cells: number[]) => SVGElement}
 */
export function grid([x1, y1, x2, y2], cells) {
  const gap = Math.min((x2 - x1) / cells[0], (y2 - y1) / cells[1]);
  const [across, down] = gap < 1 ? [1, 1] : cells;
  const d = [
    ...range(across + 1).map((at) => `M${x1 + (at * (x2 - x1)) / across} ${y1}V${y2}`),
    ...range(down + 1).map((at) => `M${x1} ${y1 + (at * (y2 - y1)) / down}H${x2}`),
  ].join("");
  return svg("path", { d, class: "rules", "stroke-width": gap >= 1 && gap < 4 ? 0.4 : 1 });
}

/**
 * Takes a point or a box from a problem's units to the stage's.
 * @type {(origin: number[], scale: number) => (coordinates: number[]) => number[]}
 */
export const placing = (origin, scale) => (coordinates) =>
  coordinates.map((value, index) => origin[index % 2] + value * scale);

/** The addresses of the pictures that the page holds for a part. @param {HTMLElement} root */
export const photosIn = (root) => all(root, ".photo img").map((x) => x.getAttribute("src") ?? "");

/** The first one's caption. @param {HTMLElement} root */
export const creditIn = (root) => aside(root.querySelector(".photo figcaption")?.textContent ?? "");

export class Stage {
  /**
   * @param {string} description
   * @param {number} height
   * @param {() => void} [onRelease] when a handle has been moved and let go
   * @param {number} [width] in the same units as the height
   */
  constructor(description, height, onRelease = () => {}, width = WIDTH) {
    this.width = width;
    this.height = height;
    this.onRelease = onRelease;
    this.svg = svg("svg", { role: "img", "aria-label": description });
    this.overlay = block("");
    this.element = block("stage", this.svg, this.overlay);
    /** @type {Handle[]} */
    this.handles = [];
    /** @type {HTMLElement[]} */
    this.buttons = [];
    this.isHeld = false;
  }

  /** @type {(marks: Element[], handles?: Handle[]) => void} shapes, and labels and tags over them */
  draw(marks, handles = []) {
    const sides = [this.width, this.height];
    this.svg.setAttribute("viewBox", `0 0 ${sides.join(" ")}`);
    this.element.style.setProperty("--width", String(this.width));
    this.element.style.setProperty("--height", String(this.height));
    this.svg.replaceChildren(...marks.filter((mark) => mark instanceof SVGElement));
    this.overlay.replaceChildren(...marks.filter((mark) => mark instanceof HTMLElement));
    this.handles = handles;
    for (const spare of this.buttons.splice(handles.length)) spare.remove();
    const margin = (HANDLE_RADIUS * this.width) / WIDTH;
    /** @param {number[]} lengths */
    const inPercent = (lengths) => lengths.map((x, axis) => `${(100 * x) / sides[axis]}%`);
    for (const [index, { name, style, at }] of handles.entries()) {
      const [handle, isArea] = [this.buttons[index] ?? this.addHandle(index), at.length > 2];
      handle.className = `handle ${style}${isArea ? " area" : ""}`;
      handle.setAttribute("aria-label", name);
      [handle.style.left, handle.style.top] = inPercent(
        isArea ? centreOf(at) : at.map((x, axis) => clamp(x, margin, sides[axis] - margin)),
      );
      [handle.style.width, handle.style.height] = isArea ? inPercent(sizeOf(at)) : ["", ""];
    }
  }

  /**
   * Where on the stage the pointer is.
   * @param {MouseEvent} event
   */
  pointAt(event) {
    const { left, top, width } = this.svg.getBoundingClientRect();
    const scale = this.width / width;
    return [event.clientX - left, event.clientY - top].map((pixels) => pixels * scale);
  }

  /**
   * Follows drags that start on a part of the stage.
   * @param {HTMLElement} part
   * @param {(from: number[]) => (to: number[]) => void} grab
   */
  onDrag(part, grab) {
    /** @type {(to: number[]) => void} */
    let drag = () => {};
    part.addEventListener("pointerdown", (event) => {
      part.setPointerCapture(event.pointerId);
      this.isHeld = true;
      drag = grab(this.pointAt(event));
    });
    part.addEventListener("pointermove", (event) => {
      if (part.hasPointerCapture(event.pointerId)) drag(this.pointAt(event));
    });
    part.addEventListener("lostpointercapture", () => {
      this.isHeld = false;
      this.onRelease();
    });
  }

  /**
   * A handle is an HTML button, since Safari ignores `touch-action` inside an SVG.
   * @param {number} index
   */
  addHandle(index) {
    const handle = element("button", { type: "button" });
    this.onDrag(handle, (from) => {
      const { move } = this.handles[index];
      return (to) => move(to.map((value, axis) => value - from[axis]));
    });
    handle.addEventListener("keydown", (event) => {
      const [arrow, { move, keyStep }] = [ARROWS[event.key], this.handles[index]];
      if (!arrow) return;
      event.preventDefault();
      move(arrow.map((way, axis) => way * keyStep[axis]));
      this.onRelease();
    });
    this.buttons.push(handle);
    this.element.append(handle);
    return handle;
  }
}
