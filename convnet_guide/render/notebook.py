"""A lab's page as a Jupyter notebook that needs nothing but itself and PyPI."""

import base64
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urljoin

from convnet_guide.render.context import Context
from convnet_guide.render.markup import Insert
from convnet_guide.source.blocks import without_markers

Cell = dict[str, Any]
LISTING = re.compile(
    r'(?m)^```python\n--8<-- "[^"]+:([\w-]+)"\n```\n'
    r"(?:\s*<!--\1\.output-->\n```text\n(?:.*\n)*?```\n)?"
)
IMAGE = re.compile(r"!\[([^\]]*)\]\([./]*(assets/figures/[^)]+)\)")
PAGE_LINK = re.compile(r"(?<!!)\[([^\]]+)\]\((?!https?:)([^)#]*)(#[^)]*)?\)")
SETTINGS = """# On some processors, oneDNN makes convolutions very slow.
%env TF_ENABLE_ONEDNN_OPTS=0
%env TF_CPP_MIN_LOG_LEVEL=3"""
UNPACK = """
folder = Path(tempfile.mkdtemp())
for name, source in MODULES.items():
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(source, encoding="utf-8")
sys.path.insert(0, str(folder))"""


def file_name(context: Context) -> str:
    return f"{PurePosixPath(context.address).name}.ipynb"


def notebook_link(context: Context) -> Iterator[Insert]:
    """It stands after the page's opening, above the first heading."""
    if context.page.is_lab:
        label = context.words("site")["lab_download"]
        link = f'<p><a class="action" href="{file_name(context)}" download>{label}</a></p>'
        for heading in context.document.outline.headings[1:2]:
            yield Insert(heading.line, heading.line - 1, link)


def as_notebook(cells: list[Cell]) -> dict[str, Any]:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}, "cells": cells}


def code_cell(source: str, outputs: list[Cell], count: int | None = None) -> Cell:
    cell = {"cell_type": "code", "metadata": {}, "source": source}
    return cell | {"outputs": outputs, "execution_count": count}


def listing_cell(region: str, count: int, context: Context) -> Cell:
    printed = context.entries.get(f"{region}.output")
    outputs = (
        [{"output_type": "stream", "name": "stdout", "text": printed["output"]}] if printed else []
    )
    return code_cell(context.entries.get(region, {}).get("listing", ""), outputs, count)


def download(context: Context, address: str) -> dict[str, Any]:
    """`address` is the published page's, for links back to the guide; it is empty if unknown."""
    source = context.project.read(context.page.file(context.language))
    opening, *rest = LISTING.split(source.split("---\n", 2)[-1])
    cells = [text_cell(opening + "\n" + context.words("site")["lab_set_up"], context, address)]
    cells += set_up_cells(rest[::2], context)
    for count, (region, prose) in enumerate(zip(rest[::2], rest[1::2], strict=True), 1):
        cell = listing_cell(region, count, context)
        if drawn := context.entries.get(f"{region}.figure"):
            file = f"{context.page.figures}/{drawn['figure']}"
            cell["outputs"].append(figure_output(file, context))
        cells += [cell, text_cell(prose, context, address)]
    return as_notebook([cell for cell in cells if cell["source"]])


def set_up_cells(regions: list[str], context: Context) -> list[Cell]:
    """One cell installs the packages, and a folded one carries the guide's own modules."""
    pins = re.findall(r"(?m)^[\w-]+==.*", context.project.read("snippets/pins.txt"))
    cells = [code_cell(f"%pip install --quiet {' '.join(pins)}\n{SETTINGS}", [])]
    listings = "\n".join(context.entries.get(region, {}).get("listing", "") for region in regions)
    if modules := context.results.code.imported_by(listings, "snippets/__init__.py"):
        lines = [
            "# @title snippets",
            "import sys, tempfile",
            "from pathlib import Path",
            "",
            "MODULES = {",
        ]
        for file in ["snippets/__init__.py", *modules]:
            lines.append(f"    {file!r}: r'''{context.results.code.source(file)}''',")
        folded = {"metadata": {"cellView": "form", "jupyter": {"source_hidden": True}}}
        cells.append(code_cell("\n".join([*lines, "}", UNPACK]), []) | folded)
    return cells


def picture(file: str, context: Context) -> tuple[str, bytes]:
    """Its media type and contents. The check reports a missing file, with its line."""
    contents = (context.project.root / file).read_bytes() if context.project.has(file) else b""
    return "image/svg+xml" if file.endswith(".svg") else "image/webp", contents


def figure_output(file: str, context: Context) -> Cell:
    media_type, contents = picture(file, context)
    text = (contents if file.endswith(".svg") else base64.b64encode(contents)).decode()
    return {"output_type": "display_data", "metadata": {}, "data": {media_type: text}}


def text_cell(markdown: str, context: Context, address: str) -> Cell:
    def embedded(image: re.Match[str]) -> str:
        if image[2].rsplit(".", 1)[0].endswith(".figure"):
            return ""  # a listing drew it, so it is that cell's output
        media_type, contents = picture(f"docs/{image[2]}", context)
        return f"![{image[1]}](data:{media_type};base64,{base64.b64encode(contents).decode()})\n"

    def absolute(link: re.Match[str]) -> str:
        target = f"../{link[2].replace('.md', '/')}" if link[2] else ""
        return f"[{link[1]}]({urljoin(address, target + (link[3] or ''))})" if address else link[1]

    text = re.sub(r" \{#[^}]*\}", "", without_markers(markdown))
    text = re.sub(r"```math\n(.*?)```", r"$$\n\1$$", text, flags=re.DOTALL)
    text = re.sub(r"> \[!\w+\] (.*)", r"> **\1**\n>", text)
    text = IMAGE.sub(embedded, PAGE_LINK.sub(absolute, text))
    return {"cell_type": "markdown", "metadata": {}, "source": text.strip()}
