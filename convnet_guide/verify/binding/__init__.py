"""Hold a page against recorded results: each numeral is bound to a value, or is part of a name.

A marker binds what stands right before it. On a line of its own it binds the fence or table
below. `page:key` reads another page's result, and `.key` the current question's.
"""

import re

from convnet_guide.source.blocks import (
    CHOICE,
    INLINE,
    LIST_NUMBER,
    QUESTION,
    Block,
    Line,
    blocks_of,
    inside,
)
from convnet_guide.source.number_words import large_numbers_in, number_word_before
from convnet_guide.source.numerals import ANY_DIGIT, Numeral, Style
from convnet_guide.source.results import Entry
from convnet_guide.verify.binding.edits import Edit, Unbindable, quotation, tex_lines
from convnet_guide.verify.binding.equations import false_equations, runs_on
from convnet_guide.verify.binding.numbers import (
    CLOSED,
    bind_numerals,
    bind_word,
    numbers_of,
    refuse_other_unit,
)
from convnet_guide.verify.binding.state import Binding, BindingState, Entries, Finding
from convnet_guide.verify.binding.tables import bind_table

LAST_SENTENCE = re.compile(r"(?:[^.?!]|[.?!](?! )){1,120}\Z")
WORTH_READING = re.compile(rf"{ANY_DIGIT.pattern}|<!|-->")
TITLE = re.compile(r'title="([^"]*)"')
BULLET = re.compile(r"[-*+] ")
RESULT = re.compile(r"(?:=|\\approx) (-?[\d.{,}]+(?:\\%)?)\$\Z")


def bind(
    text: str,
    page_key: str,
    entries: Entries,
    names: tuple[str, ...] = (),
    before: Entries | None = None,
) -> Binding:
    binder = _Binder(text, page_key, entries, before or entries, names)
    for block in blocks_of(text):
        binder.bind_block(block)
    binder.evaluate("")
    binder.binding.findings.sort(key=lambda finding: finding.line)
    return binder.binding


def mend(text: str, binding: Binding) -> str:
    edits = [edit for finding in binding.findings for edit in finding.edits]
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end), reverse=True):
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text


