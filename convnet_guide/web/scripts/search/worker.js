// Stands in for Material's search worker, and speaks its messages. It starts with every page,
// so it fetches the engine and the index only once search is used.

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
const settings = new URL(location.href).searchParams;
const box = new BroadcastChannel(`search-${settings.get("language")}`);

/** @type {Promise<import("./engine.js").Engine> | undefined} */
let loading;
let latestQuery = "";

async function load() {
  const address = `../../search/${settings.get("language")}.json`;
  const [{ Engine }, index] = await Promise.all([
    import("./engine.js"),
    fetch(address, { cache: "no-cache" })
      .then((response) => response.json())
      .catch(() => Promise.reject(new Error(`Unreachable: ${address}`))),
  ]);
  return new Engine(index);
}

async function engine() {
  try {
    loading ??= load();
    const loaded = await loading;
    box.postMessage("loaded");
    return loaded;
  } catch (error) {
    loading = undefined; // the next keystroke tries again
    box.postMessage({ failure: `${error}` });
  }
}

box.onmessage = ({ data }) => data === "wake" && engine();

self.onmessage = async ({ data: { type, data } }) => {
  if (type === SETUP) postMessage({ type: READY });
  if (type !== QUERY) return;
  latestQuery = data;
  const isSearchable = data.trim() && data.length <= Number(settings.get("limit"));
  const loaded = isSearchable ? await engine() : undefined;
  if (data === latestQuery)
    postMessage({ type: RESULT, data: { items: loaded?.search(data) ?? [] } });
};
