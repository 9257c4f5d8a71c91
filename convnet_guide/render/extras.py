"""Files of the site that are not pages: the search index, the question bank, the offline list."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from convnet_guide.render.context import Context
from convnet_guide.render.problems import FRESH, printed_problems, problem_set
from convnet_guide.render.search_index import indexed_page, search_index
from convnet_guide.source.project import LANGUAGES

QUESTION = re.compile(
    r'<div class="question"[^>]* data-question="([^"]+)".*?</details>\s*</div>', re.DOTALL
)
STAMP = ".convnet-guide-site"
NOT_SAVED = re.compile(
    r"^\.|\.ipynb$|^sitemap|^404|^offline\.json$|^service-worker|^assets/runtimes/"
)


@dataclass(frozen=True)
class Built:
    context: Context
    url: str
    title: str
    description: str
    html: str

    @property
    def questions(self) -> dict[str, str]:
        return {found[1]: found[0] for found in QUESTION.finditer(self.html)}


def write_json(file: Path, value: Any) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(value, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")


def write_language(site: Path, built: list[Built]) -> None:
    context = built[0].context
    pages = [indexed_page(b.context.page, b.url, b.description, b.html) for b in built]
    prefix = "" if context.language == LANGUAGES[0] else f"{context.language}/"
    index = search_index(pages, context.glossary, prefix)
    write_json(site / f"assets/search/{context.language}.json", index)
    write_question_bank(site / "assets/questions", context.language, built)
    for page in built:
        write_problems(site / "assets/problems", page)


def write_question_bank(folder: Path, language: str, built: list[Built]) -> None:
    """The contents are apart from the questions, since the home page needs only them."""
    contents = []
    bank: dict[str, str] = {}
    for b in sorted(built, key=lambda b: b.context.page.path):
        if own := {id: html for id, html in b.questions.items() if not id.startswith(FRESH)}:
            lesson = b.context.page.lesson
            contents.append({"url": b.url, "title": b.title, "lesson": lesson, "questions": [*own]})
            bank |= own
    write_json(folder / f"{language}-contents.json", contents)
    write_json(folder / f"{language}.json", bank)


def write_problems(folder: Path, built: Built) -> None:
    """Each kind's template in this language, and with the first language the values for it."""
    for id, printed in printed_problems(built.context.entries).items():
        html, name = built.questions[id], f"{id.removeprefix(FRESH)}.json"
        write_json(folder / built.context.language / name, {"url": built.url, "html": html})
        if built.context.language == LANGUAGES[0]:
            write_json(folder / name, problem_set(printed, html))


def write_shared(site: Path) -> None:
    # Material fetches this on every page. The real index waits until search is used.
    write_json(site / "search/search_index.json", {"config": {}, "docs": []})
    files = sorted(file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file())
    saved = [file.removesuffix("index.html") for file in files if not NOT_SAVED.search(file)]
    write_json(site / "offline.json", saved)
    (site / STAMP).touch()
