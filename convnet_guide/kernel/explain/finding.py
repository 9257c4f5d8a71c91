"""Finds the models in pasted code, passing over its data, training and plots."""

import ast
import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import keras
from keras.src.backend.numpy.trainer import Trainer
from keras.src.ops.operation_utils import get_source_inputs
from keras.src.utils import file_utils

from convnet_guide.kernel.absent import NotHere, refuse
from convnet_guide.kernel.cells import Statement
from convnet_guide.kernel.output import silence
from convnet_guide.kernel.program import Program

MOST_MODELS = 6
BUILDERS = {"Model", "Sequential", "pop", *dir(keras.layers), *dir(keras.applications)}


def models_in(program: Program, code: str) -> dict[str, keras.Model]:
    """A line that builds is never passed over, or part of a model would pass for the whole."""
    cell = program.prepare(code, [])
    builders, skipped, last = set(BUILDERS), [], None
    lost: set[str] = set()
    try:
        with silence(), _without_weights() as trained:
            for statement in cell.statements:
                if _calls(statement, builders) and _is_definition(statement):
                    builders |= statement.binds
                try:
                    value = program.execute(cell, statement)
                except (NotHere, ImportError, NameError, OSError) as error:
                    if not trained and _may_build(statement, error, program.names, builders, lost):
                        raise _explained(error, lost) from None
                    skipped.append(str(statement.node.lineno))
                    lost |= statement.binds
                    for name in statement.binds - statement.reads:
                        program.names.pop(name, None)
                    last = trained.pop() if trained else last
                else:
                    bound = [program.names.get(name) for name in statement.binds]
                    last = next((v for v in (value, *bound) if _is_end(v)), last)
            models = _named(program.names) or _unnamed(last, program.names, builders - BUILDERS)
    finally:
        if skipped:
            program.note("skipped", ", ".join(skipped))
    return dict(list(models.items())[-MOST_MODELS:]) or refuse("no_model")


def _may_build(
    statement: Statement,
    error: BaseException,
    names: dict[str, Any],
    builders: set[str],
    lost: set[str],
) -> bool:
    """It makes a layer, works on a tensor, or hands a model to a function not in the paste."""
    unknown = {error.name or ""} - lost if isinstance(error, NameError) else set()
    values = [names.get(name) for name in statement.reads]
    has_tensor = any(isinstance(value, keras.KerasTensor) for value in values)
    has_model = any(isinstance(value, keras.Model) for value in values)
    return has_tensor or _calls(statement, builders) or (has_model and _calls(statement, unknown))


def _explained(error: BaseException, lost: set[str]) -> BaseException:
    """The reader did define a lost name, so a NameError would mislead."""
    if isinstance(error, NameError) and error.name in lost:
        return NotHere("lost", error.name).with_traceback(error.__traceback__)
    return error


def _is_definition(statement: Statement) -> bool:
    return isinstance(statement.node, ast.FunctionDef | ast.ClassDef)


def _is_end(value: Any) -> bool:
    return isinstance(value, keras.Model | keras.KerasTensor)


def _calls(statement: Statement, names: set[str]) -> bool:
    called = (node.func for node in ast.walk(statement.node) if isinstance(node, ast.Call))
    return any(getattr(f, "id", None) in names or getattr(f, "attr", None) in names for f in called)


def _named(names: dict[str, Any]) -> dict[str, keras.Model]:
    """Those that are only part of another are explained inside it."""
    found = {id(v): (name, v) for name, v in names.items() if isinstance(v, keras.Model)}
    inner = {id(layer) for _, model in found.values() for layer in model.layers}
    return dict(pair for key, pair in found.items() if key not in inner)


def _unnamed(last: Any, names: dict[str, Any], builders: set[str]) -> dict[str, keras.Model]:
    """The code stops short: at a last tensor, or at a function that it never calls."""
    if isinstance(last, keras.KerasTensor):
        last = keras.Model(get_source_inputs(last), last)
    if last is not None:
        return {last.name: last}
    functions = {name: names[name] for name in names if name in builders}
    return _named({f"{name}()": f() for name, f in functions.items() if _needs_nothing(f)})


def _needs_nothing(function: Any) -> bool:
    try:
        return inspect.signature(function).bind() is not None
    except TypeError:
        return False


@contextmanager
def _without_weights() -> Iterator[list[keras.Model]]:
    """Their values change no shape. Gives the models that reach `fit`, which must be whole."""
    refusals = file_utils.get_file, keras.Model.load_weights, Trainer.fit
    trained: list[keras.Model] = []

    def get_file(*arguments: Any, **options: Any) -> Any:
        is_weights = options.get("cache_subdir") == "models"
        return "" if is_weights else refusals[0](*arguments, **options)

    def fit(model: keras.Model, *_: Any, **__: Any) -> None:
        trained.append(model)
        refuse("training")

    file_utils.get_file, keras.Model.load_weights, Trainer.fit = get_file, lambda *_, **__: 0, fit
    try:
        yield trained
    finally:
        file_utils.get_file, keras.Model.load_weights, Trainer.fit = refusals
