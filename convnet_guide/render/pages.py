"""The steps that take a page's source to the Markdown that MkDocs renders, and finish its HTML."""

import re

from convnet_guide.render.context import Context
from convnet_guide.render.explorers import with_explorers
from convnet_guide.render.gathered import with_gathered
from convnet_guide.render.labs import with_cell_slots, with_cells
from convnet_guide.render.listings import with_listings
from convnet_guide.render.problems import with_printed_problems, with_problem_slots
from convnet_guide.render.questions import with_gaps, with_questions
from convnet_guide.render.terms import with_meanings
from convnet_guide.source.blocks import without_markers
from convnet_guide.source.project import tidy

FIGURE = re.compile(r"\]\([./]*assets/figures/(\w+)/([\w.-]+)\.\w+\)")
SLIDES = re.compile(r'(?m)^(#.*) data-slides="([\d ]+)"\}$')


def prepare(markdown: str, context: Context) -> str:
    markdown = tidy(markdown).replace(" ๆ", "\N{NO-BREAK SPACE}ๆ")  # it must not start a line
    if context.page.lesson:
        markdown = re.sub(r"(?m)^# ", f"# {context.page.lesson}. ", markdown, count=1)
    for step in (
        with_cell_slots,
        with_gathered,
        with_problem_slots,
        with_questions,
        with_figure_sizes,
        with_slide_labels,
    ):
        markdown = step(markdown, context)
    return without_markers(markdown).replace("```text\n", "```{.text .output .no-copy}\n")


def finish(html: str, context: Context) -> str:
    html = with_printed_problems(with_cells(html, context), context)
    html = with_explorers(html, context)
    is_taught = context.page.lesson or "/" in context.page.path
    return with_listings(with_gaps(with_meanings(html, context) if is_taught else html), context)


def with_figure_sizes(markdown: str, context: Context) -> str:
    """Pictures load lazily, so their room is kept for them."""

    def sized(link: re.Match[str]) -> str:
        width, height = context.results.entries(link[1]).get(link[2], {}).get("size", (0, 0))
        return f'{link[0]}{{width="{width}" height="{height}" loading="lazy"}}'

    return FIGURE.sub(sized, markdown)


def with_slide_labels(markdown: str, context: Context) -> str:
    def labelled(heading: re.Match[str]) -> str:
        slides = heading[2].split()
        word = context.words("site")["slides" if len(slides) > 1 else "slide"]
        return f'{heading[1]} data-slides="{word} {", ".join(slides)}"}}'

    return SLIDES.sub(labelled, markdown)
