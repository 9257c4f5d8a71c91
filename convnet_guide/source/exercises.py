"""Read the code exercises in a page's Markdown."""

import re
from dataclasses import dataclass, field

from convnet_guide.source.blocks import lines_of

OPENING = re.compile(r'<details data-exercise="([^"]*)"')
TITLE = re.compile(r"<summary>(.+)</summary>")
ITEM = re.compile(r"[-*] (?:(?P<kind>hint|solution)|slip (?P<slip>\w+)): *(?P<text>.+)")


@dataclass
class Exercise:
    id: str
    first_line: int
    last_line: int = 0
    title: str = ""
    prompt: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    slips: dict[str, tuple[int, str]] = field(default_factory=dict)
    solution: str = ""
    """What to notice in the solution. Its code comes from the script."""
    strays: list[int] = field(default_factory=list)


def exercises_in(text: str) -> list[Exercise]:
    exercises: list[Exercise] = []
    current: Exercise | None = None
    for line in lines_of(text) if "data-exercise" in text else []:
        if opening := OPENING.match(line.body):
            exercises.append(current := Exercise(opening[1], line.number))
        elif not current:
            continue
        elif line.body == "</details>":
            current.last_line, current = line.number, None
        elif title := TITLE.fullmatch(line.body):
            current.title = title[1]
        elif item := ITEM.fullmatch(line.body):
            if item["slip"]:
                current.slips[item["slip"]] = (line.number, item["text"])
            elif item["kind"] == "hint":
                current.hints.append(item["text"])
            else:
                current.solution = item["text"]
        elif not current.hints:
            current.prompt.append(line.prefix + line.body)
        elif line.body:
            current.strays.append(line.number)
    return exercises
