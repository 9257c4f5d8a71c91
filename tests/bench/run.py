"""`make bench`: the guide beside a stock Material build of the same pages. See README.md here."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

from convnet_guide.source.project import LANGUAGES, PageName, Project
from convnet_guide.source.script import place_of
from tests.bench import live
from tests.browser.harness import PHONE, Server, chromium, launch
from tests.browser.searching import (
    ASK,
    FOLDERS,
    TIME_THE_WORKER,
    ask_node,
    open_search,
    read_queries,
    share_right,
)

ROOT = Path(__file__).parents[2]
PAGES = Project(ROOT).pages()
LESSONS = {page.key: page for page in PAGES if page.lesson}
HELD_OUT = read_queries(Path(__file__).with_name("held-out.tsv"))
EVERYDAY = read_queries(Path(__file__).with_name("held-out-everyday.tsv"))
SLANG = read_queries(Path(__file__).with_name("held-out-slang.tsv"))
ORIGINALS = {page.key: page.path for page in PAGES}
SLOW_BYTES_PER_SECOND, SLOW_LATENCY = 200_000, 0.15  # Lighthouse's "slow 4G"
AUDITED = ("", "13-yolo/", "en/07-grad-cam/", "en/labs/digit-yolo/")
CONFIGS = {"guide": "mkdocs.yml", "stock": "stock.yml"}
RUNS = 5  # one time or performance score is noisy


def copy_of_guide(folder, times):
    """Each copy of a page has its own number and a copy of its script, with the results."""
    for part in ("docs", "snippets"):
        shutil.copytree(ROOT / part, folder / part)
    shutil.copy(ROOT / "mkdocs.yml", folder)
    shutil.copy(Path(__file__).with_name("stock.yml"), folder)
    for page, copy in product((page for page in PAGES if page.is_taught), range(1, times)):
        script = folder / place_of(page)
        shutil.copytree(script, f"{script}_copy{copy}")
        name = f"{20 + copy}-{page.key.replace('_', '-')}-copy{copy}.md"
        for file in (folder / page.file(language) for language in LANGUAGES):
            shutil.copy(file, file.with_name(name))


def build(folder, name):
    command = [
        sys.executable,
        "-m",
        "mkdocs",
        "build",
        "--no-strict",
        "-f",
        CONFIGS[name],
        "-d",
        name,
    ]
    began = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return {"Build": f"{time.perf_counter() - began:.1f} s"}


def original_of(address):
    """A copy in the large guide counts as the page that it was made from."""
    path, mark, heading = address.partition("#")
    key = PageName(Path(path).name).key.partition("_copy")[0]
    return ORIGINALS.get(key, path) + mark + heading


def by_page(row):
    """The query, with any heading of its pages counted as right."""
    pages = ",".join(label.partition("#")[0] for label in row["headings"].split())
    return {"query": row["query"], "kind": row["kind"], "sections": pages}


def search(browser, server, queries):
    figures = {}
    for language, folder in FOLDERS.items():
        rows = [by_page(row) for row in queries if row["lang"] == language]
        with browser.new_context(**PHONE) as phone:
            page = phone.new_page()
            open_search(page, server.url + folder)
            answers = [page.evaluate(ASK, row["query"]) for row in rows]
        times = sorted(milliseconds for milliseconds, _ in answers)
        results = [[*map(original_of, links)] for _, links in answers]
        name = f"{len(rows)} held-out {language} queries"
        figures[f"{name}: right page first, in the top three"] = (
            f"{share_right(rows, results):.1%}, {share_right(rows, results, within=3):.1%}"
        )
        figures[f"{name}: median, slowest"] = f"{statistics.median(times):.1f}, {times[-1]:.0f} ms"
    return figures


def headings(site):
    """The guide alone, since stock Material heads each result with its page and not a heading."""
    for label, queries in {"held-out": HELD_OUT, "everyday": EVERYDAY, "slang": SLANG}.items():
        for language in FOLDERS:
            rows = [row for row in queries if row["lang"] == language]
            results = ask_node(site, language, [row["query"] for row in rows])
            share = share_right(rows, results)
            print(f"Right heading first, {len(rows)} {label} {language} queries: {share:.1%}")


def weight(browser, server):
    sizes = []
    for lesson in LESSONS.values():
        with browser.new_context(**PHONE) as phone:
            server.sent.clear()
            phone.new_page().goto(
                server.url + lesson.path.replace(".md", "/"), wait_until="networkidle"
            )
            sizes.append(
                sum(size for path, size in server.sent if "assets/figures/" not in path) / 1000
            )
    return {"Thai lesson: median, heaviest": f"{statistics.median(sizes):.0f}, {max(sizes):.0f} KB"}


def seconds_to_result(browser, site, query):
    """With a server of its own, since the last visit's downloads would still hold the link."""
    with Server(site) as server, browser.new_context(**PHONE) as phone:
        server.bytes_per_second, server.latency = SLOW_BYTES_PER_SECOND, SLOW_LATENCY
        page = phone.new_page()
        page.add_init_script(TIME_THE_WORKER)
        began = time.perf_counter()
        page.goto(server.url + "10-iou-map/")
        page.evaluate(ASK, query)
        page.wait_for_selector(".md-search-result__item", state="attached")
        return time.perf_counter() - began


def first_result(browser, site):
    """Every query waits for the same files. Thai spelled by ear takes longest to read."""
    figures = {}
    for query in ("iou threshold python", "เทรสโฮลไอโอยูคือไรอะ iou"):
        seconds = statistics.median(seconds_to_result(browser, site, query) for _ in range(RUNS))
        figures[f"Cold page to first result for {query}, slow 4G"] = f"{seconds:.2f} s"
    return figures


def lighthouse(url, browser_path):
    command = [ROOT / ".ci/node_modules/.bin/lighthouse", url, "--output=json", "--quiet"]
    flags = "--headless --disable-background-networking" + " --no-sandbox" * (os.geteuid() == 0)
    environment = os.environ | {"CHROME_PATH": browser_path}
    scores = defaultdict(list)
    for _ in range(RUNS):
        report = subprocess.check_output([*command, f"--chrome-flags={flags}"], env=environment)
        for category in json.loads(report)["categories"].values():
            scores[category["title"]].append(round(100 * category["score"]))
    return ", ".join(
        f"{title} {statistics.median(each)} ({min(each)} to {max(each)})"
        for title, each in scores.items()
    )


def compare(browser, folder, queries):
    columns = {}
    for name in CONFIGS:
        columns[name] = build(folder, name)
        with Server(folder / name) as server:
            columns[name] |= search(browser, server, queries)
            columns[name] |= weight(browser, server) | first_result(browser, folder / name)
    pages = len(list(folder.glob("docs/**/*.md")))
    print(f"\n| {pages} pages | Guide | Stock |\n|---|--:|--:|")
    for row, value in columns["guide"].items():
        print(f"| {row} | {value} | {columns['stock'][row]} |", flush=True)


def main():
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as temporary:
        browser = launch(playwright)
        for times, queries in ((1, HELD_OUT), (10, HELD_OUT[::4])):  # stock is slow at ten times
            copy_of_guide(Path(temporary, str(times)), times)
            compare(browser, Path(temporary, str(times)), queries)
        headings(Path(temporary, "1/guide"))
        with Server(Path(temporary, "1/guide")) as server:
            for path in AUDITED:
                print(f"Lighthouse /{path}: {lighthouse(server.url + path, chromium(playwright))}")
    live.main()


if __name__ == "__main__":
    main()
