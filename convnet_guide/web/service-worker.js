// Network first, always: the saved copy is used only when the network fails, so it can never
// hide a corrected number. It sits at the site's root because a worker serves its own folder.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `convnet-guide:${new URL(worker.registration.scope).pathname}`;

/** @param {FetchEvent} event */
async function respond(event) {
  const address = new URL(event.request.url);
  const saved = address.origin + address.pathname.replace(/index\.html$/, "");
  const cache = await caches.open(CACHE);
  try {
    const response = await fetch(event.request, { cache: "no-cache" });
    if (response.ok) event.waitUntil(cache.put(saved, response.clone()));
    return response;
  } catch {
    return (await cache.match(saved)) ?? Response.error();
  }
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const { scope } = worker.registration;
  const isRuntime = url.startsWith(`${scope}assets/runtimes/`); // scripts/runtimes.js keeps those
  if (method === "GET" && url.startsWith(scope) && !isRuntime) {
    event.respondWith(respond(event));
  }
});
