// §7: Grad-CAM for any class, and what covering part of the photo does to it.

import { aside, block } from "../shared/elements.js";
import { clamp, range, ranking, sum } from "../shared/maths/lists.js";
import { about, f, fixed, joined, lastStep } from "../shared/maths/steps.js";
import { button, element, say } from "../shared/site.js";
import { explain, softmax, survey } from "./arithmetic/convnet.js";
import { withLine } from "./arithmetic/pixels.js";
import { brush } from "./brush.js";
import { classPicker } from "./class-picker.js";
import { toggle } from "./controls.js";
import { coalesced } from "./network.js";
import { COVER, GLOW, paintImage, paintMap, picture, VIRIDIS } from "./paint.js";
import { captioned, memoized, percent, sideBySide, titledSums } from "./parts.js";
import { LiveView } from "./view.js";

/** @import { Channel, Explanation } from "./arithmetic/convnet.js" */
/** @import { Outputs } from "./network.js" */
/** @import { Input, PhotoView, Scene } from "./photo.js" */

/**
 * @typedef {import("./class-picker.js").Guess & {logit: number}} Guess
 * @typedef {Input & {classes: (Guess & Explanation)[]}} Given
 */

const FINGER = 1 / 5;
const GREY = 128;
const UPSAMPLING = 8;

/** @type {(given: Given, root: HTMLElement, launcher: import("./launcher.js").Launcher) => PhotoView} */
export function heatmapView({ side, classes }, _, launcher) {
  const bare = new Float32Array(side * side);
  const afresh = {
    label: /** @type {number | undefined} */ (undefined),
    cover: /** @type {Float32Array} */ (bare),
    covered: /** @type {Outputs | undefined} */ (undefined),
  };
  const scene = /** @type {Scene} */ ({});
  const view = new LiveView({ ...afresh, scene, isCovering: false, isSmooth: true, isShown: true });

  const runCovered = coalesced(async () => {
    const { scene, cover } = view.state;
    if (!scene.live || !scene.photo || cover === bare) return;
    const greyed = scene.photo.data.map((value, at) => value + (GREY - value) * cover[at >> 2]);
    launcher.report("running");
    const covered = await scene.live.run(greyed);
    if (view.state.scene !== scene) return;
    if (view.state.cover !== bare) view.change({ covered });
    if ([cover, bare].includes(view.state.cover)) launcher.report("live");
  });
  const finger = brush(say("photo_cover_sheet"), FINGER, (points) => {
    const [from, to] = [points[0], points[points.length - 1]].map((at) => at.map((x) => x * side));
    view.change({ cover: withLine(view.state.cover, from, to, FINGER * side) });
    runCovered().catch((error) => launcher.fail(error));
  });
  const covering = toggle(say("photo_cover"), view.field("isCovering"));
  const uncover = button(say("photo_uncover"), () =>
    view.change({ cover: bare, covered: undefined }),
  );
  const coverTools = block("row", covering, uncover);

  const [photo, heat, patch] = [picture(say("photo_heatmap")), picture(), picture()];
  photo.className = patch.className = "smooth";
  heat.className = "heat";
  const picker = classPicker((label) => view.change({ label }));
  const [tiles, working] = [block("channels"), block("working")];

  /** @type {(scene: Scene, outputs?: Outputs) => Guess[]} */
  const guessesOf = ({ live }, outputs) =>
    live && outputs ? ranked(outputs, live.names) : classes;
  const showPhoto = memoized((/** @type {Scene} */ scene) => {
    if (scene.photo) paintImage(photo, scene.photo);
    picker.clear();
    return guessesOf(scene, scene.live?.outputs);
  });
  const showCover = memoized((/** @type {Float32Array} */ ink) => paintMap(patch, ink, 1, COVER));
  const showClass = memoized(
    /** @type {(scene: Scene, label: number, covered: Outputs | undefined, isSmooth: boolean) => void} */
    (scene, label, covered, isSmooth) => {
      const outputs = covered ?? scene.live?.outputs;
      const [before, now] = [showPhoto(scene), guessesOf(scene, outputs)];
      const placeIn = (/** @type {Guess[]} */ all) => all.findIndex((each) => each.label === label);
      const [was, is] = [before[placeIn(before)], now[placeIn(now)]];
      const { total, channels } = outputs
        ? explain(outputs.stage4, outputs.dense.values, label)
        : classes[placeIn(classes)];
      const heatmap = total.map((value) => Math.max(value, 0));
      const { peak } = survey(heatmap);
      paintMap(heat, isSmooth ? upsampled(heatmap) : heatmap, peak, GLOW);
      heat.classList.toggle("smooth", isSmooth);
      picker.show(now, label);
      tiles.replaceChildren(...channels.map(tile));
      working.replaceChildren(...sums({ total, channels }));
      const shown = covered ? [was, is] : [is];
      const facts = {
        name: is.name,
        probability: shown.map(({ probability }) => percent(probability)).join("\u00a0→\u00a0"),
        logit: shown.map(({ logit }) => fixed(logit, 2)).join("\u00a0→\u00a0"),
      };
      const verdict = say(covered ? "photo_covered_result" : "photo_class_result", facts);
      view.announce(peak ? verdict : `${verdict} ${say("photo_no_heat")}`);
    },
  );
  view.watch(() => {
    const { scene, label, cover, covered, isCovering, isSmooth, isShown } = view.state;
    const [best] = showPhoto(scene);
    showClass(scene, label ?? best.label, covered, isSmooth);
    showCover(cover);
    heat.hidden = !isShown;
    photo.classList.toggle("under-heat", isShown);
    coverTools.hidden = !scene.live;
    finger.hidden = !isCovering;
    uncover.hidden = cover === bare;
  });

  const looks = block(
    "row",
    toggle(say("photo_show_heat"), view.field("isShown")),
    toggle(say("photo_upsample"), view.field("isSmooth")),
  );
  const layers = block("layers", photo, patch, heat, finger);
  const channels = aside(say("photo_channels"));
  const body = sideBySide(
    [coverTools, layers],
    [view.result, picker.element, looks, channels, tiles, working],
  );
  return { view, body, outputs: ["stage4", "logits", "dense"], afresh };
}

