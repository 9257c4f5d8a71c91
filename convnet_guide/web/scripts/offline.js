// Saves the whole guide in the browser when the reader asks. service-worker.js then serves it.

import { button, element, fetchJson, root, say } from "./site.js";

// Sites that share a host share its caches, so each names its own.
const CACHE = `convnet-guide:${root.pathname}`;
const AT_ONCE = 6;

/** @param {(done: number, total: number) => void} onProgress */
async function save(onProgress) {
  /** @type {string[]} */
  const files = await fetchJson("offline.json");
  const addresses = files.map((file) => new URL(file, root).href);
  const cache = await caches.open(CACHE);
  const waiting = [...addresses];
  const download = async () => {
    for (let address = waiting.pop(); address; address = waiting.pop()) {
      await cache.add(new Request(address, { cache: "no-cache" }));
      onProgress(addresses.length - waiting.length, addresses.length);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, download)).finally(() => waiting.splice(0));
  for (const request of await cache.keys()) {
    if (!addresses.includes(request.url)) await cache.delete(request);
  }
  await navigator.serviceWorker.register(new URL("service-worker.js", root));
  await navigator.serviceWorker.ready;
}

async function registration() {
  const found = await navigator.serviceWorker.getRegistration(root.href);
  return found?.scope === root.href ? found : undefined;
}

/** @param {HTMLElement} place */
export function start(place) {
  if (!("serviceWorker" in navigator)) return;
  const status = element("span", { role: "status" });
  const saveButton = button(say("offline_save"), async () => {
    saveButton.disabled = true;
    try {
      await save((done, total) => {
        saveButton.textContent = `${Math.round((100 * done) / total)}%`;
      });
      show(true, say("offline_saved"));
    } catch {
      show(Boolean(await registration().catch(() => false)), say("offline_failed"));
    }
  });
  const removeButton = button(say("offline_remove"), async () => {
    await (await registration())?.unregister();
    await caches.delete(CACHE);
    show(false, say("offline_removed"));
  });

  /**
   * @param {boolean} isSaved
   * @param {string} message
   */
  function show(isSaved, message) {
    saveButton.disabled = false;
    saveButton.textContent = say(isSaved ? "offline_update" : "offline_save");
    removeButton.hidden = !isSaved;
    status.textContent = message;
  }

  show(false, "");
  place.append(saveButton, removeButton, status);
  registration().then(
    (found) => show(Boolean(found), ""),
    () => place.replaceChildren(), // storage is blocked
  );
}
