"""The named regions of a script, which pages show as listings."""

import re
from dataclasses import dataclass

EDGE = re.compile(r"# --8<-- \[(start|end):([\w-]+)\]")
INCLUDE = re.compile(r'--8<-- "([\w/]+\.py):([\w-]+)"')


@dataclass(frozen=True)
class Region:
    first_line: int
    last_line: int
    text: str


def regions_of(source: str) -> dict[str, Region]:
    lines = source.splitlines()
    starts: dict[str, int] = {}
    regions = {}
    for number, line in enumerate(lines, 1):
        if edge := EDGE.fullmatch(line.strip()):
            if edge[1] == "start":
                starts[edge[2]] = number
            elif start := starts.get(edge[2]):
                text = "\n".join(lines[start : number - 1]).strip("\n")
                regions[edge[2]] = Region(start, number, text)
    return regions
