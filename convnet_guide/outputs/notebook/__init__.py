"""A page as a Jupyter notebook that needs nothing but itself and PyPI."""

import base64
from collections.abc import Iterator
from typing import Any

from convnet_guide.markdown.context import Context
from convnet_guide.outputs.notebook.set_up import file_sources, install_source
from convnet_guide.outputs.notebook.text import (
    flattened,
    picture,
    plain_markdown,
    question_cell_text,
)
from convnet_guide.source.outline import Listing

Cell = dict[str, Any]
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}
# A heading whose cells start hidden, in JupyterLab and in Colab.
COLLAPSED = {"id": "guide-code", "jp-MarkdownHeadingCollapsed": True}


def as_notebook(cells: list[Cell]) -> dict[str, Any]:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return {"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells}


def code_cell(source: str, outputs: list[Cell], count: int | None = None) -> Cell:
    cell = {"cell_type": "code", "metadata": {}, "source": source}
    return cell | {"outputs": outputs, "execution_count": count}


def listing_cell(region: str, count: int, context: Context) -> Cell:
    printed = context.entries.get(f"{region}.output")
    outputs = (
        [{"output_type": "stream", "name": "stdout", "text": printed["output"]}] if printed else []
    )
    return code_cell(context.code_of(region), outputs, count)


def figure_outputs(region: str, context: Context) -> Iterator[Cell]:
    if drawn := context.entries.get(f"{region}.figure"):
        kind, contents = picture(f"{context.page.figures}/{drawn['figure']}", context)
        text = (contents if "svg" in kind else base64.b64encode(contents)).decode()
        metadata = {"needs_background": "light"}
        yield {"output_type": "display_data", "metadata": metadata, "data": {kind: text}}


def pieces_of(context: Context) -> Iterator[str | Listing]:
    """The page's prose and listings in turn. A question's listing follows it, unless it has run."""
    document = context.document
    lines, done, seen = document.lines, 0, set()
    questions = {question.first_line: question for question in document.questions}
    listings = {listing.first_line: listing for listing in document.outline.listings}
    for start in sorted(questions | listings):
        listing, question = listings.get(start), questions.get(start)
        if start > done:
            yield "\n".join(lines[done : start - 1])
        if question:
            yield question_cell_text(question, context)
        elif listing and (start > done or listing.region not in seen):
            seen.add(listing.region)
            yield listing
        done = max(done, (question or listings[start]).last_line)
    yield "\n".join(lines[done:])


def notebook_of(context: Context, site: str = "") -> dict[str, Any]:
    """`site` is where the guide is published, for links back to it. It is empty if unknown."""
    context = context.reading(flattened(context.document))

    def text_cell(markdown: str) -> Cell:
        source = plain_markdown(markdown, context, site)
        return {"cell_type": "markdown", "metadata": {}, "source": source}

    words, cells, listings = context.words("notebook"), [], []
    for piece in pieces_of(context):
        if isinstance(piece, str):
            cells.append(text_cell(piece))
            continue
        listings.append(context.code_of(piece.region))
        cells.append(listing_cell(piece.region, len(listings), context))
        cells[-1]["outputs"] += figure_outputs(piece.region, context)
        if context.document.is_in_question(piece.first_line):
            cells[-1] |= {"metadata": FOLDED, "outputs": []}  # it would give the answer away
    pasted, code = "\n".join(listings), context.results.code
    set_up = [
        text_cell(words["notebook_set_up"] if listings else ""),
        code_cell(install_source(pasted, code), []),
    ]
    folder = f"{context.page.key}_code"
    if files := file_sources(pasted, folder, code):
        heading = text_cell(words["notebook_files"].format(folder=folder))
        set_up += [heading | {"metadata": COLLAPSED}, *(code_cell(each, []) for each in files)]
    made = as_notebook([cell for cell in set_up + cells if cell["source"]])
    made["metadata"]["colab"] = {"collapsed_sections": [COLLAPSED["id"]] * bool(files)}
    return made
