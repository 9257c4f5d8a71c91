"""What other files say of a page's headings: searches, feedback, and links that readers hold."""

import posixpath
import re
from collections.abc import Iterator

from convnet_guide.source.glossary import read_glossary
from convnet_guide.source.project import LANGUAGES, Fault, GuideError, Project, line_at
from convnet_guide.source.searches import read_searches
from convnet_guide.source.settings import line_of, read_toml
from convnet_guide.verify.check.references import Pages, heading_fault

RELEASED = "docs/released.toml"
# Where feedback on an answer or an error sends the reader, as in "10-iou-map/#iou".
FEEDBACK_FILES = ("snippets/problems/**/*.py", "convnet_guide/kernel/*.py")
FEEDBACK_LINK = re.compile(r'"([\w/-]+)/#([\w-]+)"')


def missing_page(heading: str, pages: Pages) -> str:
    """Its page, if that has gone, which is then the one cause of many faults."""
    path = heading.partition("#")[0]
    return "" if f"docs/{LANGUAGES[0]}/{path}" in pages else path


def search_faults(pages: Pages, project: Project) -> Iterator[Fault]:
    for searches in read_searches(project):
        if fault := heading_fault(searches.heading, pages):
            line = line_of(searches.id, searches.file, project)
            said = f"{fault}. Rename or remove these searches"
            yield Fault(searches.file, line, said, cause=missing_page(searches.heading, pages))


def feedback_faults(pages: Pages, project: Project) -> Iterator[Fault]:
    for file in (file for pattern in FEEDBACK_FILES for file in project.glob(pattern)):
        source = project.read(file)
        for link in FEEDBACK_LINK.finditer(source):
            heading = f"{link[1]}.md#{link[2]}"
            if fault := heading_fault(heading, pages):
                line = line_at(source, link.start())
                said = f"{fault}. Mend this link, and run `make sync`"
                yield Fault(file, line, said, cause=missing_page(heading, pages))


def released_faults(pages: Pages, project: Project) -> Iterator[Fault]:
    gathered = {
        "glossary": {term.id for term in read_glossary(project)},
        "revision": {page.name.key for page in pages.values() if page.name.lesson},
    }
    for path, anchors in read_toml(project, RELEASED).items():
        line = line_of(path, RELEASED, project)
        if not isinstance(anchors, list):
            raise GuideError(Fault(RELEASED, line, 'list a page\'s anchors: "page.md" = ["top"]'))
        for file in (posixpath.join("docs", language, path) for language in LANGUAGES):
            if file not in pages:
                said = f"readers hold links to {path}. Keep its name, or give up those links here"
                yield Fault(RELEASED, line, said, cause=path)
            elif pages[file].is_whole:
                made = (gathered.get(name, ()) for _, name in pages[file].outline.named("gather"))
                for anchor in sorted(set(map(str, anchors)).difference(pages[file].anchors, *made)):
                    said = (
                        f"readers hold links to #{anchor}, which {file} no longer has. Put "
                        f'<span id="{anchor}"></span> where they should land, '
                        f'or delete "{anchor}" from this list'
                    )
                    yield Fault(RELEASED, line, said, cause=f"{path}#{anchor}")