class _Binder(BindingState):
    held = (0, "")
    """The last line typed, by its number. An equation may run on from it into the next."""

    def bind_block(self, block: Block) -> None:
        first = block.lines[0]
        self.line, found_before = first.number, len(self.binding.findings)
        try:
            if block.kind == "open fence":
                raise Unbindable("this code fence is never closed")
            if block.kind == "stray marker":
                raise Unbindable("a marker on its own line needs a fence or a table right below it")
            if block.kind == "fence":
                self.bind_fence(block)
            elif block.kind == "table":
                bind_table(self, block, self.bind_inline)
            else:
                self.bind_line(first)
        except Unbindable as error:
            self.refuse(error)
        self.refuse_moved(found_before)

    def bind_line(self, line: Line) -> None:
        if opening := QUESTION.match(line.body):
            self.question = opening[1]
        elif line.body == "</div>":
            self.question = ""
        item = LIST_NUMBER.match(line.body) or BULLET.match(line.body)
        start = line.body_start + (item.end() if item else 0)
        self.bind_inline(start, line.body_end, is_choice=bool(CHOICE.match(line.body)))

    def bind_inline(self, start: int, end: int, is_choice: bool = False) -> None:
        found_before = len(self.binding.findings)
        if WORTH_READING.search(self.text, start, end):
            self.bind_parts(start, end, is_choice)
        if len(self.binding.findings) == found_before:
            self.report_large_words(start, end)

    def bind_parts(self, start: int, end: int, is_choice: bool) -> None:
        found_before, first = len(self.binding.findings), start
        waiting: list[Numeral] = []
        span: re.Match[str] | None = None
        typed = [""]  # the line without its addresses, and without what a script wrote
        for part in INLINE.finditer(self.text, start, end):
            waiting += self.numerals_in(start, part.start(), "prose")
            typed[-1] += self.text[start : part.start()]
            start = part.end()
            if part.lastgroup in ("code", "tex"):
                span = part
                mark = "$" if part.lastgroup == "tex" else "`"
                typed += [mark + self.text[slice(*inside(part))] + mark, ""]
                waiting += self.numerals_in(part.start(), start, part.lastgroup)  # type: ignore[arg-type]
            elif part.lastgroup == "broken":
                raise Unbindable(f"broken marker at '{part[0]}'. Write it as <!--key-->")
            elif part.lastgroup == "marker":
                if span and self.text[span.end() : part.start()].strip("*"):
                    span = None
                try:
                    if self.bind_marker(part, first, waiting, span, is_choice):
                        result = RESULT.search(typed[-2])
                        typed[-2] = f"; {result[1]}" if result else ";"
                except Unbindable as error:
                    self.refuse(error)
                waiting, span = [], None
        self.report_unbound(waiting + self.numerals_in(start, end, "prose"))
        if len(self.binding.findings) == found_before:
            self.evaluate("".join(typed) + self.text[start:end])
        elif runs_on(self.held[1], self.text[first:end]):
            self.held = (0, "")  # half an equation says nothing

    def report_large_words(self, start: int, end: int) -> None:
        for word in large_numbers_in(self.text, start, end):
            is_prose = not any(
                part.start() <= word.start() < part.end()
                for part in INLINE.finditer(self.text, start, end)
            )
            if is_prose and word.end() not in self.word_ends:
                self.report(
                    f"'{' '.join(word[0].split())}' is a number, and is bound to nothing. "
                    "Record it in the page's script, and write it as 4<!--its-key--> million or "
                    "twenty<!--its-key-->"
                )

    def evaluate(self, typed: str) -> None:
        line, held = self.held
        if line == self.line - 1 and runs_on(held, typed):
            typed = f"{held} {typed}"
        else:
            self.binding.findings += [Finding(line, fault) for fault in false_equations(held)]
        self.held = (self.line, typed)

    def bind_marker(
        self,
        marker: re.Match[str],
        line_start: int,
        waiting: list[Numeral],
        span: re.Match[str] | None,
        is_choice: bool,
    ) -> bool:
        """Whether it binds the whole of the span before it."""
        keys = marker["marker"].split()
        ends = (numeral.end for numeral in waiting if numeral.role == "value")
        is_a_number = any(CLOSED.fullmatch(self.text, end, marker.start()) for end in ends)
        if is_choice and not is_a_number and self.names_a_worded_choice(keys):
            self.report_unbound(waiting)
            return False
        values = self.look_up(keys)
        word = number_word_before(self.text, line_start, marker.start())
        if all("claim" in value for value in values):
            self.report_unbound(waiting)
            self.hold_claims(keys, values, self.text[line_start : marker.start()])
        elif word and len(values) == len(numbers_of(values)) == 1:
            self.word_ends.add(word.end)
            bind_word(self, keys[0], word, values[0], waiting)
        elif all("numbers" in value for value in values):
            is_inside = span and waiting and waiting[-1].start > span.start()
            bind_numerals(self, keys, values, waiting, None if is_inside else marker.start())
        else:
            self.bind_span(" ".join(keys), values, waiting, span)
            return True
        return False

    def names_a_worded_choice(self, keys: list[str]) -> bool:
        """A choice in words has a name, but no recorded value."""
        if len(keys) != 1 or not re.fullmatch(r"\.[\w.-]+(?<!\.steps)", keys[0]):
            return False
        return self.question + keys[0] not in self.entries(self.page_key)

    def hold_claims(self, keys: list[str], values: list[Entry], words: str) -> None:
        for key in (key for key, value in zip(keys, values, strict=True) if not value["claim"]):
            sentence = LAST_SENTENCE.search(re.sub(r"<!--[^<>]*-->", "", words))
            said = sentence[0].strip() if sentence else ""
            self.report(f"'{key}' is no longer true, so reword the page or its claim: “{said}”")

    def bind_span(
        self, marker: str, values: list[Entry], waiting: list[Numeral], span: re.Match[str] | None
    ) -> None:
        value = values[0]
        wanted = "tex" if "steps" in value else "code"
        if len(values) > 1 or not value.keys() & {"steps", "code", "listing"}:
            raise Unbindable(f"'{marker}' cannot be shown inside a line. Put it above its block")
        if not span or span.lastgroup != wanted:
            marks = "$…$" if wanted == "tex" else "backticks"
            raise Unbindable(f"'{marker}' is text, so its marker must follow {marks} directly")
        self.report_unbound([numeral for numeral in waiting if numeral.start < span.start()])
        self.count([numeral for numeral in waiting if numeral.start > span.start()], value)
        if waiting and wanted == "tex":
            refuse_other_unit(self.text, marker, span.end(), None, value)
        start, end = inside(span)
        printed = self.text[start:end]
        right = value.get("steps") or value.get("code")
        right = right or quotation(printed, value["listing"], marker)
        if wanted == "tex":
            self.shown.append((printed, right, self.earlier_text([marker], "steps")))
        self.expect(marker, printed, right, Edit(start, end, right))

    def bind_fence(self, fence: Block) -> None:
        style: Style = "tex" if fence.language == "math" else "code"
        if title := TITLE.search(self.text, fence.lines[0].start, fence.lines[0].body_end):
            self.report_unbound(self.numerals_in(*title.span(1), "code"))
        if fence.language == "python" and not fence.keys:
            return  # a listing: its numerals are in the script that is run
        if not fence.keys:
            for line in fence.lines[1:-1]:
                self.line = line.number
                self.report_unbound(self.numerals_in(line.body_start, line.body_end, style))
            return
        marker, values = " ".join(fence.keys), self.look_up(fence.keys)
        numerals = self.numerals_in(fence.lines[0].body_end, fence.lines[-1].start, style)
        if all("numbers" in value for value in values):
            bind_numerals(self, fence.keys, values, numerals, None)
            self.evaluate(" ".join(fence.inside))
            return
        kind = "steps" if style == "tex" else "output"
        texts = [value.get(kind) for value in values]
        if None in texts:
            raise Unbindable(f"'{marker}' cannot fill a `{fence.language}` fence")
        self.count(numerals, values[0])
        whole = list(map(str, texts))
        before = self.earlier_text(fence.keys, kind)
        self.shown.append((" ".join(fence.inside), " ".join(whole), before))
        self.fill(fence, tex_lines(whole) if style == "tex" else "\n".join(whole).splitlines())

    def earlier_text(self, keys: list[str], kind: str) -> str:
        return " ".join(str(value.get(kind, "")) for value in self.earlier(keys))

    def fill(self, fence: Block, right: list[str]) -> None:
        opening, printed = fence.lines[0], fence.inside
        if printed != right:
            body = "".join((opening.prefix + line).rstrip() + opening.ending for line in right)
            pairs = enumerate(zip([*printed, ""], [*right, ""], strict=False))
            row, (old, new) = next(((at, p) for at, p in pairs if p[0] != p[1]), (0, ("", " ")))
            self.line += min(row + 1, len(printed))
            edit = Edit(fence.lines[1].start, fence.lines[-1].start, body)
            self.expect(" ".join(fence.keys), old, new, edit)
