// Runs search against a built index, for tests/browser/searching.py: `node ask.js METHOD INDEX`,
// with a JSON list of queries as its input.

import { readFileSync } from "node:fs";
import { Engine } from "../scripts/search/engine.js";

const [method, index] = process.argv.slice(2);
const engine = new Engine(JSON.parse(readFileSync(index, "utf8")));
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
const queries = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(queries.map(methods[method])));
