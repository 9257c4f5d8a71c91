"""The worker's way in: a request as JSON, and its answer as JSON."""

import json
import sys
import warnings
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from convnet_guide.kernel import stand_ins
from convnet_guide.kernel.errors import describe
from convnet_guide.kernel.output import Output, printing_to
from convnet_guide.kernel.program import Program

Send = Callable[[str, str], None]
"""Passes on `output` as it is printed, or the key of a note with its text."""


def answer(request_json: str, send: Send) -> str:
    request = json.loads(request_json)
    program = Program(send)
    stand_ins.start_afresh(send)
    output = Output(lambda text: send("output", text), request["characters"])
    with printing_to(output), warnings.catch_warnings():
        warnings.showwarning = _show_warning
        try:
            result = TASKS[request["task"]](program, request)
        except SystemExit:
            result = {}
        except BaseException as error:
            result = {"error": describe(error, program.texts)}
    return json.dumps(result)


def _show_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    print(f"{category.__name__}: {message}", file=sys.stderr)


def _run(program: Program, request: dict[str, Any]) -> dict[str, Any]:
    program.run(program.prepare(request["code"], request.get("earlier", [])))
    return {}


def _mark(program: Program, request: dict[str, Any]) -> dict[str, Any]:
    from snippets.marking import EXERCISES, mark

    module = find_spec(request["module"])
    if module and "keras" in Path(module.origin or "").read_text("utf-8"):
        stand_ins.load_keras()
    import_module(request["module"])
    _run(program, request)
    verdict = mark(EXERCISES[request["exercise"]], program.names)
    fields = {name: value for name, value in vars(verdict).items() if name != "error"}
    error = {"error": describe(verdict.error, program.texts)} if verdict.error else {}
    return {"verdict": fields, **error}


def _explain(program: Program, request: dict[str, Any]) -> dict[str, Any]:
    stand_ins.load_keras()
    from convnet_guide.kernel.explain.finding import models_in
    from convnet_guide.kernel.explain.graph import explained

    models = models_in(program, request["code"])
    return {"models": [explained(name, model) for name, model in models.items()]}


TASKS = {"run": _run, "mark": _mark, "explain": _explain}
