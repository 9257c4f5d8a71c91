"""What cannot run in the page: told ahead by reading the code, or met while running it."""

import ast
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple, NoReturn

PACKAGES = {"keras", "numpy", "snippets", "tensorflow", *sys.stdlib_module_names}
TF_DTYPES = ("bool", "float16", "float32", "float64", "int32", "int64", "uint8")
TF_NAMES = {"keras", "__version__", *TF_DTYPES}
# The first that applies is the one told.
REASONS = ("training", "tape", "weights", "plot", "data", "tensorflow", "package")


class Absent(NamedTuple):
    reason: str
    name: str = ""


class NotHere(BaseException):
    """Not an Exception, which Keras or the reader's code might catch and carry on from."""

    def __init__(self, reason: str, name: str = "") -> None:
        self.absent = Absent(reason, name)


def refuse(reason: str, name: str = "") -> NoReturn:
    raise NotHere(reason, name)


BY_NAME = {
    "fit": Absent("training"),
    "train_on_batch": Absent("training"),
    "GradientTape": Absent("tape"),
    "load_data": Absent("data"),
    "load_img": Absent("package", "Pillow"),
}
BY_PACKAGE = {
    "huggingface_hub": Absent("weights"),
    "matplotlib": Absent("plot"),
    "PIL": Absent("package", "Pillow"),
    "skimage": Absent("package", "scikit-image"),
    "sklearn": Absent("package", "scikit-learn"),
}


def for_package(module: str) -> Absent:
    package = module.split(".")[0]
    return BY_PACKAGE.get(package, Absent("package", package))


def first_absent(code: Iterable[ast.AST]) -> Absent | None:
    return most_telling(x for tree in code for node in ast.walk(tree) for x in _absent_at(node))


def most_telling(found: Iterable[Absent | None]) -> Absent | None:
    return min(filter(None, found), key=lambda absent: REASONS.index(absent.reason), default=None)


def _absent_at(node: ast.AST) -> Iterator[Absent]:
    match node:
        case ast.Import(names):
            yield from (for_package(a.name) for a in names if a.name.split(".")[0] not in PACKAGES)
        case ast.ImportFrom(str(module), _, 0) if module.split(".")[0] not in PACKAGES:
            yield for_package(module)
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name in BY_NAME:
            yield BY_NAME[name]
        case ast.Attribute(ast.Name("tf" | "tensorflow"), name) if name not in TF_NAMES:
            yield Absent("tensorflow", f"tf.{name}")
        case ast.keyword("weights", ast.Constant("imagenet")):
            yield Absent("weights")
