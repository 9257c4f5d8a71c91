"""Puts each file's version in its address, so that a page gets only the files of its own build.

The rest of the build writes and links to plain names, such as assets/words/exam-th.json. This
step comes last, and live reload runs it again over whatever it has written since.
"""

import hashlib
import json
import os
import re
import shutil
from pathlib import Path
from typing import Any

# web/service-worker.js has the first three too.
VERSION = re.compile(r"\.[0-9A-Z]{8}(?=\.\w+$|/)")
MENTION = re.compile(r"assets/[\w./-]+")
BUILD = re.compile(r'(<script type="application/json" id="build">)[^<]*')
DATA = re.compile(r"assets/(style(s|sheets)/.*\.css|(?!runtimes/.*/).*\.json)")
PICTURE = re.compile(r"assets/(figures|pictures)/.*(?<!\.json)")
# A page lists no data of the other language, since the list adds to its weight.
IN_THAI, IN_ENGLISH = (re.compile(rf"[/-]{language}[./-]") for language in ("th", "en"))
NAMED_IN_PAGE = "assets/given/"  # so the list needn't hold them either
# faults.js is live reload's, and no part of a build.
NOT_SAVED = re.compile(
    r"^\.|\.ipynb$|^sitemap|^404|^(build|version)\.json$|^service-worker|^faults\.js$"
    r"|^assets/(runtimes/.*/|downloads/)|\.large\."
)


def version_of(contents: bytes) -> str:
    """As long as esbuild's, and in capitals like it."""
    return hashlib.sha256(contents).hexdigest()[:8].upper()


def name_of(address: str) -> str:
    return VERSION.sub("", address)


def versioned(name: str, contents: bytes) -> str:
    stem, _, suffix = name.rpartition(".")
    return f"{stem}.{version_of(contents)}.{suffix}"


def files_in(site: Path) -> list[str]:
    folders = ((Path(at).relative_to(site).as_posix(), names) for at, _, names in os.walk(site))
    return sorted(f"{at}/{name}".removeprefix("./") for at, names in folders for name in names)


def readdressed(text: str, addresses: dict[str, str]) -> str:
    return MENTION.sub(lambda found: addresses.get(name_of(found[0]), found[0]), text)


def version_pictures(site: Path) -> dict[str, str]:
    """Each keeps its plain address too, for links from outside the site."""
    addresses = {}
    for name in (x for x in files_in(site) if PICTURE.fullmatch(x) and x == name_of(x)):
        addresses[name] = versioned(name, (site / name).read_bytes())
        if not (site / addresses[name]).exists():
            shutil.copyfile(site / name, site / addresses[name])
    return addresses


def version_data(site: Path, pictures: dict[str, str]) -> dict[str, str]:
    """A file with a plain name is new, and replaces its earlier version."""
    files = [file for file in files_in(site) if DATA.fullmatch(file)]
    addresses = {name_of(file): file for file in files if file != name_of(file)}
    for name in (file for file in files if file == name_of(file)):
        contents = readdressed((site / name).read_text("utf-8"), pictures).encode()
        for old in {name, addresses.get(name, name)}:
            (site / old).unlink()
        addresses[name] = versioned(name, contents)
        (site / addresses[name]).write_bytes(contents)
    return addresses


def write_versions(site: Path, entries: dict[str, list[str]]) -> None:
    """`entries` are the scripts, as `write_assets` gives them.

    build.json lists what a saved copy holds. A page's version there leaves out what the copy can
    fill in by itself, so that it fetches a page again only when the page's own text has changed.
    """
    pictures = version_pictures(site)
    loaded = version_data(site, pictures) | {name_of(entry): entry for entry in entries}
    saved = [x for x in files_in(site) if not NOT_SAVED.search(x) and x not in pictures]
    pages = {x: (site / x).read_text("utf-8") for x in saved if x.endswith(".html")}
    pages = {file: BUILD.sub(r"\1", html) for file, html in pages.items() if BUILD.search(html)}
    addresses = pictures | loaded
    names = {name: name for name in addresses}

    files = {x: version_of((site / x).read_bytes()) for x in saved if x not in pages}
    page_versions = {
        file.removesuffix("index.html"): version_of(readdressed(x, names).encode())
        for file, x in pages.items()
    }
    id = version_of(json.dumps([files, page_versions]).encode())
    first = entries[loaded["assets/scripts/page.js"]]
    listed = sorted(x for x in loaded.values() if not x.startswith(NAMED_IN_PAGE))
    build: dict[str, Any] = {"id": id, "files": listed, "first": first}
    for file, html in pages.items():
        other = IN_THAI if file.startswith("en/") else IN_ENGLISH
        own = json.dumps(build | {"files": [x for x in build["files"] if not other.search(x)]})
        whole = BUILD.sub(rf"\g<1>{own}", readdressed(html, addresses))
        (site / file).write_bytes(whole.encode())
    listing = {"id": id, "build": json.dumps(build), "pages": page_versions, "files": files}
    (site / "build.json").write_text(json.dumps(listing))
    (site / "version.json").write_text(json.dumps({"id": id}))
