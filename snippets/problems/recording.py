"""A kind's set of problems, as the practice page or a paper needs it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from snippets.problems.problem import Kind, Part, Problem, fair_problems, harmful_slips, trees
from snippets.problems.skills import SKILLS
from snippets.record import Page, Values
from snippets.record.format import Entry
from snippets.record.values import entry

OTHER_DRILLS = 50
FEWEST_SLIPS = 2
VARIANTS = 60


def record_drill(page: Page, question: str, kind: Kind) -> None:
    """Record one problem for the page to print, and beside each of its values the others'.

    The printed one is the template for the rest, so it must have every slip and every step.
    """
    drills = _drills(kind, seed=question)
    others = list(islice(drills, OTHER_DRILLS))
    names = {name for drill in others for name in drill}
    page[question] = printed = next(drill for drill in drills if drill.keys() >= names)
    for name in printed:
        column: list[Entry] = [entry(each[name]) if name in each else {} for each in others]
        fields = sorted(
            {field for value in column for field in value} - {"formula", "columns", "rows"}
        )
        page.entries[f"{question}.{name}"]["others"] = {
            field: [value.get(field) for value in column] for field in fields
        }


def _drills(kind: Kind, seed: str) -> Iterator[Values]:
    """Problems that all differ, each as the values that its question's markers name."""
    seen = set()
    for problem in fair_problems(kind, seed):
        given = str([entry(value) for value in problem.given.values()])
        if given not in seen and (values := _values(problem)):
            seen.add(given)
            yield values


def _values(problem: Problem) -> Values | None:
    link = {"solve": problem.solve} if problem.solve else {}
    if not problem.parts:  # its form marks it, from the given called "data"
        return {**problem.given, **link}
    [part] = problem.parts.values()
    slips = harmful_slips(part, problem.given)
    values = {**problem.given, **part.steps, "right": part.right, **slips, **link}
    return values if len(slips) >= FEWEST_SLIPS else None


def for_papers(name: str, kind: Kind) -> dict[str, Any]:
    """Its parts once, and the givens and keys of each variant. It holds no sentences."""
    problems = fair_problems(kind, seed=name)
    variants: dict[str, Values] = {}
    while len(variants) < VARIANTS:
        problem = next(problems)
        keys = problem.keys()
        variants[str(keys)] = {"given": problem.given, "keys": keys}
    parts = _parts(problem)
    if parts != _parts(next(problems)):
        raise ValueError(f"the parts of '{name}' differ between draws. Refer to givens by name")
    return {
        "form": problem.form,
        "code": problem.code,
        "parts": parts,
        "variants": list(variants.values()),
    }


def _parts(problem: Problem) -> list[dict[str, Any]]:
    return [_part(name, part) for name, part in problem.parts.items()]


def _part(name: str, part: Part) -> dict[str, Any]:
    return {
        "name": name,
        "skill": part.skill,
        **SKILLS[part.skill].recorded(),
        "places": part.places,
        "unit": part.unit,
        "isFlags": part.is_flags,
        "right": trees(part.right),
        "routes": [trees(route) for route in part.routes],
        "slips": {slip: trees(answer) for slip, answer in part.slips.items()},
        "steps": {symbol: trees(step) for symbol, step in part.steps.items()},
    }
