"""The built site, served under a sub-path, and a phone-sized Chromium to read it with."""

import fcntl
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.accessibility import audit
from tests.browser.harness import PHONE, Server, launch

ROOT = Path(__file__).parents[2]
TIMEOUT_MS = 60_000  # a shared machine can stall for half a minute
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built leniently: test_guide.py reports a page's faults, and these tests still run."""
    if built_already := os.environ.get("GUIDE_TEST_SITE"):
        return Path(built_already)
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder, log = shared / "site", shared / "site.log"
    with (shared / "site.lock").open("w") as lock:  # the first worker builds it for all
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not log.exists():
            command = [sys.executable, "-m", "mkdocs", "build", "--no-strict", "-d", folder]
            built = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
            log.write_text(built.stderr if built.returncode else "")
    assert not log.read_text()
    return folder


@pytest.fixture(scope="session")
def base(site):
    with Server(site) as server:
        yield server.url


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    return launch(playwright)


@pytest.fixture
def phone(browser, base):
    """Opens a new phone. A script error, or a request that fails or leaves, fails the test."""
    contexts, faults = [], []

    def open_phone(**options):
        context = browser.new_context(**{**PHONE, "base_url": base, **options})
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("response", lambda r: r.status >= 400 and faults.append(f"{r.status} {r.url}"))
        own = ("http://127.0.0.1", "blob:", "data:")
        context.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
        return context.new_page()

    yield open_phone
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(phone):
    return phone()


@pytest.fixture(scope="session")
def violations():
    return audit
