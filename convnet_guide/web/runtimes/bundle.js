// node bundle.js NODE_MODULES SOURCE FOLDER: one module, and the licences of what it holds.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [modules, source, folder] = process.argv.slice(2);
const { metafile } = createRequire(`${modules}/`)("esbuild").buildSync({
  entryPoints: [source],
  outdir: folder,
  nodePaths: [modules],
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: ["safari15.4", "chrome109", "firefox115"],
});

const packageOf = (path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? [];
const packages = [...new Set(Object.keys(metafile.inputs).flatMap(packageOf))];
const licence = (name) => `${name}\n\n${readFileSync(join(modules, name, "LICENSE"), "utf8")}`;
writeFileSync(join(folder, "LICENSES.txt"), packages.map(licence).join("\n\n"));
