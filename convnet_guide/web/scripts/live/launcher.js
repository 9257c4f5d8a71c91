// Offers to download a network, shows the progress, and says what went wrong.

import { Unreachable } from "../shared/download.js";
import { block } from "../shared/elements.js";
import { download, sizeToDownload } from "../shared/runtimes.js";
import { element, say } from "../shared/site.js";
import { openNetwork } from "./network.js";

/** @typedef {{run: import("./network.js").Run, close: () => void, files: Record<string, Blob>}} Network */

/** As browsers and ONNX Runtime word it. */
const OUT_OF_MEMORY = /memory|alloc|\bOOM\b/i;

/** A failure whose message is for the reader. */
export class Refusal extends Error {}

export class Launcher {
  /**
   * @param {HTMLElement} root Its `data-state` is recorded, loading, running, live or failed.
   * @param {string} name The network's runtime.
   * @param {HTMLElement[]} buttons Shown only if the network can be had.
   */
  constructor(root, name, buttons) {
    this.root = root;
    this.runtimes = ["onnx", name];
    /** @type {Promise<Network> | undefined} */
    this.opening = undefined;
    this.buttons = block("row", ...buttons);
    this.note = element("p", { class: "note", "aria-live": "polite" });
    this.progress = element("progress", { "aria-label": say("live_progress") });
    this.element = block("launcher", this.buttons, this.note, this.progress);
    this.buttons.hidden = true;
    this.report("recorded", say("live_recorded"));
  }

  /** Shows the buttons, and tells whether the network is on this device already. */
  async offer() {
    const size = await sizeToDownload(this.runtimes).catch(() => undefined);
    this.buttons.hidden = size === undefined;
    const key = size === undefined ? "live_absent" : size ? "live_to_download" : "live_downloaded";
    this.report("recorded", `${say("live_recorded")} ${say(key, { size: size ?? "" })}`);
    return size === "";
  }

  /**
   * @param {string} state
   * @param {string} [text]
   */
  report(state, text) {
    this.root.dataset.state = state;
    if (text !== undefined && this.note.textContent !== text) this.note.textContent = text;
    this.progress.hidden = state !== "loading";
  }

  /** @param {unknown} error */
  fail(error) {
    const trouble = OUT_OF_MEMORY.test(`${error}`) ? "live_out_of_memory" : "live_cannot_run";
    const cause = say(error instanceof Unreachable ? "live_cut_off" : trouble);
    this.report("failed", error instanceof Refusal ? error.message : cause);
    if (!(error instanceof Refusal)) console.error(error);
  }

  /** Opened once, and again only if that failed. */
  network() {
    this.opening ??= this.open().catch((error) => {
      this.opening = undefined;
      throw error;
    });
    return this.opening;
  }

  /** Ends the network, so that the next use opens it afresh. */
  close() {
    this.opening?.then((network) => network.close());
    this.opening = undefined;
  }

  async open() {
    this.report("loading", say("live_starting"));
    const others = new AbortController();
    /** @type {import("../shared/runtimes.js").OnProgress} */
    const showProgress = (share, size) => {
      if (others.signal.aborted) return;
      this.report("loading", say("live_downloading", { size }));
      this.progress.value = share;
    };
    const files = await download(this.runtimes, showProgress, others.signal).catch(() => {
      others.abort(); // or the files that are still arriving would talk over the failure
      throw new Refusal(say("live_cut_off"));
    });
    this.report("loading", say("live_starting"));
    this.progress.removeAttribute("value");
    return { ...(await openNetwork(files)), files };
  }
}
