"""Writes the files of the site that are neither pages nor scripts: its data and its downloads."""

import json
import shutil
from pathlib import Path
from typing import Any

from convnet_guide.markdown.context import Context, words
from convnet_guide.markdown.downloads import FOLDER, book_file, deck_name, notebook_name
from convnet_guide.markdown.explorers import given_files
from convnet_guide.markdown.listings import can_run, sources
from convnet_guide.markdown.pages import RenderedPage
from convnet_guide.markdown.problems import printed_problems, problem_set
from convnet_guide.outputs.cards import card_files
from convnet_guide.outputs.deck import deck
from convnet_guide.outputs.notebook import notebook_of
from convnet_guide.outputs.programs import program_files
from convnet_guide.outputs.search.index import search_files
from convnet_guide.outputs.stock import stock_files
from convnet_guide.outputs.syllabus import syllabus_files
from convnet_guide.outputs.versions import files_in
from convnet_guide.source.document import question_kinds
from convnet_guide.source.project import LANGUAGES, Project
from convnet_guide.source.questions import FRESH

ICON_SIDES = (192, 512)
STAMP = ".convnet-guide-site"  # lists the files that the build wrote


def write_json(file: Path, value: Any) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(value, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")


def write_language(site: Path, pages: list[RenderedPage]) -> None:
    context = pages[0].context
    for ending, value in search_files(pages).items():
        write_json(site / f"assets/search/{context.language}{ending}.json", value)
    if can_run(context) and context.language == LANGUAGES[0]:
        write_json(site / "assets/python.json", sources(context.results))
    write_question_bank(site / "assets/questions", context.language, pages)
    files = card_files(context) | stock_files(context) | syllabus_files(context)
    for address, value in (files | program_files(context)).items():
        write_json(site / address, value)


def write_question_bank(folder: Path, language: str, pages: list[RenderedPage]) -> None:
    """The contents are apart from the questions, since the home page needs only them."""
    contents = []
    bank: dict[str, str] = {}
    for page in sorted(pages, key=lambda page: page.context.page.path):
        if own := {id: html for id, html in page.questions.items() if not id.startswith(FRESH)}:
            url, lesson = page.context.address, page.context.page.lesson
            exercises = page.exercises
            ids = {"questions": [*own], "exercises": [*exercises]}
            ids |= question_kinds(page.context.document)
            contents.append({"url": url, "title": page.title, "lesson": lesson, **ids})
            bank |= own | exercises
    write_json(folder / f"{language}-contents.json", contents)
    write_json(folder / f"{language}.json", bank)


def write_page_files(site: Path, page: RenderedPage, site_url: str) -> None:
    write_problems(site, page)
    for address, data in given_files(page.context).items():
        write_json(site / address, data)
    if (context := page.context).page.is_taught:
        file = site / context.address / notebook_name(context)
        write_json(file, notebook_of(context, site_url))


def write_problems(site: Path, page: RenderedPage) -> None:
    """Each kind's template in this language, and with the first language the values for it."""
    folder, context = site / "assets/problems", page.context
    problems = printed_problems(context.entries)
    for question in (each for each in context.document.questions if each.id in problems):
        name = f"{question.id.removeprefix(FRESH)}.json"
        template = {"url": context.address, "html": page.questions[question.id]}
        write_json(folder / context.language / name, template)
        if context.language == LANGUAGES[0]:
            write_json(folder / name, problem_set(problems[question.id], question))


def write_words(site: Path, project: Project, language: str) -> None:
    for topic in (file.stem for file in project.web.glob("interface/*.toml")):
        write_json(site / f"assets/words/{topic}-{language}.json", words(project, topic, language))


def write_downloads(site: Path, context: Context, site_url: str) -> None:
    """The deck, and the book if `make book` has made it."""
    (site / FOLDER).mkdir(parents=True, exist_ok=True)
    (site / FOLDER / deck_name(context.language)).write_bytes(deck(context, site_url))
    if (book := book_file(context.project, context.language)).is_file():
        shutil.copy(book, site / FOLDER)


def write_manifest(site: Path, context: Context, name: str, description: str) -> None:
    """Lets a phone put the guide on its home screen, where Safari keeps its storage.

    The app opens in the language that it was installed from.
    """
    icons = [
        {"src": f"assets/icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png"}
        for side in ICON_SIDES
    ]
    manifest = {
        "name": name,
        "short_name": name,
        "description": description,
        "lang": context.language,
        "start_url": f"./{context.home}",
        "scope": "./",
        "display": "standalone",
        "background_color": "#ffffff",
        "theme_color": "#1d3b6e",
        "icons": icons,
    }
    write_json(site / f"{context.language}.webmanifest", manifest)


def write_stamp(site: Path) -> None:
    written = (file for file in files_in(site) if not file.startswith("."))
    (site / STAMP).write_text("\n".join(written), encoding="utf-8")
