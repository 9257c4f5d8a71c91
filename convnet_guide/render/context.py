"""What a page is rendered with: its language, its results and the interface's words."""

import posixpath
import tomllib
from dataclasses import dataclass
from functools import cache

from convnet_guide.source.glossary import Term
from convnet_guide.source.project import PageName, Project
from convnet_guide.source.results import Entry, Results


@dataclass(frozen=True)
class Context:
    page: PageName
    language: str
    results: Results
    glossary: list[Term]
    runtimes: frozenset[str] = frozenset()  # those that could be fetched

    @property
    def project(self) -> Project:
        return self.results.project

    @property
    def entries(self) -> dict[str, Entry]:
        return self.results.entries(self.page.key)

    def words(self, topic: str) -> dict[str, str]:
        return words(self.project, topic, self.language)

    def link_to(self, path: str) -> str:
        """A Markdown link's target, from this page to a path in the language's folder."""
        return posixpath.relpath(path, posixpath.dirname(self.page.path) or ".")


def words(project: Project, topic: str, language: str) -> dict[str, str]:
    """Interface text from web/interface/TOPIC.toml, where each key has a `th` and an `en`."""
    table = _parsed(project.read(str(project.web / f"interface/{topic}.toml")))
    return {key: texts[language] for key, texts in table.items()}


_parsed = cache(tomllib.loads)
