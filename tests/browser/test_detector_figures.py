"""What the figures of lessons 11, 14 and 15 teach."""

from playwright.sync_api import expect

from tests.browser.test_touchable_figures import drag, started


def test_convnet_moves_from_every_region_to_once(phone):
    page = phone(reduced_motion="reduce")
    page.goto("en/11-r-cnn/")
    figure = started(page, "r-cnn")
    said, (once, each) = figure.get_by_role("status"), figure.locator(".lane").all()
    expect(said).to_contain_text("45 × 45 = 2,025")
    window = figure.get_by_role("button", name="Move window")
    drag(page, window, -2000, -2000)
    window.press("ArrowDown")
    expect(figure.get_by_role("slider")).to_have_value("46")
    expect(figure.locator(".crop")).to_have_attribute("viewBox", "0 8 64 64")

    figure.get_by_role("button", name="R-CNN").tap()
    expect(once.locator("span")).to_have_text(["Selective Search"])
    expect(each).to_contain_text("ConvNet")
    figure.get_by_role("button", name="Fast", exact=True).tap()
    expect(once.locator("span")).to_have_text(["Selective Search", "ConvNet"])
    expect(each).not_to_contain_text("ConvNet")
    figure.get_by_role("button", name="Faster").tap()
    expect(once.locator("span")).to_have_text(["ConvNet", "RPN"])
    expect(said).to_contain_text("50 / 0.2 = 250")


def test_best_anchor_brings_its_grid(page):
    page.goto("en/14-yolov3/")
    figure = started(page, "scales")
    said = figure.get_by_role("status")
    expect(said).to_contain_text("156×198 anchor, so it goes to the 13×13 grid")
    drag(page, figure.get_by_role("button", name="Resize box"), -2000, -2000)
    expect(said).to_contain_text("8×8 best fits the 10×13 anchor, so it goes to the 52×52 grid")
    figure.get_by_role("button", name="The medium cow").tap()
    expect(said).to_contain_text("62×45 anchor, so it goes to the 26×26 grid")
    figure.get_by_role("button", name="30×61").tap()
    expect(said).to_contain_text("1,140 / (2,356 + 1,830 − 1,140) ≈ 0.374")


def test_small_cow_needs_the_fine_map(page):
    page.goto("en/15-modern-detectors/")
    figure = started(page, "neck")
    said = figure.get_by_role("status")
    figure.get_by_role("button", name="The small cow").tap()
    expect(said).to_contain_text("44 / 8 = 5.5")
    figure.get_by_role("button", name="deep map").press("Enter")
    expect(said).to_contain_text("44 / 32 ≈ 1.4")
    figure.get_by_role("button", name="Head").tap()
    expect(said).to_contain_text("left = 276 − 253 = 23")
    page.get_by_role("link", name="the large cow").tap()
    expect(figure.get_by_role("button", name="Neck: PAN")).to_have_attribute("aria-pressed", "true")
