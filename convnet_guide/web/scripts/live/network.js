// The page's side of a network that runs in a worker.

import { Unreachable } from "../shared/download.js";
import { startWorker } from "../shared/site.js";

/** @typedef {{values: Float32Array, shape: number[]}} Tensor Channels come before rows. */
/** @typedef {Record<string, Tensor>} Outputs */
/** @typedef {(image: Float32Array, shape: number[], outputs: string[]) => Promise<Outputs>} Run */

/**
 * @param {Record<string, Blob>} files ONNX Runtime's, and the network's
 * @returns {Promise<{run: Run, close: () => void}>}
 */
export async function openNetwork(files) {
  const worker = startWorker("live/worker.js");
  /** @type {(request: object) => Promise<Outputs>} */
  const ask = (request) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      // An error with no message means that the worker's script did not arrive.
      worker.onerror = ({ message }) => reject(message ? new Error(message) : new Unreachable());
      port1.onmessage = ({ data }) => {
        port1.close();
        if (data.error) reject(new Error(data.error));
        else resolve(data.outputs);
      };
      worker.postMessage(request, [port2]);
    });
  try {
    await ask({ files });
  } catch (error) {
    worker.terminate();
    throw error;
  }
  return {
    run: (image, shape, outputs) => ask({ image, shape, outputs }),
    close: () => worker.terminate(),
  };
}

/**
 * Calls that come while `work` is busy become one more call, so it never falls behind a finger.
 * @param {() => Promise<void>} work
 */
export function coalesced(work) {
  let [isBusy, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isBusy) return;
    isBusy = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isBusy = false;
    }
  };
}
