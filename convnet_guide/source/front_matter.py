"""The settings between the two --- lines at the top of a page."""

import re
from dataclasses import dataclass

import yaml

BLOCK = re.compile(r"---\n((?:.*\n)*?)---\n")
MISSING = "the page needs a `description:` between two --- lines at its top"
QUOTE = 'Put the text in double quotes: description: "…"'


@dataclass(frozen=True)
class FrontMatter:
    length: int
    """In lines."""
    description: str = ""
    fault: tuple[int, str] | None = None


def front_matter_of(text: str) -> FrontMatter:
    if not (block := BLOCK.match(text)):
        return FrontMatter(0, fault=(1, MISSING))
    length = block[0].count("\n")
    try:
        fields = yaml.safe_load(block[1])
    except yaml.YAMLError as error:
        line = 2 + getattr(getattr(error, "problem_mark", None), "line", 0)
        said = f"a colon, quote or bracket here breaks the front matter. {QUOTE}"
        return FrontMatter(length, fault=(min(line, length - 1), said))
    description = fields.get("description") if isinstance(fields, dict) else None
    if not description:
        return FrontMatter(length, fault=(1, MISSING))
    if not isinstance(description, str) or re.search(r"(?m)^description: [^\"'].* #", block[1]):
        return FrontMatter(length, fault=(2, f"a # or bracket here cuts the text short. {QUOTE}"))
    return FrontMatter(length, description)
