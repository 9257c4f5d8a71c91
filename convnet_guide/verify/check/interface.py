"""The interface's words: in both languages, with the same slots, and with no number to drift."""

import re
from collections.abc import Iterator
from pathlib import Path

from convnet_guide.source.numerals import values_in
from convnet_guide.source.project import LANGUAGES, Fault, Project, line_at
from convnet_guide.source.settings import line_of, read_toml

SLOT = re.compile(r"\{\w+\}")
# How a script, the renderer and a template each ask for a word by its key.
USES = {
    "web/scripts/**/*.js": r'\bsay\(\s*"([\w-]+)"',
    "**/*.py": r'\bwords(?:\("\w+"\))?\[["\']([\w-]+)["\']\]',
    "mkdocs/theme/**/*.html": r"\btext\.(\w+)",
}
FORMULA = re.compile(r"(?<=[a-z]) ?[−+] ?1\b")


def interface_faults(project: Project, names: tuple[str, ...]) -> Iterator[Fault]:
    known: set[str] = set()
    for path in sorted(project.web.glob("interface/*.toml")):
        file = shown(path, project)
        table = read_toml(project, file)
        known |= table.keys()
        for key, texts in table.items():
            if advice := fault_in(texts, names):
                yield Fault(file, line_of(key, file, project), f"'{key}' {advice}")
    for pattern, use in USES.items():
        for path in project.web.parent.glob(pattern):
            source = path.read_text("utf-8")
            for found in re.finditer(use, source):
                if found[1] not in known:
                    line = line_at(source, found.start())
                    said = f"no interface text is called '{found[1]}'. Add it under web/interface"
                    yield Fault(shown(path, project), line, said)


def fault_in(texts: object, names: tuple[str, ...]) -> str | None:
    if not isinstance(texts, dict) or texts.keys() != set(LANGUAGES):
        return 'needs both languages and nothing else: { th = "…", en = "…" }'
    if not all(isinstance(text, str) and text.strip() for text in texts.values()):
        return "needs some text in quotes for each language"
    if len({frozenset(SLOT.findall(text)) for text in texts.values()}) > 1:
        return "needs the same {slots} in both languages"
    if numerals := values_in(
        FORMULA.sub("", SLOT.sub("", " ".join(texts.values()))), "prose", names
    ):
        return f"holds {numerals[0]}, which nothing checks. Let the script fill it into a {{slot}}"
    return None


def shown(path: Path, project: Project) -> str:
    return (
        path.relative_to(project.root) if path.is_relative_to(project.root) else path
    ).as_posix()
