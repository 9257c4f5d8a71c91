"""Answering questions, and the progress that it leaves."""

import json
import re
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import SUB_PATH

KEY = f"convnet-guide@{SUB_PATH}#progress"
LESSON = "en/03-shared-layers/"
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); } })"""
# As the first release stores it. Every later release must open this whole.
VERSION_1 = {
    "version": 1,
    "questions": {
        "branch-params": {"streak": 0, "due": 1_700_000_000_000, "at": 1_700_000_000_000},
        "flatten-length": {"streak": 1, "due": None, "at": 1_700_000_000_000},
        "a-question-since-removed": {"streak": 2, "due": None, "at": 1_700_000_000_000},
    },
}


def answer(page, id, text):
    question = page.locator(f"[data-question={id}]")
    question.locator("input").fill(text)
    question.locator("input").press("Enter")
    return question


def stored(page):
    return page.evaluate(
        """async (path) =>
          (await import(`${path}source/shared/storage/texts.js`)).readText("progress")""",
        SUB_PATH,
    )


def store(page, text):
    """Under the key of releases 1 and 2."""
    page.goto("404.html")
    page.evaluate("(text) => localStorage.setItem('convnet-guide:progress', text)", text)


def test_wrong_choice_names_the_slip_and_links_to_its_heading(page, violations):
    page.goto("03-shared-layers/")
    question = page.locator("[data-question=flatten-length]")
    question.get_by_label("6,272").tap()
    question.get_by_role("button", name="ตรวจคำตอบ").tap()
    expect(question.locator(".verdict")).to_contain_text("ลืมขั้น pooling")
    expect(question.locator(".verdict a")).to_have_attribute("href", "#shapes")
    assert violations(page) == []
    question.get_by_label("1,568").focus()
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    expect(question).to_have_attribute("data-result", "right")
    assert json.loads(stored(page))["questions"]["flatten-length"]["streak"] == 0


def test_choices_are_shuffled(page):
    orders = set()
    for _ in range(4):
        page.goto(LESSON)
        options = page.locator("[data-question=flatten-length] .options label")
        expect(options).to_have_count(5)
        orders.add(tuple(options.all_inner_texts()))
    assert len(orders) > 1


def test_unreadable_answer_is_not_counted_and_stays_text(page):
    page.goto(LESSON)
    question = answer(page, "branch-params", "<b id=typed>456</b>")
    expect(question.locator(".verdict")).to_contain_text("not counted")
    assert page.locator("#typed").count() == 0
    assert stored(page) is None
    expect(answer(page, "branch-params", "450")).to_contain_text("You left out the biases")
    expect(answer(page, "branch-params", "๔๕๖")).to_have_attribute("data-result", "right")


def test_blanks_are_marked_one_by_one(page):
    page.goto(LESSON)
    question = page.locator("[data-question=two-branch-code]")
    question.locator("input").first.tap()
    typed = "32 image conv1 16 (8,8) pool1 conv2 Dense merged activation image output"
    for text in typed.split():
        page.keyboard.type(text)
        page.keyboard.press("Enter")
    expect(question.locator(".verdict")).to_contain_text("Gap 6: This puts the second branch after")
    expect(question.locator("[aria-invalid=true]")).to_have_count(1)
    question.get_by_label("Gap 6").fill("image")
    question.get_by_role("button", name="Check").tap()
    expect(question).to_have_attribute("data-result", "right")


@pytest.mark.parametrize("language", ["th", "en"])
def test_every_printed_answer_marks_as_what_it_is(page, base, language):
    """Each key and slip, typed as the page prints it, is recognised as that very answer."""
    page.goto("en/review/")
    checked, misread = page.evaluate(
        """async ([base, language]) => {
      const { addFields } = await import(`${base}source/shared/questions/fields.js`);
      const { borrowed, loadBank } = await import(`${base}source/shared/questions/bank.js`);
      const bank = await loadBank();
      const misread = [];
      for (const [id, html] of Object.entries(bank)) {
        const question = borrowed(html, "");
        if (question.dataset.exercise) continue;
        const fields = await addFields(question, "seed");
        const choices = [...question.querySelectorAll(".choices > li")];
        const right = choices.filter((x) => x.dataset.gap && !x.dataset.choice.includes("."))
          .sort((a, b) => a.dataset.gap - b.dataset.gap).map((x) => JSON.parse(x.dataset.texts)[0]);
        for (const choice of choices) {
          const { choice: name, gap, texts, values } = choice.dataset;
          const numbers = choice.querySelector(".choice").textContent.match(/[−-]?[\\d.,]*\\d%?/g);
          fields.write(gap ? right.with(gap - 1, JSON.parse(texts)[0])
            : values ? [numbers.slice(-JSON.parse(values).length).join(" ")] : [name]);
          const marked = fields.mark();
          const said = choice.querySelector(".feedback").textContent;
          const isKey = gap ? !name.includes(".") : name === "right";
          if (isKey ? !marked.isRight : !marked.feedback?.[0]?.textContent.endsWith(said))
            misread.push(`${id}.${name}`);
        }
      }
      return [Object.keys(bank).length, misread];
    }""",
        [base, language],
    )
    assert checked >= 80
    assert misread == []


def test_a_miss_comes_back_at_growing_intervals_in_either_language(page):
    now = datetime(2030, 1, 1, 12)
    page.clock.set_fixed_time(now)
    page.goto(LESSON)
    answer(page, "branch-params", "450")
    page.goto("./")
    expect(page.locator(".standing")).to_have_text(re.compile(r"ถูก 0 จาก \d+ ข้อ · รอทบทวน 1 ข้อ"))
    page.locator(".summary a[href$='review/']").tap()
    for days in (1, 3, 7, 14, 30):
        expect(answer(page, "branch-params", "456")).to_have_attribute("data-result", "right")
        page.clock.set_fixed_time(now + timedelta(days=days, hours=-1))
        page.goto("en/review/")
        expect(page.locator("[data-app]")).to_contain_text("Nothing is due now")
        page.clock.set_fixed_time(now := now + timedelta(days=days))
        page.reload()
    answer(page, "branch-params", "456")
    expect(page.locator("[data-app]")).to_contain_text("Nothing to review")


def test_two_tabs_keep_each_others_answers(page):
    other = page.context.new_page()
    page.goto(LESSON)
    other.goto("03-shared-layers/")
    answer(page, "branch-params", "456")
    other.wait_for_function("key => localStorage.getItem(key)", arg=KEY)
    answer(other, "pooled-shape", "1x1x1")
    assert set(json.loads(stored(other))["questions"]) == {"branch-params", "pooled-shape"}


def test_first_format_opens_whole_and_survives_export_reset_and_import(page, tmp_path):
    store(page, json.dumps(VERSION_1))
    page.goto("en/review/")
    expect(page.locator("[data-question]")).to_have_attribute("data-question", "branch-params")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").tap()
    exported = Path(download.value.path()).read_text()
    assert json.loads(exported) == VERSION_1
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset").tap()
    assert stored(page) is None
    file = tmp_path / "progress.json"
    for text, said in [("{", "damaged"), ('{"version": 2}', "newer")]:
        file.write_text(text)
        page.set_input_files("input[type=file]", file)
        expect(page.locator(".transfer")).to_contain_text(said)
    page.evaluate(
        """() => {
          const [picker, files] = [document.querySelector("[type=file]"), new DataTransfer()];
          files.items.add(new File(Array(101).fill(new Blob([new Uint8Array(1e6)])), "film.mp4"));
          picker.files = files.files;
          picker.dispatchEvent(new Event("change"));
        }"""
    )
    expect(page.locator(".transfer")).to_contain_text("100 MB")
    file.write_bytes(exported.replace("\n", "\r\n").encode("utf-8-sig"))
    page.set_input_files("input[type=file]", file)
    expect(page.locator(".transfer")).to_contain_text("imported: 3")
    assert json.loads(stored(page)) == VERSION_1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"version": 1, "questi', "damaged"),
        ('{"version": 1, "questions": {"a": 5}}', "damaged"),
        ("null", "damaged"),
        ('{"version": 2, "cards": []}', "newer version"),
    ],
)
def test_unreadable_progress_is_never_overwritten(page, text, said):
    store(page, text)
    page.goto(LESSON)
    expect(answer(page, "branch-params", "456").locator(".verdict")).to_contain_text(said)
    assert stored(page) == text


def test_practice_works_with_storage_blocked(page):
    page.add_init_script(BLOCK_STORAGE)
    page.goto(LESSON)
    question = answer(page, "branch-params", "456")
    expect(question).to_have_attribute("data-result", "right")
    expect(question).to_contain_text("won't store anything")


def fill_gaps(question, texts):
    expect(question.locator("input")).to_have_count(len(texts))
    for gap, text in zip(question.locator("input").all(), texts, strict=True):
        gap.fill(text)


def test_blank_takes_what_keras_takes_and_names_a_slip_of_form(page):
    page.goto(LESSON)
    question = page.locator("[data-question=two-branch-code]")
    right = "filters=32 image conv1 16 [8,8,] image conv2 Dense merged activation [image] (output,)"
    fill_gaps(question, right.split())
    for number, text, said in [
        (3, "conv 1", "Gap 3:"),
        (3, "'conv1'", "extra quotes"),
        (8, "Dense()", "brackets"),
        (8, "tf.keras.layers.Dense", "isn't imported"),
        (1, "filters=4", "Gap 1:"),
    ]:
        gap = question.get_by_label(f"Gap {number}", exact=True)
        gap.fill(text)
        gap.press("Enter")
        expect(question.locator(".verdict")).to_contain_text(said)
        expect(question.locator("[aria-invalid=true]")).to_have_count(1)
        gap.fill(right.split()[number - 1])
    gap.press("Enter")
    expect(question).to_have_attribute("data-result", "right")


def test_a_lessons_title_is_text_in_review(page):
    page.add_init_script("navigator.storage.persist = async () => { window.asked = true; }")
    page.goto("en/02-multi-input/")
    page.locator("[data-kind=number] input").first.fill("987654")
    page.keyboard.press("Enter")
    assert page.evaluate("window.asked")
    page.goto("en/review/")
    expect(page.locator("[data-app] a").first).to_contain_text("Wide & Deep")


def test_progress_moves_as_text_through_a_chat(phone):
    page = phone(permissions=["clipboard-read", "clipboard-write"])
    store(page, json.dumps(VERSION_1))
    page.goto("en/review/")
    page.get_by_role("button", name="Copy as text").tap()
    expect(page.locator(".transfer")).to_contain_text("Copied")
    text = page.evaluate("navigator.clipboard.readText()")
    other = phone()
    other.goto("en/review/")
    other.get_by_role("button", name="Paste text").tap()
    for pasted, said in [(text[:-9], "damaged"), (f"21:07 me: {text}\n", "imported: 3")]:
        other.get_by_label("Progress as text").fill(pasted)
        other.get_by_role("button", name="Add this").tap()
        expect(other.locator(".transfer")).to_contain_text(said)
    assert json.loads(stored(other)) == VERSION_1
