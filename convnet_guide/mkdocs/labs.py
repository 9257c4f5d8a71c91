"""A lab's listings as notebook cells, rendered by mkdocs-jupyter.

Only code cells go through it, and its 600 KB of styles and scripts are left behind.
"""

import json
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.inserts import Insert, raw
from convnet_guide.markdown.listings import shown_listings
from convnet_guide.outputs.notebook import as_notebook, listing_cell

UNUSED = ".zeroclipboard-container, .clipboard-copy-txt, .jp-Collapser, .jp-OutputPrompt"


def lab_cells(context: Context) -> Iterator[Insert]:
    if not context.page.is_lab:
        return
    # Each call of mkdocs-jupyter is slow, so one renders the cells of every lab.
    labs = (replace(context, page=page) for page in context.documents if page.is_lab)
    cells = {
        (lab.page, count): listing_cell(listing.region, count, lab)
        for lab in labs
        for count, listing in enumerate(shown_listings(lab), 1)
    }
    html = dict(zip(cells, rendered(json.dumps(as_notebook([*cells.values()]))), strict=True))
    for count, listing in enumerate(shown_listings(context), 1):
        yield Insert(listing.first_line, listing.last_line, raw(html[context.page, count]))


@lru_cache(maxsize=1)  # both languages have the same cells
def rendered(notebook: str) -> list[str]:
    """Each cell, with its code and output framed as pymdownx frames them, for the same styles."""
    from bs4 import BeautifulSoup
    from mkdocs_jupyter.nbconvert2 import nb2html

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "lab.ipynb")
        file.write_text(notebook, encoding="utf-8")
        whole = nb2html(str(file))
    body = whole[whole.rindex('<div class="jupyter-wrapper">') : whole.rindex("<style>")]
    page = BeautifulSoup(body, "html.parser")
    for unused in page.select(UNUSED):
        unused.decompose()
    for tag in page.select("[id], [tabindex]"):
        tag.attrs = {"class": tag.attrs.get("class", "")}
    for pre in page.select("pre"):
        classes = "output no-copy " * bool(pre.find_parent(class_="jp-OutputArea")) + "highlight"
        pre.wrap(page.new_tag("div", attrs={"class": classes}))
        pre.wrap(page.new_tag("pre"))
        pre.name = "code"
    return [str(cell) for cell in page.select(".jp-Notebook > .jp-Cell")]
