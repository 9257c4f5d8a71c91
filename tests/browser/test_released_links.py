"""Links to the released guide (commit b1ddebd) still land, and its stored answers still count."""

import re
from pathlib import Path

import pytest

# A page's address, then its anchors. A question's anchor is its id after `q-`.
ROWS = (Path(__file__).parent / "released-anchors.tsv").read_text("utf-8").splitlines()
RELEASED = {address: set(anchors) for address, *anchors in map(str.split, ROWS)}


@pytest.mark.parametrize("folder", [".", "en"])
@pytest.mark.parametrize("address", RELEASED)
def test_page_keeps_every_released_anchor_and_question(site, folder, address):
    html = (site / folder / address / "index.html").read_text("utf-8")
    assert RELEASED[address] - set(re.findall(r' id="([^"]+)"', html)) == set()
