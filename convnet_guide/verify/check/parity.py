"""Thai against English: the same headings, keys, listings, figures and questions."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, zip_longest

from convnet_guide.source.blocks import INLINE
from convnet_guide.source.project import Fault
from convnet_guide.source.questions import Choice, Question
from convnet_guide.verify.check.page import CheckedPage

Placed = list[tuple[int, str]]
TERM = re.compile(r"[a-z][a-z\d_]+?(?=(?:e?s)?\b)")


def skeleton(page: CheckedPage) -> dict[str, Placed]:
    """What both languages have in the same order."""
    outline = page.outline
    questions = [(q.first_line, " ".join(q.attributes.values())) for q in page.questions]
    return {
        "heading": [
            (h.line, " ".join(["#" * h.level, h.id, *map(str, h.slides)])) for h in outline.headings
        ],
        "listing": outline.regions,
        "figure": outline.figures,
        "explorer": outline.named("explorer"),
        "figure to touch": outline.named("figure"),
        "link to an explorer": outline.named("solve"),
        "drill": outline.named("drill"),
        "question": questions,
        "exercise": [(x.first_line, f"{x.id}, {len(x.hints)} hints") for x in page.exercises],
        "choice": [(c.line, f"{q.id}.{c.name}") for q in page.questions for c in q.choices],
    }


def givens(page: CheckedPage) -> dict[str, Placed]:
    return {"given": [given for question in page.questions for given in givens_of(question)]}


def givens_of(question: Question) -> Placed:
    """Words tell what each is, and only the other language can vouch for those."""
    lines = [*enumerate(question.prompt, question.first_line + 1)]
    lines += [(choice.line, choice.text) for choice in question.choices]
    return [
        (line, f"{question.id}: {key}")
        for line, text in lines
        for part in INLINE.finditer(text)
        for key in (part["marker"] or "").split()
    ]


@cache
def terms_of(choice: str) -> set[str]:
    return set(TERM.findall(re.sub("<!--.*?-->", "", choice).lower()))


def swapped_choices(thai: CheckedPage, english: CheckedPage) -> Iterator[Fault]:
    """Thai keeps code, symbols and many terms in English, so those tell which choice is which."""

    def shared(one: Choice, other: Choice) -> int:
        return len(terms_of(one.text) & terms_of(other.text))

    for ours, theirs in zip(thai.questions, english.questions, strict=True):
        for (a, twin_a), (b, twin_b) in combinations(
            zip(ours.choices, theirs.choices, strict=True), 2
        ):
            gains = shared(a, twin_b) - shared(a, twin_a), shared(b, twin_a) - shared(b, twin_b)
            if min(gains) >= 0 and max(gains) > 0:
                where = f"{english.file}:{twin_a.line}"
                said = f"'{a.name}' and '{b.name}' seem to have changed places here or in {where}"
                yield Fault(thai.file, a.line, f"{said}. Keep each choice's words with its marker")


def keys_by_section(page: CheckedPage) -> dict[tuple[str, str], int]:
    """Word order differs between the languages, so a section's keys and pointers may move."""
    used = [(line, name) for line, _, name in page.binding.used] + page.outline.pointers
    return {(page.outline.section_at(line), name): line for line, name in used}


def parity_faults(thai: CheckedPage, english: CheckedPage) -> list[Fault]:
    """Only the first kind that is found, since it would show as the later kinds too."""
    return (
        [*out_of_order(thai, english, skeleton)]
        or [*missing_keys(thai, english)]
        or [*out_of_order(thai, english, givens)]
        or [*swapped_choices(thai, english)]
    )


def out_of_order(
    thai: CheckedPage, english: CheckedPage, read: Callable[[CheckedPage], dict[str, Placed]]
) -> Iterator[Fault]:
    for (kind, ours), theirs in zip(read(thai).items(), read(english).values(), strict=True):
        for (line, one), (other_line, other) in zip_longest(ours, theirs, fillvalue=(1, "nothing")):
            if one != other:
                where = f"{english.file}:{other_line}"
                message = f"{kind} '{one}' stands where {where} has '{other}'. Make the two agree"
                yield Fault(thai.file, line, message)
                return


def missing_keys(thai: CheckedPage, english: CheckedPage) -> Iterator[Fault]:
    keys = {page.file: keys_by_section(page) for page in (thai, english)}
    for page, twin in ((thai, english), (english, thai)):
        for (section, name), line in keys[page.file].items():
            if (section, name) not in keys[twin.file]:
                message = (
                    f"'{name}' is shown here but not under #{section} in {twin.file}. Add it there"
                )
                yield Fault(page.file, line, message)
