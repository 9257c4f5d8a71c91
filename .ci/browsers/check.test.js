import assert from "node:assert/strict";
import { test } from "node:test";
import { scriptFaults } from "./scripts.js";
import { styleFaults } from "./styles.js";

test("a script that an old phone can't run is reported", () => {
  for (const source of [
    "text.replace(/(?<![a-z])x/, '')",
    "new RegExp(`(?<=${a})b`)",
    "/[a--b]/v",
    "class A { static {} }",
    "await load()",
    "list.toSorted()",
    "list.with(0, 1)",
    "a.union(b)",
    "map.values().map(f)",
    "Object.groupBy(list, f)",
    "Promise.withResolvers()",
    "new Intl.Segmenter()",
    "AbortSignal.timeout(1)",
    "element.showPopover()",
    "form.requestSubmit()",
    "requestIdleCallback(f)",
    "new OffscreenCanvas(1, 1)",
    "navigator.share({})",
  ]) {
    assert.equal(scriptFaults(source).length, 1, source);
  }
});

test("what is old, guarded or the script's own passes", () => {
  for (const source of [
    "list.at(-1); list.findLast(f); structuredClone(x); Object.values(x).map(f); /(?<name>a)/",
    'if ("Segmenter" in Intl) new Intl.Segmenter()',
    "const boxes = { union() {} }; boxes.union()",
    "async function f({ scheduler }) { await scheduler.next() }",
  ]) {
    assert.deepEqual(scriptFaults(source), [], source);
  }
});

test("a style with no fallback is reported", () => {
  for (const source of [
    "a { color: color-mix(in srgb, red, blue) }",
    "a { color: red; color: color-mix(in srgb, var(--x), blue) }",
    "a:has(b) { color: red }",
    "a { & b { color: red } }",
    "a { b { color: red } }",
    "@container (min-width: 1px) { a { color: red } }",
    "@media (width > 1px) { a { color: red } }",
    "a { width: 1cqw }",
    "a { grid-template-rows: subgrid }",
    "a { user-select: none }",
    "a { text-decoration: underline dotted }",
  ]) {
    assert.equal(styleFaults(source).length, 1, source);
  }
});

test("a style with a fallback passes", () => {
  for (const source of [
    "@supports selector(:has(*)) { a:has(b) { color: red } }",
    "a { color: red; color: color-mix(in srgb, red, blue) }",
    "a { -webkit-user-select: none; user-select: none }",
  ]) {
    assert.deepEqual(styleFaults(source), [], source);
  }
});
