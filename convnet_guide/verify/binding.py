"""Hold a page against recorded results: each numeral is bound to a value, or is part of a name.

A marker binds the numerals just before it, in order. On a line of its own it binds the fence
or table below. `page:key` reads another page's result, and `.key` the current question's.
"""

import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from convnet_guide.source.blocks import INLINE, Block, Line, blocks_of, cells_of
from convnet_guide.source.numerals import Numeral, Style, find_numerals, restyle
from convnet_guide.source.results import Entry
from convnet_guide.verify.rewriting import Edit, Unbindable, quotation, renumber, tex_lines

KEY = re.compile(r"(?:(\w+):)?(\.?[\w-]+(?:\.[\w-]+)*?)(?:\.(steps|formula))?", re.ASCII)
QUESTION = re.compile(r'<div data-question="([^"]*)"')
LIST_NUMBER = re.compile(r"\d{1,2}\. ")
CHOICE = re.compile(r"[-*] \[([ xX])\] ")


@dataclass(frozen=True)
class Finding:
    line: int
    message: str
    edits: tuple[Edit, ...] = ()
    """What `sync` does about it. With none, the author has to."""


@dataclass
class Binding:
    findings: list[Finding] = field(default_factory=list)
    used: list[tuple[int, str, str]] = field(default_factory=list)
    """The line, page and key of every use of a result."""
    numerals: list[tuple[Numeral, str]] = field(default_factory=list)
    """Every numeral, as `computed`, `quoted` or `name`."""


def bind(text: str, page_key: str, entries: Callable[[str], dict[str, Entry]]) -> Binding:
    binder = _Binder(text, page_key, entries)
    for block in blocks_of(text):
        binder.bind_block(block)
    return binder.binding


def mend(text: str, binding: Binding) -> str:
    edits = [edit for finding in binding.findings for edit in finding.edits]
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end), reverse=True):
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text


