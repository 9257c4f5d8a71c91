// Runs one network with ONNX Runtime, so that the page stays free to scroll and draw.

/** @import { Outputs } from "./network.js" */

/** @type {any} */
let ort;
/** @type {any} */
let session;

/** @param {Record<string, Blob>} files */
async function open(files) {
  ort = await import(URL.createObjectURL(files["ort.mjs"]));
  // Threads need headers that a static host doesn't send.
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmBinary = await files["ort.wasm"].arrayBuffer();
  const network = await files["network.onnx"].arrayBuffer();
  session = await ort.InferenceSession.create(network, { logSeverityLevel: 3 });
  ort.env.wasm.wasmBinary = undefined;
  return {};
}

/**
 * @param {{image: Float32Array, shape: number[], outputs: string[]}} request
 * @returns {Promise<Outputs>}
 */
async function run({ image, shape, outputs }) {
  const found = await session.run({ image: new ort.Tensor(image, shape) }, outputs);
  return Object.fromEntries(
    outputs.map((name) => [name, { values: found[name].data, shape: found[name].dims }]),
  );
}

// A session refuses a second run while one is under way.
let queue = Promise.resolve();
addEventListener("message", ({ data, ports: [reply] }) => {
  queue = queue.then(async () => {
    try {
      /** @type {Outputs} */
      const outputs = await (data.files ? open(data.files) : run(data));
      const buffers = Object.values(outputs).map(({ values }) => values.buffer);
      reply.postMessage({ outputs }, buffers);
    } catch (error) {
      reply.postMessage({ error: String(error) });
    }
  });
});
