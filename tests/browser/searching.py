"""Ask search revision queries, in Node or in the box, and score the results."""

import csv
import json
import re
import subprocess
from functools import cache
from pathlib import Path

from tests.browser.harness import published

ROOT = Path(__file__).parents[2]


def read_queries(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


# Ranking is tuned on these. One is labelled by lesson, and the other by heading.
QUERIES = read_queries(Path(__file__).with_name("queries.tsv"))
HEADING_QUERIES = read_queries(Path(__file__).with_name("headings.tsv"))
FOLDERS = {"th": "", "en": "en/"}

# Tells when the worker has answered, and how long it took.
TIME_THE_WORKER = """
  window.Worker = class extends Worker {
    constructor(...settings) {
      super(...settings);
      // Added first, so that it hears the answer before Material spends time drawing it.
      this.addEventListener("message", ({ data }) => {
        if (data.type !== 3 || !this.began) return;
        setTimeout(window.answered, 0, performance.now() - this.began);
        this.began = 0;
      });
    }
    postMessage(message) {
      if (message.data?.length) this.began = performance.now();
      super.postMessage(message);
    }
  };"""
ASK = """async (query) => {
  const input = document.querySelector(".md-search__input");
  const answer = new Promise((resolve) => { window.answered = resolve; });
  input.value = query;
  input.focus();
  input.dispatchEvent(new KeyboardEvent("keyup"));
  const milliseconds = await answer;
  const links = document.querySelectorAll(".md-search-result__item > a:first-child");
  return [milliseconds, Array.from(links, (link) => link.href)];
}"""


def open_search(page, address):
    page.add_init_script(TIME_THE_WORKER)
    page.goto(address, wait_until="networkidle")
    page.evaluate(ASK, "keras")


@cache
def engine(site, language):
    """It reads its index once, and ends when this process does."""
    index = published(site, f"assets/search/{language}.json")
    command = ["node", ROOT / "convnet_guide/web/tests/ask.js", index]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def ask_node(site, language, queries, method="search"):
    """For each query, the address of the best heading of each page found, best page first."""
    node = engine(site, language)
    node.stdin.write(json.dumps([method, queries]).encode() + b"\n")
    node.stdin.flush()
    return json.loads(node.stdout.readline())


def label_of(address):
    """As the query files write a heading: `7#steps` in a lesson, and `learning#adam` elsewhere."""
    path, _, heading = address.partition("#")
    page = Path(path.removeprefix("en/")).stem or "index"
    return re.sub(r"^0?(\d+)-.*", r"\1", page) + f"#{heading}"


@cache
def help_links():
    """The heading that each help entry closes by linking to."""
    entries = (ROOT / "docs/en/help.md").read_text("utf-8").split("\n### ")[1:]
    return {
        "help#" + re.search(r"\{#(.+)\}", entry)[1]: label_of(re.findall(r"\]\((.+?)\)", entry)[-1])
        for entry in entries
    }


def is_right(row, address):
    """A help entry also stands for the heading that it links to, unless a definition is asked."""
    own = label_of(address)
    labels = {own} if row.get("kind") == "definition" else {own, help_links().get(own, own)}
    if "headings" in row:
        return not labels.isdisjoint(row["headings"].split())
    return any(label.partition("#")[0] in row["sections"].split(",") for label in labels)


def missed(rows, results, within=1):
    return [
        (row["query"], found[:within])
        for row, found in zip(rows, results, strict=True)
        if not any(is_right(row, address) for address in found[:within])
    ]


def share_right(rows, results, within=1):
    return 1 - len(missed(rows, results, within)) / len(rows)


def in_traceback(error):
    """As a notebook shows it, with lines of code that hold other messages."""
    frame = """/usr/lib/python3/dist-packages/keras/src/utils/traceback_utils.py in handler()
    120             # To get the full stack trace, see page 3
--> 122             raise ValueError("Inputs have incompatible shapes. Received shapes")
"""
    name = error.partition(":")[0]
    return f"{'-' * 75}\n{name}      Traceback (most recent call last)\n{frame * 12}\n{error}"
