"""The home page, for a new reader and for one who comes back."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.downloads import book_file, download_links
from convnet_guide.outputs.site_files import write_downloads
from convnet_guide.source.project import PageName, Project
from convnet_guide.source.results import Results


@pytest.mark.parametrize("folder", ["", "en/"])
def test_everything_is_one_tap_away_with_scripts_off(phone, base, results, folder):
    page = phone(java_script_enabled=False)
    page.goto(folder or "./")
    ways = [link.get_attribute("href") for link in page.locator(".ways a").all()]
    assert {"plan/", "solve/", "exam/", "07-grad-cam/#your-photo", "help/"} <= set(ways)
    first_step = page.locator(".first-step a")
    expect(first_step).to_be_in_viewport()
    expect(first_step).to_have_attribute("href", "01-functional-api/")
    expect(page.locator(".part img")).to_have_count(3)
    listed = {link.get_attribute("href") for link in page.locator(":is(.part, .beside) li a").all()}
    taught = (name for name in results.pages.values() if name.is_taught)
    assert listed == {name.path.replace(".md", "/") for name in taught}
    with page.expect_download() as download:
        page.get_by_role("link", name="Anki").click()
    assert download.value.path().read_bytes().startswith(b"PK")


def test_reader_continues_at_their_heading_in_either_language(page, base, violations):
    page.goto("en/")
    expect(page.locator(".part-standing")).to_have_count(3)
    expect(page.locator(".summary a")).to_have_count(0)
    page.goto("03-shared-layers/")
    expect(page.locator("[data-question] input").first).to_be_attached()
    page.evaluate("document.getElementById('shapes').scrollIntoView()")
    page.goto("glossary/")
    page.goto("en/")
    onwards = page.get_by_role("link", name="Continue where you left off: §3")
    expect(onwards).to_be_in_viewport()
    expect(page.locator(".first-step")).to_be_hidden()
    assert violations(page) == []
    onwards.tap()
    expect(page).to_have_url(f"{base}en/03-shared-layers/#shapes")


def test_each_part_adds_up_its_lessons(page):
    page.goto("en/03-shared-layers/")
    question = page.locator("[data-question=branch-params]")
    question.locator("input").fill("456")
    question.locator("input").press("Enter")
    expect(question).to_have_attribute("data-result", "right")
    page.goto("en/")
    expect(page.locator(".part-standing")).to_have_text(
        [re.compile(rf"^{right} of \d\d right$") for right in (1, 0, 0)]
    )


def test_running_paper_is_resumed(page):
    page.goto("en/exam/")
    page.get_by_role("button", name="Start a new paper").tap()
    expect(page.locator(".exam-bar")).to_be_visible()
    paper = page.url
    page.goto("en/")
    page.get_by_role("link", name="Resume your paper").tap()
    expect(page).to_have_url(paper)


def test_plan_for_today_is_offered_once_there_is_an_exam_date(page):
    page.goto("en/plan/")
    page.locator("input[type=date]").fill(str(date.today() + timedelta(days=3)))
    page.locator("input[type=date]").blur()
    page.goto("en/")
    page.get_by_role("link", name="Today's plan: 0 of").tap()
    page.wait_for_url("**/en/plan/")


def test_book_is_offered_and_published_only_once_it_is_made(results, tmp_path):
    for part in ("docs", "snippets", "mkdocs.yml"):
        (tmp_path / part).symlink_to(results.project.root / part)
    project = Project(tmp_path)
    context = Context(PageName("index.md"), "en", Results(project), [])
    assert ".pdf" not in "".join(insert.markdown for insert in download_links(context))
    book_file(project, "en").parent.mkdir()
    book_file(project, "en").write_bytes(b"%PDF" * 300_000)
    offered = "".join(insert.markdown for insert in download_links(context))
    assert 'href="../assets/downloads/convnet-guide-en.pdf"' in offered and "1.2 MB" in offered
    write_downloads(tmp_path / "site", context, "")
    assert (tmp_path / "site/assets/downloads/convnet-guide-en.pdf").stat().st_size == 1_200_000
