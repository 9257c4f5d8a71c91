"""Run, Edit, the exercises and Explain my model, by the path that a reader takes."""

import json
import re

from playwright.sync_api import expect

from tests.browser.harness import Server
from tests.browser.running import PATIENCE, run, unfold, write
from tests.browser.test_practice import stored

MODEL, PREDICT = (f'[data-code="shared_layers/{name}"]' for name in ("model", "predict"))
IOU = '[data-exercise="write-iou"]'


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_listing_downloads_once_runs_and_follows_edits_to_an_earlier_one(phone, site, violations):
    with Server(site) as server:
        page = phone(base_url=server.url)
        page.goto("en/03-shared-layers/", wait_until="networkidle")
        assert not [path for path, _ in server.sent if re.search("runtimes|python.json", path)]
        server.bytes_per_second = 8e6
        model, predict = page.locator(MODEL), page.locator(PREDICT)
        unfold(predict)
        predict.locator('[data-action="run"]').click()
        stated = re.search(r"([\d.]+) MB", predict.get_by_text("Downloading").inner_text())
        expect(predict.get_by_role("progressbar")).to_be_visible()
        assert run(predict) == ("done", "(5, 1)")
        downloaded = sum(size for path, size in server.sent if "runtimes/" in path)
        assert 0 <= float(stated[1]) - downloaded / 1e6 < 0.2

        edited = model.locator("code").first.inner_text().replace("Dense(1,", "Dense(7,")
        write(model, edited)
        assert run(predict) == ("done", "(5, 7)")
        write(model, edited.replace("= Flatten()(pool2)", "= ("))
        assert "of an earlier listing" in run(predict)[1]
        model.get_by_role("button", name="Reset").click()
        assert run(model) == ("done", "merged: (None, 41344)\nparameters: 415045")
        assert run(model, "print('<img src=x onerror=alert(1)>')")[1].startswith("<img")
        assert not model.locator("[data-output] img").count()
        assert fits(page)
        assert not violations(page)
        assert sum(size for path, size in server.sent if re.search("runtimes|python", path)) < 11e6

        server.sent.clear()
        page.locator(".language-switch").click()
        expect(model.locator(".cm-content")).to_contain_text("onerror")
        assert run(model)[1].startswith("<img")
        assert [p for p, _ in server.sent if "runtimes/" in p and "index.json" not in p] == []


def test_an_endless_loop_ends_by_stop_or_by_the_limit_and_the_next_run_works(page):
    page.clock.install()
    page.goto("en/03-shared-layers/")
    root = page.locator(MODEL)
    write(root, "print('going')\nwhile True: pass")
    for end, said in [
        (root.get_by_role("button", name="Stop").click, "Stopped."),
        (lambda: page.clock.fast_forward(31_000), "time limit of 30 seconds"),
    ]:
        root.locator('[data-action="run"]').click()
        expect(root.locator("[data-output]")).to_have_text("going", timeout=PATIENCE)
        end()
        expect(root).to_have_attribute("data-state", "failed")
        expect(root.locator("[data-output]")).to_contain_text(said)
    assert run(root, "print(6 * 7)") == ("done", "42")


def test_the_editor_suits_a_phone_and_its_edits_travel(page):
    page.goto("en/03-shared-layers/")
    root = page.locator(MODEL)
    write(root, "for x in y")
    editor = root.locator(".cm-content")
    root.get_by_role("button", name=":", exact=True).tap()
    page.keyboard.press("Enter")
    page.keyboard.insert_text("x = “a” − ‘b’")
    expect(editor).to_be_focused()
    for attribute, value in {"spellcheck": "false", "autocapitalize": "off"}.items():
        expect(editor).to_have_attribute(attribute, value)
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(editor).not_to_be_focused()
    page.goto("en/review/")
    with page.expect_download() as download:
        page.get_by_role("button", name=re.compile("Export")).click()
    records = json.loads(download.value.path().read_text("utf-8"))["records"]
    assert records["edit:shared_layers/model"]["value"] == "for x in y:\n    x = \"a\" - 'b'"


def test_an_old_browser_is_told_so_before_any_download(page):
    page.add_init_script("delete WebAssembly.Exception")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("en/03-shared-layers/")
    state, said = run(page.locator(MODEL))
    assert (state, "too old" in said) == ("failed", True)
    expect(page.locator(f"{MODEL} > .output")).to_be_visible()
    assert not [url for url in requested if "assets/runtimes" in url]


