"""The `convnet-guide` command."""

import argparse
import gc
import io
import os
import signal
import sys
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor
from importlib.metadata import version
from pathlib import Path

from convnet_guide.source.project import Fault, GuideError, Project
from convnet_guide.verify.check import check
from convnet_guide.verify.check.history import earlier_texts, moved_choices, sections_behind

MOST_WORKERS = 3  # rendering is half of the check, so more would wait for the other half


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="convnet-guide", description="The ConvNet study guide.")
    top.add_argument("--version", action="version", version=f"%(prog)s {version('convnet-guide')}")
    commands = top.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="show the guide on this computer, with live reload")
    serve.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    build = commands.add_parser("build", help="write the guide as a static site")
    build.add_argument("--site-dir", type=Path, default=Path("site"), help="default: %(default)s")
    commands.add_parser("book", help="write the guide as a PDF in each language, in book/")
    for name, purpose in (
        ("check", "compare pages with recorded results, and Thai with English"),
        ("sync", "run the snippets that changed, and rewrite numbers, outputs and figures"),
    ):
        command = commands.add_parser(name, help=purpose)
        command.add_argument("pages", nargs="*", help="only pages with this in their file name")
    return top


def show(fault: Fault, level: str) -> None:
    print(fault if level == "error" else f"{fault} (a reminder, not an error)")
    if os.environ.get("GITHUB_ACTIONS"):  # shows it on the pull request's changed line
        file = fault.file.replace("%", "%25").replace(",", "%2C").replace(":", "%3A")
        print(f"::{level} file={file},line={fault.line}::{fault.message.replace('%', '%25')}")


def report(project: Project, only: list[str], pool: Executor | None = None) -> int:
    faults, pages = check(project, only, pool=pool)
    if only:
        pages = [page for page in pages if page.name in project.pages(only)]
    earlier = earlier_texts(project, pages)
    faults = faults or [*moved_choices(earlier)]
    for fault in faults:
        show(fault, "error")
    if faults:
        print(f"{len(faults)} to mend.")
        return 1
    for reminder in sections_behind(earlier, pages):
        show(reminder, "notice")
    kinds = Counter(kind for page in pages for _, kind in page.binding.numerals)
    print(
        f"{len(pages)} pages agree with the code. Of their numerals, {kinds['bound']:,} are "
        f"given or computed by a script, {kinds['quoted']:,} quoted "
        f"and {kinds['name']:,} part of a name."
    )
    return 0


def book(project: Project) -> int:
    if report(project, []):
        return 1
    try:
        from convnet_guide.outputs.book import write_books
    except ModuleNotFoundError as error:
        raise GuideError(f"The book needs {error.name}, which `make book` installs.") from None
    write_books(project, os.environ.get("GUIDE_SITE_URL", ""))
    return 0


def check_on_every_core(project: Project, only: list[str]) -> int:
    # This process answers Ctrl+C, and the workers would each print a traceback.
    ignore = signal.SIGINT, signal.SIG_IGN
    workers = min(os.cpu_count() or 1, MOST_WORKERS)
    with ProcessPoolExecutor(workers, initializer=signal.signal, initargs=ignore) as pool:
        return report(project, only, pool)


def sync_and_check(project: Project, only: list[str]) -> int:
    from convnet_guide.outputs.card_dates import record_card_dates
    from convnet_guide.verify.sync import sync

    sync(project, only)
    if not only:
        record_card_dates(project)
    return report(project, only)


def run(arguments: argparse.Namespace) -> int:
    if arguments.command == "book":
        return book(Project.here())
    if arguments.command == "check":
        return check_on_every_core(Project.here(), arguments.pages)
    if arguments.command == "sync":
        return sync_and_check(Project.here(), arguments.pages)
    from convnet_guide.mkdocs import publish  # MkDocs is slow to import, and `check` must be quick

    if arguments.command == "serve":
        publish.serve(arguments.port)
    else:
        publish.build(arguments.site_dir)
    return 0


def main() -> int:
    gc.set_threshold(100_000)  # nearly all that is made is kept, so collecting often only slows it
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows, a pipe's own encoding has no Thai
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return run(parser().parse_args())
    except GuideError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted. Every file is whole; run the command again to finish.", file=sys.stderr)
        return 130
