// What the pictures share: the scene behind a lesson's boxes, and the surface that boxes lie on.

import { drawn } from "../../shared/scenery.js";
import { placing, WIDTH } from "../../shared/stage.js";

/** @import { Drawing } from "../../shared/scenery.js" */

/**
 * @typedef {object} Scene as snippets/drawing/backdrop.py records it
 * @property {number[]} frame
 * @property {Drawing} street
 * @property {Record<string, Drawing>} drawings
 * @property {{name: string, box: number[]}[]} objects
 *
 * @typedef {object} Surface where boxes lie: a scene, a photo, or squared paper
 * @property {(coordinates: number[]) => number[]} place from the problem's units to the stage's
 * @property {number} scale
 * @property {number} snap what a drag rounds to
 * @property {number} tick how far an arrow key moves a box
 * @property {number[]} frame the part that is in view, in the problem's units
 */

/**
 * A surface that fills the stage's width.
 * @type {(frame: number[], snap?: number) => Surface & {height: number}}
 */
export function surfaceOf(frame, snap = 1) {
  const scale = WIDTH / (frame[2] - frame[0]);
  const place = placing([-frame[0] * scale, -frame[1] * scale], scale);
  const tick = Math.max(snap, Math.round(6 / scale));
  return { place, scale, snap, tick, frame, height: (frame[3] - frame[1]) * scale };
}

/** @type {(scene: Scene, place: Surface["place"]) => SVGElement[]} */
export const sceneMarks = ({ frame, street, drawings, objects }, place) => [
  drawn(street, place(frame)),
  ...objects.map(({ name, box }) => drawn(drawings[name], place(box))),
];
