"""What the figures of lessons 8 to 10 teach."""

from playwright.sync_api import expect

from tests.browser.test_touchable_figures import LAPTOP, OPEN_FOLDS, drag, started


def test_target_vector_follows_the_box(phone):
    page = phone(**LAPTOP)
    page.goto("en/08-object-detection/")
    figure = started(page, "target")
    values, box = figure.locator(".vector b"), figure.get_by_role("button", name="Move the box")
    expect(values).to_have_text(["1", "0.57", "0.64", "0.52", "0.68", "0", "1", "0"])
    figure.get_by_role("button", name="Put the box on cow 3").click()
    expect(values).to_have_text(["1", "0.84", "0.30", "0.11", "0.10", "0", "1", "0"])
    box.press("ArrowLeft")
    expect(figure.get_by_role("status")).to_contain_text("(791 + 896) / (2 × 1,024) ≈ 0.82")
    drag(page, box, 0, -2000)
    expect(values).to_have_text(["0", *"–" * 7])


def test_pipeline_counts_too_many_cows_and_soft_nms_saves_a_horse(page):
    page.goto("en/09-detection-pipeline/")
    figure = started(page, "pipeline")
    expect(figure.get_by_role("status")).to_contain_text("leaves 3 of the 7")
    page.get_by_role("link", name="Predict", exact=True).tap()
    expect(figure.get_by_role("status")).to_contain_text("there are 7 cows")

    page.evaluate(OPEN_FOLDS)
    figure = started(page, "crowd")
    said = figure.get_by_role("status")
    expect(said).to_contain_text(": A, C, E, F.")
    figure.get_by_role("slider").fill("0.34")
    expect(said).to_contain_text(": A, C, D, E, F.")
    figure.get_by_role("slider").fill("0.3")
    figure.get_by_role("button", name="Soft-NMS").tap()
    expect(said).to_contain_text(": A, B, C, E, F.")
    expect(figure.locator(".tag", has_text=" D ")).to_have_text("✕ D 0.37")


def test_box_over_the_whole_photo_is_wrong(page):
    page.goto("en/10-iou-map/")
    said = started(page, "fit").get_by_role("status")
    expect(said).to_contain_text("It counts as right")
    page.get_by_role("link", name="a huge prediction").tap()
    expect(said).to_contain_text("275,814 / (275,814 + 786,432 − 275,814) ≈ 0.351")
    expect(said).to_contain_text("It counts as wrong")
