import "./fake-browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { explain, patchUnder, response, sparsity } from "../scripts/live/arithmetic/convnet.js";
import { decode, scored, sifted } from "../scripts/live/arithmetic/detector.js";
import { square, withLine } from "../scripts/live/arithmetic/pixels.js";
import { coalesced } from "../scripts/live/network.js";

const rounded = (values) => Array.from(values, (value) => Number(value.toFixed(4)) + 0);

test("Grad-CAM gives the lecture's weighted sum, from Dense weights with its alphas", () => {
  const maps = { values: Float32Array.of(1, 2, 0, 1, 2, 0, 1, 3), shape: [1, 2, 2, 2] };
  const { total, channels } = explain(maps, Float32Array.of(9, 9, 0.8, -1.2), 1);
  assert.deepEqual(rounded(total), [-0.4, 0.4, -0.3, -0.7]);
  assert.deepEqual(rounded([channels[0].alpha, channels.at(-1).alpha]), [0.2, -0.3]);
});

test("a map is blank only if it is zero everywhere", () => {
  const values = Float32Array.of(0, 0, 0, 0, 0, 0, 0, 1e-9, 1, 1, 1, 0);
  const { blank, zeros } = sparsity({ values, shape: [1, 3, 2, 2] });
  assert.deepEqual([blank, zeros], [1, 8 / 12]);
});

test("a corner's patch is padded with zeros", () => {
  const patch = patchUnder(new Float32Array(3 * 16).fill(2), [0, 0], { kernel: 3, stride: 2 });
  assert.deepEqual([...patch.slice(0, 9)], [0, 0, 0, 0, 2, 2, 0, 2, 2]);
  const found = response(patch, { weights: Array(27).fill(1), scale: 0.5, shift: -1 });
  assert.deepEqual(found, { sums: [8, 8, 8], shifted: 11 });
});

test("the square comes from the middle, and keeps rows as rows", () => {
  const greys = [0, 10, 20, 0, 0, 30, 40, 0];
  const data = Uint8ClampedArray.from(greys.flatMap((grey) => [grey, grey, grey, 255]));
  const reds = square({ data, width: 4, height: 2 }, 2).filter((_, at) => at % 4 === 0);
  assert.deepEqual([...reds], [10, 20, 30, 40]);
});

test("a line is as wide as its pen, and may leave the picture", () => {
  const ink = withLine(new Float32Array(36), [-9, 3], [99, 3], 3);
  assert.deepEqual([...ink.filter((_, at) => at % 6 === 5)], [0, 0.5, 1, 1, 0.5, 0]);
});

test("a duplicate is suppressed, and costs AP when NMS is off", () => {
  const slot = (objectness, tx) => [objectness, tx, 0, 0, Math.LN2, 0, 30];
  const raw = [slot(3, 9), slot(2, -9), slot(-9, 0), slot(1, 0)].flat();
  const all = decode(raw, { grid: 2, stride: 8, anchors: [[4, 2]] });
  assert.deepEqual(rounded(all[3].box), [10, 10, 14, 14]);
  const truths = [all[0], all[3]].map(({ box }) => ({ label: 1, box }));
  const fates = sifted(all, 0.5, 0.5).map(({ slot, by }) => [slot, by]);
  assert.deepEqual(fates, [
    [0, undefined],
    [1, 0],
    [3, undefined],
  ]);
  const [{ matches }] = scored(sifted(all, 0.5, 1), truths, 0.5);
  assert.deepEqual(
    matches.map(({ hit }) => hit),
    [true, false, true],
  );
});

test("requests that come during a run become one more run", async () => {
  let runs = 0;
  const ask = coalesced(async () => {
    runs++;
  });
  await Promise.all([ask(), ask(), ask(), ask()]);
  assert.equal(runs, 2);
});