/** @type {(outputs: Outputs, names: string[]) => Guess[]} */
function ranked({ logits }, names) {
  const chances = softmax(logits.values);
  return ranking(Array.from(logits.values)).map((label) => ({
    label,
    name: names[label],
    logit: logits.values[label],
    probability: chances[label],
  }));
}

/** Blends neighbouring cells, as `tf.image.resize` does. @param {number[]} map */
function upsampled(map) {
  const side = Math.sqrt(map.length);
  const places = range(side * UPSAMPLING).map((at) =>
    clamp((at + 0.5) / UPSAMPLING - 0.5, 0, side - 1),
  );
  /** @type {(place: number, valueAt: (at: number) => number) => number} */
  const blend = (place, valueAt) =>
    valueAt(Math.floor(place)) * (1 - (place % 1)) + valueAt(Math.ceil(place)) * (place % 1);
  return places.flatMap((y) =>
    places.map((x) => blend(y, (row) => blend(x, (column) => map[row * side + column]))),
  );
}

/** @param {Channel} channel */
function tile({ channel, alpha, map }) {
  const canvas = picture(say("photo_channel", { channel }));
  paintMap(canvas, map, survey(map).peak, VIRIDIS);
  return captioned(canvas, `k = ${channel}`, element("b", {}, `α ${fixed(alpha, 4)}`));
}

/** @param {Explanation} explanation */
function sums({ total, channels }) {
  const [{ at, peak }, side] = [survey(total), Math.sqrt(total.length)];
  const [{ channel, weight }] = channels;
  const products = channels.map(({ alpha, map }) => f`${about(alpha, 4)} × ${about(map[at], 1)}`);
  const rest = peak - sum(channels.map(({ alpha, map }) => alpha * map[at]));
  return [
    titledSums(
      say("photo_alpha", { channel }),
      lastStep(f`${about(weight)} / ${total.length}`, "α", 4),
    ),
    titledSums(
      say("photo_peak_cell", { row: Math.floor(at / side), column: at % side }),
      lastStep(f`ReLU(${joined([...products, about(rest, 2)])})`, "", 2),
    ),
  ];
}
