"""The code editor: CodeMirror and our settings for it, as one module."""

from pathlib import Path

from convnet_guide.runtimes.cache import Runtime
from convnet_guide.runtimes.packages import LOCK, WEB, node_modules, run

SOURCE = WEB / "runtimes/editor.js"
BUNDLER = WEB / "runtimes/bundle.js"


def make(folder: Path) -> None:
    run("node", BUNDLER, node_modules(), SOURCE, folder)


EDITOR = Runtime("editor", (Path(__file__), LOCK, SOURCE, BUNDLER), make)
