// Stands in for Material's search worker, and speaks its messages. It starts with every page,
// so it fetches the engine and the index only once search is used.

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
const settings = new URL(location.href).searchParams;
const language = settings.get("language");
const box = new BroadcastChannel(`search-${language}`);

/** @type {Promise<import("./engine.js").Engine> | undefined} */
let loading;
let hasAskedForTexts = false;
let latestQuery = "";

/** @param {string} name */
const fetched = (name) =>
  fetch(`../../search/${name}.json`, { cache: "no-cache" })
    .then((response) => response.json())
    .catch(() => Promise.reject(new Error(`Unreachable: ${name}.json`)));

async function load() {
  const [{ Engine }, index] = await Promise.all([import("./engine.js"), fetched(`${language}`)]);
  return new Engine(index);
}

/**
 * Results don't wait for their excerpts, and are sent again when those come.
 * @param {import("./engine.js").Engine} loaded
 */
async function loadTexts(loaded) {
  hasAskedForTexts = true;
  try {
    loaded.texts = await fetched(`${language}-text`);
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
  if (query === latestQuery)
    postMessage({ type: RESULT, data: { items: loaded?.search(query) ?? [] } });
}

box.onmessage = ({ data }) => data === "wake" && engine();

self.onmessage = ({ data: { type, data } }) => {
  if (type === SETUP) postMessage({ type: READY });
  if (type === QUERY) answer(data);
};
