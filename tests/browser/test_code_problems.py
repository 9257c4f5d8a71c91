"""Fresh problems about code, answered in a drill, a lesson, review and a paper."""

import re

from playwright.sync_api import expect

from tests.browser.running import PATIENCE

RECORDED = """async (base) =>
  (await import(`${base}source/shared/progress/progress.js`)).progress().questions"""
# Draws every problem of every kind, and gives it its worked answer and then a wrong one.
SIT_EVERYTHING = """async (base) => {
  const { loadDrill, posed } = await import(`${base}source/shared/questions/drills.js`);
  const { addFields } = await import(`${base}source/shared/questions/fields.js`);
  const [faults, counts] = [[], {}];
  for (const printed of document.querySelectorAll("[data-question]")) {
    const kind = printed.dataset.question.replace("problem-", "");
    const [template, problems] = await loadDrill(kind);
    counts[kind] = new Set(problems.map(({ stamp }) => stamp)).size;
    for (const problem of problems) {
      const question = posed(template, problem);
      const fields = await addFields(question, "seed");
      const fault = (what) => faults.push(`${JSON.stringify(problem.given)}: ${what}`);
      const texts = (parts) => [...question.querySelectorAll(parts)].map((x) => x.textContent);
      if (/undefined|[«$]/.test(question.textContent)) fault("a slot is unfilled");
      if (problem.given.gaps) {
        const key = texts("details li > code:first-child");
        fields.write(key);
        if (!fields.mark().isRight || key.length < 5) fault("its key");
        for (const slip of question.querySelectorAll(".choices li:not([data-choice=''])")) {
          fields.write(key.with(slip.dataset.gap - 1, JSON.parse(slip.dataset.texts)[0]));
          const said = fields.mark().feedback?.[0].textContent;
          if (!said?.endsWith(slip.textContent)) fault(slip.dataset.choice);
        }
      } else if (problem.given.bug) {
        const line = texts("details > p").join().match(/in line (\\d+)/)[1];
        fields.write([line, texts("details pre")[0]]);
        if (!fields.mark().isRight) fault("its mend");
        fields.write([line, texts(".mendable label:has(:checked) code")[0]]);
        if (fields.markFinally().share !== 0.5) fault("its bug");
      }
    }
  }
  return { faults, counts };
}"""


def drill(page, kind):
    question = page.locator(f"[data-question=problem-{kind}]")
    expect(question.locator(".check")).to_be_visible()
    return question


def worked_code(question):
    return question.locator("details pre").text_content().strip()


def bug_line(question):
    return int(re.search(r"line (\d+)", question.locator("details").text_content())[1])


def mend(question, line, text):
    question.locator(".mendable label").nth(line - 1).click()
    question.locator(".mendable textarea").fill(text)


def check(question, result):
    question.locator(".check").click()
    expect(question).to_have_attribute("data-result", result, timeout=PATIENCE)
    return question.locator(".verdict").inner_text()


def test_every_problem_takes_its_own_key_and_names_its_slips(page, base, violations):
    page.goto("en/practice-code/")
    expect(page.locator(".check")).to_have_count(11)
    assert not violations(page, "article")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    sat = page.evaluate(SIT_EVERYTHING, base)
    assert not sat["faults"]
    assert min(sat["counts"].values()) >= 25


