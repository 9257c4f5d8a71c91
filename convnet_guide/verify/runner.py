"""Run a page's script, and collect what it recorded, printed and drew."""

import ast
import contextlib
import importlib
import io
import json
import logging
import os
import re
import sys
import tempfile
import traceback
import warnings
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any
from unittest import mock

from convnet_guide.source.listings import regions_of
from convnet_guide.source.project import Fault, GuideError
from convnet_guide.source.results import Entry, Results
from convnet_guide.source.script import Script

KERAS = re.compile(r"(?:from|import) (?:keras|tensorflow)")
LONGEST_OUTPUT = 20_000


@dataclass
class Run:
    entries: dict[str, Entry] = field(default_factory=dict)
    figures: dict[str, Any] = field(default_factory=dict)
    """Matplotlib's figures. Only sync needs their files, which are slow to encode."""
    names_before: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The script's variables as each listing began."""


class Printed(io.StringIO):
    """Stops a runaway loop before it fills the memory, and then the page."""

    def write(self, text: str) -> int:
        if self.tell() + len(text) > LONGEST_OUTPUT:
            raise ValueError(f"this prints over {LONGEST_OUTPUT:,} characters. Print less")
        return super().write(text)


def run_script(script: Script, results: Results) -> Run:
    root = results.project.root
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    # oneDNN changes the last digits, and its convolutions can fall back on very slow code.
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
    if str(root) not in sys.path:
        sys.path.insert(0, str(root))
        # The check has imported the tool's own copy of `snippets`. Scripts must get this guide's.
        for name in [name for name in sys.modules if name.partition(".")[0] == "snippets"]:
            del sys.modules[name]
    try:
        if any(
            KERAS.search(results.code.source(f))
            for f in results.code.with_dependencies(script.files)
        ):
            reset_keras()
        with (
            tempfile.TemporaryDirectory() as scratch,
            contextlib.chdir(scratch),  # for the files that a listing writes
            contextlib.redirect_stdout(Printed()) as remarks,
        ):
            run = execute(script, results)
    except (Exception, SystemExit) as error:
        raise GuideError(fault_of(error, script)) from error
    print(remarks.getvalue(), end="")
    return run


def fault_of(error: BaseException, script: Script) -> Fault:
    """The last place in the page's own code that the error passed through."""
    places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [(file, line) for file, line in places if file in script.files]
    file, line = own[-1] if own else (script.files[0], 1)
    cause = f"{type(error).__name__}: {' '.join(str(error).split())[:500]}"
    if isinstance(error, SystemExit):
        cause = "the script exits here, before its results are recorded. Let it run to its end"
    elif isinstance(error, ModuleNotFoundError):
        cause += ". `make sync` installs what the snippets need"
    return Fault(file, line or 1, cause)


def reset_keras() -> None:
    """Layer names and weights then come out the same whichever script ran before."""
    import keras

    # TensorFlow takes the many small models of one process for a single model being retraced.
    logging.getLogger("tensorflow").setLevel(logging.ERROR)
    keras.backend.clear_session(free_memory=False)
    keras.utils.set_random_seed(0)


def execute(script: Script, results: Results) -> Run:
    import matplotlib

    from snippets.record import Page

    matplotlib.use("agg")
    # Importing it sets matplotlib's defaults, which must not depend on which script ran before.
    importlib.import_module("snippets.drawing.style")

    run, printed = Run(), Page()
    modules = [run_module(file, results, run, printed) for file in script.files]
    pages = [page for m in modules if isinstance(page := getattr(m, "page", None), Page)]
    taken = set(run.names_before)
    for page in [*pages, printed]:
        keys = page.entries.keys() | page.figures.keys()
        if clash := keys & taken:
            raise ValueError(f"'{clash.pop()}' is recorded twice, or also names a listing")
        taken |= keys
        run.entries |= json.loads(json.dumps(page.entries, default=lambda array: array.tolist()))
        for key, figure in page.figures.items():
            add_figure(run, key, figure)
    for key in (key for page in pages for key in page.varying):
        run.entries[key]["varies"] = True
    return run


def run_module(file: str, results: Results, run: Run, printed: Any) -> ModuleType:
    """Imports a module afresh, one listing at a time, and records in `printed` what each shows."""
    from snippets.record import Output

    source = results.code.source(file)
    regions = regions_of(source)
    module = registered(file, results.project.root)

    def region_of(statement: ast.stmt) -> str | None:
        inside = (n for n, r in regions.items() if r.first_line < statement.lineno < r.last_line)
        return next(inside, None)

    for region, statements in groupby(ast.parse(source, file).body, region_of):
        code = compile(ast.Module(list(statements), []), file, "exec")
        if region is None:
            exec(code, vars(module))
            continue
        run.names_before[region] = dict(vars(module))
        text, figures = run_listing(code, vars(module))
        if text.strip():
            printed[f"{region}.output"] = Output(text)
        for figure in figures:
            printed[f"{region}.figure"] = figure
    if unrun := regions.keys() - run.names_before.keys():
        raise ValueError(f"the region '{unrun.pop()}' must hold whole top-level statements")
    return module


def registered(file: str, root: Path) -> ModuleType:
    """An empty module, which the page's later modules will get when they import this file."""
    package, name = file.removesuffix(".py").replace("/", ".").rsplit(".", 1)
    module = sys.modules[f"{package}.{name}"] = ModuleType(f"{package}.{name}")
    module.__package__, module.__file__ = package, str(root / file)
    setattr(importlib.import_module(package), name, module)
    return module


def run_listing(code: CodeType, names: dict[str, Any]) -> tuple[str, list[Any]]:
    """What a student would see. A warning is a failure, since they would see that too."""
    import matplotlib.pyplot as plt

    figures = []

    def show() -> None:
        figures.append(plt.gcf())
        plt.close()

    with (
        contextlib.redirect_stdout(Printed()) as output,
        warnings.catch_warnings(record=True) as caught,
        mock.patch.object(plt, "show", show),
    ):
        exec(code, names)
    for warning in caught:
        # Python shows deprecations only to the code that caused them.
        if warning.filename == code.co_filename or not issubclass(
            warning.category, DeprecationWarning
        ):
            raise RuntimeError(f"a listing warns: {warning.message}")
    if len(figures) > 1:
        raise ValueError("a listing shows one figure at most")
    return output.getvalue(), figures


def add_figure(run: Run, key: str, figure: Any) -> None:
    from snippets.drawing.export import fingerprint
    from snippets.drawing.style import WIDTH

    height = round(WIDTH * figure.get_figheight() / figure.get_figwidth())
    run.figures[key] = figure
    run.entries[key] = {"size": [WIDTH, height], **fingerprint(figure)}
