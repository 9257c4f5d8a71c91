// Stands in for Material's search worker, and speaks its messages. It starts with every page,
// so it fetches the engine and the index only once search is used.

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
const settings = new URL(location.href).searchParams;
/** @param {string} name "index" or "texts", whose addresses the page gives from the site's root */
const addressOf = (name) => new URL(`../../../${settings.get(name)}`, location.href).href;
const box = new BroadcastChannel(addressOf("index"));
// Material starts this as a classic worker, which can't import shared/download.js in time to help.
const LONGEST_WAIT_MS = 60_000;

/** @typedef {import("./engine.js").Engine} Engine */

/** @type {Promise<Engine> | undefined} */
let loading;
let hasAskedForTexts = false;
let latestQuery = "";

/** @param {string} name */
async function fetched(name) {
  const request = new AbortController();
  setTimeout(() => request.abort(), LONGEST_WAIT_MS);
  try {
    return await (await fetch(addressOf(name), { signal: request.signal })).json();
  } catch {
    throw new Error(`Unreachable: ${name}`);
  }
}

async function load() {
  const [index, { Engine }] = await Promise.all([fetched("index"), import("./engine.js")]);
  return new Engine(index);
}

/**
 * Results don't wait for their excerpts, and are sent again when those come.
 * @param {Engine} loaded
 */
async function loadTexts(loaded) {
  hasAskedForTexts = true;
  try {
    loaded.texts = await fetched("texts");
    if (latestQuery) answer(latestQuery);
  } catch {
    hasAskedForTexts = false; // the next keystroke tries again
  }
}

async function engine() {
  try {
    loading ??= load();
    const loaded = await loading;
    if (!hasAskedForTexts) loadTexts(loaded);
    box.postMessage("loaded");
    return loaded;
  } catch (error) {
    loading = undefined; // likewise
    box.postMessage({ failure: `${error}` });
  }
}

/** @param {string} query */
async function answer(query) {
  latestQuery = query;
  const isSearchable = query.trim() && query.length <= Number(settings.get("limit"));
  const loaded = isSearchable ? await engine() : undefined;
  if (query !== latestQuery) return;
  if (loaded?.isUnknownError(query)) box.postMessage({ unknownError: query });
  postMessage({ type: RESULT, data: { items: loaded?.search(query) ?? [] } });
}

box.onmessage = ({ data }) => data === "wake" && engine();

self.onmessage = ({ data: { type, data } }) => {
  if (type === SETUP) postMessage({ type: READY });
  if (type === QUERY) answer(data);
};
