"""Answering questions, and the progress that it leaves."""

import json
import re
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

KEY = "convnet-guide:progress"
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
    return page.evaluate("key => localStorage.getItem(key)", KEY)


def store(page, text):
    page.goto("404.html")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])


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
      const { addFields } = await import(`${base}assets/scripts/practice/fields.js`);
      const { borrowed } = await import(`${base}assets/scripts/practice/bank.js`);
      const bank = await (await fetch(`${base}assets/questions/${language}.json`)).json();
      const misread = [];
      for (const [id, html] of Object.entries(bank)) {
        const question = borrowed(html, "");
        const fields = addFields(question, "seed");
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
    expect(page.locator(".standing")).to_have_text("ถูก 0 จาก 5 ข้อ · รอทบทวน 1 ข้อ")
    page.locator(".summary a").tap()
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
    page.goto("exam/?seed=1")
    paper(page)
    page.goto("en/review/")
    expect(page.locator("[data-question]")).to_have_attribute("data-question", "branch-params")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").tap()
    exported = Path(download.value.path()).read_text()
    assert json.loads(exported) == VERSION_1
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset").tap()
    assert not page.evaluate("Object.keys(localStorage).filter((key) => key.includes('guide:'))")
    file = tmp_path / "progress.json"
    for text, said in [("{", "damaged"), ('{"version": 2}', "newer"), (" " * 2_000_000, "1 MB")]:
        file.write_text(text)
        page.set_input_files("input[type=file]", file)
        expect(page.locator(".transfer")).to_contain_text(said)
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


def test_practice_and_exam_work_with_storage_blocked(page):
    page.add_init_script(BLOCK_STORAGE)
    page.goto(LESSON)
    question = answer(page, "branch-params", "456")
    expect(question).to_have_attribute("data-result", "right")
    expect(question).to_contain_text("won't store anything")
    page.goto("en/exam/?seed=7")
    page.locator("main input[type=text]").first.fill("12")
    page.reload()
    expect(page.locator("main input[type=text]").first).to_have_value("12")


def paper(page):
    expect(page.locator("[data-question]")).to_have_count(20)
    return page.eval_on_selector_all("[data-question]", "all => all.map((x) => x.dataset.question)")


def test_exam_repeats_from_its_link_survives_a_reload_and_is_marked_by_lesson(phone, violations):
    page = phone()
    page.goto("en/exam/")
    page.get_by_role("button", name="Start a new paper").tap()
    questions = paper(page)
    friend = phone()
    friend.goto(page.url.replace("/en/", "/"))
    assert paper(friend) == questions
    friend.goto("exam/?seed=other")
    assert paper(friend) != questions

    page.goto("en/exam/?seed=1")
    paper(page)
    expect(page.locator("details:visible")).to_have_count(0)
    page.locator("input[value=right]").first.tap()
    page.locator("[data-kind=choice]").last.locator("input:not([value=right])").first.tap()
    page.reload()
    expect(page.locator(".exam-bar")).to_contain_text("2 of 20 answered")
    expect(page.locator("[data-result]")).to_have_count(0)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Hand in").press("Enter")
    expect(page.locator(".exam-report h2")).to_have_text("You scored 1 out of 20")
    expect(page.locator(".exam-report tbody a")).to_have_count(15)
    link = page.locator("[data-result=wrong] .verdict a").first
    expect(link).to_have_attribute("href", re.compile(r"/en/.+/#"))
    assert violations(page) == []
    before = stored(page)
    page.reload()
    expect(page.locator(".exam-report h2")).to_have_text("You scored 1 out of 20")
    assert stored(page) == before
    page.get_by_role("button", name="Sit this paper again").tap()
    expect(page.locator(".exam-bar")).to_contain_text("0 of 20 answered")


def test_timer_runs_through_a_reload_and_hands_in(page):
    began = datetime(2030, 1, 1, 12)
    page.clock.set_fixed_time(began)
    page.goto("en/exam/?seed=1&minutes=20")
    expect(page.get_by_role("timer")).to_have_text("20:00")
    page.clock.set_fixed_time(began + timedelta(minutes=19))
    page.reload()
    expect(page.get_by_role("timer")).to_have_text("1:00")
    page.clock.set_fixed_time(began + timedelta(minutes=20))
    expect(page.locator(".exam-report")).to_be_visible()


def test_broken_exam_link_is_refused(page):
    page.goto("en/exam/?seed=<b>&minutes=5")
    expect(page.get_by_role("alert")).to_contain_text("incomplete")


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
        (3, "'conv1'", "stray quotes"),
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


def sit_only(page, ids):
    """An exam whose bank holds just these questions of lesson 3."""
    contents = [{"url": LESSON, "title": "3", "lesson": 3, "questions": ids}]
    page.route("**/en-contents.json", lambda route: route.fulfill(json=contents))
    page.goto("en/exam/?seed=1")
    page.on("dialog", lambda dialog: dialog.accept())
    return [page.locator(f"[data-question={id}]") for id in ids]


ONE_EMPTY_ONE_WRONG = ["", "image", "conv1", "8", "8", "image", "conv2", "Dense", "merged"]
ONE_EMPTY_ONE_WRONG += ["activation", "image", "output"]


def test_exam_marks_each_gap_and_sends_blank_answers_to_review(page):
    code, number = sit_only(page, ["two-branch-code", "branch-params"])
    fill_gaps(code, ONE_EMPTY_ONE_WRONG)
    page.get_by_role("button", name="Hand in").tap()
    expect(page.locator(".exam-report h2")).to_have_text("You scored 0.83 out of 2")
    expect(code.locator(".verdict")).to_contain_text(re.compile("Gap 1: You left.*Gap 4: "))
    expect(number.locator(".verdict")).to_contain_text("You left this blank")
    page.goto("en/review/")
    expect(page.locator("[data-app]")).to_contain_text("Due for review: 2")


def test_paper_handed_in_before_part_marks_keeps_its_score(page):
    answers = {"two-branch-code": ONE_EMPTY_ONE_WRONG, "branch-params": ["456"]}
    sitting = json.dumps({"version": 1, "began": 1, "answers": answers, "isHandedIn": True})
    page.goto("404.html")
    page.evaluate("text => localStorage.setItem('convnet-guide:exam:1', text)", sitting)
    sit_only(page, [*answers])
    expect(page.locator(".exam-report h2")).to_have_text("You scored 1 out of 2")


def test_exam_gives_no_hint_that_depends_on_the_key(page):
    code, number = sit_only(page, ["two-branch-code", "branch-params"])
    fill_gaps(code, ["32", "Image", *ONE_EMPTY_ONE_WRONG[2:]])
    for text, said in [("0.456", ""), ("many", re.compile("can't be read"))]:
        number.locator("input").fill(text)
        number.locator("input").blur()
        expect(number.locator(".verdict")).to_have_text(said)
    expect(code.locator(".verdict")).to_be_empty()
    expect(page.locator("[aria-invalid]")).to_have_count(0)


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
