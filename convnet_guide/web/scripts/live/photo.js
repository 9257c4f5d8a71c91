// ResNet-18 on a reader's photo. Each lesson chooses one of three views of it.

import { aside } from "../shared/elements.js";
import { button, givenTo, say } from "../shared/site.js";
import { creditIn, photosIn } from "../shared/stage.js";
import { normalised } from "./arithmetic/pixels.js";
import { filtersView } from "./filters.js";
import { heatmapView } from "./heatmap.js";
import { Launcher } from "./launcher.js";
import { mapsView } from "./maps.js";
import { coalesced } from "./network.js";
import { keepPhoto, keptPhoto, photoAt, photoPicker, readPhoto, squareOf } from "./photo-file.js";

/** @import { Outputs } from "./network.js" */

/**
 * @typedef {{side: number, mean: number[], std: number[]}} Input What the network expects.
 *
 * @typedef {object} Live
 * @property {Outputs} outputs
 * @property {string[]} names
 * @property {import("./arithmetic/convnet.js").Filter[]} filters
 * @property {(rgba: Uint8ClampedArray) => Promise<Outputs>} run
 *
 * @typedef {{photo?: ImageData, live?: Live}} Scene Without `live`, a view shows what was recorded.
 *
 * @typedef {object} PhotoView
 * @property {import("./view.js").LiveView<any>} view Its state has a `scene`.
 * @property {HTMLElement} body
 * @property {string[]} outputs Those of the network that it reads.
 * @property {object} afresh The part of its state that a new photo resets.
 */

const VIEWS = { maps: mapsView, filters: filtersView, heatmap: heatmapView };

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {Input & {view: keyof typeof VIEWS} & Record<string, any>} */
  const given = givenTo(root);
  const { side } = given;
  const [guides, credit] = [photoAt(photosIn(root)[0], side), creditIn(root)];

  const [choose, file] = photoPicker((chosen) => use(readPhoto(chosen, side, squareOf)));
  const runThis = button(say("photo_run"), () => use(guides));
  const resume = button(say("photo_resume"), () => use(keptPhoto(side)));
  const remove = button(say("photo_remove"), () => {
    keepPhoto();
    choose.focus();
    resume.hidden = remove.hidden = true;
    if (launcher.opening) use(guides);
  });
  resume.hidden = remove.hidden = true;
  const launcher = new Launcher(root, "resnet", [choose, runThis, resume, remove, file]);
  const { view, body, outputs, afresh } = VIEWS[given.view](
    /** @type {any} */ (given),
    root,
    launcher,
  );

  /** @param {Scene} scene */
  const present = (scene) => view.changeOpening({ ...afresh, scene });

  /** @type {Promise<ImageData | undefined>} */
  let wanted = guides;
  /** @type {Promise<Pick<Live, "names" | "filters">> | undefined} */
  let about;
  const runWanted = coalesced(async () => {
    const source = wanted;
    try {
      const photo = (await source) ?? (await guides);
      const network = await launcher.network();
      about ??= network.files["about.json"].text().then(JSON.parse);
      /** @type {Live["run"]} */
      const run = (rgba) => network.run(normalised(rgba, given), [1, 3, side, side], outputs);
      launcher.report("running");
      if (source !== wanted) return;
      const [running, isOwn] = [run(photo.data), source !== guides];
      if (isOwn) keepPhoto(photo); // while the worker is busy
      const live = { outputs: await running, run, ...(await about) };
      if (source !== wanted) return;
      present({ photo, live });
      if ([runThis, resume].some((used) => used === document.activeElement)) choose.focus();
      runThis.hidden = resume.hidden = true;
      credit.hidden = isOwn;
      remove.hidden &&= !isOwn;
      launcher.report("live", say(isOwn ? "photo_live" : "photo_live_guide", { side }));
    } catch (error) {
      if (source === wanted) launcher.fail(error);
    }
  });

  /** @param {typeof wanted} source */
  function use(source) {
    wanted = source;
    source.catch(() => {}); // it is reported in its turn
    if (root.dataset.state !== "loading") launcher.report("running");
    runWanted();
  }

  view.show(root, launcher.element, aside(say(`photo_${given.view}_hint`)), body, credit);
  guides.then(
    (photo) => view.state.scene.live || present({ photo }),
    (error) => launcher.fail(error),
  );
  Promise.all([launcher.offer(), keptPhoto(side)]).then(([isDownloaded, kept]) => {
    if (!kept || wanted !== guides) return;
    resume.hidden = remove.hidden = false;
    runThis.hidden = true;
    if (isDownloaded) use(Promise.resolve(kept));
  });
}
