"""Serve or build the guide: the checkout's if there is one here, or else the installed one."""

import logging
import os
import shutil
import signal
import socket
import tempfile
from pathlib import Path

from mkdocs.commands import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from convnet_guide.mkdocs.preview import Preview
from convnet_guide.outputs.site_files import STAMP
from convnet_guide.outputs.versions import files_in
from convnet_guide.source.config import read_nav
from convnet_guide.source.project import GuideError, Project

log = logging.getLogger(__name__)
HOST = "127.0.0.1"


def guide() -> Project:
    try:
        return Project.here()
    except GuideError:
        package = Path(__file__).parents[1]
        is_editable = (package.parent / "mkdocs.yml").is_file()
        return Project(package.parent if is_editable else package / "guide")


def start_logging() -> None:
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    logging.basicConfig(format="%(message)s")
    for speaks_to_the_user in ("convnet_guide", "mkdocs"):
        logging.getLogger(speaks_to_the_user).setLevel(logging.INFO)
    for names_scratch_files in ("commands.build", "plugins.mkdocs_static_i18n", "mkdocs-jupyter"):
        logging.getLogger(f"mkdocs.{names_scratch_files}").setLevel(logging.WARNING)


def serve(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except (OSError, OverflowError):
        raise GuideError(
            f"Port {port} is busy or not allowed. Stop what uses it, or choose another: "
            "`make serve PORT=8001` or `convnet-guide serve --port 8001`."
        ) from None
    start_logging()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the folder is removed
    log.info("Building the guide.")
    with tempfile.TemporaryDirectory(prefix="convnet-guide-") as folder:
        try:
            Preview(guide(), HOST, port, Path(folder)).serve()
        except MkDocsException as error:
            raise GuideError(str(error).strip()) from None
        except KeyboardInterrupt:
            log.info("Stopped.")


def build(site_dir: Path) -> None:
    """The site is built aside, so a build that fails leaves the last one whole."""
    project, is_ours = guide(), (site_dir / STAMP).is_file()
    if site_dir.exists() and not is_ours and (site_dir.is_file() or any(site_dir.iterdir())):
        raise GuideError(
            f"{site_dir} holds something other than a site that this command built, and was left "
            "as it is. Name a new or empty folder with --site-dir."
        )
    if site_dir.resolve().is_relative_to((project.root / "docs").resolve()):
        raise GuideError(f"{site_dir} is inside the guide's pages. Name a folder outside docs.")
    read_nav(project)  # which says in one line what is wrong with mkdocs.yml
    start_logging()
    try:
        with tempfile.TemporaryDirectory(prefix="convnet-guide-") as fresh:
            mkdocs_build.build(load_config(str(project.root / "mkdocs.yml"), site_dir=fresh))
            replace_site(site_dir, Path(fresh))
    except (MkDocsException, OSError) as error:
        raise GuideError(str(error).strip()) from None
    print(f"The guide is in {site_dir}.")


def written_in(site: Path) -> set[str]:
    stamp = site / STAMP
    return set(stamp.read_text("utf-8").splitlines()) if stamp.is_file() else set()


def replace_site(site: Path, fresh: Path) -> None:
    """Removes only what an earlier build listed, so that files added since, such as CNAME, stay."""
    old, new = written_in(site), written_in(fresh)
    site.mkdir(parents=True, exist_ok=True)
    # First, so that a build that is interrupted can be run again.
    (site / STAMP).write_text("\n".join(sorted(old | new)), "utf-8")
    for name in (old - new).intersection(files_in(site)):
        (site / name).unlink()
        for folder in (site / parent for parent in Path(name).parents[:-1]):
            if not any(folder.iterdir()):
                folder.rmdir()
    for name in [*new, STAMP]:
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(fresh / name, site / name)
