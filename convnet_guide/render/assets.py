"""Scripts and styles as a reader downloads them."""

import re
from pathlib import Path

FOLDERS = ("scripts", "styles")
# A comment with its lines to itself, or a type given in the middle of a line.
COMMENT = re.compile(r"(?m)^ *(?://.*|/\*(?:(?!\*/)[\s\S])*\*/)\n|/\*\* @(?:(?!\*/).)*\*/ ?")


def web_assets(web: Path) -> dict[str, str]:
    """Each by its address, without its comments, which a phone need not pay for."""
    files = (file for folder in FOLDERS for file in (web / folder).rglob("*"))
    return {
        f"assets/{file.relative_to(web).as_posix()}": COMMENT.sub("", file.read_text("utf-8"))
        for file in files
        if file.suffix in (".js", ".css")
    }


def write_assets(site: Path, web: Path) -> None:
    for address, text in web_assets(web).items():
        (site / address).write_text(text, "utf-8")
