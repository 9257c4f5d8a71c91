"""The part of `rich` that `model.summary()` calls: Keras's own table, set to fit a phone."""

import re
import textwrap
from typing import Any

WIDTH = 34
STYLE = re.compile(r"(?<!\\)\[(?:bold|/|color\(\d+\))\]")


def escape(text: str) -> str:
    return text.replace("[", "\\[")


def _plain(text: str) -> str:
    return STYLE.sub("", text).replace("\\[", "[")


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=indent, subsequent_indent=indent + "  ")


class Column:
    def __init__(self, header: str, **_: Any) -> None:
        self.header = header


class Table:
    def __init__(self, *columns: Column, **_: Any) -> None:
        self.headers = [column.header for column in columns]
        self.rows: list[list[str]] = []

    def add_row(self, *cells: str) -> None:
        self.rows.append([_plain(cell) for cell in cells])

    def __str__(self) -> str:
        rule = "-" * WIDTH
        rows = [line for row in self.rows for line in self._lines(row)]
        return "\n".join([*self._lines(self.headers[:3]), rule, *rows, rule])

    def _lines(self, row: list[str]) -> list[str]:
        """The name, then the shape and count on a line, then each further column."""
        name, shape, count, *further = row
        *lines, last = _wrapped(name) + _wrapped(shape, "  ")
        fits = len(last) + len(count) < WIDTH
        lines += [last + count.rjust(WIDTH - len(last))] if fits else [last, count.rjust(WIDTH)]
        for header, cell in zip(self.headers[3:], further, strict=False):
            label = "from" if header == "Connected to" else f"{header}:"
            lines += _wrapped(f"{label} {cell}", "  ") if cell != "-" else []
        return lines


class Console:
    def __init__(self, **_: Any) -> None:
        self.captured: list[str] | None = None

    def begin_capture(self) -> None:
        self.captured = []

    def end_capture(self) -> str:
        return "".join(f"{text}\n" for text in self.captured or [])

    def print(self, shown: Table | str) -> None:
        text = str(shown) if isinstance(shown, Table) else _line(_plain(shown).strip())
        (print if self.captured is None else self.captured.append)(text)


def _line(text: str) -> str:
    return text if len(text) <= WIDTH else text.replace(" (", "\n  (")
