"""Scripts and styles are published without comments. esbuild tells whether more went with them."""

import json
import subprocess

from convnet_guide.render.assets import web_assets
from convnet_guide.runtimes.packages import node_modules

DIFFERING = """
const { transform } = require("esbuild");
const minified = async (text, name) =>
  (await transform(text, { minify: true, loader: name.split(".").pop() })).code;
(async () => {
  for (const [name, before, after] of JSON.parse(require("fs").readFileSync(0, "utf8"))) {
    if ((await minified(before, name)) !== (await minified(after, name))) console.log(name);
  }
})();
"""


def test_published_code_is_the_same_program(results):
    web = results.project.web
    files = [
        (name, (web / name.removeprefix("assets/")).read_text("utf-8"), published)
        for name, published in web_assets(web).items()
    ]
    assert sum(len(after) for *_, after in files) < 0.9 * sum(len(before) for _, before, _ in files)
    files.append(("changed.js", "alert(`\n// kept\n`)", "alert(`\n`)"))
    compared = subprocess.run(
        ["node", "-e", DIFFERING],
        cwd=node_modules().parent,
        input=json.dumps(files),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert compared.stdout.split() == ["changed.js"]
