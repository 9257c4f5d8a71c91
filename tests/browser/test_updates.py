"""The guide is published again under its readers. The HTTP cache is on: nothing here is routed."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from convnet_guide.outputs import assets
from convnet_guide.outputs.versions import name_of
from tests.browser.exploring import Explorer
from tests.browser.harness import PHONE, Server, published
from tests.browser.hosting import LESSON, first_result, next_build, replace_in, save_guide

RELEASED_WORKER = Path(__file__).parent / "released/service-worker.js"
SAVED_ID = """async () => (await (await caches.match(new URL(
  "build.json", (await navigator.serviceWorker.ready).scope)))?.json())?.id"""
# What becomes of the worker that the browser finds by itself, after a page has opened.
NEXT_WORKER = """async () => {
  const registration = await navigator.serviceWorker.ready;
  if (!registration.installing) await new Promise((go) => { registration.onupdatefound = go; });
  const next = registration.installing;
  while (!["activated", "redundant"].includes(next.state))
    await new Promise((go) => { next.onstatechange = go; });
  return next.state;
}"""
GET_EDITOR = """async () => {
  const { download } = await import("../../source/shared/runtimes.js");
  return download(["editor"]).then((files) => files["editor.js"].text(), String);
}"""
HURRY = "{ const wait = setTimeout; self.setTimeout = (f, ms) => wait(f, Math.min(ms, 1500)); }"


def correct_a_sentence(site, _):
    replace_in(site / LESSON / "index.html", "</h1>", " corrected</h1>")
    texts = published(site, "assets/search/en-text.json").read_text("utf-8")
    (site / "assets/search/en-text.json").write_text(f"{texts} ", "utf-8")


def change_every_kind_of_file(site, web):
    correct_a_sentence(site, web)
    with (web / "scripts/shared/site.js").open("a") as script:  # nearly every script imports it
        script.write('document.documentElement.dataset.build = "second";')
    with (web / "styles/guide.css").open("a") as styles:
        styles.write("html { --build: second }")
    for name in ("questions/en.json", "search/en.json", "exam/length.json"):
        data = published(site, f"assets/{name}").read_text("utf-8")
        (site / "assets" / name).write_text(f"{data} ", "utf-8")
    index = json.loads(published(site, "assets/runtimes/index.json").read_text())
    index["editor"] = {"folder": "editor-2", "files": {"editor.js": {"bytes": 6, "compressed": 6}}}
    (site / "assets/runtimes/index.json").write_text(json.dumps(index))
    (site / "assets/runtimes/editor-2").mkdir()
    (site / "assets/runtimes/editor-2/editor.js").write_text("second")


@pytest.fixture(scope="module")
def second(site, tmp_path_factory):
    return next_build(site, tmp_path_factory.mktemp("second"), change_every_kind_of_file)


@contextmanager
def reading(browser, folder):
    with Server(folder) as host, browser.new_context(**PHONE, base_url=host.url) as context:
        yield context.new_page(), host
        host.flowing.set()


@pytest.fixture
def reader(browser, site):
    with reading(browser, site) as page_and_host:
        yield page_and_host


def id_of(site):
    return json.loads((site / "version.json").read_text())["id"]


def wait_for_copy(page, site):
    for _ in range(600):
        if page.evaluate(SAVED_ID) == id_of(site):
            return
        page.wait_for_timeout(100)
    pytest.fail("The copy did not change over.")


def assert_works_as(page, build):
    """A lesson's text, scripts and styles are all of one build, and so is a page not yet seen."""
    for address in (LESSON, "en/exam/?seed=1"):
        page.goto(address)
        expect(page.locator("[data-question] input").first).to_be_visible()
        assert (page.get_attribute("html", "data-build") or "first") == build
        style = "getComputedStyle(document.documentElement).getPropertyValue('--build').trim()"
        assert (page.evaluate(style) or "first") == build
        if address == LESSON:
            assert ("corrected" in page.inner_text("h1")) == (build == "second")
    expect(first_result(page, "heatmap")).to_be_visible()


def test_old_copy_outlasts_every_failed_update_and_then_changes_over_whole(reader, site, second):
    page, host = reader
    save_guide(page)
    page.context.service_workers[0].evaluate(HURRY)
    host.folder = second
    for refuses, status in [("", 200), ("", 404), ("questions/en.", 200), ("questions/en.", 404)]:
        host.refuses, host.refusal = refuses, status
        page.goto("en/")
        page.get_by_role("button", name="Update the offline copy").tap()
        expect(page.locator(".offline")).to_contain_text("did not finish")
        assert page.evaluate(SAVED_ID) == id_of(site)
    assert_works_as(page, "first")
    expect(page.locator(".update-notice")).to_have_count(0)

    host.refuses = None
    host.flowing.clear()
    page.goto("en/")
    page.get_by_role("button", name="Update the offline copy").tap()
    expect(page.locator(".offline")).to_contain_text("did not finish")
    host.flowing.set()
    page.get_by_role("button", name="Update the offline copy").tap()
    expect(page.locator(".offline")).to_contain_text("Saved.")
    host.is_down = True
    # This page is of the first build, whose index the host no longer has.
    expect(first_result(page, "heatmap")).to_be_visible()
    assert_works_as(page, "second")


