"""A page's listings: which run in it, their buttons, and the sources that its Python gets."""

import ast
from collections.abc import Iterator
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from convnet_guide import kernel
from convnet_guide.kernel.absent import Absent, first_absent, most_telling
from convnet_guide.kernel.cells import plan, read_cell
from convnet_guide.markdown.context import Context
from convnet_guide.markdown.downloads import notebook_name
from convnet_guide.markdown.inserts import Insert, blocks, fence, raw
from convnet_guide.source.code import PACKAGE_INIT
from convnet_guide.source.outline import Listing
from convnet_guide.source.project import PageName
from convnet_guide.source.results import Results

EXPLAIN = "<div data-explain"


def can_run(context: Context) -> bool:
    return {"python", "editor"} <= context.runtimes


def regions(results: Results, page: PageName) -> list[tuple[str, str]]:
    return [(name, entry["listing"]) for name, entry in results.listings(page.key).items()]


@cache
def _needed_code(listings: tuple[tuple[str, str], ...]) -> ast.Module:
    """The last listing, after all that it takes from the others."""
    cells = [read_cell(name, text) for name, text in listings]
    earlier = [statement for _, statements in plan(cells) for statement in statements]
    return ast.Module([statement.node for statement in (*earlier, *cells[-1].statements)], [])


@cache
def _absent_from(source: str) -> Absent | None:
    return first_absent(_imports(ast.parse(source)))


def _imports(code: ast.Module) -> list[ast.stmt]:
    return [node for node in ast.walk(code) if isinstance(node, ast.Import | ast.ImportFrom)]


def _modules_behind(results: Results, code: ast.Module) -> list[str]:
    return results.code.imported_by("\n".join(map(ast.unparse, _imports(code))))


def absent_for(results: Results, page: PageName, region: str) -> Absent | None:
    """What a listing needs that the page lacks, in itself, its forerunners or what they import."""
    listings = regions(results, page)
    code = _needed_code(tuple(listings[: [name for name, _ in listings].index(region) + 1]))
    modules = [_absent_from(results.code.source(file)) for file in _modules_behind(results, code)]
    own = first_absent([ast.parse(dict(listings)[region])])
    if own and own.reason in ("training", "tape"):
        return own
    return most_telling([first_absent([code]), *modules])


def shown_listings(context: Context) -> list[Listing]:
    """Those that the page teaches from. A question sets its own."""
    document = context.document
    return [x for x in document.outline.listings if not document.is_in_question(x.first_line)]


def code_and_output(listing: Listing, context: Context) -> tuple[str, str]:
    include = context.document.lines[listing.first_line]
    # pymdownx.snippets includes nothing inside a quotation, and so inside a box.
    code = context.code_of(listing.region) if ">" in include else include.strip()
    output = fence(listing.output, "text") if listing.output else ""
    return fence(code, "python", listing.options), output


def plain_listings(context: Context) -> Iterator[Insert]:
    for each in shown_listings(context):
        yield Insert(each.first_line, each.last_line, blocks(*code_and_output(each, context)))


def runnable_listings(context: Context) -> Iterator[Insert]:
    """A lab is a notebook already, and a listing in a question must not give its answer away."""
    for listing in [] if context.page.is_lab else shown_listings(context):
        try:
            absent = absent_for(context.results, context.page, listing.region)
        except (SyntaxError, ValueError):  # the check reports a missing region, and sync a bad one
            continue
        markdown = blocks(*with_tools(listing, absent, context))
        yield Insert(listing.first_line, listing.last_line, markdown)


def with_tools(listing: Listing, absent: Absent | None, context: Context) -> list[str]:
    words, name = context.words("python"), f"{context.page.key}/{listing.region}"
    code, output = code_and_output(listing, context)
    above = [line for line in context.document.lines[: listing.first_line - 1] if line]
    if above and above[-1].startswith(EXPLAIN):
        if not can_run(context):
            return [code, raw(f'<p class="aside">{words["py_not_built"]}</p>')]
        tools = tools_html(words["py_explain"], context)
        return [raw(f'<div data-code="{name}" data-task="explain">'), code, raw(f"{tools}</div>")]
    if not can_run(context):
        return [code, output]
    if absent:
        reason = escape(words[f"py_needs_{absent.reason}"].format(name=absent.name))
        link = f'<a href="{notebook_name(context)}" download>{words["py_notebook"]}</a>'
        return [code, output, raw(f'<p class="aside not-here">{reason} {link}</p>')]
    tools = raw(tools_html(words["py_run"], context))
    return [raw(f'<div data-run data-code="{name}">'), code, tools, output, raw("</div>")]


def tools_html(run_label: str, context: Context) -> str:
    edit_label = context.words("python")["py_edit"]
    return (
        '<div class="actions run-tools">'
        f'<button type="button" class="action primary" data-action="run">{run_label}</button>'
        f'<button type="button" class="action" data-action="edit">{edit_label}</button>'
        "</div><div data-output></div>"
    )


def sources(results: Results) -> dict[str, Any]:
    """The kernel, every listing, and the modules that exercises and listings import."""
    package = Path(kernel.__file__).parents[1]
    own = [package / "__init__.py", *sorted(package.glob("kernel/**/*.py"))]
    files = {file.relative_to(package.parent).as_posix(): file.read_text("utf-8") for file in own}
    pages = [page for page in results.pages.values() if not page.is_lab]
    listings = {page.key: regions(results, page) for page in pages}
    imports = [
        "import snippets.core",
        "from snippets.working.layers import worked",  # for Explain my model
        "from snippets.marking.comparing import compare",  # for problems about code
        *(text for page in listings.values() for _, text in page),
    ]
    imports += [f"import {module}" for page in pages if (module := exercise_module(results, page))]
    for file in [PACKAGE_INIT, *results.code.imported_by("\n".join(imports))]:
        if not _absent_from(source := results.code.source(file)):
            files[file] = source
    return {"files": files, "listings": listings}


def exercise_module(results: Results, page: PageName) -> str:
    script = results.script(page)
    files = [file for file in (script.files if script else ()) if file.endswith("/exercises.py")]
    return files[0].removesuffix(".py").replace("/", ".") if files else ""
