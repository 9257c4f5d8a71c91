"""Pages made from what the lessons already say, so that nothing is written twice."""

import re
from collections.abc import Callable, Iterator
from html import escape

from convnet_guide.render.context import Context
from convnet_guide.source.outline import Heading, outline_of, sections_of
from convnet_guide.source.project import PageName

PLACEHOLDER = re.compile(r'<div data-gather="(\w+)"></div>')
OUTSIDE_LINK = re.compile(r"\[([^\[\]]+)\]\((https://[^()\s]+)\)")
KEY_POINT = re.compile(r"^> \[!key\] (.*)\n((?:>.*\n)*)", re.MULTILINE)


def pages(context: Context) -> Iterator[tuple[PageName, str, list[Heading]]]:
    for page in context.results.pages.values():
        if context.project.has(page.file(context.language)):
            text = context.project.read(page.file(context.language))
            yield page, text, outline_of(text).headings


def slide_map(context: Context) -> str:
    words = context.words("site")
    rows = sorted(
        (slide, f"[§{page.lesson}]({page.path})", f"[{heading.title}]({page.path}#{heading.id})")
        for page, _, headings in pages(context)
        for heading in headings
        for slide in heading.slides
    )
    head = [(words["slide"], words["lesson"], words["heading"]), ("--:", "---", "---")]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [*head, *rows])


def revision_sheet(context: Context) -> str:
    """Each lesson's key boxes and the points that the lecturer highlighted."""
    parts = []
    for page, text, headings in pages(context):
        if not page.lesson:
            continue
        sheet = [f"## [{page.lesson}. {headings[0].title}]({page.path}) {{#{page.key}}}"]
        for title, body in KEY_POINT.findall(text):
            sheet.append(f"**{title}**\n{{.point}}\n\n" + re.sub(r"(?m)^> ?", "", body))
        highlighted = sections_of(text).get("highlighted", "").splitlines()
        sheet.append(f"**{context.words('site')['highlighted']}**\n{{.point}}")
        sheet.append("\n".join(line for line in highlighted if line.startswith("- ")))
        parts.append("\n\n".join(sheet).replace("](#", f"]({page.path}#"))
    return "\n\n".join(parts)


def glossary(context: Context) -> str:
    entries = []
    for term in sorted(context.glossary, key=lambda term: term.english.lower()):
        page = PageName(term.taught.partition("#")[0])
        place = f"§{page.lesson}" if page.lesson else context.words("site")["foundations"]
        entries.append(
            f'<dt id="{term.id}">{escape(term.english)} '
            f'<span lang="th">{escape(term.thai)}</span></dt>\n'
            f'<dd markdown="span">{term.meanings[context.language]} [{place}]({term.taught})</dd>'
        )
    return '<dl markdown="block">\n' + "\n".join(entries) + "\n</dl>"


def sources(context: Context) -> str:
    """Every outside work that a page links to, with the pages that cite it."""
    titles: dict[str, str] = {}
    citing: dict[str, dict[str, None]] = {}
    for page, text, headings in pages(context):
        for title, address in OUTSIDE_LINK.findall(text):
            titles[address] = max(titles.get(address, ""), title, key=len)
            name = f"§{page.lesson}" if page.lesson else headings[0].title
            citing.setdefault(address, {})[f"[{name}]({page.path})"] = None
    cited_in = context.words("site")["cited_in"]
    return "\n".join(
        f"- [{title}]({address}), {cited_in} {', '.join(citing[address])}"
        for address, title in sorted(titles.items(), key=lambda item: item[1].lower())
    )


GATHERERS: dict[str, Callable[[Context], str]] = {
    "slides": slide_map,
    "revision": revision_sheet,
    "glossary": glossary,
    "sources": sources,
}


def with_gathered(markdown: str, context: Context) -> str:
    def gathered(found: re.Match[str]) -> str:
        opening = f'<div class="gathered" data-gather="{found[1]}" markdown="block">'
        return f"{opening}\n\n{GATHERERS[found[1]](context)}\n\n</div>"

    return PLACEHOLDER.sub(gathered, markdown)
