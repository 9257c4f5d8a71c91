"""A lab's cells on its page, rendered by mkdocs-jupyter.

Only code cells go through it. The prose stays in MkDocs, where maths, links, heading ids and
the language switch work, and its 600 KB of styles and scripts are left behind.
"""

import json
import re
import tempfile
from functools import cache
from pathlib import Path

from convnet_guide.render.context import Context
from convnet_guide.render.notebook import LISTING, as_notebook, listing_cell

SLOT = re.compile(r'<div data-cell="([\w-]+)"></div>')
UNUSED = ".zeroclipboard-container, .clipboard-copy-txt, .jp-Collapser, .jp-OutputPrompt"


def file_name(context: Context) -> str:
    return f"{Path(context.page.path).stem}.ipynb"


def with_cell_slots(markdown: str, context: Context) -> str:
    if not context.page.is_lab:
        return markdown
    label = context.words("site")["lab_download"]
    link = f'<p><a class="action" href="{file_name(context)}" download>{label}</a></p>'
    markdown = markdown.replace("\n## ", f"\n{link}\n\n## ", 1)
    return LISTING.sub(r'<div data-cell="\1"></div>\n', markdown)


def with_cells(html: str, context: Context) -> str:
    regions = SLOT.findall(html)
    if not regions:
        return html
    cells = [listing_cell(region, count, context) for count, region in enumerate(regions, 1)]
    rendered = iter(render(json.dumps(as_notebook(cells))))
    return SLOT.sub(lambda _: next(rendered), html)


@cache  # both languages have the same cells
def render(notebook: str) -> list[str]:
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
    # Material gives its colours, copy button and scrolling to `.highlight pre > code`.
    for pre in page.select("pre"):
        is_output = pre.find_parent(class_="jp-OutputArea")
        pre.name = "code"
        block = pre.wrap(page.new_tag("pre")).wrap(page.new_tag("div"))
        block["class"] = "highlight output no-copy" if is_output else "highlight"
    return [str(cell) for cell in page.select(".jp-Notebook > .jp-Cell")]
