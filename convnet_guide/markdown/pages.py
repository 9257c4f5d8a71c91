"""A page of the site: the parts that it is made with, and what is read back from its HTML."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from convnet_guide.markdown.code import with_light_code
from convnet_guide.markdown.context import Context
from convnet_guide.markdown.downloads import download_links, notebook_links, with_notebook_link
from convnet_guide.markdown.elements import text_of, tree_of, whole_elements
from convnet_guide.markdown.exercises import exercises
from convnet_guide.markdown.explorers import explorers
from convnet_guide.markdown.extension import Target
from convnet_guide.markdown.gathered import gathered
from convnet_guide.markdown.inserts import Insert
from convnet_guide.markdown.listings import can_run, runnable_listings
from convnet_guide.markdown.problems import placed_drills, problems, with_slots_filled
from convnet_guide.markdown.questions import questions, questions_of, with_gaps
from convnet_guide.markdown.terms import with_meanings, without_meanings


def with_home_styles(html: str, context: Context) -> str:
    """No other page pays for them."""
    link = f'<link rel="stylesheet" href="{context.url("assets/styles/home.css")}">\n'
    return link + html if context.address == context.home else html


SITE = Target(
    parts=(
        problems,
        placed_drills,
        questions,
        exercises,
        runnable_listings,
        explorers,
        gathered,
        notebook_links,
        download_links,
    ),
    finishes=(
        with_light_code,
        with_gaps,
        with_slots_filled,
        with_meanings,
        with_notebook_link,
        with_home_styles,
    ),
)


@dataclass(frozen=True)
class RenderedHeading:
    """A heading as a reader sees it."""

    level: int
    id: str
    text: str


@dataclass(frozen=True, eq=False)
class RenderedPage:
    context: Context
    html: str

    @cached_property
    def title(self) -> str:
        return next((heading.text for heading in headings_of(self.html)), self.context.page.path)

    @cached_property
    def questions(self) -> dict[str, str]:
        """Each question's HTML, by its id."""
        return questions_of(self.html)

    @cached_property
    def exercises(self) -> dict[str, str]:
        """Those that are marked, and so count in progress, for the review page to set again."""
        found = whole_elements(self.html, "details", 'class="exercise" id="x-([^"]*)"')
        return {tag[1]: without_meanings(html) for tag, html in found if can_run(self.context)}

    def gathered_now(self) -> list[Insert]:
        """What it would take from other pages as they now stand, if it is made from them."""
        return [*gathered(replace(self.context))]


def headings_of(html: str) -> list[RenderedHeading]:
    headings = (tree_of(found[0])[0] for found in re.finditer(r"(?s)<h([1-6])\b.*?</h\1>", html))
    return [RenderedHeading(int(h.tag[1]), h.get("id", ""), text_of(h).strip()) for h in headings]
