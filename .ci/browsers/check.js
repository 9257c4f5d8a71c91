// Holds the site's scripts and styles, and Material's, to the oldest supported browsers.
// Usage, from the project's root: node .ci/browsers/check.js MATERIAL_FOLDER

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ownNames, scriptFaults } from "./scripts.js";
import { styleFaults } from "./styles.js";

/** These run Python and the networks, and say so when a browser is too old for them. */
const NEEDS_MORE = /scripts\/(?:python|live)\/.*worker/;
/** Names in the bundle that are RxJS's and Node's, and that MDN knows as something newer. */
const MATERIALS_OWN = ["subscribe", "unsubscribe", "node"];

/** @type {(folder: string, name: RegExp) => string[]} */
const filesIn = (folder, name) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((file) => join(folder, file))
    .filter((file) => name.test(file));
/** @param {string} file */
const read = (file) => readFileSync(file, "utf8");

/** @param {string} template its inline scripts stay on their lines, and all else is blanked */
function scriptsIn(template) {
  const blank = (/** @type {string} */ text) => text.replace(/[^\n]/g, "");
  const parts = template.replace(/{#.*?#}/gs, blank).split(/<script>(.*?)<\/script>/s);
  return parts.map((part, at) => (at % 2 ? part : blank(part))).join("");
}

const scripts = filesIn("convnet_guide/web", /web\/(?:scripts\/.*|service-worker)\.js$/);
const own = new Set(scripts.flatMap((file) => ownNames(read(file))));
const material = filesIn(
  process.argv[2],
  /assets\/.*(?:bundle|main|palette)\.\w+\.min\.(?:js|css)$/,
);
if (material.length < 3)
  throw new Error(`Material's bundle and styles are not in ${process.argv[2]}`);

/** @param {string} file */
function faultsIn(file) {
  if (material.includes(file)) {
    const faults = (file.endsWith(".js") ? scriptFaults : styleFaults)(read(file));
    return faults.filter(({ what }) => !MATERIALS_OWN.includes(what));
  }
  if (file.endsWith(".css")) return styleFaults(read(file));
  return scriptFaults(file.endsWith(".js") ? read(file) : scriptsIn(read(file)), own);
}

const files = [
  ...scripts.filter((file) => !NEEDS_MORE.test(file)),
  ...filesIn("convnet_guide/web/styles", /\.css$/),
  ...filesIn("convnet_guide/mkdocs/theme", /\.html$/),
  ...material,
];
const reports = files.flatMap((file) =>
  faultsIn(file).map(
    ({ line, what, browsers }) => `${file}:${line}: ${what} is missing in ${browsers.join(", ")}`,
  ),
);
for (const report of new Set(reports)) console.error(report);
if (reports.length) {
  console.error('Write it another way, or give it a fallback behind `"name" in …` or @supports.');
  process.exitCode = 1;
}
