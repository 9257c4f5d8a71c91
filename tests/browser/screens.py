"""A lesson's length in phone screens, shared by the tests and the benchmark."""

from pathlib import Path

from convnet_guide.source.project import Project

LESSONS = [
    page.path.replace(".md", "/")
    for page in Project(Path(__file__).parents[2]).pages()
    if page.lesson
]


def open_lesson(page, address):
    page.goto(address)
    wait_for_fields(page)


def wait_for_fields(page):
    """Waits until every question has its fields, which change its height."""
    page.wait_for_function(
        "[...document.querySelectorAll('.question')].every((x) => x.querySelector('.check'))"
    )


def screens(page):
    return page.evaluate("document.documentElement.scrollHeight / innerHeight")


def screens_to_first_question(page):
    top = "(x) => (x.getBoundingClientRect().top + scrollY) / innerHeight"
    return page.locator(".question:visible").first.evaluate(top)
