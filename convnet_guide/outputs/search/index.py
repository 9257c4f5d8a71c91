"""The search index of one language: its pages, glossary and errors, and the text to be indexed."""

import re
from dataclasses import replace
from typing import Any

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.pages import RenderedPage
from convnet_guide.outputs.search.postings import Entry, postings
from convnet_guide.outputs.search.sections import Section, sections_of
from convnet_guide.outputs.search.words import fold, phrase_of, rules, stem
from convnet_guide.source.document import read_document
from convnet_guide.source.project import PageName
from convnet_guide.source.searches import read_searches

HELP = "help.md"
QUOTED = r'"(.+?)"'
# What a reader calls a figure that can be touched, which its page seldom says.
FIGURE_WORDS = {
    "th": "ภาพโต้ตอบ ลองเล่น แอนิเมชัน interactive demo",
    "en": "interactive figure demo animation",
}


def search_files(pages: list[RenderedPage]) -> dict[str, dict[str, Any]]:
    """By the ending of each file's name: the index, and the text for excerpts, which can wait."""
    context = pages[0].context
    read = [(page, found) for page in pages if (found := sections_of(page))]
    sections = {f"{page.context.address}#{s.id}": s for page, found in read for s in found}
    for page, found in read:
        source = read_document(context.project, page.context.page, context.language)
        top = replace(found[0], text=f"{found[0].text} {source.front.description}")
        sections[f"{page.context.address}#{top.id}"] = top
    names = tuple(phrase_of([fold(name)]) for term in context.glossary for name in term.names)
    index = {
        "rules": rules(),
        "pages": [described(page, found) for page, found in read],
        "glossary": [
            {"names": term.names, "taught": heading_address(term.taught, context)}
            for term in context.glossary
        ],
        "errors": [
            [f"{page.context.address}#{section.id}", quoted]
            for page, found in read
            if page.context.page.path == HELP
            for section in found
            for quoted in quoted_errors(section)
        ],
        "spellings": spellings(list(sections.values())),
        **postings(entries_of(sections, context), names),
    }
    return {
        "": index,
        "-text": {address: " ".join(each.text.split()) for address, each in sections.items()},
    }


def quoted_errors(entry: Section) -> list[str]:
    """An error's key words, as its entry quotes them. One word alone is a string in some code."""
    quoted = re.findall(QUOTED, f"{entry.title} {entry.text}") if entry.outputs else []
    return [words for words in quoted if " " in words]


def kind_of(page: PageName) -> str:
    if page.is_taught:
        return "lesson" if page.lesson else page.path.split("/")[0]
    return "help" if page.path == HELP else "other"


def described(page: RenderedPage, sections: list[Section]) -> dict[str, Any]:
    return {
        "url": page.context.address,
        "title": page.title,
        "kind": kind_of(page.context.page),
        "sections": [[s.id, s.title, *map(int, re.findall(r"\d+", s.slides))] for s in sections],
    }


def spellings(sections: list[Section]) -> list[str]:
    """A slip in an ending stops a word being stemmed, so typos are held against whole words."""
    used = re.findall("[a-z]{5,}", " ".join(f"{s.title} {s.text}" for s in sections).lower())
    return sorted(word for word in set(used) if word != stem(word))


def lines_of(section: Section, language: str) -> list[str]:
    title = re.sub(r"^\d+\. ", "", section.title)  # a lesson's number is no word of its subject
    return [title] + [f"{title} {FIGURE_WORDS[language]}"] * section.has_figure


def entries_of(sections: dict[str, Section], context: Context) -> list[Entry]:
    """A link's words count for the heading that it leads to, as a term's meaning does."""
    entries = {
        address: Entry(
            lines_of(s, context.language),
            [("text", s.text), ("hidden", s.hidden), *(("stressed", x) for x in s.stressed)],
        )
        for address, s in sections.items()
    }
    said_of = sorted({link for each in sections.values() for link in each.links})
    for term in context.glossary:
        said = f"{term.english} {term.thai} {term.meanings[context.language]}"
        said_of.append((heading_address(term.taught, context), said))
    for address, words in said_of:
        if address in entries:
            entries[address].texts.append(("text", words))
    for searches in read_searches(context.project):
        if entry := entries.get(heading_address(searches.heading, context)):
            entry.lines += sorted(searches.by_language.get(context.language, []))
    return list(entries.values())


def heading_address(heading: str, context: Context) -> str:
    return context.home + heading.removeprefix("index.md").replace(".md", "/")
