// Output sizes and parameter counts. Mirrors snippets/core/shapes.py.

/** @typedef {[kernel: number, stride: number]} Layer */

/**
 * One side of a layer's output, with no padding. It is null if the kernel doesn't fit.
 * @type {(size: number, kernel: number, stride?: number) => number | null}
 */
export const outputSize = (size, kernel, stride = 1) =>
  kernel > size ? null : Math.floor((size - kernel) / stride) + 1;

/** @type {(inputs: number, units: number) => number} */
export const denseParams = (inputs, units) => (inputs + 1) * units;

/** @type {(kernel: number, channels: number, filters: number) => number} */
export const convParams = (kernel, channels, filters) => (kernel ** 2 * channels + 1) * filters;

/**
 * The window and the stride, in pixels, of one output cell.
 * @param {Layer[]} layers
 */
export function receptiveField(layers) {
  let [window, step] = [1, 1];
  for (const [kernel, stride] of layers) {
    window += (kernel - 1) * step;
    step *= stride;
  }
  return [window, step];
}

/**
 * A convolution, a pooling and a flatten. It is null if either kernel doesn't fit.
 * @param {{size: number, channels: number, kernel: number, filters: number, pool: number}} given
 */
export function branch({ size, channels, kernel, filters, pool }) {
  const side = outputSize(size, kernel);
  const pooled = side && outputSize(side, pool, pool);
  if (!side || !pooled) return null;
  const params = convParams(kernel, channels, filters);
  return { side, pooled, length: pooled ** 2 * filters, params };
}
