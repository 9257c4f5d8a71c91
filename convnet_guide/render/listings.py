"""Listings as a phone opens them quickly: few elements, and their copy buttons already there."""

import re
from itertools import count

from convnet_guide.render.context import Context

UNCOLOURED = re.compile(r'<span class="[npw]">([^<]*)</span>')  # names, punctuation and spaces
COPYABLE = re.compile(r'(<div class="highlight"><pre>)(?:<span></span>)?<code>')


def with_listings(html: str, context: Context) -> str:
    """Material's own buttons each lay the page out again. Its script still does the copying."""
    numbers, label = count(1), context.words("site")["copy"]

    def with_button(opening: re.Match[str]) -> str:
        id = f"listing-{context.page.key}-{next(numbers)}"  # an exam mixes several pages
        return (
            f'{opening[1]}<span class="md-code__nav"><button type="button" class="md-code__button" '
            f'data-md-type="copy" data-clipboard-target="#{id}" title="{label}"></button></span>'
            f'<code id="{id}">'
        )

    html = COPYABLE.sub(with_button, UNCOLOURED.sub(r"\1", html))
    return html.replace("<pre>", '<pre tabindex="0">')
