"""The cells that let a notebook run by itself: missing packages, and the guide's own modules."""

import ast
import base64
import json
import re
from pathlib import PurePosixPath

from convnet_guide.source.code import PINS, CodeFiles

MODULE_OF = {
    "pillow": "PIL",
    "pyyaml": "yaml",
    "scikit-image": "skimage",
    "scikit-learn": "sklearn",
}
INSTALL = """\
import os
from importlib.metadata import version
from importlib.util import find_spec

# On some processors, oneDNN makes convolutions very slow.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")

needed = {{
{needed}}}
missing = [package for module, package in needed.items() if not find_spec(module)]
if missing:
    # These may be loaded already, and replacing one would break imports.
    loaded = {{"numpy": "numpy", "PIL": "pillow", "matplotlib": "matplotlib"}}
    kept = [f"{{name}}=={{version(name)}}" for module, name in loaded.items() if find_spec(module)]
    packages = " ".join(f'"{{package}}"' for package in missing + kept)
    %pip install --quiet $packages"""
MAKE_FOLDERS = """\
import sys
from pathlib import Path

# The cells below write the guide's modules here. Copy its `snippets` into a project of your own.
guide_code = Path("{folder}").resolve()
for package in {packages}:
    (guide_code / package).mkdir(parents=True, exist_ok=True)
sys.path.insert(0, str(guide_code))"""
WRITE_DATA = """\
import base64

_ = (guide_code / "{file}").write_bytes(base64.b64decode("{contents}"))"""


def init_of(package: str, carried: list[str], code: CodeFiles) -> str:
    """A package's __init__.py, passing on only the names of the modules that are carried."""
    source = code.source(f"{package}/__init__.py")
    tree = ast.parse(source)
    imports = (
        ast.get_source_segment(source, each) or ""
        for each in tree.body
        if isinstance(each, ast.ImportFrom) and f"{package}/{each.module}.py" in carried
    )
    return "\n".join([f'"""{ast.get_docstring(tree) or package}"""', "", *imports]).strip() + "\n"


def carried_by(listings: str, code: CodeFiles) -> dict[str, str]:
    """The source of each module that some listings use, and of the packages that hold them."""
    used = code.used_by(listings)
    packages = {str(folder) for file in used for folder in PurePosixPath(file).parents[:-1]}
    inits = {f"{package}/__init__.py": init_of(package, used, code) for package in packages}
    return dict(sorted((inits | {file: code.source(file) for file in used}).items()))


def install_source(listings: str, code: CodeFiles) -> str:
    """Each package is no newer than the guide has tried, and as old as the kernel needs."""
    sources = [listings, *carried_by(listings, code).values()]
    imported = set(re.findall(r"(?m)^\s*(?:from|import) (\w+)", "\n".join(sources)))
    imported |= {"tensorflow"} if "keras" in imported else set()
    needed = ""
    for package, version in re.findall(r"(?m)^([\w-]+)==(\S+)", code.source(PINS)):
        if (module := MODULE_OF.get(package, package.replace("-", "_"))) in imported:
            needed += f'    "{module}": "{package}<={version}",\n'
    return INSTALL.format(needed=needed) if needed else ""


def file_sources(listings: str, folder: str, code: CodeFiles) -> list[str]:
    """A cell that makes the folders, and then one that writes each file as it reads in the guide.

    The folder is the notebook's own, so that running it overwrites nothing else of the student's.
    """
    modules = carried_by(listings, code)
    if not modules:
        return []
    data = code.data_of(code.used_by(listings))
    packages = sorted({str(PurePosixPath(file).parent) for file in [*modules, *data]})
    cells = [MAKE_FOLDERS.format(folder=folder, packages=json.dumps(packages))]
    cells += [f"%%writefile {folder}/{file}\n{source}" for file, source in modules.items()]
    for file in data:
        contents = base64.b64encode((code.project.root / file).read_bytes()).decode()
        cells.append(WRITE_DATA.format(file=file, contents=contents))
    return cells