def test_opening_any_page_updates_the_copy_with_only_what_changed(reader, site, second, tmp_path):
    page, host = reader
    save_guide(page)
    page.goto(LESSON)
    assert "export" in page.evaluate(GET_EDITOR)

    def fetched_for(build):
        page.goto("about:blank")
        host.folder = build
        host.sent.clear()
        page.goto("en/about/")
        wait_for_copy(page, build)
        # The browser checks the service worker when it likes, which may fall in this time.
        checks = {"version.json", "build.json", "service-worker.js"}
        return {name_of(path) for path, _ in host.sent} - checks

    corrected = next_build(site, tmp_path, correct_a_sentence)
    assert fetched_for(corrected) == {"en/about/", LESSON, "assets/search/en-text.json"}
    assert {path for path in fetched_for(second) if path.endswith("/")} == {"en/about/"}
    host.is_down = True
    assert_works_as(page, "second")
    host.is_down, host.refuses = False, "assets/"  # the test's own import has to get through
    assert page.evaluate(GET_EDITOR) == "second"


def test_open_page_says_that_the_guide_was_updated_and_keeps_what_was_typed(
    reader, second, violations
):
    page, host = reader
    page.goto("en/10-iou-map/", wait_until="networkidle")
    typed = page.locator("[data-question] input[type=text]:visible").first
    typed.fill("4/2๘")
    choice = page.locator("[data-question] input[type=radio]:visible").nth(1)
    choice.check()
    name, value = choice.get_attribute("name"), choice.get_attribute("value")
    boxes = Explorer(page, "iou", "")
    boxes.unfold()
    boxes.panel.get_by_role("textbox").first.fill("0.25")
    expect(page.locator(".update-notice")).to_have_count(0)

    host.folder = second
    page.tap("header .md-header__button[for=__search]")  # its index went with the first build
    expect(page.locator(".update-notice")).to_contain_text("The guide was updated")
    page.keyboard.press("Escape")
    assert violations(page, ".update-notice") == []
    page.get_by_role("button", name="Reload").tap()
    expect(page.locator("html")).to_have_attribute("data-build", "second")
    expect(typed).to_have_value("4/2๘")
    expect(page.locator(f"[name='{name}']:checked")).to_have_value(value)
    expect(Explorer(page, "iou", "").panel.get_by_role("textbox").first).to_have_value("0.25")
    expect(page.locator(".update-notice")).to_have_count(0)


def test_fresh_problem_comes_back_with_its_answer(reader, second):
    page, host = reader
    page.goto("en/practice/")
    page.locator("[data-question=problem-iou] + p button").tap()
    problem = page.locator("[data-question=problem-iou][data-draw]")
    problem.locator("input").fill("0.12")
    asked = problem.inner_text()
    host.folder = second
    page.evaluate("dispatchEvent(new Event('online'))")
    page.get_by_role("button", name="Reload").tap()
    expect(page.locator("html")).to_have_attribute("data-build", "second")
    expect(problem.locator("input")).to_have_value("0.12")
    assert problem.inner_text() == asked


def test_page_from_the_browsers_cache_reloads_when_its_scripts_have_gone(reader, second):
    page, host = reader
    host.refuses = "/page."
    page.goto("en/about/", wait_until="networkidle")  # cached, but not its script
    host.refuses = None
    page.goto("about:blank")
    host.folder = second
    page.goto("en/about/")
    expect(page.locator("html")).to_have_attribute("data-build", "second")


def test_download_that_stalls_ends_and_can_be_tried_again(reader):
    page, host = reader
    page.goto(LESSON, wait_until="networkidle")
    page.evaluate("import('../../source/shared/runtimes.js').then((x) => x.sizeToDownload([]))")
    page.evaluate(HURRY)
    host.flowing.clear()
    assert "Unreachable" in page.evaluate(GET_EDITOR)
    host.flowing.set()
    assert "export" in page.evaluate(GET_EDITOR)


def test_copy_saved_by_release_2_works_until_it_has_upgraded_by_itself(browser, second, tmp_path):
    """Its worker is the released file. Its cache is filled as the released page filled it."""
    for address in ("en/", LESSON):
        (tmp_path / address).mkdir()
        (tmp_path / address / "index.html").write_text('<script src="../../old.js"></script>')
    (tmp_path / "old.js").write_text("document.title = 'released'")
    shutil.copy(RELEASED_WORKER, tmp_path)
    save = """async ([root, files]) => {
      const cache = await caches.open(`convnet-guide:${new URL(root).pathname}`);
      await cache.addAll(files.map((file) => root + file));
      await navigator.serviceWorker.register(`${root}service-worker.js`);
      await navigator.serviceWorker.ready;
    }"""
    with reading(browser, tmp_path) as (page, host):
        page.goto(LESSON)
        page.evaluate(save, [host.url, ["en/", LESSON, "old.js"]])
        host.folder, host.refuses = second, "13-yolo"
        page.goto("en/")
        assert page.evaluate(NEXT_WORKER) == "redundant"
        host.is_down = True
        page.goto(LESSON)
        expect(page).to_have_title("released")

        host.is_down, host.refuses = False, None
        page.goto("en/")
        assert page.evaluate(NEXT_WORKER) == "activated"
        host.is_down = True
        assert_works_as(page, "second")
        assert not [x for x in page.evaluate("caches.keys()") if x.startswith("convnet-guide:")]


def test_without_node_the_plain_modules_work_from_a_versioned_folder(
    browser, site, tmp_path, monkeypatch
):
    monkeypatch.setattr(assets, "esbuild_command", list)
    plain = next_build(site, tmp_path, change_every_kind_of_file)
    with reading(browser, plain) as (page, host):
        assert_works_as(page, "second")
    scripts = [path for path, _ in host.sent if path.startswith("assets/scripts")]
    assert "assets/scripts/shared/site.js" in map(name_of, scripts)
    assert all(path != name_of(path) for path in scripts)
