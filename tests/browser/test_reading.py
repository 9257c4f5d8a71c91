"""What holds for every page, and for getting round the guide."""

import re
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from convnet_guide.source.project import Project
from tests.browser.harness import Server
from tests.browser.lessons import wait_for_fields

PAGES = Project(Path(__file__).parents[2]).pages()
FOLDERS = {"th": "", "en": "en/"}
LESSON_BYTES = 150_000

TOO_WIDE = """() => {
  document.querySelectorAll("details").forEach((details) => { details.open = true; });
  const sticksOut = (math) =>
    math.getBoundingClientRect().right >
    math.closest("p, li, td, th, div, figcaption").getBoundingClientRect().right + 2;
  const maths = [...document.querySelectorAll("article math")].filter(sticksOut);
  const wider = document.documentElement.scrollWidth > 360 ? ["the page"] : [];
  return wider.concat(maths.map((math) => math.textContent));
}"""
NEAR_FIGURES_ARE_LIVE = """[...document.querySelectorAll("[data-figure], [data-explorer]")]
  .filter((x) => x.checkVisibility() && x.getBoundingClientRect().top < 2 * innerHeight)
  .every((x) => x.matches(".live, [data-state]"))"""
BROKEN_PICTURES = """async () => {
  const images = [...document.querySelectorAll("article img")];
  const isEarly = (x) => x !== images[0] && x.loading !== "lazy";
  const unsized = images.filter((x) => isEarly(x) || !+x.getAttribute("height"));
  await Promise.all(images.map((image) => { image.loading = "eager"; return image.decode(); }));
  const shape = (x) => x.naturalHeight / x.naturalWidth * x.getAttribute("width");
  const misshapen = images.filter((x) => Math.abs(shape(x) - x.getAttribute("height")) > 2);
  return [...unsized, ...misshapen].map((image) => image.src);
}"""


def address(name, language):
    return FOLDERS[language] + re.sub(r"index\.md$", "", name.path).replace(".md", "/") or "./"


@pytest.mark.parametrize(("language", "scheme"), [("th", "light"), ("en", "dark")])
@pytest.mark.parametrize("name", PAGES, ids=lambda name: name.key)
def test_page_is_light_fits_a_phone_and_passes_axe(phone, site, violations, name, language, scheme):
    with Server(site) as server:
        page = phone(color_scheme=scheme)
        page.goto(server.url + address(name, language), wait_until="networkidle")
        assert not [path for path, _ in server.sent if path.startswith("assets/search/")]
        if name.lesson:
            wait_for_fields(page)
            page.wait_for_function(
                NEAR_FIGURES_ARE_LIVE
            )  # a busy machine can look idle before then
            sizes = [size for path, size in server.sent if "assets/figures/" not in path]
            assert sum(sizes) < LESSON_BYTES
        assert page.get_attribute("html", "lang") == language
        assert page.get_attribute("meta[name=description]", "content")
        assert page.evaluate(TOO_WIDE) == []
        assert page.evaluate(BROKEN_PICTURES) == []
        assert not re.search(r"<!--|--8<--|\[!\w+\]|\\frac|\*\*\w", prose_of(page))
        assert violations(page) == []


def prose_of(page):
    return page.evaluate("""() => {
      const copy = document.querySelector("article").cloneNode(true);
      copy.querySelectorAll("code").forEach((code) => code.remove());
      return copy.textContent;
    }""")


@pytest.mark.parametrize(("path", "scheme"), [("13-yolo/", "dark"), ("en/13-yolo/", "light")])
def test_the_other_theme_and_a_desktop_pass_axe(phone, violations, path, scheme):
    page = phone(color_scheme=scheme, viewport={"width": 1400, "height": 900}, is_mobile=False)
    page.goto(path, wait_until="networkidle")
    assert violations(page) == []


def test_every_link_in_the_site_leads_to_a_page_and_a_heading(site):
    html = {
        f"/{f.relative_to(site).as_posix()}": f.read_text("utf-8") for f in site.rglob("index.html")
    }
    dead = set()
    for path, text in html.items():
        for link in set(re.findall(r'<a [^>]*href="(?!https:)([^"]*)"', text)):
            target = urlsplit(urljoin(path, link))
            file = target.path + "index.html" * target.path.endswith("/")
            has_anchor = not target.fragment or f'id="{target.fragment.split("&")[0]}"' in html.get(
                file, ""
            )
            if not (site / file[1:]).is_file() or not has_anchor:
                dead.add((path, link))
    assert len(html) == 2 * len(PAGES)
    assert not dead


