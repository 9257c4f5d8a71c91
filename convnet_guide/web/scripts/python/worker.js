// Starts Pyodide from files that the page hands over, and answers one request at a time.

import { LIMITS } from "./limits.js";

const PAGE = 65536;
/** A heap never shrinks, so one that has grown past this is given back by starting again. */
const ROOMY = 400e6;
/** @type {(request: string, send: (kind: string, text: string) => void) => string} */
let answer;
/** @type {any} */
let pyodide;

/** @param {Blob} blob */
const unpacked = (blob) =>
  new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** Python then raises MemoryError, where a phone would have closed the tab. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * PAGE > LIMITS.megabytes * 1e6) throw new RangeError();
    return grow.call(this, pages);
  };
}

/** @param {Record<string, Blob>} files @param {Record<string, string>} sources */
async function start(files, sources) {
  const [wasm, library, lock, { loadPyodide }, emscripten] = await Promise.all([
    unpacked(files["pyodide.asm.wasm.pack"]),
    unpacked(files["library.zip.pack"]),
    files["pyodide-lock.json"].text(),
    import(URL.createObjectURL(files["pyodide.mjs"])),
    import(URL.createObjectURL(files["pyodide.asm.mjs"])),
  ]);
  // Pyodide would wait for ever on a module that this browser cannot compile.
  if (!WebAssembly.validate(wasm)) throw new WebAssembly.CompileError();
  limitMemory();
  // Pyodide asks for these two by address. Nothing else is ever fetched from here.
  /** @type {Record<string, ArrayBuffer>} */
  const own = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": library };
  self.fetch = async (address) => {
    const name = String(address).split("/").pop() ?? "";
    const response = new Response(own[name], { headers: { "Content-Type": "application/wasm" } });
    delete own[name];
    return response;
  };
  pyodide = await loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    lockFileContents: lock,
    createPyodideModule: emscripten.default,
    jsglobals: {},
    stdin: () => null,
    env: { PYTHONPATH: "/guide", PYTHONDONTWRITEBYTECODE: "1" },
  });
  for (const [path, source] of Object.entries(sources)) {
    pyodide.FS.mkdirTree(`/guide/${path.replace(/[^/]*$/, "")}`);
    pyodide.FS.writeFile(`/guide/${path}`, source);
  }
  answer = pyodide.runPython(`
import sys
sys.path_importer_cache.pop("/guide", None)
from convnet_guide.kernel import extensions, session
extensions.install()
session.answer`);
}

addEventListener("message", async ({ data }) => {
  try {
    if (data.files) {
      await start(data.files, data.sources);
      return postMessage({ result: {} });
    }
    const request = JSON.stringify({ ...data, characters: LIMITS.characters });
    const result = JSON.parse(answer(request, (kind, text) => postMessage({ kind, text })));
    postMessage({ result, isSpent: pyodide._module.HEAP8.length > ROOMY });
  } catch (error) {
    const isOld = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
    console.warn(error);
    postMessage({ result: { error: { limit: isOld ? "browser" : "crash" } }, isSpent: true });
  }
});
