"""From a generator to a set of distinct problems that can be marked fairly."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from random import Random
from typing import Any

from snippets.record import Data, Page
from snippets.record.format import Entry
from snippets.record.values import entry, numbers_in

OTHERS = 50
FEWEST_SLIPS = 2
MOST_DRAWS = 20_000
# Decimals are marked to two places, so answers closer than this could be taken for each other.
SMALLEST_GAP = 0.011


@dataclass(frozen=True)
class Problem:
    given: dict[str, Any]
    working: dict[str, Any]
    right: Any
    slips: dict[str, Any]
    solve: Data | None = None
    """The same problem for its explorer, from snippets.explorers, if its kind has one."""


Generator = Callable[[Random], Problem | None]
"""Gives None for a draw that makes a poor problem."""


def gap(a: Any, b: Any) -> float:
    return max(abs(x.value - y.value) for x, y in zip(numbers_in(a), numbers_in(b), strict=True))


def fair_problems(generate: Generator, seed: str) -> Iterator[dict[str, Any]]:
    """Problems in which each answer points to one slip. A slip that does no harm is left out."""
    random, seen = Random(seed), set()
    for problem in filter(None, (generate(random) for _ in range(MOST_DRAWS))):
        slips = {name: x for name, x in problem.slips.items() if gap(x, problem.right) > 1e-9}
        pairs = combinations([problem.right, *slips.values()], 2)
        if len(slips) < FEWEST_SLIPS or any(gap(*pair) < SMALLEST_GAP for pair in pairs):
            continue
        given = str([entry(value) for value in problem.given.values()])
        if given not in seen:
            seen.add(given)
            link = {"solve": problem.solve} if problem.solve else {}
            yield problem.given | problem.working | {"right": problem.right} | slips | link
    raise ValueError(f"'{seed}' has too few fair problems. Widen the ranges that it draws from")


def record_problems(page: Page, question: str, generate: Generator) -> None:
    """Record one problem for the page to print, and beside each of its values the others'.

    The printed one is the template for the rest, so it must have every slip and every step.
    """
    problems = fair_problems(generate, seed=question)
    others = list(islice(problems, OTHERS))
    names = {name for problem in others for name in problem}
    page[question] = printed = next(problem for problem in problems if problem.keys() >= names)
    for name in printed:
        column: list[Entry] = [entry(each[name]) if name in each else {} for each in others]
        fields = sorted(
            {field for value in column for field in value} - {"formula", "columns", "rows"}
        )
        page.entries[f"{question}.{name}"]["others"] = {
            field: [value.get(field) for value in column] for field in fields
        }
