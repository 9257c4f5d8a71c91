// The page's one Python: started on the first run, and ended when a run must be stopped.

import { download } from "../shared/runtimes.js";
import { fetchJson, startWorker } from "../shared/site.js";
import { LIMITS } from "./limits.js";

/** @import { Question } from "./unknowns.js" */

/**
 * @typedef {object} Fault
 * @property {string} [limit] also what is no limit but ends a run as one does, such as "stopped"
 * @property {{reason: string, name: string}} [absent]
 * @property {string} [message]
 * @property {string} [advice]
 * @property {string} [link] the lesson that teaches it
 * @property {string} [help] its entry on the help page
 * @property {string} [listing] the earlier listing that it came from
 * @property {number} [line]
 * @property {string} [source]
 *
 * @typedef {{error?: Fault, verdict?: any, models?: any[], question?: Question}} Result
 * @typedef {{files: Record<string, string>, listings: Record<string, [string, string][]>}} Sources
 *
 * @typedef {object} Listener
 * @property {import("../shared/runtimes.js").OnProgress} onProgress
 * @property {(kind: string, text: string) => void} onMessage `output`, `loading`, or a note's key
 */

/** @type {Worker | undefined} */
let worker;
/** @type {Sources | undefined} */
let sources;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Ends the request that the worker is busy with. */
let interrupt = () => {};

/** @param {string} limit @returns {Result} */
const ended = (limit) => ({ error: { limit } });

function end() {
  worker?.terminate();
  worker = undefined;
}

// Safari runs out of memory if the page that was left keeps its Python.
addEventListener("pagehide", () => {
  interrupt();
  end();
});

/** Told before anything is downloaded. The worker finds out the rest. */
function isTooOld() {
  let takesModules = false;
  const options = {
    get type() {
      takesModules = true;
      return "neither"; // so that no worker is made
    },
  };
  try {
    new Worker("data:,", /** @type {any} */ (options));
  } catch {
    // As intended.
  }
  const hasExceptions = "Exception" in (self.WebAssembly ?? {});
  return !(takesModules && hasExceptions && "DecompressionStream" in self);
}

/**
 * Without cross-origin isolation, the only way to stop a loop is to end its worker.
 * @param {object} message
 * @param {Listener} listener
 * @param {AbortSignal} signal
 * @param {number} seconds
 * @returns {Promise<Result>}
 */
function ask(message, listener, signal, seconds) {
  const asked = /** @type {Worker} */ (worker);
  return new Promise((resolve) => {
    /** @param {Result} result */
    const finish = (result, isSpent = true) => {
      clearTimeout(timer);
      signal.onabort = asked.onmessage = asked.onerror = null;
      interrupt = () => {};
      if (isSpent) end();
      resolve(result);
    };
    const timer = setTimeout(() => finish(ended("time")), seconds * 1000);
    signal.onabort = interrupt = () => finish(ended("stopped"));
    asked.onerror = (event) => {
      event.preventDefault();
      finish(ended(event.message ? "crash" : "network"));
    };
    asked.onmessage = ({ data }) =>
      data.result ? finish(data.result, !!data.isSpent) : listener.onMessage(data.kind, data.text);
    asked.postMessage(message);
  });
}

/** @param {Listener} listener @param {AbortSignal} signal @returns {Promise<Result>} */
async function start(listener, signal) {
  if (isTooOld()) return ended("browser");
  let files;
  try {
    [files, sources] = await Promise.all([
      download(["python"], listener.onProgress, signal),
      sources ?? fetchJson("assets/python.json"),
    ]);
  } catch {
    return ended("network");
  }
  if (signal.aborted) return ended("stopped");
  listener.onMessage("loading", "Python");
  worker = startWorker("python/worker.js");
  return ask({ files, sources: sources?.files }, listener, signal, 4 * LIMITS.seconds);
}

/**
 * Runs take turns.
 * @param {(sources: Sources) => object} request
 * @param {Listener} listener
 * @param {AbortSignal} signal
 * @returns {Promise<Result>}
 */
export function run(request, listener, signal) {
  const turn = queue.then(async () => {
    const started = signal.aborted ? ended("stopped") : worker ? {} : await start(listener, signal);
    if (started.error || !sources) return started;
    listener.onMessage("loading", "");
    return ask(request(sources), listener, signal, LIMITS.seconds);
  });
  queue = turn.catch(() => {});
  /** @type {Promise<Result>} */
  const stopped = new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve(ended("stopped")));
  });
  return Promise.race([stopped, turn]);
}
