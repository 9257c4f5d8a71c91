// §5: a photo's feature maps at each depth, and how sparse they are.

import { block, iconButton } from "../shared/elements.js";
import { digits } from "../shared/maths/digits.js";
import { element, say } from "../shared/site.js";
import { photosIn } from "../shared/stage.js";
import { table } from "../shared/working.js";
import { mapOf, sparsity } from "./arithmetic/convnet.js";
import { choice, counter } from "./controls.js";
import { contextOf, paintImage, paintMap, picture, VIRIDIS } from "./paint.js";
import { captioned, memoized, percent, shareBar, sideBySide } from "./parts.js";
import { imageAt } from "./photo-file.js";
import { LiveView } from "./view.js";
import { Wall } from "./wall.js";

/** @import { PhotoView, Scene } from "./photo.js" */

/**
 * @typedef {{side: number, count: number, zeros: number, blank: number, maps: {zeros: number, peak: number}[]}} Depth
 * @typedef {{names: string[], depths: Depth[], columns: number, channel: number}} Given
 * Only each depth's first few maps are recorded, as tiles of a sprite with so many columns.
 */

const PAGE = 64;

/** @type {(given: Given, root: HTMLElement, launcher: import("./launcher.js").Launcher) => PhotoView} */
export function mapsView({ names, depths: recorded, columns, channel }, root, launcher) {
  const view = new LiveView({ scene: /** @type {Scene} */ ({}), depth: 0, channel });
  /** @type {HTMLImageElement | undefined} */
  let sprite;
  const depthsIn = memoized((/** @type {Scene} */ { live }) =>
    live ? names.map((name) => sparsity(live.outputs[name])) : recorded,
  );
  const current = () => depthsIn(view.state.scene)[view.state.depth];
  const firstShown = () => view.state.channel - (view.state.channel % PAGE);

  /** @type {(canvas: HTMLCanvasElement, channel: number) => void} */
  function paint(canvas, channel) {
    const { scene, depth } = view.state;
    const { maps } = current();
    if (scene.live) {
      paintMap(
        canvas,
        mapOf(scene.live.outputs[names[depth]], channel),
        maps[channel].peak,
        VIRIDIS,
      );
    } else if (sprite) {
      const [tile, side] = [depth * maps.length + channel, sprite.width / columns];
      canvas.width = canvas.height = side;
      const [left, top] = [(tile % columns) * side, Math.floor(tile / columns) * side];
      // The outermost pixels have bled into their neighbours.
      contextOf(canvas).drawImage(sprite, left + 1, top + 1, side - 2, side - 2, 0, 0, side, side);
    }
  }

  const [photo, enlarged] = [picture(say("photo_input")), picture(say("photo_chosen_map"))];
  photo.className = "smooth";
  const [title, summary] = [element("span"), block("summary")];
  const wall = new Wall(say("photo_maps"), (place) =>
    view.change({ channel: firstShown() + place }),
  );
  const page = view.derived(
    ({ channel }) => Math.floor(channel / PAGE) + 1,
    (number) => ({ channel: (number - 1) * PAGE }),
  );
  const pages = () => Math.ceil(current().maps.length / PAGE);
  const pager = counter(say("photo_page"), page, () => ({ min: 1, max: pages() }));

  // Enlarging again gives the map the whole width.
  const pair = block("pair", captioned(photo, say("photo_input")));
  const toggleZoom = () => zoom.setAttribute("aria-pressed", `${pair.classList.toggle("zoomed")}`);
  const zoom = iconButton("", say("photo_zoom"), toggleZoom, "zoom");
  zoom.append(enlarged);
  zoom.setAttribute("aria-pressed", "false");
  pair.append(captioned(zoom, title));

  const fillWall = memoized((/** @type {unknown[]} */ ..._inputs) => {
    const { maps } = current();
    const count = Math.min(maps.length, PAGE);
    wall.element.style.setProperty("--columns", String(Math.ceil(Math.sqrt(count))));
    wall.fill(count, (canvas, place) => {
      const channel = firstShown() + place;
      const isBlank = maps[channel].peak === 0;
      paint(canvas, channel);
      return { name: say(isBlank ? "photo_blank_channel" : "photo_channel", { channel }), isBlank };
    });
  });

  view.watch(() => {
    const { scene, depth, channel } = view.state;
    const { zeros, peak } = current().maps[channel];
    if (scene.photo) paintImage(photo, scene.photo);
    fillWall(scene, sprite, depth, firstShown());
    wall.mark(channel % PAGE);
    paint(enlarged, channel);
    pager.hidden = pages() === 1;
    title.textContent = `${names[depth]}, ${say("photo_channel", { channel })}`;
    const facts = { channel, zeros: percent(zeros), peak: digits(peak) };
    view.announce(say(peak ? "photo_map_result" : "photo_map_blank", facts));
    const rows = depthsIn(scene).map(({ side, count, zeros, blank }, at) => [
      names[at],
      `${side}×${side}×${count}`,
      shareBar(zeros),
      String(blank),
    ]);
    const headings = ["depth", "shape", "zeros", "blank"].map((key) => say(`photo_${key}`));
    summary.replaceChildren(table("ledger", headings, rows, depth));
  });
  imageAt(photosIn(root)[1]).then(
    (image) => {
      sprite = image;
      view.change({});
    },
    (error) => launcher.fail(error),
  );

  const depths = choice(say("photo_depth"), view.field("depth", { channel }), names);

  const body = sideBySide([pair], [depths, wall.element, view.result, pager, summary]);
  return { view, body, outputs: names, afresh: {} };
}
