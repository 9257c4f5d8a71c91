"""A book of two lessons, read back with PyMuPDF and pypdf."""

import io
import re

import pytest
from pymupdf import Document
from pypdf import PdfReader

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.converter import to_html
from convnet_guide.markdown.elements import text_of, tree_of
from convnet_guide.outputs.book.printing import print_book
from convnet_guide.outputs.book.volume import HOME, pages_of_book, volume
from convnet_guide.source.project import PageName

LESSONS = [PageName("03-shared-layers.md"), PageName("06-filters.md")]
SITE = "https://example.org/course/"


class Book:
    def __init__(self, browser, results, language, pages):
        self.pdf = print_book(
            volume(Context(HOME, language, results, []), pages), browser, results.project, SITE
        )
        self.reader = PdfReader(io.BytesIO(self.pdf))
        self.pages = [page.get_text() for page in Document(stream=self.pdf)]


@pytest.fixture(scope="module")
def english(browser, results):
    return Book(browser, results, "en", LESSONS)


@pytest.fixture(scope="module")
def thai(browser, results):
    return Book(browser, results, "th", LESSONS[:1])


def test_book_has_every_taught_page_and_none_that_needs_a_browser(results):
    pages = pages_of_book(results.project)
    assert {page for page in results.pages.values() if page.is_taught} <= set(pages)
    assert [page.lesson for page in pages[:15]] == list(range(1, 16))
    assert not {"index", "exam", "review", "solve", "plan"} & {page.key for page in pages}


def test_contents_and_bookmarks_lead_to_their_headings_on_numbered_pages(english):
    outline = english.reader.outline
    marks = [mark for each in outline for mark in (each if isinstance(each, list) else [each])]
    assert [each.title[:3] for each in outline[::2]] == ["3. ", "6. ", "Ans"]
    assert len(marks) > 15
    for mark in marks:
        number = english.reader.get_destination_page_number(mark) + 1
        assert squeezed(mark.title) in squeezed(english.pages[number - 1])
        assert squeezed(f"{mark.title}{number}") in squeezed(english.pages[1])
    for number, page in enumerate(english.pages[1:], 2):
        assert str(number) in page.splitlines()


def squeezed(text):
    return re.sub(r"\s", "", text)


def test_answers_are_at_the_back_and_each_side_names_the_others_page(english):
    back = english.reader.get_destination_page_number(english.reader.outline[-2])
    assert "Answer:" not in "".join(english.pages[:back])
    assert re.search(r"Answer: [A-E]\. 1,568", "".join(english.pages[back:]))
    task = r"((?:Question|Exercise) \d+\.\d+)\b[^\n]*?\s*"
    asked = re.findall(rf"{task}Answer on page\s*(\d+)", "".join(english.pages[:back]))
    answered = re.findall(rf"{task}asked on page\s*(\d+)", "".join(english.pages[back:]))
    assert [label for label, _ in asked] == [label for label, _ in answered]
    assert len(asked) >= 10
    for label, number in asked + answered:
        assert label in english.pages[int(number) - 1]


def test_links_out_of_the_book_lead_to_the_site(english):
    notes = [note.get_object() for page in english.reader.pages for note in page.get("/Annots", [])]
    addresses = {note["/A"]["/URI"] for note in notes if "/A" in note}
    assert any(address.startswith(f"{SITE}en/foundations/") for address in addresses)
    assert all(address.startswith("https://") for address in addresses)


def test_every_thai_phrase_can_be_copied_as_written_folded_or_not(thai, results):
    """Sara am and stacked tone marks are drawn with other glyphs than the letters typed."""
    context = Context(LESSONS[0], "th", results, [])
    tasks = [*context.document.questions, *context.document.exercises]
    lines = [
        line
        for number, line in enumerate(context.document.lines, 1)
        if not any(task.first_line <= number <= task.last_line for task in tasks)
    ]
    # What to try in an explorer is left off paper, with the explorer.
    text = re.sub(r'(?s)<div class="try".*?</div>', "", "\n".join(lines))
    phrases = set(re.findall("[ก-๛]+", text_of(tree_of(to_html(text, context)))))
    assert all(any(mark in phrase for phrase in phrases) for mark in ("ำ", "ซ้ำ", "ที่", "ชั้น"))
    title = squeezed(f"3. {context.document.title}")
    bodies = [
        [line for line in page.splitlines() if squeezed(line) not in (title, str(number))]
        for number, page in enumerate(thai.pages, 1)
    ]
    copied = squeezed("".join(line for body in bodies for line in body))
    assert {phrase for phrase in phrases if phrase not in copied} == set()
