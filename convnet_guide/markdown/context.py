"""What a page is rendered with: its language, its results and the interface's words."""

import posixpath
import re
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from convnet_guide.source.document import Document, parse_document, read_document
from convnet_guide.source.glossary import Term
from convnet_guide.source.project import LANGUAGES, PageName, Project, linked_file
from convnet_guide.source.results import Entry, Results
from convnet_guide.source.settings import read_toml


@dataclass(frozen=True)
class Context:
    page: PageName
    language: str
    results: Results
    glossary: list[Term]
    runtimes: frozenset[str] = frozenset()  # those that could be fetched
    edited: dict[str, Document] = field(default_factory=dict)
    """By their files, pages as the host's hooks left them. The others are read from disk."""
    repository: str = ""  # its address, if the guide is published from one

    @property
    def project(self) -> Project:
        return self.results.project

    @property
    def entries(self) -> dict[str, Entry]:
        return self.results.entries(self.page.key)

    @cached_property
    def document(self) -> Document:
        return self._document_of(self.page)

    @cached_property
    def documents(self) -> dict[PageName, Document]:
        """Every page in this language."""
        pages = (p for p in self.results.pages.values() if self.project.has(p.file(self.language)))
        return {page: self._document_of(page) for page in pages}

    @property
    def lessons(self) -> list[Document]:
        return [document for page, document in self.documents.items() if page.lesson]

    def _document_of(self, page: PageName) -> Document:
        edited = self.edited.get(page.file(self.language))
        return edited or read_document(self.project, page, self.language)

    def reading(self, text: str) -> "Context":
        """The same, with other Markdown for this page."""
        document = parse_document(self.page, self.language, text)
        return replace(self, edited=self.edited | {document.file: document})

    @property
    def home(self) -> str:
        """The address of this language's home page. Addresses start from the site's root."""
        return address_of(f"docs/{self.language}/index.md")

    @property
    def address(self) -> str:
        return address_of(self.page.file(self.language))

    def url(self, address: str) -> str:
        """How this page links to an address, so that the site works under any sub-path."""
        path = posixpath.relpath(f"/{address}", f"/{self.address}")
        return path + "/" * (not address or address.endswith("/"))

    def file_at(self, path: str) -> str:
        """The file that a Markdown link on this page leads to."""
        return linked_file(path, self.page.file(self.language))

    def code_of(self, region: str) -> str:
        return self.entries.get(region, {}).get("listing", "")

    def words(self, topic: str) -> dict[str, str]:
        return words(self.project, topic, self.language)


def address_of(file: str) -> str:
    """Where a file of docs/ is published. The first language is at the site's root."""
    path = file.removeprefix("docs/").removeprefix(f"{LANGUAGES[0]}/")
    return re.sub(r"(?:^|(?<=/))index/$", "", re.sub(r"\.md$", "/", path))


def words(project: Project, topic: str, language: str) -> dict[str, str]:
    """Interface text from web/interface/TOPIC.toml, where each key has a `th` and an `en`."""
    file = project.web / f"interface/{topic}.toml"
    return _words(project, str(file), file.stat().st_mtime_ns, language)


@cache
def _words(project: Project, file: str, _modified: int, language: str) -> dict[str, str]:
    return {key: texts[language] for key, texts in read_toml(project, file).items()}
