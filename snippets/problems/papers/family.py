"""A family of problems: its parts, and a set of variants that can be marked fairly."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Any

from snippets.problems.papers.rules import Operand, evaluate, tree_of
from snippets.problems.papers.skills import SKILLS
from snippets.problems.sets import MOST_DRAWS, SMALLEST_GAP

VARIANTS = 60
Givens = dict[str, Any]
Answer = Sequence[Operand]


@dataclass(frozen=True)
class Part:
    skill: str
    right: Answer
    slips: Mapping[str, Answer]
    steps: Mapping[str, Operand | Answer] = field(default_factory=dict)
    """Lines of working before the answer's own, by their symbols."""
    places: int = 0
    is_flags: bool = False
    """The answer is a yes or a no for each of several things."""


@dataclass(frozen=True)
class Family:
    draw: Callable[[Random], Givens | None]
    """Gives None for a draw that makes a poor problem."""
    parts: dict[str, Part]
    code: str = ""
    """A listing, with a {slot} for each given."""


def values(answer: Answer, known: Givens) -> list[float]:
    return [evaluate(tree_of(each), known) for each in answer]


def keys_of(family: Family, given: Givens) -> dict[str, list[float]]:
    keys: dict[str, list[float]] = {}
    for name, part in family.parts.items():
        keys[name] = values(part.right, given | keys)
    return keys


def is_fair(part: Part, known: Givens) -> bool:
    """Whether each answer that the part foresees points to one slip. A harmless slip is let be."""
    right = values(part.right, known)
    slips = [slip for each in part.slips.values() if (slip := values(each, known)) != right]
    return all(
        max(abs(x - y) for x, y in zip(a, b, strict=True)) >= SMALLEST_GAP
        for a, b in combinations([right, *slips], 2)
    )


def variants(name: str, family: Family) -> list[dict[str, Any]]:
    random, found = Random(name), {}
    for given in filter(None, (family.draw(random) for _ in range(MOST_DRAWS))):
        keys = keys_of(family, given)
        assert not given.keys() & keys.keys(), "a part and a given share a name"
        if all(is_fair(part, given | keys) for part in family.parts.values()):
            found[str(keys)] = {"given": given, "keys": keys}
        if len(found) == VARIANTS:
            return list(found.values())
    raise ValueError(f"'{name}' has too few fair problems. Widen the ranges that it draws from")


def trees(answer: Operand | Answer) -> list[Any]:
    return [tree_of(each) for each in (answer if isinstance(answer, Sequence) else [answer])]


def recorded(name: str, family: Family) -> dict[str, Any]:
    """What the browser needs. It holds no sentences, so both languages share it."""
    parts = [
        {
            "name": part_name,
            "skill": part.skill,
            **SKILLS[part.skill]._asdict(),
            "places": part.places,
            "isFlags": part.is_flags,
            "right": trees(part.right),
            "slips": {slip: trees(answer) for slip, answer in part.slips.items()},
            "steps": {symbol: trees(step) for symbol, step in part.steps.items()},
        }
        for part_name, part in family.parts.items()
    ]
    return {"code": family.code, "parts": parts, "variants": variants(name, family)}
