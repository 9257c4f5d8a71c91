"""Code exercises: how a page defines one, and how a reader's program is marked."""

from snippets.marking.exercise import EXERCISES, Cases, Exercise, exercise
from snippets.marking.verdict import Verdict, mark

__all__ = ["EXERCISES", "Cases", "Exercise", "Verdict", "exercise", "mark"]
