// Runs search against a built index, for tests/browser/searching.py: `node ask.js INDEX METHOD`,
// with a JSON list of queries as its input.

import { readFileSync } from "node:fs";
import { Engine } from "../scripts/search/engine.js";

const engine = new Engine(JSON.parse(readFileSync(process.argv[2], "utf8")));
const methods = {
  search: (query) => engine.search(query).map(([best]) => best.location),
  fold: engine.corpus.text.fold,
};
const queries = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(queries.map(methods[process.argv[3]])));
