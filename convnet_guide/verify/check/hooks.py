"""What a hook or another plugin writes into a page during a build, where `make check` can't see."""

import re
from collections import Counter

from convnet_guide.markdown.elements import text_of, tree_of
from convnet_guide.source.document import Document, parse_document
from convnet_guide.source.numerals import values_in
from convnet_guide.source.project import Fault, tidy
from convnet_guide.source.results import Results
from convnet_guide.verify.check.page import checked_page, page_faults

ARTICLE = re.compile(r"(?s)<article\b.*</article>")
NOT_SHOWN = re.compile(r"(?s)<(script|style)\b.*?</\1>")


def markdown_faults(page: Document, markdown: str, results: Results) -> list[Fault]:
    """The hooks' Markdown is checked like any page. The file's own faults are left out."""
    if tidy(markdown).strip() == page.body.strip():
        return []
    front = page.text.split("\n")[: page.front.length]
    edited = parse_document(page.name, page.language, tidy("\n".join([*front, markdown])))
    own = {fault.message for fault in page_faults(checked_page(page, results), results)}
    lines = edited.text.split("\n")
    return [
        Fault(page.file, 1, f"a hook or plugin wrote “{lines[x.line - 1][:80]}”: {x.message}")
        for x in page_faults(checked_page(edited, results), results)
        if x.message not in own
    ]


def html_faults(file: str, before: str, after: str, results: Results) -> list[Fault]:
    """Markers are gone by then, so a number that a hook adds to the HTML can only be refused."""

    def numerals_in(html: str) -> Counter[str]:
        article = found[0] if (found := ARTICLE.search(html)) else html
        return Counter(
            values_in(text_of(tree_of(NOT_SHOWN.sub("", article))), "prose", results.names)
        )

    added = numerals_in(after) - numerals_in(before) if after != before else ()
    advice = "which nothing checks. Write it in on_page_markdown instead, with its marker"
    return [
        Fault(file, 1, f"a hook or plugin puts {x} in the page's HTML, {advice}") for x in added
    ]
