"""Python imports no compiled module from an archive, so NumPy's are written out when asked for."""

import sys
import zipimport
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any


class Extensions:
    def __init__(self, archive: str) -> None:
        self.archive = zipimport.zipimporter(archive)

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        inside = name.replace(".", "/") + EXTENSION_SUFFIXES[0]
        try:
            contents = self.archive.get_data(inside)
        except OSError:
            return None
        file = Path("/lib", name + EXTENSION_SUFFIXES[0])
        file.write_bytes(contents)
        return spec_from_file_location(name, file)


def install() -> None:
    sys.meta_path.append(Extensions(next(path for path in sys.path if path.endswith(".zip"))))