def test_language_switch_keeps_the_page_and_the_heading(page, base):
    page.goto("03-shared-layers/#shapes", wait_until="networkidle")
    page.tap(".language-switch")
    expect(page).to_have_url(f"{base}en/03-shared-layers/#shapes")
    page.wait_for_load_state("networkidle")  # until then, the browser keeps returning to #shapes
    page.evaluate("document.getElementById('questions').scrollIntoView()")
    page.tap(".language-switch")
    expect(page).to_have_url(f"{base}03-shared-layers/#questions")
    page.goto("./")
    page.tap(".language-switch")
    expect(page).to_have_url(f"{base}en/")


@pytest.mark.parametrize("path", ["13-yolo/#deeper", "en/10-iou-map/#deeper"])
def test_link_lands_on_its_heading_though_questions_and_explorers_grow_above_it(page, path):
    page.goto(path, wait_until="networkidle")
    assert 48 < page.locator("#deeper").bounding_box()["y"] < 100


def test_theme_follows_the_phone_until_the_reader_chooses(phone):
    page = phone(color_scheme="dark")
    page.goto("en/")
    body = page.locator("body")
    expect(body).to_have_css("color-scheme", "dark")
    page.get_by_role("button", name="Switch to the light theme").press("Enter")
    expect(body).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.get_by_role("button", name="Switch to the dark theme")).to_be_focused()
    page.goto("03-shared-layers/")
    expect(body).to_have_css("color-scheme", "light")
    page.get_by_role("button", name="เปลี่ยนเป็นธีมมืด").tap()
    expect(body).to_have_css("color-scheme", "dark")


def test_thai_interface_has_no_english_left(page):
    page.goto("03-shared-layers/", wait_until="networkidle")
    labels = page.evaluate("""() =>
      [...document.querySelectorAll("[aria-label], [title]")]
        .filter((x) => !x.closest("[lang=en]"))
        .map((x) => x.getAttribute("aria-label") ?? x.title)""")
    assert len(labels) > 10
    assert [label for label in labels if not re.search("[ก-๛]", label)] == []


def test_missing_page_speaks_both_languages(page, violations):
    page.goto("404.html")
    expect(page.locator("h1")).to_have_text(["ไม่พบหน้านี้", "Page not found"])
    assert violations(page) == []
    page.add_style_tag(content="h1 { color: rgb(0 0 0 / 30%) !important }")
    assert {rule for rule, _ in violations(page)} == {"color-contrast"}  # so axe can still fail


def test_lesson_maths_and_answers_read_with_scripts_off(phone):
    page = phone(java_script_enabled=False)
    page.goto("en/03-shared-layers/")
    expect(page.locator(".maths", has_text="415,045")).to_be_visible()
    question = page.locator("[data-question=flatten-length]")
    expect(question.locator(".choice:visible")).to_have_count(5)
    expect(question.get_by_text("Answer: 1,568")).to_be_hidden()
    question.locator("summary").click()
    expect(question.get_by_text("Answer: 1,568")).to_be_visible()
    page.locator(".term", has_text="tensor").first.click()
    expect(page.locator(".meaning:visible")).to_contain_text("อาร์เรย์หลายมิติ")


def test_print_shows_answers_and_no_controls(page):
    page.goto("en/03-shared-layers/", wait_until="networkidle")
    page.emulate_media(media="print")
    expect(page.get_by_text("Answer: 1,568")).to_be_visible()
    expect(page.locator(".action:visible")).to_have_count(0)


@pytest.mark.parametrize("folder", FOLDERS.values())
def test_revision_sheet_gathers_every_lesson_on_a_few_sheets(page, folder):
    page.goto(f"{folder}revision/", wait_until="networkidle")
    expect(page.locator("[data-gather] h2")).to_have_count(15)
    expect(page.locator("[data-gather]")).to_contain_text("415,045")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 6


def test_menu_opens_by_keyboard(page):
    page.goto("en/03-shared-layers/")
    expect(page.locator(".md-sidebar--primary")).to_be_hidden()
    page.focus("header label[for=__drawer]")
    page.keyboard.press("Enter")
    expect(page.locator(".md-sidebar--primary")).to_be_visible()


def test_listing_can_be_copied(phone):
    page = phone(permissions=["clipboard-read", "clipboard-write"])
    page.goto("en/03-shared-layers/")
    page.locator(".copy").first.tap()
    assert page.evaluate("navigator.clipboard.readText()").startswith("from keras import")
