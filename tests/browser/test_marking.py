"""Units, other names for a tensor, and a repeated slip, as a student meets them."""

from playwright.sync_api import expect


def test_a_time_may_be_given_in_another_unit(page):
    page.goto("11-r-cnn/")
    question = page.locator("[data-question=windows-to-seconds]")
    for typed, result in [("1.82 fps", "unread"), ("1.82 ms", "wrong"), ("๑๘๒๐ มิลลิวินาที", "right")]:
        question.locator("input").fill(typed)
        question.locator(".check").tap()
        expect(question).to_have_attribute("data-result", result)


def test_a_gap_takes_the_keys_tensor_by_another_name(page):
    page.goto("en/07-grad-cam/#q-gradcam-code")
    question = page.locator("[data-question=gradcam-code]")
    for at, typed in enumerate(["body.output", "score", "maps", "mean", "maximum"]):
        question.locator("input").nth(at).fill(typed)
    question.locator(".check").tap()
    expect(question).to_have_attribute("data-result", "right")


def test_swapped_grids_cost_one_mark_on_a_released_paper(page):
    page.goto("en/exam/?paper=100012")
    problem = page.locator("[data-family=scales][data-form=calculate]")
    answers = ["64 x 28", "16 x 7 x 68", "17,476", "9408", "32 x 14 x 352", "2352"]
    for at, typed in enumerate(answers):
        problem.locator("input").nth(at).fill(typed)
    expect(page.locator(".question:not([data-form])")).to_have_count(0)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Hand in").tap()
    expect(page.locator(".exam-report h2")).to_contain_text("You scored 5 out of")
    expect(problem.locator(".part").nth(1)).to_contain_text("already lost a mark")
    expect(problem.locator(".mark")).to_have_text(
        ["✕ No mark.", "✓ Mark given.", *["✓ Right."] * 4]
    )
