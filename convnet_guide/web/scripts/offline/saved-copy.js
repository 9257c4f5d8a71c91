// Asks service-worker.js to save the whole guide, or to bring its copy up to date.

import { STALL_MS } from "../shared/download.js";
import { forgetRuntimes } from "../shared/runtimes.js";
import { root } from "../shared/site.js";
import { askToPersist } from "../shared/storage/persistence.js";

const COPY = `convnet-guide-copy:${root.pathname}`;
const RELEASED_COPY = `convnet-guide:${root.pathname}`;

/** @param {ServiceWorker} worker it saves the guide as it installs, and is dropped if that fails */
const installed = (worker) =>
  new Promise((resolve) => {
    worker.addEventListener("statechange", () => {
      if (worker.state === "activated") resolve(true);
      if (worker.state === "redundant") resolve(false);
    });
  });

/** @param {ServiceWorker} worker */
const updated = (worker) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage("update", [port2]);
  });

/** Registering can't be given up, so a stall only ends the wait for it. */
function registered() {
  /** @type {Promise<never>} */
  const stall = new Promise((_, reject) => setTimeout(reject, STALL_MS));
  const registering = navigator.serviceWorker
    .register(new URL("service-worker.js", root))
    // Registering again doesn't replace the worker of an earlier release.
    .then((found) => (found.installing ? found : found.update().then(() => found)));
  return Promise.race([registering, stall]);
}

/** @param {ServiceWorkerRegistration} [registration] */
async function isSavedByWorker(registration) {
  if (registration?.active && !(await caches.has(RELEASED_COPY))) {
    return updated(registration.active);
  }
  const { installing, waiting, active } = await registered();
  const next = installing ?? waiting;
  return next ? installed(next) : active && updated(active);
}

/**
 * @param {ServiceWorkerRegistration | undefined} registration
 * @param {(share: number) => void} onProgress never called once saving has failed
 */
export async function save(registration, onProgress) {
  askToPersist();
  // This page's search worker may be out of the service worker's reach, so it loads its index now.
  dispatchEvent(new Event("saving-offline"));
  // Without its last slash, the home page is outside any worker's reach. But the browser remembers
  // the host's permanent redirect, once it has met it.
  fetch(root.href.slice(0, -1)).catch(() => {});
  const progress = new BroadcastChannel(COPY);
  progress.onmessage = ({ data }) => onProgress(data);
  const isSaved = await isSavedByWorker(registration).finally(() => progress.close());
  if (!isSaved) throw new Error("Not saved");
}

/** @param {ServiceWorkerRegistration} [registration] */
export async function remove(registration) {
  await registration?.unregister();
  await Promise.all([caches.delete(COPY), caches.delete(RELEASED_COPY), forgetRuntimes()]);
}
