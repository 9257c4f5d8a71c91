// node compile.js PYODIDE SCRIPT PACKAGES OUT: runs the script on Pyodide, with both folders mounted.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [home, script, packages, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // smaller bytecode
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/out", out);
pyodide.runPython(readFileSync(script, "utf8"));
