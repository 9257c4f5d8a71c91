"""Firefox and WebKit, driven by Selenium. `make journey` runs steps.py in each."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver

from tests.browser.conftest import site  # noqa: F401
from tests.browser.harness import Server
from tests.journey.reader import Reader


def program(name):
    found = shutil.which(name)
    assert found, f"The journey needs {name}, which .ci/run installs."
    return found


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


@pytest.fixture(scope="module", params=[firefox, webkit])
def reader(request, site):  # noqa: F811
    """One reader for the whole journey, who keeps what earlier steps stored."""
    with Server(site) as server, request.param() as driver:
        driver.set_window_size(500, 800)
        yield Reader(driver, server)
