// A link that was shared must go on giving the same paper with the same key. The digests were
// taken from the built site of release 2.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { seededPaper } from "../scripts/exam/release-2/seeded-paper.js";
import { settingsIn } from "../scripts/shared/progress/paper-link.js";

const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
const families = read("../../../snippets/lessons/exam.json").entries.exam.data;
const released = read("released-papers.json");
const stock = read("../scripts/exam/release-2/stock.json");
const digest = (value) =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);

test("each released problem keeps its listing, parts, givens and keys", () => {
  for (const [name, expected] of Object.entries(released.families)) {
    const { code, parts, variants } = families[name];
    assert.equal(digest([code, parts.map((part) => part.name), variants]), expected, name);
  }
});

test("a released link gives the same problems, question ids and keys", () => {
  for (const [query, expected] of Object.entries(released.papers)) {
    const paper = seededPaper(stock, families, settingsIn(query));
    assert.equal(digest(paper), expected, query);
  }
});
