"""Chromium prints the book, since it breaks Thai lines and sets MathML as the site does."""

import io
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import fontpkg_sarabun
from PIL import Image
from playwright.sync_api import Browser, Error, Page, Playwright, sync_playwright
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit, NameObject, TextStringObject

from convnet_guide.outputs.book.volume import Volume
from convnet_guide.source.project import GuideError, Project

OLDEST_CHROMIUM = 131  # the first to print in a page's margins
# The headless shell comes first, since it opens a page in two thirds of the time.
COMMANDS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
ADVICE = "Install a current Chromium or Chrome, or set CHROMIUM to its path."


def chromium_path(playwright: Playwright) -> str:
    """$CHROMIUM, or one on the PATH, or else Playwright's own, installed if need be."""
    names = (os.environ.get("CHROMIUM", ""), *COMMANDS)
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    install = [sys.executable, "-m", "playwright", "install", "chromium"]
    own = playwright.chromium.executable_path
    if not Path(own).exists() and subprocess.run(install).returncode:
        raise GuideError(f"No browser was found, and none could be downloaded. {ADVICE}")
    return own


@contextmanager
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=chromium_path(playwright))
        except Error as error:
            raise GuideError(f"{error.message.splitlines()[0]}. {ADVICE}") from None
        if int(chromium.version.split(".")[0]) < OLDEST_CHROMIUM:
            raise GuideError(f"Chromium {chromium.version} can't number pages. {ADVICE}")
        yield chromium


def print_book(book: Volume, chromium: Browser, project: Project, site_url: str) -> bytes:
    """It is printed twice: the first time tells which page everything falls on."""
    with tempfile.TemporaryDirectory() as folder, chromium.new_page() as page:
        page.set_default_timeout(0)
        page.goto(write_files(book, project, Path(folder)).as_uri())
        page.evaluate("(site) => layOut(site)", site_url)
        numbers = page_numbers(printed(page))
        page.evaluate("(numbers) => numberPages(numbers)", numbers)
        pdf = printed(page)
    if page_numbers(pdf) != numbers:
        raise GuideError("Page numbers moved the book's text. Widen .page in web/book/book.css.")
    return with_bookmarks(pdf, book)


def write_files(book: Volume, project: Project, folder: Path) -> Path:
    shutil.copytree(project.root / "docs/assets", folder / "assets")
    shutil.copytree(project.web / "book", folder, dirs_exist_ok=True)
    shutil.copytree(fontpkg_sarabun.ROOT / "files", folder / "assets/fonts", dirs_exist_ok=True)
    # A PDF holds a JPEG as it is, and any other photo at ten times the size.
    for photo in folder.glob("assets/figures/*/*.webp"):
        if f'{photo.parent.name}/{photo.name}" title=' in book.body:
            Image.open(photo).convert("RGB").save(photo, "jpeg", quality=80)
    head = (
        f'<meta charset="utf-8"><title>{book.title}</title>'
        '<link rel="stylesheet" href="book.css"><script src="layout.js"></script>'
    )
    file = folder / "book.html"
    file.write_text(f'<!doctype html><html lang="{book.language}">{head}{book.body}', "utf-8")
    return file


def printed(page: Page) -> PdfReader:
    return PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True, print_background=True)))


def page_numbers(pdf: PdfReader) -> dict[str, int]:
    """The page of each id that is linked to."""
    return {
        name.removeprefix("/"): (pdf.get_destination_page_number(place) or 0) + 1
        for name, place in pdf.named_destinations.items()
    }


def with_bookmarks(pdf: PdfReader, book: Volume) -> bytes:
    writer, places, chapter = PdfWriter(pdf, full=True), pdf.named_destinations, None
    for mark in book.bookmarks:
        place = places[f"/{mark.id}"]
        item = writer.add_outline_item(
            title=mark.title,
            page_number=pdf.get_destination_page_number(place),
            parent=None if mark.is_chapter else chapter,
            fit=Fit.xyz(top=place.top),
            is_open=False,
        )
        chapter = item if mark.is_chapter else chapter
    writer.page_mode = "/UseOutlines"
    writer.root_object[NameObject("/Lang")] = TextStringObject(book.language)
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()
