// Runs search against a built index, for tests/browser/searching.py: `node ask.js INDEX`.
// Each line of its input is `[method, queries]` as JSON, and gets a line of answers.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Engine } from "../scripts/search/engine.js";

const engine = new Engine(JSON.parse(readFileSync(process.argv[2], "utf8")));
const methods = {
  search: (query) => engine.search(query).map(([best]) => best.location),
  headings: (query) =>
    engine
      .search(query)
      .slice(0, 3)
      .flat()
      .map(({ location }) => location),
  fold: engine.corpus.text.fold,
};
for await (const line of createInterface({ input: process.stdin })) {
  const [method, queries] = JSON.parse(line);
  console.log(JSON.stringify(queries.map(methods[method])));
}
