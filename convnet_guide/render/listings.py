"""A listing: a region of the page's script, with what it printed."""

from collections.abc import Iterator

from convnet_guide.render.code import code_html
from convnet_guide.render.context import Context
from convnet_guide.render.markup import Insert
from convnet_guide.source.outline import Listing


def shown_listings(context: Context) -> list[Listing]:
    """Those that the page teaches from. A question renders its own."""
    document = context.document
    return [
        listing
        for listing in document.outline.listings
        if not any(question.holds(listing.first_line) for question in document.questions)
    ]


def listings(context: Context) -> Iterator[Insert]:
    for listing in shown_listings(context):
        html, text = listing_html(listing, context), listing_text(listing, context)
        yield Insert(listing.first_line, listing.last_line, html, text)


def listing_html(listing: Listing, context: Context) -> str:
    code = code_html(context.code_of(listing.region), "python", context, str(listing.first_line))
    return code + (code_html(listing.output, "text", context) if listing.output else "")


def listing_text(listing: Listing, context: Context) -> str:
    return f"{context.code_of(listing.region)}\n{listing.output}"
