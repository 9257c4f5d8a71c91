"""The one object that each module of a page fills in."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from snippets.record.format import Entry
from snippets.record.values import Blank, Code, entry

KEY = re.compile(r"[a-z][\w-]*(\.[\w-]+)*", re.ASCII)
Values = dict[str, Any]
"""Values by key. A dict among them gives each of its items the key `key.name`."""
Worked = TypeVar("Worked", bound=Callable[..., Values])


class Page:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self.figures: dict[str, Any] = {}
        self.varying: set[str] = set()

    def example(self, work: Worked) -> Worked:
        """Record what a function gives. Its givens are its arguments' defaults."""
        for key, value in work().items():
            self[key] = value
        return work

    def question(self, id: str) -> Callable[[Worked], Worked]:
        """Likewise under a question's id, so that inside the question a key is written `.name`."""

        def record(work: Worked) -> Worked:
            self[id] = work()
            return work

        return record

    def __setitem__(self, key: str, value: Any) -> None:
        if not KEY.fullmatch(key) or key.endswith((".steps", ".formula")):
            raise ValueError(f"'{key}' cannot be a key: use letters, digits, - and _")
        if isinstance(value, dict):
            for name, part in value.items():
                self[f"{key}.{name}"] = part
        elif key in self.entries or key in self.figures:
            raise ValueError(f"'{key}' is recorded twice")
        elif hasattr(value, "savefig"):
            self.figures[key] = value
        else:
            self.entries[key] = entry(value)
        if isinstance(value, Blank):
            self[key] = {name: Code(text) for name, text in value.slips.items()}

    def cite(self, source: str, **figures: Any) -> None:
        """Record figures that no code here can produce, with where they were read."""
        for key, value in figures.items():
            self[key] = value
            self.entries[key]["source"] = source

    def varies(self, *keys: str) -> None:
        """Name outputs and figures of training runs, whose digits differ between processors.

        Tests then compare everything but those digits, so assert a floor in the script.
        """
        self.varying.update(keys)
