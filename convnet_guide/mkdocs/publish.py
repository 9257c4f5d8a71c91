"""Serve or build the guide: the checkout's if there is one here, or else the installed one."""

import logging
import os
import socket
from pathlib import Path

from mkdocs.commands import build as mkdocs_build
from mkdocs.commands import serve as mkdocs_serve
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from convnet_guide.render.extras import STAMP
from convnet_guide.source.project import GuideError, Project

HOST = "127.0.0.1"


def guide() -> Project:
    try:
        return Project.here()
    except GuideError:
        package = Path(__file__).parents[1]
        is_editable = (package.parent / "mkdocs.yml").is_file()
        return Project(package.parent if is_editable else package / "guide")


def config_file() -> str:
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    return str(guide().root / "mkdocs.yml")


def serve(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except (OSError, OverflowError):
        raise GuideError(
            f"Port {port} is busy or not allowed. Stop what uses it, or choose another: "
            "`make serve PORT=8001` or `convnet-guide serve --port 8001`."
        ) from None
    try:
        mkdocs_serve.serve(config_file(), dev_addr=f"{HOST}:{port}", strict=False, livereload=True)
    except MkDocsException as error:
        raise GuideError(str(error).strip()) from None


def build(site_dir: Path) -> None:
    """Building empties the folder first, so it must be new, empty, or a site built here before."""
    is_ours = (site_dir / STAMP).is_file()
    if site_dir.exists() and not is_ours and (site_dir.is_file() or any(site_dir.iterdir())):
        raise GuideError(
            f"{site_dir} holds something other than a site that this command built, and was left "
            "as it is. Name a new or empty folder with --site-dir."
        )
    try:
        config = load_config(config_file(), site_dir=str(site_dir.resolve()))
        site_dir.mkdir(parents=True, exist_ok=True)
        (site_dir / STAMP).touch()  # first, so that a build that fails can be run again
        mkdocs_build.build(config)
    except (MkDocsException, OSError) as error:
        raise GuideError(str(error).strip()) from None
