// Grad-CAM on maps small enough to edit, and then on a photo.

import { element, say } from "../site.js";
import { channelWeights, gradCam, scaledByPeak, weightedSum } from "./arithmetic/heatmaps.js";
import { choice, numberBox } from "./kit/controls.js";
import { block, Explorer, givenTo, item } from "./kit/frame.js";
import { dot, photoIn, placing, rectangle, Stage, text, WIDTH } from "./kit/stage.js";
import { digits, equals, line, term } from "./kit/working.js";

/**
 * @typedef {{maps: number[][], gradients: number[][], label: number}} State
 * Each map is a square, flattened row by row.
 * @typedef {{name: string, heatmap: number[]}} PhotoClass
 */

/** @type {() => import("./kit/controls.js").Limits} */
const LIMITS = () => ({ min: -99, max: 99, step: "any" });
const [MAP_SIDE, MAP_GAP] = [88, 19];

/** @type {(index: number, map: number[]) => {row: number, column: number}} */
function cellOf(index, map) {
  const side = Math.sqrt(map.length);
  return { row: Math.floor(index / side), column: index % side };
}

/** @type {(index: number, map: number[]) => number[]} */
function boxOf(index, map) {
  const { row, column } = cellOf(index, map);
  return [column, row, column + 1, row + 1].map((cells) => cells / Math.sqrt(map.length));
}

/** @param {number[]} map */
const peakOf = (map) => map.indexOf(Math.max(...map));

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {{maps: number[][], gradients: number[][], classes: PhotoClass[]}} */
  const { maps, gradients, classes } = givenTo(root);
  const view = new Explorer({ maps, gradients, label: 0 });
  const editors = maps.flatMap((_, k) => [editor(view, "maps", k), editor(view, "gradients", k)]);
  const stage = new Stage(say("grad-cam_picture"), MAP_SIDE + 24);
  const working = block("working");
  view.watch(() => {
    const { maps, gradients } = view.state;
    const alphas = channelWeights(gradients);
    const [total, heatmap] = [weightedSum(maps, alphas), gradCam(maps, gradients)];
    const steps = { sum: total, relu: heatmap, scaled: scaledByPeak(heatmap) };
    stage.draw(...Object.entries(steps).flatMap(([name, map], i) => shaded(name, map, i)));
    working.replaceChildren(...sums(view.state, alphas, total));
    const listed = (/** @type {number[]} */ values) => values.map((x) => digits(x)).join(", ");
    const key = steps.scaled.some(Boolean) ? "grad-cam_result" : "grad-cam_blank";
    view.announce(say(key, { alphas: listed(alphas), heatmap: listed(heatmap) }));
  });
  view.show(
    root,
    block("pairs", ...editors),
    stage.element,
    view.result,
    working,
    ...onPhoto(root, view, classes),
  );
}

/** @type {(view: Explorer<State>, key: "maps" | "gradients", k: number) => HTMLElement} */
function editor(view, key, k) {
  const map = item(view.field(key), k);
  const title = say(`grad-cam_${key}`, { k: k + 1 });
  const boxes = map.get().map((_, index) => {
    const name = say("grad-cam_cell", { title, ...cellOf(index, map.get()) });
    return numberBox(name, item(map, index), LIMITS);
  });
  return element("fieldset", {}, element("legend", {}, title), block("matrix", ...boxes));
}

/** @type {(name: string, map: number[], position: number) => SVGElement[]} */
function shaded(name, map, position) {
  const left = 1 + position * (MAP_SIDE + MAP_GAP);
  const place = placing([left, 22], MAP_SIDE);
  const cells = map.flatMap((value, index) => {
    const [x1, y1, x2, y2] = place(boxOf(index, map));
    const cell = rectangle([x1, y1, x2, y2], value < -1e-9 ? "blue dashed" : "orange filled");
    cell.style.fillOpacity = String(value > 1e-9 ? (0.4 * value) / Math.max(...map) : 0);
    return [
      cell,
      text([(x1 + x2) / 2, (y1 + y2) / 2], digits(value, Math.abs(value) < 100 ? 2 : 0), "strong"),
    ];
  });
  const arrow = position ? [text([left - MAP_GAP / 2, place([0, 0.5])[1]], "→")] : [];
  return [text([place([0.5])[0], 10], say(`grad-cam_${name}`)), ...arrow, ...cells];
}

/** @type {(state: State, alphas: number[], total: number[]) => HTMLElement[]} */
function sums({ maps, gradients }, alphas, total) {
  const means = gradients.map(
    (map, k) => `α_${k + 1} = (${map.map(term).join(" + ")}) / ${map.length} ${equals(alphas[k])}`,
  );
  // A line that shows a rounded alpha is approximate, even if its result is exact.
  const rounded = alphas.some((alpha) => equals(alpha).startsWith("≈"));
  const cells = total.map((value, cell) => {
    const products = maps.map((map, k) => `${term(alphas[k])} × ${term(map[cell])}`);
    const ending = rounded ? equals(value).replace("=", "≈") : equals(value);
    return `${products.join(" + ")} ${ending} → ${digits(Math.max(value, 0))}`;
  });
  return [line(say("grad-cam_alphas"), ...means), line(say("grad-cam_cells"), ...cells)];
}

/** @type {(root: HTMLElement, view: Explorer<State>, classes: PhotoClass[]) => HTMLElement[]} */
function onPhoto(root, view, classes) {
  const { picture, credit } = photoIn(root);
  const stage = new Stage(say("grad-cam_photo"), WIDTH);
  stage.element.classList.add("on-photo");
  const place = placing([0, 0], WIDTH);
  const result = element("p", { class: "result brief", role: "status" });
  view.watch(() => {
    const { name, heatmap } = classes[view.state.label];
    const glow = heatmap.map((heat, index) => {
      const cell = rectangle(place(boxOf(index, heatmap)), "glow");
      cell.style.fillOpacity = String(0.8 * heat);
      return cell;
    });
    const [x1, y1, x2, y2] = place(boxOf(peakOf(heatmap), heatmap));
    stage.draw(picture, ...glow, dot([(x1 + x2) / 2, (y1 + y2) / 2], 12, "ringed thick"));
    const peak = say("grad-cam_peak", { name, ...cellOf(peakOf(heatmap), heatmap) });
    if (result.textContent !== peak) result.textContent = peak;
  });
  const names = classes.map(({ name }) => name);
  const picker = choice(say("grad-cam_class"), view.field("label"), names);
  return [block("second-part", picker), stage.element, result, credit];
}
