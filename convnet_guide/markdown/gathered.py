"""Pages made from what the lessons already say, so that nothing is written twice."""

from collections.abc import Callable, Iterator
from html import escape

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.inserts import Insert, blocks, inline, raw
from convnet_guide.source.config import read_nav
from convnet_guide.source.project import PageName


def slide_map(context: Context) -> str:
    words = context.words("site")
    places = sorted(
        (slide, page.path, at, heading.title, heading.id, page.lesson)
        for page, document in context.documents.items()
        for at, heading in enumerate(document.outline.headings)
        for slide in heading.slides
    )
    # A row's id is the same in both languages, so that the language switch keeps the place.
    rows = [
        (slide, f"[§{lesson}]({path}){{#slide-{slide}-{lesson}-{id}}}", f"[{title}]({path}#{id})")
        for slide, path, _, title, id, lesson in places
    ]
    head = [(words["slide"], words["lesson"], words["heading"]), ("--:", "---", "---")]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [*head, *rows])


def point(title: str, has_formula: bool = False) -> str:
    return inline("p", f"**{title}**", f'class="point{" formula" * has_formula}"')


def revision_sheet(context: Context) -> str:
    """Each lesson's key boxes and the points that the lecturer highlighted."""
    label = f'<label for="formulas-only">{context.words("site")["formulas_only"]}</label>'
    parts = [raw(f'<div><input type="checkbox" id="formulas-only">{label}')]
    for document in context.lessons:
        page = document.name
        keys = [(box.title, document.excerpt(box.body)) for box in document.outline.key_boxes]
        style = " .formula" * any("```math" in body for _, body in keys)
        sheet = [f"## [{page.lesson}. {document.title}]({page.path}) {{#{page.key}{style}}}"]
        for title, body in keys:
            sheet += [point(title, "```math" in body), body]
        sheet.append(point(context.words("site")["highlighted"]))
        sheet.append("\n".join(f"- {text}" for text in document.highlighted))
        parts.append("\n\n".join(sheet).replace("](#", f"]({page.path}#"))
    return blocks(*parts, raw("</div>"))


def glossary(context: Context) -> str:
    entries = []
    for term in sorted(context.glossary, key=lambda term: term.english.lower()):
        lesson = term.page.lesson
        place = f"§{lesson}" if lesson else context.words("site")["foundations"]
        name = f'{escape(term.english)} <span lang="th">{escape(term.thai)}</span>'
        entries.append(raw(f'<dt id="{term.id}">{name}</dt>'))
        entries.append(inline("dd", f"{term.meanings[context.language]} [{place}]({term.taught})"))
    return blocks(raw("<dl>"), *entries, raw("</dl>"))


def sources(context: Context) -> str:
    """Every outside work that a page links to, with the pages that cite it."""
    titles: dict[str, str] = {}
    citing: dict[str, dict[str, None]] = {}
    for page, document in context.documents.items():
        for title, address in document.outline.citations:
            titles[address] = max(titles.get(address, ""), title, key=len)
            name = f"§{page.lesson}" if page.lesson else document.title
            citing.setdefault(address, {})[f"[{name}]({page.path})"] = None
    cited_in = context.words("site")["cited_in"]
    return "\n".join(
        f"- [{title}]({address}), {cited_in} {', '.join(citing[address])}"
        for address, title in sorted(titles.items(), key=lambda item: item[1].lower())
    )


def labs(context: Context) -> str:
    listed = map(PageName, read_nav(context.project))
    pages = (page for page in listed if page.is_lab and page in context.documents)
    return "\n".join(f"- [{context.documents[page].title}]({page.path})" for page in pages)


GATHERERS: dict[str, Callable[[Context], str]] = {
    "slides": slide_map,
    "revision": revision_sheet,
    "glossary": glossary,
    "sources": sources,
    "labs": labs,
}


def gathered(context: Context) -> Iterator[Insert]:
    for line, name in context.document.outline.named("gather"):
        if name not in GATHERERS:
            continue  # the check reports it
        opening = raw(f'<div class="gathered" data-gather="{name}">')
        yield Insert(line, line, blocks(opening, GATHERERS[name](context), raw("</div>")))
