// §6: a first-layer filter beside its map, and the sum behind any cell of the map.

import { block } from "../shared/elements.js";
import { clamp, range } from "../shared/maths/lists.js";
import { about, f, fixed, joined, lastStep } from "../shared/maths/steps.js";
import { element, say } from "../shared/site.js";
import { Stage, WIDTH } from "../shared/stage.js";
import { mapOf, patchUnder, response, survey } from "./arithmetic/convnet.js";
import { normalised } from "./arithmetic/pixels.js";
import { choice } from "./controls.js";
import { paintImage, paintMap, paintPlanes, picture, VIRIDIS } from "./paint.js";
import { captioned, memoized, sideBySide, titledSums } from "./parts.js";
import { LiveView } from "./view.js";
import { Wall } from "./wall.js";

/** @import { Filter } from "./arithmetic/convnet.js" */
/** @import { Input, PhotoView, Scene } from "./photo.js" */

/**
 * @typedef {Input & {kernel: number, stride: number, filters: (Filter & {index: number})[]}} Given
 */

const COLOURS = ["red", "green", "blue"];

/** Min–max scaling, with the constant of the lesson's listing. @type {(canvas: HTMLCanvasElement, filter: Filter) => void} */
function paintFilter(canvas, { weights }) {
  const [low, high] = [Math.min(...weights), Math.max(...weights)];
  paintPlanes(canvas, weights, (weight) => (weight - low) / (high - low + 1e-8));
}

/** @type {(given: Given) => PhotoView} */
export function filtersView(given) {
  const side = given.side / given.stride;
  const view = new LiveView({
    scene: /** @type {Scene} */ ({}),
    index: given.filters[0].index,
    cell: /** @type {number[] | undefined} */ (undefined),
    colour: 0,
  });
  const filtersIn = memoized(
    (/** @type {Scene} */ { live }) =>
      live?.filters.map((filter, index) => ({ ...filter, index })) ?? given.filters,
  );
  const planesOf = memoized((/** @type {Scene} */ { photo }) =>
    photo ? normalised(photo.data, given) : new Float32Array(3 * given.side ** 2),
  );
  /** @param {number} at */
  const rowAndColumn = (at) => [Math.floor(at / side), at % side];

  const [map, photo] = [picture(), picture(say("photo_input"))];
  photo.className = "smooth";
  const [weights, patch] = [picture(say("photo_filter")), picture(say("photo_patch"))];
  const wall = new Wall(say("photo_filters"), (place) =>
    view.change({ index: filtersIn(view.state.scene)[place].index, cell: undefined }),
  );
  const showScene = memoized((/** @type {Scene} */ scene) => {
    if (scene.photo) paintImage(photo, scene.photo);
    wall.fill(filtersIn(scene).length, (canvas, place) => {
      paintFilter(canvas, filtersIn(scene)[place]);
      return { name: say("photo_filter_number", { index: filtersIn(scene)[place].index }) };
    });
  });
  const showFilter = memoized((/** @type {Scene} */ scene, /** @type {number} */ index) => {
    const place = filtersIn(scene).findIndex((filter) => filter.index === index);
    const filter = filtersIn(scene)[place];
    /** @param {number} at */
    const worked = (at) => response(patchUnder(planesOf(scene), rowAndColumn(at), given), filter);
    const values = scene.live
      ? mapOf(scene.live.outputs.stem, index)
      : range(side * side).map((at) => Math.max(worked(at).shifted, 0));
    const { peak, at } = survey(values);
    wall.mark(place);
    paintFilter(weights, filter);
    paintMap(map, values, peak, VIRIDIS);
    return { filter, values, peak, strongest: rowAndColumn(at) };
  });
  const chosen = () => showFilter(view.state.scene, view.state.index);
  const cell = () => view.state.cell ?? chosen().strongest;

  const [marker, products, working] = [block("marker"), block("products"), block("working")];
  view.watch(() => {
    const { scene, index, colour } = view.state;
    showScene(scene);
    const [{ filter, values, peak }, [row, column]] = [chosen(), cell()];
    const under = patchUnder(planesOf(scene), [row, column], given);
    paintPlanes(patch, under, (value, at) => value * given.std[at] + given.mean[at]);
    [marker.style.top, marker.style.left] = [row, column].map((at) => `${(100 * at) / side}%`);
    products.replaceChildren(productTable(under, filter, colour, given.kernel));
    working.replaceChildren(...sums(under, filter));
    const value = fixed(values[row * side + column], 2);
    const key = view.state.cell
      ? "photo_cell"
      : peak
        ? "photo_strongest_cell"
        : "photo_idle_filter";
    view.announce(say(key, { index, row, column, value }));
  });

  const [stage, scale] = [new Stage(say("photo_chosen_map"), WIDTH), WIDTH / side];
  /** @param {number[]} point */
  const chooseAt = (point) =>
    view.change({ cell: point.map((at) => clamp(Math.floor(at / scale), 0, side - 1)).reverse() });
  stage.element.prepend(map);
  stage.element.classList.add("layers");
  stage.svg.addEventListener("click", (event) => chooseAt(stage.pointAt(event)));
  view.watch(() => {
    const at = cell()
      .map((place) => (place + 0.5) * scale)
      .reverse();
    const move = (/** @type {number[]} */ by) => chooseAt([at[0] + by[0], at[1] + by[1]]);
    const name = say("photo_move_cell");
    stage.draw([], [{ name, style: "ring", at, keyStep: [scale, scale], move }]);
  });

  const beside = block(
    "beside",
    captioned(weights, say("photo_filter")),
    captioned(patch, say("photo_patch")),
    captioned(block("layers", photo, marker), say("photo_input")),
    captioned(stage.element, say("photo_filter_map")),
  );
  const names = COLOURS.map((colour) => say(`photo_${colour}`));
  const colours = choice(say("photo_products"), view.field("colour"), names);
  const body = sideBySide([wall.element, beside], [view.result, colours, products, working]);
  return { view, body, outputs: ["stem"], afresh: { cell: undefined } };
}

/** @type {(patch: Float32Array, filter: Filter, colour: number, kernel: number) => HTMLElement} */
function productTable(patch, { weights }, colour, kernel) {
  const largest = Math.max(...weights.map((weight, at) => Math.abs(weight * patch[at])), 1e-3);
  const rows = range(kernel).map((row) => {
    const cells = range(kernel).map((column) => {
      const at = (colour * kernel + row) * kernel + column;
      const share = (patch[at] * weights[at]) / largest;
      const look = { class: share < 0 ? "against" : "for", style: `--share: ${Math.abs(share)}` };
      return element(
        "td",
        look,
        block("", fixed(patch[at], 2)),
        element("b", {}, fixed(weights[at], 3)),
      );
    });
    return element("tr", {}, ...cells);
  });
  return element("table", { class: "ledger", "aria-label": say("photo_products") }, ...rows);
}

/** @type {(patch: Float32Array, filter: Filter) => HTMLElement[]} */
function sums(patch, filter) {
  const { sums } = response(patch, filter);
  const total = lastStep(joined(sums.map((sum) => about(sum, 3))), "", 3);
  const scaled = f`${about(total, 3)} × ${about(filter.scale)}`;
  const shifted = lastStep(f`${scaled} + ${about(filter.shift, 3)}`, "", 2);
  return [
    titledSums(say("photo_colour_sums", { count: patch.length / COLOURS.length }), total),
    titledSums(say("photo_batch_norm"), shifted),
    titledSums("ReLU", lastStep(f`max(${about(shifted, 2)}, 0)`, "", 2)),
  ];
}
