"""Marks a program by running it, and names a slip by what the program does."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any, Literal

from snippets.marking.exercise import Exercise, Function
from snippets.marking.values import LONGEST, UNSHOWN, agree, shown


@dataclass
class Verdict:
    kind: Literal["passed", "missing", "nothing", "raised", "wrong"]
    function: str
    cases: int = 0
    passed: int = 0
    slip: str = ""
    given: str = ""
    aspect: str = ""
    """What differs, where several things are observed."""
    expected: str = ""
    got: str = ""
    printed: str = ""
    error: Exception | None = None


@dataclass
class Outcome:
    result: Any = None
    seen: Any = None
    error: Exception | None = None
    printed: str = ""

    def is_like(self, other: "Outcome") -> bool:
        return self._complaint == other._complaint and agree(self.seen, other.seen)

    @property
    def _complaint(self) -> str:
        """Keras numbers the names in its messages afresh for each model."""
        return re.sub(r"_?\d+", "", repr(self.error))


def mark(exercise: Exercise, names: dict[str, Any]) -> Verdict:
    """`names` is what the program defined."""
    if not callable(function := names.get(exercise.name)):
        return Verdict("missing", exercise.name)
    right, own = (list(outcomes(exercise, each)) for each in (exercise.right, function))
    failed = [i for i in range(len(right)) if not right[i].is_like(own[i])]
    verdict = Verdict("passed", exercise.name, len(right), len(right) - len(failed))
    if not failed:
        return verdict
    givens = [exercise.given(case) for case in exercise.fresh_cases()]
    smallest = min(failed, key=lambda i: (UNSHOWN in givens[i], len(givens[i])))
    expected, got = right[smallest], own[smallest]
    verdict.given, verdict.error, verdict.printed = givens[smallest], got.error, got.printed
    verdict.kind = "raised" if got.error else "nothing" if got.result is None else "wrong"
    verdict.expected, verdict.got = shown(expected.result), shown(got.result)
    if isinstance(expected.seen, dict) and isinstance(got.seen, dict):
        aspect = next(k for k, value in expected.seen.items() if not agree(value, got.seen.get(k)))
        verdict.aspect = aspect
        verdict.expected, verdict.got = shown(expected.seen[aspect]), shown(got.seen.get(aspect))
    if any(outcome.result is not None or outcome.error for outcome in own):
        verdict.slip = _slip_behind(exercise, own, right)
    return verdict


def _slip_behind(exercise: Exercise, own: list[Outcome], right: list[Outcome]) -> str:
    """The slip that goes wrong just as the program does, on the most cases."""
    counts = {}
    for slip in exercise.slips:
        names: dict[str, Any] = {}
        exec(exercise.slipped(slip), names)
        if count := _cases_explained(outcomes(exercise, names[exercise.name]), own, right):
            counts[slip] = count
    return max(counts, key=counts.__getitem__, default="")


def _cases_explained(slipped: Iterator[Outcome], own: list[Outcome], right: list[Outcome]) -> int:
    """One case that a slip doesn't explain rules it out, so the rest are never run."""
    count = 0
    for by_slip, got, expected in zip(slipped, own, right, strict=True):
        if not expected.is_like(by_slip):
            if not by_slip.is_like(got):
                return 0
            count += 1
    return count


def outcomes(exercise: Exercise, function: Function) -> Iterator[Outcome]:
    return (_outcome(exercise, function, case) for case in exercise.fresh_cases())


def _outcome(exercise: Exercise, function: Function, case: tuple[Any, ...]) -> Outcome:
    outcome = Outcome()
    with redirect_stdout(_Opening()) as printed, warnings.catch_warnings(action="ignore"):
        try:
            outcome.result = function(*case)
            if hasattr(outcome.result, "__next__"):
                outcome.result = list(outcome.result)
            if outcome.result is not None:
                outcome.seen = exercise.observe(outcome.result)
        except Exception as error:
            outcome.error = error
    outcome.printed = printed.getvalue()
    return outcome


class _Opening(io.StringIO):
    """Keeps only the start of what a program prints while it is being debugged."""

    def write(self, text: str) -> int:
        super().write(text[: max(LONGEST - self.tell(), 0)])
        return len(text)