class _Binder:
    def __init__(
        self, text: str, page_key: str, entries: Callable[[str], dict[str, Entry]]
    ) -> None:
        self.text, self.page_key, self.entries = text, page_key, entries
        self.binding = Binding()
        self.question = ""
        self.line = 0

    def bind_block(self, block: Block) -> None:
        first = block.lines[0]
        self.line = first.number
        try:
            if block.kind == "open fence":
                raise Unbindable("this code fence is never closed")
            if block.kind == "stray marker":
                raise Unbindable("a marker on its own line needs a fence or a table right below it")
            if block.kind == "fence":
                self.bind_fence(block)
            elif block.kind == "table":
                self.bind_table(block)
            else:
                self.bind_line(first)
        except Unbindable as error:
            self.report(str(error))

    def bind_line(self, line: Line) -> None:
        if opening := QUESTION.match(line.body):
            self.question = opening[1]
        elif line.body == "</div>":
            self.question = ""
        item = LIST_NUMBER.match(line.body)
        start = line.body_start + (item.end() if item else 0)
        self.bind_inline(start, line.body_end, is_choice=bool(CHOICE.match(line.body)))

    def bind_inline(self, start: int, end: int, is_choice: bool = False) -> None:
        waiting: list[Numeral] = []
        span: re.Match[str] | None = None
        for part in INLINE.finditer(self.text, start, end):
            waiting += self.numerals_in(start, part.start(), "prose")
            start = part.end()
            if part.lastgroup in ("code", "tex"):
                span = part
                waiting += self.numerals_in(part.start(), start, part.lastgroup)  # type: ignore[arg-type]
            elif part.lastgroup == "broken":
                raise Unbindable(f"broken marker at '{part[0]}'. Write it as <!--key-->")
            elif part.lastgroup == "marker":
                gap = self.text[span.end() : part.start()] if span else ""
                try:
                    self.bind_marker(
                        part["marker"], waiting, None if gap.strip("*") else span, is_choice
                    )
                except Unbindable as error:
                    self.report(str(error))
                waiting, span = [], None
        self.report_unbound(waiting + self.numerals_in(start, end, "prose"))

    def bind_marker(
        self, marker: str, waiting: list[Numeral], span: re.Match[str] | None, is_choice: bool
    ) -> None:
        keys = marker.split()
        if is_choice and self.names_a_worded_choice(keys):
            self.report_unbound(waiting)
            return
        values = self.look_up(keys)
        if all("numbers" in value for value in values):
            self.bind_numerals(marker.strip(), waiting, values)
            return
        wanted = "tex" if "tex" in values[0] else "code"
        if len(values) > 1 or not values[0].keys() & {"tex", "code", "listing"}:
            raise Unbindable(f"'{marker}' cannot be shown inside a line. Put it above its block")
        if not span or span.lastgroup != wanted:
            marks = "$…$" if wanted == "tex" else "backticks"
            raise Unbindable(f"'{marker}' is text, so its marker must follow {marks} directly")
        self.report_unbound([numeral for numeral in waiting if numeral.start < span.start()])
        self.count([numeral for numeral in waiting if numeral.start > span.start()], values[0])
        printed = span[0][1:-1]
        right = values[0].get(wanted) or quotation(printed, values[0]["listing"], marker)
        self.expect(marker, printed, right, Edit(span.start() + 1, span.end() - 1, right))

    def names_a_worded_choice(self, keys: list[str]) -> bool:
        """A choice in words has a name, but no recorded value."""
        if len(keys) != 1 or not keys[0].startswith(".") or keys[0].endswith(".steps"):
            return False
        return self.question + keys[0] not in self.entries(self.page_key)

    def bind_numerals(self, marker: str, waiting: list[Numeral], values: list[Entry]) -> None:
        wanted = [(number, value) for value in values for number in value["numbers"]]
        spare = len(waiting) - len(wanted)
        if spare < 0:
            numbers = ", ".join(number for number, _ in wanted)
            raise Unbindable(
                f"'{marker}' is {numbers}, but {len(waiting)} numerals stand before its marker. "
                f"Write all {len(wanted)} there"
            )
        self.report_unbound(waiting[:spare])
        for numeral, (number, value) in zip(waiting[spare:], wanted, strict=True):
            self.count([numeral], value)
            right = restyle(number, numeral.style)
            if numeral.printed != right:
                self.expect(marker, numeral.printed, right, *renumber(numeral, right))

    def bind_fence(self, fence: Block) -> None:
        opening, closing = fence.lines[0], fence.lines[-1]
        style: Style = "tex" if fence.language == "math" else "code"
        if fence.language == "python" and not fence.keys:
            return  # a listing: its numerals are in the script that is run
        inside = (opening.body_end, closing.start)
        if not fence.keys:
            for line in fence.lines[1:-1]:
                self.line = line.number
                self.report_unbound(self.numerals_in(line.body_start, line.body_end, style))
            return
        marker, values = " ".join(fence.keys), self.look_up(fence.keys)
        numerals = self.numerals_in(*inside, style)
        if all("numbers" in value for value in values):
            self.bind_numerals(marker, numerals, values)
            return
        part = "tex" if style == "tex" else "output"
        if not all(part in value for value in values):
            raise Unbindable(f"'{marker}' cannot fill a `{fence.language}` fence")
        self.count(numerals, values[0])
        texts = [value[part] for value in values]
        right = tex_lines(texts) if style == "tex" else "\n".join(texts).splitlines()
        body = "".join((opening.prefix + line).rstrip() + opening.ending for line in right)
        start = fence.lines[1].start
        printed = fence.inside
        if printed != right:
            pairs = zip([*printed, ""], [*right, ""], strict=False)
            row, (old, new) = next(
                ((i, p) for i, p in enumerate(pairs) if p[0] != p[1]), (0, ("", " "))
            )
            self.line += min(row + 1, len(printed))
            self.expect(marker, old, new, Edit(start, closing.start, body))

    def bind_table(self, table: Block) -> None:
        marker = " ".join(table.keys)
        values = self.look_up(table.keys) if table.keys else []
        if not all("table" in value for value in values):
            raise Unbindable(f"'{marker}' is not a table")
        rows = [row for value in values for row in value["table"]]
        body = table.lines[2:]
        for line in table.lines[:2] if values else table.lines:
            self.line = line.number
            for cell in cells_of(line):
                self.bind_inline(*cell)
        if not values:
            return
        if [len(cells_of(line)) for line in body] != [len(row) for row in rows]:
            self.reshape_table(marker, table, rows)
            return
        for line, row in zip(body, rows, strict=True):
            self.line = line.number
            for (start, end), right in zip(cells_of(line), row, strict=True):
                if right is None:
                    self.bind_inline(start, end)
                else:
                    self.count(self.numerals_in(start, end, "prose"), values[0])
                    self.expect(marker, self.text[start:end], right, Edit(start, end, right))

    def reshape_table(self, marker: str, table: Block, rows: list[list[str | None]]) -> None:
        size = f"'{marker}' has {len(rows)} rows of {len(rows[0]) if rows else 0} cells"
        columns = {len(cells_of(line)) for line in table.lines}
        if len(table.lines) < 2 or any(None in row or columns != {len(row)} for row in rows):
            raise Unbindable(f"{size}. Give the table that shape, then run `make sync`")
        head = table.lines[0]
        body = "".join(f"{head.ending}{head.prefix}| {' | '.join(map(str, row))} |" for row in rows)
        edit = Edit(table.lines[1].body_end, table.lines[-1].body_end, body)
        self.report(f"{size}, but the table has {len(table.lines) - 2}. Run `make sync`", edit)

    def look_up(self, keys: list[str]) -> list[Entry]:
        if not keys:
            raise Unbindable("this marker is empty. Write it as <!--key-->")
        return [self.value_of(key) for key in keys]

    def value_of(self, key: str) -> Entry:
        parts = KEY.fullmatch(key)
        if not parts:
            raise Unbindable(
                f"'{key}' is not a key. A remark to editors is written <!-- note: … -->"
            )
        page_key, name, view = parts[1] or self.page_key, parts[2], parts[3]
        if name.startswith("."):
            name = self.question + name
        entries = self.entries(page_key)
        if name not in entries:
            near = difflib.get_close_matches(name, entries, n=1)
            advice = f"Did you mean '{near[0]}'? If it is new," if near else "Record it, then"
            raise Unbindable(
                f"no result is called '{name}' in {page_key}.py. {advice} run `make sync`"
            )
        self.binding.used.append((self.line, page_key, name))
        if view and view not in entries[name]:
            kind = "a Step with symbols" if view == "formula" else "a Step"
            raise Unbindable(f"'{name}' has no {view}, because it is not {kind}")
        return {"tex": entries[name][view]} if view else entries[name]

    def numerals_in(self, start: int, end: int, style: Style) -> list[Numeral]:
        found = find_numerals(self.text, start, end, style)
        self.binding.numerals += [(numeral, "name") for numeral in found if numeral.is_name]
        return [numeral for numeral in found if not numeral.is_name]

    def count(self, numerals: list[Numeral], value: Entry) -> None:
        kind = "quoted" if "source" in value else "computed"
        self.binding.numerals += [(numeral, kind) for numeral in numerals]

    def expect(self, marker: str, printed: str, right: str, *edits: Edit) -> None:
        if printed != right:
            message = (
                f"the page prints {printed or 'nothing'}, but '{marker}' is {right or 'empty'}"
            )
            self.report(f"{message}. Run `make sync`", *edits)

    def report_unbound(self, numerals: list[Numeral]) -> None:
        for numeral in numerals:
            self.report(
                f"{numeral.printed} is bound to nothing. Record it in {self.page_key}.py, "
                f"write {numeral.printed}<!--its-key--> and run `make sync`"
            )

    def report(self, message: str, *edits: Edit) -> None:
        self.binding.findings.append(Finding(self.line, message, edits))