def test_a_dropped_download_is_told_and_the_offline_extra_mends_it(phone, site):
    with Server(site) as server:
        page = phone(base_url=server.url)
        page.goto("en/")
        page.locator(".offline button").first.click()
        extra = page.get_by_role("button", name="Save Python too")
        expect(extra).to_be_visible(timeout=PATIENCE)
        page.goto("en/03-shared-layers/")
        root = page.locator(MODEL)
        server.is_down = True
        assert "Check your connection" in run(root)[1]
        server.is_down = False
        page.goto("en/")
        extra.click()
        expect(page.get_by_text("Code runs offline too.")).to_be_visible(timeout=PATIENCE)
        server.is_down = True
        page.goto("en/03-shared-layers/")
        assert run(root, "print(6 * 7)") == ("done", "42")


def test_a_listing_that_cannot_run_says_why_and_questions_have_no_buttons(page, site):
    page.goto("en/02-multi-input/")
    note = page.locator(".not-here").first
    expect(note).to_contain_text("needs training")
    assert page.request.get(note.get_by_role("link").evaluate("link => link.href")).ok
    assert page.locator(".question pre").count()
    assert not page.locator(".question [data-action]").count()


def test_an_exercise_names_a_slip_and_comes_back_in_review(page, results, violations):
    solution = results.entries("iou_map")["write-iou"]["data"]["solution"]
    page.goto("en/10-iou-map/")
    root = page.locator(IOU)
    root.locator("> summary").click()
    state, said = run(root, solution.replace("max(width, 0) * max(height, 0)", "width * height"))
    assert state == "failed"
    assert re.search(r"negative side.*a = \(0, 0, 2, 2\).*Expected\s+0.0\s+Got", said, re.DOTALL)
    for label in ("A hint", "Another hint"):
        expect(root.get_by_text("A solution")).to_be_hidden()
        root.get_by_text(label, exact=True).click()
    expect(root.get_by_text("A solution")).to_be_visible()
    assert fits(page)
    assert not violations(page)

    page.goto("en/review/")
    expect(root.locator(".cm-content")).to_contain_text("...")
    assert run(root, solution)[0] == "done"
    assert json.loads(stored(page))["questions"]["write-iou"]["streak"] == 1


def test_my_model_is_drawn_and_worked(page, violations):
    page.goto("en/solve/#explain")
    root = page.locator('[data-task="explain"]')
    state, said = run(
        root,
        "a, b = Input((9, 9, 3)), Input((9, 9, 3))\n"
        "conv = Conv2D(4, 3, strides=2)\n"
        "model = Model([a, b], Dense(2)(Flatten()(add([conv(a), conv(b)]))))",
    )
    assert state == "done"
    for working in ("⌊(9 − 3) / 2⌋ + 1 = 4", "(3 × 3 × 3 + 1) × 4 = 112", "112 + 130 = 242"):
        assert working in said
    assert "this is layer 2 again" in said
    assert root.locator("svg rect").count() == 7
    assert fits(page)
    assert not violations(page)


def test_a_size_from_my_files_is_asked_for_and_forgotten_with_the_code(page, violations):
    page.goto("en/solve/#explain")
    root = page.locator('[data-task="explain"]')
    code = "import os\nclasses = os.listdir('data')\nmodel = Sequential([Dense(len(classes))])"
    assert "parameters" not in run(root, code)[1]
    size = root.get_by_label("len(classes), on line 3")
    size.fill("1,000")
    size.press("Enter")
    expect(root.get_by_role("alert")).to_contain_text("without commas")
    size.fill("๕")
    size.press("Enter")
    root.get_by_label("The shape of one input").fill("7")
    root.get_by_role("button", name="Use these values").click()
    expect(root.locator(".headline")).to_have_text("model has 40 parameters.")
    assert fits(page)
    assert not violations(page)
    assert "parameters" not in run(root, code.replace("data", "other"))[1]


def test_a_common_error_leads_to_its_entry_on_the_help_page(page):
    page.goto("en/03-shared-layers/")
    root = page.locator(MODEL)
    assert "needs its comma" in run(root, "import keras\nkeras.Input(shape=(64))")[1]
    root.get_by_role("link", name="More on this error").click()
    expect(page.locator("h3:target")).to_contain_text("Cannot convert")
