"""Publishing again, and a reader who has saved the guide."""

import shutil

from playwright.sync_api import expect

from convnet_guide.outputs.assets import write_assets
from convnet_guide.outputs.versions import write_versions
from convnet_guide.runtimes.packages import WEB

LESSON = "en/03-shared-layers/"


def copy_of(site, folder):
    """Less the runtimes' own files and the notebooks, which are most of its weight."""
    heavy = shutil.ignore_patterns("*-" + "[0-9a-f]" * 10, "*.ipynb")
    return shutil.copytree(site, folder, ignore=heavy)


def next_build(site, folder, change):
    """The build's last steps run again, once `change(site, web)` has edited a copy of each."""
    built, web = copy_of(site, folder / "site"), shutil.copytree(WEB, folder / "web")
    shutil.rmtree(built / "assets/scripts")
    change(built, web)
    write_versions(built, write_assets(built, web))
    return built


def replace_in(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def save_guide(page):
    page.goto("en/")
    page.get_by_role("button", name="Save the guide").tap()
    expect(page.locator(".offline")).to_contain_text("Saved.", timeout=120_000)


def first_result(page, query):
    page.tap("header .md-header__button[for=__search]")
    page.locator(".md-search__input").fill(query)
    return page.locator(".md-search-result__link").first
