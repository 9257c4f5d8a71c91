"""What binding a page keeps as it goes: the results that it looks up, and what it finds wrong."""

import difflib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from convnet_guide.source.numerals import Numeral, Style, find_numerals
from convnet_guide.source.results import Entry
from convnet_guide.source.settings import CITED
from convnet_guide.verify.binding.edits import Edit, Unbindable

KEY = re.compile(
    r"(?:(?P<page>\w+):)?(?P<name>\.?[\w-]+(?:\.[\w-]+)*?)"
    r"(?:\.(?P<view>steps|formula)|\[(?P<first>\d*)(?P<colon>:?)(?P<last>\d*)\])?",
    re.ASCII,
)
DIGITS, SEPARATOR = re.compile(r"\d+(?:\.\d+)?"), re.compile(r"(?:\{,\}|,)(?=\d{3})")
IF_A_NAME = "If it is part of a name, list that in docs/lecture.toml"
IF_QUOTED = "If it is quoted from another work, see docs/cited.toml"

Entries = Callable[[str], dict[str, Entry]]
"""A page's results, by the page's key."""


@dataclass(frozen=True)
class Finding:
    line: int
    message: str
    edits: tuple[Edit, ...] = ()
    """What `sync` does about it. With none, the author has to."""
    is_reordered: bool = False
    """The page may well be true, so `sync` must not go on as if it were out of date."""
    cause: str = ""


@dataclass
class Binding:
    findings: list[Finding] = field(default_factory=list)
    used: list[tuple[int, str, str]] = field(default_factory=list)
    """The line, page and key of every use of a result."""
    numerals: list[tuple[Numeral, str]] = field(default_factory=list)
    """Every numeral, as `bound`, `quoted` or `name`."""


@dataclass
class BindingState:
    text: str
    page_key: str
    entries: Entries
    before: Entries
    """The results that the page was last brought in line with."""
    names: tuple[str, ...]
    binding: Binding = field(default_factory=Binding)
    question: str = ""
    line: int = 0
    word_ends: set[int] = field(default_factory=set)
    """Where each number word that a marker binds ends."""
    shown: list[tuple[str, str, str]] = field(default_factory=list)
    """The block's bound text so far: as printed, as it should be, and as it was last synced."""

    def look_up(self, keys: list[str]) -> list[Entry]:
        if not keys:
            raise Unbindable("this marker is empty. Write it as <!--key-->")
        values = [self._value_of(key, self.entries) for key in keys]
        self.binding.used += [(self.line, *self._address(key)[1:]) for key in keys]
        return values

    def earlier(self, keys: list[str]) -> list[Entry]:
        try:
            return [self._value_of(key, self.before) for key in keys]
        except Unbindable:
            return []

    def _address(self, key: str) -> tuple[re.Match[str], str, str]:
        if not (parts := KEY.fullmatch(key)):
            advice = "A remark to editors is written <!-- note: … -->"
            raise Unbindable(f"'{key}' is not a key. {advice}")
        name = self.question * parts["name"].startswith(".") + parts["name"]
        return parts, parts["page"] or self.page_key, name

    def _value_of(self, key: str, source: Entries) -> Entry:
        parts, page_key, name = self._address(key)
        entries = source(page_key)
        if name not in entries and page_key == "cited":
            raise Unbindable(f"{CITED} has no '{name}'. Add it there", cause=f"cited:{name}")
        if name not in entries:
            near = difflib.get_close_matches(name, entries, n=1)
            advice = f"Did you mean '{near[0]}'? If it is new," if near else "Record it, then"
            group = name.split(".")[0]  # a renamed question takes all of its values with it
            is_group_gone = not any(each.split(".")[0] == group for each in entries)
            raise Unbindable(
                f"{page_key} has no result called '{name}'. {advice} run `make sync`",
                cause=f"{page_key}:{group if is_group_gone else name}",
            )
        entry = entries[name]
        if view := parts["view"]:
            if not (tex := entry.get("steps") if view == "steps" else entry.get("formula")):
                kind = "a Step with symbols" if view == "formula" else "a Step"
                raise Unbindable(f"'{name}' has no {view}, because it is not {kind}")
            if DIGITS.fullmatch(SEPARATOR.sub("", tex).removeprefix("-")):
                advice = "Wrap its first number in n(), as in Step(n(30) * 4), and run `make sync`"
                raise Unbindable(f"'{name}' has no working, only its result. {advice}", cause=name)
            return {"steps": tex}
        if parts["first"] is None:
            return entry
        first, last = int(parts["first"] or 0), int(parts["last"]) if parts["last"] else None
        if not (numbers := entry.get("numbers", [])[first : last if parts["colon"] else first + 1]):
            raise Unbindable(f"'{key}' picks no number from '{name}'. The first is {name}[0]")
        return entry | {"numbers": numbers}

    def numerals_in(self, start: int, end: int, style: Style) -> list[Numeral]:
        """Those that a marker could bind. The others are counted as names."""
        found = find_numerals(self.text, start, end, style, self.names)
        self.binding.numerals += [(numeral, "name") for numeral in found if numeral.role == "name"]
        return [numeral for numeral in found if numeral.role != "name"]

    def count(self, numerals: list[Numeral], value: Entry) -> None:
        kind = "quoted" if "source" in value else "bound"
        self.binding.numerals += [(numeral, kind) for numeral in numerals]

    def expect(self, marker: str, printed: str, right: str, *edits: Edit) -> None:
        if printed != right:
            said = f"the page prints {printed or 'nothing'}, but '{marker}' is {right or 'empty'}"
            self.report(f"{said}. Run `make sync`", *edits)

    def refuse_reordered(self, printed: Sequence[Any], known: list[list[Any]], said: str) -> bool:
        """Words may have moved with the values, and putting the values back would belie them."""
        is_reordered = printed not in known and sorted(printed) in map(sorted, known)
        if is_reordered:
            self.binding.findings.append(Finding(self.line, said, is_reordered=True))
        return is_reordered

    def refuse_moved(self, since: int) -> None:
        """Numbers that changed places without their markers, anywhere in the block just bound."""
        findings, shown, self.shown = self.binding.findings, self.shown, []
        mendable = [finding for finding in findings[since:] if finding.edits]
        if not mendable or not shown:
            return
        printed, *known = (
            DIGITS.findall(SEPARATOR.sub("", " ".join(texts))) for texts in zip(*shown, strict=True)
        )
        self.line = mendable[0].line
        said = (
            "these numbers are in another order than their markers. "
            "Move each marker with its number, or put the numbers back"
        )
        if self.refuse_reordered(printed, known, said):
            findings[since:] = [finding for finding in findings[since:] if not finding.edits]

    def report_unbound(self, numerals: list[Numeral]) -> None:
        for numeral in numerals:
            if numeral.role == "value":
                is_glued = re.search(r"[A-Za-z]-?\Z", self.text[: numeral.start][-2:])
                self.report(
                    f"{numeral.printed} is bound to nothing. Record it in the page's script, "
                    f"write {numeral.printed}<!--its-key--> and run `make sync`. "
                    + (IF_A_NAME if is_glued else IF_QUOTED)
                )
            else:
                self.binding.numerals.append((numeral, "name"))

    def refuse(self, error: Unbindable) -> None:
        self.binding.findings.append(Finding(self.line, str(error), cause=error.cause))

    def report(self, message: str, *edits: Edit) -> None:
        self.binding.findings.append(Finding(self.line, message, edits))
