"""Fetching what runs in the page, and building without it."""

import re
from pathlib import Path

import pytest

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.converter import to_html
from convnet_guide.markdown.pages import SITE
from convnet_guide.runtimes import cache, publish
from convnet_guide.runtimes.python import PINS

ROOT = Path(__file__).parent.parent


def test_a_folder_is_made_once_for_each_input_and_never_left_half_made(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path / name)
    source, made = tmp_path / "source", []

    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    source.write_text("one")
    with pytest.raises(KeyboardInterrupt):
        cache.cached("x", [source], interrupted)
    assert not list((tmp_path / "convnet-guide").iterdir())
    first = cache.cached("x", [source], made.append)
    assert cache.cached("x", [source], made.append) == first
    source.write_text("two")
    assert cache.cached("x", [source], made.append) != first
    assert len(made) == 2


def test_a_preview_never_waits_for_a_slow_runtime_but_uses_one_that_is_made(tmp_path, monkeypatch):
    assert [each.name for each in publish.RUNTIMES if each.is_slow] == ["detr"]
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path / name)
    made = []
    monkeypatch.setattr(publish, "RUNTIMES", [cache.Runtime("x", (), made.append, is_slow=True)])
    fetch = publish.fetch.__wrapped__
    assert (fetch(is_preview=True), made) == (publish.Fetched({}, ""), [])
    assert fetch().folders == fetch(is_preview=True).folders != {}
    assert len(made) == 1


def test_the_page_runs_the_keras_that_recorded_the_results():
    pins = (PINS, ROOT / "snippets/pins.txt")
    assert len({re.search(r"(?m)^keras==.+", file.read_text())[0] for file in pins}) == 1


def test_without_runtimes_no_page_has_a_dead_button(results):
    def html(page, *runtimes):
        context = Context(page, "en", results, [], frozenset(runtimes))
        return to_html(context.document.body, context, SITE)

    buttons = re.compile('data-action="(run|edit)"|data-run')
    assert buttons.search(html(results.pages["iou_map"], "python", "editor"))
    pages = "".join(map(html, results.pages.values()))
    assert 'data-exercise="write-iou"' in pages
    assert not buttons.search(pages)
