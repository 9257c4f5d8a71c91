// The SVG that an explorer draws on, and the handles that move things about on it.

import { element, one } from "../../site.js";
import { clamp, range } from "../arithmetic/lists.js";
import { block } from "./frame.js";

/** One unit is about one pixel on a phone. */
export const WIDTH = 304;

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HANDLE_RADIUS = 12;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @type {(box: number[], style: string) => SVGElement} */
export const rectangle = ([x, y, x2, y2], style) =>
  svg("rect", { x, y, width: x2 - x, height: y2 - y, class: style });

/** @type {(at: number[], words: string, style?: string) => SVGElement} */
export const text = ([x, y], words, style = "") => svg("text", { x, y, class: style }, words);

/** @type {(points: number[][], style: string) => SVGElement} */
export const path = (points, style) => svg("polyline", { points: points.join(" "), class: style });

/** @type {(at: number[], radius: number, style: string) => SVGElement} */
export const dot = ([cx, cy], r, style) => svg("circle", { cx, cy, r, class: style });

/**
 * The lines of a square grid.
 * @type {(box: number[], cells: number) => SVGElement}
 */
export function grid([x1, y1, x2, y2], cells) {
  const offsets = range(cells + 1).map((index) => (index * (x2 - x1)) / cells);
  const d = offsets.map((by) => `M${x1 + by} ${y1}V${y2}M${x1} ${y1 + by}H${x2}`).join("");
  return svg("path", { d, class: "rules", "stroke-width": cells > 40 ? 0.4 : 1 });
}

/**
 * Takes a point or a box from a lesson's units to the stage's.
 * @type {(origin: number[], scale: number) => (coordinates: number[]) => number[]}
 */
export const placing = (origin, scale) => (coordinates) =>
  coordinates.map((value, index) => origin[index % 2] + value * scale);

/**
 * The photo that the page holds for this explorer, and its caption.
 * @param {HTMLElement} root
 */
export function photoIn(root) {
  const { src } = /** @type {HTMLImageElement} */ (one(root, ".photo img"));
  return {
    picture: svg("image", { href: src, width: WIDTH, height: WIDTH }),
    credit: element("p", { class: "hint" }, one(root, ".photo figcaption").textContent ?? ""),
  };
}

export class Stage {
  /** @type {number} */
  height;

  /**
   * @param {string} description
   * @param {number} height
   */
  constructor(description, height) {
    this.height = height;
    this.sheet = svg("svg", { role: "img", "aria-label": description });
    this.element = block("stage", this.sheet);
  }

  /** @param {SVGElement[]} shapes */
  draw(...shapes) {
    this.sheet.setAttribute("viewBox", `0 0 ${WIDTH} ${this.height}`);
    this.sheet.replaceChildren(...shapes);
  }

  /**
   * Where on the stage the pointer is.
   * @param {MouseEvent} event
   */
  pointAt(event) {
    const { left, top, width } = this.sheet.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top].map((pixels) => (pixels * WIDTH) / width);
  }

  /**
   * A handle that changes a pair of whole numbers, by dragging or by the arrow keys.
   * It is an HTML button, since Safari ignores `touch-action` inside an SVG.
   * @param {import("./frame.js").Field<number[]>} field
   * @param {object} look
   * @param {string} look.name
   * @param {string} look.style
   * @param {() => number[]} look.at Where it is on the stage.
   * @param {() => number} look.scale How far it travels when a number changes by one.
   * @param {number} [look.keyStep]
   */
  addHandle(field, { name, style, at, scale, keyStep = 1 }) {
    const handle = element("button", { type: "button", class: `handle ${style}` });
    handle.ariaLabel = name;
    let grabbed = { point: [0, 0], value: [0, 0] };
    handle.addEventListener("pointerdown", (event) => {
      handle.setPointerCapture(event.pointerId);
      grabbed = { point: this.pointAt(event), value: field.get() };
    });
    handle.addEventListener("pointermove", (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const moved = this.pointAt(event).map((now, axis) => (now - grabbed.point[axis]) / scale());
      field.set(grabbed.value.map((value, axis) => value + Math.round(moved[axis])));
    });
    handle.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      field.set(field.get().map((value, axis) => value + arrow[axis] * keyStep));
    });
    field.watch(() => {
      [handle.style.left, handle.style.top] = [WIDTH, this.height].map((side, axis) => {
        const inside = clamp(at()[axis], HANDLE_RADIUS, side - HANDLE_RADIUS);
        return `${(100 * inside) / side}%`;
      });
    });
    this.element.append(handle);
  }
}
