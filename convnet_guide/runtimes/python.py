"""Python for the page: Pyodide, with the standard library, NumPy and Keras compiled ahead."""

import gzip
import json
import shutil
from pathlib import Path

from convnet_guide.runtimes.cache import Runtime, cached
from convnet_guide.runtimes.packages import LOCK, WEB, node_modules, run, wheels

PINS = Path(__file__).with_name("python-pins.txt")
LIBRARY = Path(__file__).with_name("python_library.py")
COMPILER = WEB / "runtimes/compile.js"
FOR_PYODIDE = (
    "--platform=pyemscripten_2026_0_wasm32",
    "--python-version=3.14",
    "--ignore-requires-python",  # pip would test the Python that it runs on
)
PYODIDE_NOTICE = """Pyodide {version}, unchanged, under the Mozilla Public License 2.0.
Its source and licence: https://github.com/pyodide/pyodide
It holds CPython and its standard library, under the Python Software Foundation License:
https://docs.python.org/3/license.html"""


def make(folder: Path) -> None:
    pyodide, packages = node_modules() / "pyodide", wheels(PINS, *FOR_PYODIDE)
    version = json.loads((pyodide / "package.json").read_text("utf-8"))["version"]
    # Compiling is slow, so it is not done again when only another package's version moves.
    library = cached(
        f"library-{version}",
        (PINS, LIBRARY, COMPILER),
        lambda out: run("node", COMPILER, pyodide, LIBRARY, packages, out),
    )
    for name in ("pyodide.mjs", "pyodide.asm.mjs"):
        shutil.copy(pyodide / name, folder)
    lock = json.loads((pyodide / "pyodide-lock.json").read_text("utf-8"))
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))
    # Packed here, since not every host compresses these. A host would unpack a name ending in .gz.
    for file in (pyodide / "pyodide.asm.wasm", library / "library.zip"):
        (folder / f"{file.name}.pack").write_bytes(gzip.compress(file.read_bytes(), 7, mtime=0))
    licences = sorted(f for f in packages.glob("*.dist-info/**/*") if "LICENSE" in f.name.upper())
    texts = [
        f"{f.relative_to(packages)}\n\n{f.read_text('utf-8')}" for f in licences if f.is_file()
    ]
    notice = PYODIDE_NOTICE.format(version=version)
    (folder / "LICENSES.txt").write_text("\n\n".join([notice, *texts]), "utf-8")


PYTHON = Runtime("python", (Path(__file__), LOCK, PINS, LIBRARY, COMPILER), make)