def test_a_lesson_loads_its_problem_when_near_and_a_miss_comes_back_in_review(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("10-iou-map/", wait_until="networkidle")
    assert not [url for url in asked if re.search("programs/|code-problems", url)]
    page.locator("[data-drill=debug-iou]").scroll_into_view_if_needed()
    question = drill(page, "debug-iou")
    assert "แตะบรรทัด" in check(question, "unread")
    mend(question, 1, "def box_iou(b, a):")
    assert "บรรทัดอื่น" in check(question, "wrong")
    page.goto("en/review/")
    question = drill(page, "debug-iou")
    mend(question, bug_line(question), worked_code(question).replace(" ", "  "))
    check(question, "right")


def test_what_reading_cannot_judge_is_marked_by_running_it(page, base):
    page.goto("en/practice-code/")
    question = drill(page, "debug-iou")
    mend(question, bug_line(question), f"{worked_code(question)} + 0")
    assert "not counted" in check(question, "unread")
    expect(question.locator(".trial")).to_contain_text(re.compile(r"\d MB"))
    question.get_by_role("button", name="Run it").click()
    expect(question).to_have_attribute("data-result", "right", timeout=PATIENCE)

    question = drill(page, "debug-training")
    mend(question, bug_line(question), f"{worked_code(question)}; spare = 1")
    check(question, "right")

    # A mend that works counts, even in a line that was not thought to be the place for one.
    question = drill(page, "debug-grad-cam")
    last = question.locator(".mendable label").count()
    heatmap = "np.maximum((m * g.mean(axis=(0, 1))).sum(axis=-1), 0)"
    mend(question, last, f"grad_cam = lambda m, g: {heatmap}")
    check(question, "right")
    expect(question.locator(".verdict .aside")).to_have_count(0)
    assert page.evaluate(RECORDED, base)["problem-debug-grad-cam"]["streak"] == 1

    question = drill(page, "blank-page")
    right, page_of_code = worked_code(question), question.locator("textarea")
    page_of_code.fill(re.sub(r"(conv2 = .*)\(image\)", r"\1(pool1)", right))
    assert "instead of beside it" in check(question, "wrong")
    page_of_code.fill(right.replace("[flat1, flat2]", "[pool1, pool2]"))
    assert "matching shapes" in check(question, "wrong")
    own_way = right.replace("conv", "c").replace("concatenate(", "layers.Concatenate()(")
    page_of_code.fill(
        own_way.replace("[flat1, flat2]", "[flat2, flat1]").replace('"relu"', "“relu”")
    )
    check(question, "right")


def test_a_paper_is_handed_in_without_python_and_its_model_is_built_later(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("en/exam/?set=7&lessons=3&forms=fill,debug&marks=20")
    blank = page.locator(".question:has(.blank-page)").first
    buggy = page.locator("[data-form=debug]").first
    blank.locator("textarea").fill(worked_code(blank))
    mend(buggy, bug_line(buggy), worked_code(buggy))
    page.reload()
    page.get_by_role("button", name="Hand in").click()
    expect(buggy).to_have_attribute("data-result", "right")
    expect(blank.locator(".verdict")).to_contain_text("Not fully marked")
    expect(page.locator(".exam-report .pending a")).to_have_count(1)
    assert not [url for url in asked if "pyodide" in url]
    blank.get_by_role("button", name="Run it").click()
    expect(blank).to_have_attribute("data-result", "right", timeout=PATIENCE)
    expect(page.locator(".exam-report .pending")).to_have_count(0)
    page.reload()
    expect(blank).to_have_attribute("data-result", "right")


def test_a_mend_that_waits_to_be_run_is_no_miss(page, base):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("en/exam/?set=7&lessons=10&forms=debug&marks=20")
    expect(page.locator(".mendable").first).to_be_visible()
    for buggy in page.locator("[data-form=debug]").all():
        mend(buggy, bug_line(buggy), f"{worked_code(buggy)} + 0")
    page.get_by_role("button", name="Hand in").click()
    page.locator(".exam-report .pending a").last.click()
    expect(buggy).to_be_in_viewport()
    expect(buggy.locator(".mark")).to_have_text("Not fully marked: 1 out of 2 so far.")
    assert page.evaluate(RECORDED, base) == {}
    page.get_by_role("button", name="Copy the result").tap()
    assert "may still rise" in page.locator(".copier textarea").input_value()


def test_a_paper_that_is_not_handed_in_after_all_shows_what_is_unanswered(page):
    page.on("dialog", lambda dialog: dialog.dismiss())
    page.goto("en/exam/?set=7&lessons=3&forms=debug&marks=20")
    first, second = (page.locator("[data-form=debug]").nth(at) for at in (0, 1))
    mend(first, 1, "x = 1")
    page.get_by_role("button", name="Hand in").click()
    expect(second.locator(".mendable")).to_be_in_viewport()
