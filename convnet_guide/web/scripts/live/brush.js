// Drawing on a square, with a finger, a mouse or the keyboard.

import { clamp } from "../shared/maths/lists.js";
import { element, say } from "../shared/site.js";
import { ARROWS } from "../shared/stage.js";

const KEY_STEP = 1 / 16;

/**
 * A layer to lay over a picture. It holds the page still under a finger, so hide it when idle.
 * @param {string} name
 * @param {number} width The pen's, as a share of the side. Points are shares of the side too.
 * @param {(points: number[][], isNew: boolean) => void} draw Gets each further piece of a stroke.
 */
export function brush(name, width, draw) {
  const tip = element("span", { class: "tip" });
  tip.style.width = tip.style.height = `${100 * width}%`;
  const label = `${name} ${say("live_keys")}`;
  const attributes = { class: "brush", role: "application", tabindex: 0, "aria-label": label };
  const layer = element(
    "div",
    attributes,
    tip,
    element("span", { class: "keys" }, say("live_keys")),
  );
  let at = [0.5, 0.5];
  /** @type {number | "keyboard" | undefined} */
  let holder;

  /** @param {number[][]} points */
  function moveThrough(points) {
    if (holder !== undefined) draw([at, ...points], false);
    at = points[points.length - 1];
    [tip.style.left, tip.style.top] = at.map((share) => `${100 * share}%`);
  }

  /** @param {typeof holder} by */
  function hold(by) {
    holder = by;
    tip.classList.toggle("down", by !== undefined);
    if (by !== undefined) draw([at, at], true);
  }

  /** @param {PointerEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top, width } = layer.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / width];
  }

  layer.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    layer.setPointerCapture(event.pointerId);
    at = pointOf(event);
    hold(event.pointerId);
  });
  layer.addEventListener("pointermove", (event) => {
    if (event.pointerId !== holder) return;
    // A quick finger passes several points between two frames.
    moveThrough([...(event.getCoalescedEvents?.() ?? []), event].map(pointOf));
  });
  layer.addEventListener("lostpointercapture", () => hold(undefined));
  layer.addEventListener("blur", () => holder === "keyboard" && hold(undefined));
  layer.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (arrow) moveThrough([at.map((share, axis) => clamp(share + arrow[axis] * KEY_STEP, 0, 1))]);
    else if ([" ", "Enter"].includes(event.key)) hold(holder ? undefined : "keyboard");
    else return;
    event.preventDefault();
  });
  moveThrough([at]);
  return layer;
}
