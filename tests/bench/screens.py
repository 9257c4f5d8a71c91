"""Phone screens in each lesson: python -m tests.bench.screens [SITE]"""

import subprocess
import sys
import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.harness import PHONE, Server, launch
from tests.browser.screens import LESSONS, open_lesson, screens, screens_to_first_question

COLUMNS = ("Lesson", "First question", "As opened", "With its explorers started")


def measure(page, lesson):
    open_lesson(page, lesson)
    as_opened = screens_to_first_question(page), screens(page)
    for explorer in page.locator("[data-explorer]:visible").all():
        explorer.evaluate("(root) => root.scrollIntoView()")
        explorer.and_(page.locator(".live")).wait_for()
    return *as_opened, screens(page)


def main(site=None):
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        if not site:
            subprocess.run(
                [sys.executable, "-m", "mkdocs", "build", "-q", "-d", folder], check=True
            )
        with Server(site or folder) as server:
            page = launch(playwright).new_context(**PHONE, base_url=server.url).new_page()
            rows = {lesson: measure(page, lesson) for lesson in LESSONS}
    print(f"\n| {' | '.join(COLUMNS)} |\n|---|--:|--:|--:|")
    for lesson, row in rows.items():
        print(f"| {lesson} | {' | '.join(f'{value:.1f}' for value in row)} |")
    _, opened, started = map(sum, zip(*rows.values(), strict=True))
    print(f"| All, in Thai | | {opened:.1f} | {started:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
