"""Runs on Pyodide, since bytecode must come from the Python that will load it.

One archive gets the standard library and the packages, less docstrings and what no page uses.
"""

import importlib.util
import marshal
import re
import sys
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path

UNUSED = re.compile(
    r"_pyrepl/(?!__init__|pager)"
    r"|(xmlrpc|wsgiref|dbm|bin|pdb|bdb|mailbox|imaplib|smtplib|ftplib|poplib|optparse)\b"
    r"|encodings/(?!__init__|aliases|ascii|latin_1|utf_|cp437|cp874|idna|\w*unicode_escape)"
    r"|packaging/(?!__init__|version|_structures)"
    r"|keras/src/(backend/(jax|openvino|tensorflow|torch)|testing)/"
    r"|numpy/(f2py|_pyinstaller|conftest|.*tests/|_core/_(simd|(?!multiarray)\w+_tests))"
)
HEADER = importlib.util.MAGIC_NUMBER + bytes(12)


def sources() -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as standard:
        yield from ((name, standard.read(name)) for name in sorted(standard.namelist()))
    packages = Path("/packages")
    for file in sorted([*packages.rglob("*.py"), *packages.rglob("*.so")]):
        yield file.relative_to(packages).as_posix(), file.read_bytes()


def write_library() -> None:
    warnings.simplefilter("ignore")
    with zipfile.ZipFile("/out/library.zip", "w") as library:
        for name, contents in sources():
            if UNUSED.match(name):
                continue
            if name.endswith(".py"):
                level = 0 if "pyodide/" in name else 2  # Pyodide reads its own docstrings
                code = compile(contents, name, "exec", dont_inherit=True, optimize=level)
                library.writestr(zipfile.ZipInfo(f"{name}c"), HEADER + marshal.dumps(code))
            elif name.endswith(".so"):
                library.writestr(zipfile.ZipInfo(name), contents)


if __name__ == "__main__":
    write_library()
