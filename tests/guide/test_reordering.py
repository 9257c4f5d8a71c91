"""However a true page is reordered, sync keeps each value with its words, now and later."""

import random
import re
import zlib
from pathlib import Path

import pytest

from convnet_guide.source.project import LANGUAGES, Project
from convnet_guide.verify.binding import bind, mend

PROJECT = Project(Path(__file__).parents[2])
every_page = pytest.mark.parametrize(
    ("page", "language"),
    [(page, language) for page in PROJECT.pages() for language in LANGUAGES],
    ids=lambda part: getattr(part, "key", part),
)
SEAM = "\N{INVISIBLE SEPARATOR}"
WHOLE_OR_GAP = re.compile(
    r"`[^`]*`|\$[^$]*\$|<!--.*?-->|\([^()]*\)|(?P<gap> )(?=[^\W\d_])(?!million|thousand|ล้าน|[KMG]B)"
)
LINE_START = re.compile(r"[ >]*(?:\d+\. |- (?:\[.\] )?)?")
TABLE = re.compile(r"(?m)(?<=-->\n)(?:[ >]*\|.*\n)+")


def changed_input(results):
    """Results in which every number and cell is new, and different from its neighbours."""

    def entries(page_key):
        def fresh(*place):
            return str(zlib.crc32(repr(place).encode()) % 900 + 100)

        changed = {}
        for key, entry in results.entries(page_key).items():
            changed[key] = dict(entry)
            if "numbers" in entry:
                changed[key]["numbers"] = [fresh(key, at) for at in range(len(entry["numbers"]))]
            if "table" in entry:
                changed[key]["table"] = [
                    [cell and fresh(key, row, column) for column, cell in enumerate(cells)]
                    for row, cells in enumerate(entry["table"])
                ]
        return changed

    known = {}
    return lambda page_key: known.get(page_key) or known.setdefault(page_key, entries(page_key))


def synced(text, page, results):
    """The text after a change of input, and the lines that sync left to their author."""
    binding = bind(text, page.key, changed_input(results), results.names, before=results.entries)
    refused = {finding.line for finding in binding.findings if not finding.edits}
    return mend(text, binding), refused


def is_prose(line):
    return "-->" in line and not re.match(r"[ >]*(?:\||<!--|<div)", line)


def in_phrases(line):
    """Cut before every word, which is finer than any writer's clauses."""
    start = LINE_START.match(line)[0]
    rest = WHOLE_OR_GAP.sub(lambda part: SEAM + " " if part["gap"] else part[0], line[len(start) :])
    return start, f"{SEAM} {rest}{SEAM}"


def shuffled(line, seed):
    start, *phrases, end = line.split(SEAM)
    random.Random(seed).shuffle(phrases)
    return SEAM.join([start, *phrases, end])


@every_page
def test_shuffling_words_and_then_syncing_equals_syncing_and_then_shuffling(
    page, language, results
):
    lines = PROJECT.read(page.file(language)).split("\n")
    prose = [at for at, line in enumerate(lines) if is_prose(line)]
    for at in prose:
        lines[at] = "".join(in_phrases(lines[at]))
    expected = synced("\n".join(lines), page, results)[0].split("\n")
    for seed in range(3):
        mixed = [shuffled(line, seed) if at in prose else line for at, line in enumerate(lines)]
        text, refused = synced("\n".join(mixed), page, results)
        for at, line in ((at, text.split("\n")[at]) for at in prose):
            phrases = (each.split(SEAM) for each in (line, shuffled(expected[at], seed), mixed[at]))
            for got, right, untouched in zip(*phrases, strict=True):
                assert got == right or (got == untouched and at + 1 in refused), line
    assert not prose or any(expected[at] != lines[at] for at in prose)


def rearranged(table, seed):
    head, rule, *rows = (re.split(r"(?<!\\)\|", line) for line in table.splitlines())
    order = list(range(1, len(head) - 1))
    random.Random(seed).shuffle(order)
    if "<!--@" in "".join(rows[0]):
        random.Random(seed).shuffle(rows)
    lines = ([row[0], *(row[at] for at in order), row[-1]] for row in (head, rule, *rows))
    return "".join("|".join(cells) + "\n" for cells in lines)


@every_page
def test_values_follow_their_rows_and_columns(page, language, results):
    text = PROJECT.read(page.file(language))
    expected = TABLE.findall(synced(text, page, results)[0])
    for seed in range(3):
        mixed = TABLE.sub(lambda table, seed=seed: rearranged(table[0], seed), text)
        assert not bind(mixed, page.key, results.entries, results.names).findings
        got = TABLE.findall(synced(mixed, page, results)[0])
        assert got == [rearranged(table, seed) for table in expected]
    assert all(after != before for after, before in zip(expected, TABLE.findall(text), strict=True))
