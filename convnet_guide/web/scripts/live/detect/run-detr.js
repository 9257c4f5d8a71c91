// Asks before the large download, and then runs DETR on each photo that the reader picks.

import { button, say, tryStorage } from "../../shared/site.js";
import { keyOf } from "../../shared/storage/keys.js";
import { normalised } from "../arithmetic/pixels.js";
import { fitted } from "../arithmetic/queries.js";
import { Launcher, Refusal } from "../launcher.js";
import { coalesced } from "../network.js";
import { photoPicker, readPhoto, wholeOf } from "../photo-file.js";

const OUTPUTS = ["probabilities", "boxes", "attention"];
/** A longer strip would leave the network too few rows of cells. */
const MOST_RATIO = 10;
const BUSY = keyOf("detecting");

/**
 * A phone that runs out of memory may reload the page with no error, and only this mark is left.
 * @param {boolean} isBusy
 * @returns {boolean} whether it was set before
 */
function markBusy(isBusy) {
  const wasBusy = tryStorage(() => sessionStorage.getItem(BUSY)) === "";
  tryStorage(() => (isBusy ? sessionStorage.setItem(BUSY, "") : sessionStorage.removeItem(BUSY)));
  return wasBusy;
}

/**
 * @param {HTMLElement} root
 * @param {{input: {short: number, long: number}, norm: {mean: number[], std: number[]}}} given
 * @param {(photo: ImageData, outputs: import("../network.js").Outputs) => void} onFound
 * @param {() => void} onRemove
 */
export function detrLauncher(root, { input, norm }, onFound, onRemove) {
  /** @type {File | undefined} */
  let wanted;
  const [choose, file] = photoPicker((chosen) => {
    wanted = chosen;
    runWanted();
  });
  const agree = button(say("detect_download"), () => attempt(download), "action primary");
  const remove = button(say("photo_remove"), () => {
    [wanted, remove.hidden] = [undefined, true];
    choose.focus();
    onRemove();
    launcher.report("recorded", `${say("live_recorded")} ${say("live_downloaded")}`);
  });
  remove.hidden = true;
  const launcher = new Launcher(root, "detr", [agree, choose, remove, file]);

  /** @param {boolean} isDownloaded */
  function offerPhoto(isDownloaded) {
    [agree.hidden, choose.hidden] = [isDownloaded, !isDownloaded];
  }

  /** @param {() => Promise<void>} work */
  async function attempt(work) {
    markBusy(true);
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) launcher.close(); // gives its memory back
      launcher.fail(error);
    }
    markBusy(false);
  }

  async function download() {
    await launcher.network();
    offerPhoto(true);
    choose.focus({ preventScroll: true });
    launcher.report("recorded", `${say("live_recorded")} ${say("live_downloaded")}`);
  }

  /** @param {File} chosen */
  const prepared = (chosen) =>
    readPhoto(chosen, input.short, (image) => {
      const sides = [image.width, image.height];
      if (Math.max(...sides) > MOST_RATIO * Math.min(...sides)) {
        throw new Refusal(say("detect_too_narrow", { name: chosen.name, most: MOST_RATIO }));
      }
      return wholeOf(image, fitted(sides, input));
    });

  const runWanted = coalesced(() =>
    attempt(async () => {
      const chosen = wanted;
      if (!chosen) return;
      launcher.report("running", say("detect_running"));
      const [photo, { run }] = [await prepared(chosen), await launcher.network()];
      launcher.report("running", say("detect_running"));
      const { width, height } = photo;
      const outputs = await run(normalised(photo.data, norm), [1, 3, height, width], OUTPUTS);
      if (chosen !== wanted) return;
      onFound(photo, outputs);
      remove.hidden = false;
      launcher.report("live", say("detect_live", { width, height }));
    }),
  );

  const hasCrashed = markBusy(false);
  addEventListener("pagehide", () => markBusy(false));
  launcher.offer().then((isDownloaded) => {
    offerPhoto(isDownloaded);
    if (hasCrashed)
      launcher.report("failed", `${say("detect_crashed")} ${launcher.note.textContent}`);
  });
  return launcher;
}
