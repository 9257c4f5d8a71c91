"""What the study plan shares out, read from the pages: each lesson's steps, and the goals.

A step is a section with the questions inside it, a lesson's closing questions, or a drill.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

from convnet_guide.markdown.context import Context, address_of
from convnet_guide.markdown.problems import drills_of
from convnet_guide.source.document import Document, question_kinds, read_document
from convnet_guide.source.project import PageName
from convnet_guide.source.questions import FRESH, Question

PLAN = PageName("plan.md")
NOT_TAUGHT = ("top", "highlighted", "slips", "questions", "deeper")
GOAL = re.compile(r"\d+\. \*\*")
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)

Place = tuple[PageName, str]
"""A page and the id of one of its sections, which is empty for the whole page."""


@dataclass(frozen=True)
class Section:
    """A heading of the first or second level, with all that is under it."""

    id: str
    title: str
    lines: range


@lru_cache(maxsize=256)
def sections_in(document: Document) -> dict[str, Section]:
    headings = [heading for heading in document.outline.headings if heading.level <= 2]
    starts = [heading.line for heading in headings] + [len(document.lines) + 1]
    return {
        heading.id: Section(heading.id, plain(heading.title), range(*lines))
        for heading, lines in zip(headings, pairwise(starts), strict=True)
    }


def plain(title: str) -> str:
    return COMMENT.sub("", title).replace("`", "")


def places_linked(document: Document, lines: range, context: Context) -> list[Place]:
    """A link to a subheading counts for the section that holds it."""
    places = []
    for line, target in document.outline.links:
        path, _, anchor = target.partition("#")
        page = PageName(path) if path else document.name
        if line in lines and (linked := context.documents.get(page)):
            at = next((each.line for each in linked.outline.headings if each.id == anchor), 0)
            holding = (each.id for each in sections_in(linked).values() if at in each.lines)
            places.append((page, next(holding, "")))
    return places


def lines_of(question: Question) -> range:
    return range(question.first_line, question.last_line + 1)


def words_in(place: Place, context: Context) -> int:
    """Counted in English, since Thai has no spaces between its words. Questions are timed apart."""
    page, id = place
    document = read_document(context.project, page, "en")
    lines = sections_in(document)[id].lines if id else range(1, len(document.lines) + 1)
    read = (document.lines[line - 1] for line in lines if not document.is_in_question(line))
    return len(COMMENT.sub("", "\n".join(read)).split())


def link_to(place: Place, context: Context) -> dict[str, str]:
    page, id = place
    document = context.documents[page]
    title = sections_in(document)[id].title if id else plain(document.title)
    return {"title": title, "url": address_of(document.file) + (f"#{id}" if id else "")}


def lecture_questions(document: Document) -> list[Question]:
    """Without the written ones, which a reader may leave out and still finish."""
    kinds = question_kinds(document)
    optional = kinds["deeper"] + kinds["written"]
    return [question for question in document.questions if question.id not in optional]


def place_taught(drill: Question, document: Document, context: Context) -> Place | None:
    """A drill belongs to the lesson's section that its feedback links to most."""
    linked = places_linked(document, lines_of(drill), context)
    taught = Counter(x for x in linked if x[0].lesson and x[1] not in NOT_TAUGHT)
    return next((place for place, _ in taught.most_common(1)), None)


def drills_by_place(context: Context) -> dict[Place, list[Question]]:
    drills: dict[Place, list[Question]] = {}
    for document, drill in drills_of(context).values():
        place = place_taught(drill, document, context)
        if place and drill in lecture_questions(document):
            drills.setdefault(place, []).append(drill)
    return drills


def goals_in(context: Context) -> list[list[Place]]:
    """Each numbered item of the plan's page is a goal, and its links are the route to it."""
    document = context.documents[PLAN]
    items = (at for at, line in enumerate(document.lines, 1) if GOAL.match(line))
    return [places_linked(document, range(line, line + 1), context) for line in items]


def questions_on(goal: list[Place], context: Context) -> list[str]:
    """Those inside the goal's sections, and the closing ones whose feedback leads to them."""
    ids = []
    for page in dict.fromkeys(page for page, _ in goal):
        document = context.documents[page]
        for question in lecture_questions(document):
            own = section_holding(question, document)
            linked = places_linked(document, lines_of(question), context)
            if set(goal) & set(linked if own == "questions" else [(page, own)]):
                ids.append(question.id)
    return ids


def lesson_entry(
    document: Document, route: set[Place], drills: dict[Place, list[Question]], context: Context
) -> dict[str, Any]:
    page, sections, questions = document.name, sections_in(document), lecture_questions(document)

    def step(kind: str, place: Place, asked: list[Question], is_on_route: bool) -> dict[str, Any]:
        return link_to(place, context) | {
            "kind": kind,
            "words": words_in(place, context) if kind == "section" else 0,
            "questions": {question.id: question.kind for question in asked},
            "isOnRoute": is_on_route,
        }

    taught = [(page, id) for id in sections if id not in NOT_TAUGHT]
    left = list(questions)
    steps = []
    for place in taught:
        asked = [each for each in questions if each.first_line in sections[place[1]].lines]
        left = [each for each in left if each not in asked]
        steps.append(step("section", place, asked, place in route))
    # A section with no question leads up to the next, and so shares its place on the route.
    for later, earlier in pairwise(reversed(steps)):
        earlier["isOnRoute"] |= later["isOnRoute"] and not earlier["questions"]
    if left:
        closing = (page, "questions" if "questions" in sections else "")
        steps.append(step("closing", closing, left, not route.isdisjoint(taught)))
    for place in taught:
        for drill in drills.get(place, []):
            printed_in, _ = drills_of(context)[drill.id.removeprefix(FRESH)]
            heading = (printed_in.name, section_holding(drill, printed_in))
            steps.append(step("drill", heading, [drill], place in route))
    opening = places_linked(document, next(iter(sections.values())).lines, context)
    foundations = [
        link_to(place, context) | {"words": words_in(place, context)}
        for place in opening
        if place[0].path.startswith("foundations/")
    ]
    entry = {"lesson": page.lesson, "steps": steps, "foundations": foundations}
    return link_to((page, ""), context) | entry


def section_holding(question: Question, document: Document) -> str:
    sections = sections_in(document).values()
    return next(each.id for each in sections if question.first_line in each.lines)


def revision_words(context: Context) -> int:
    """The revision sheet is the lessons' key boxes and highlighted points."""
    lessons = [read_document(context.project, x.name, "en") for x in context.lessons]
    boxes = [box.body for each in lessons for box in each.outline.key_boxes]
    points = [point for each in lessons for point in each.highlighted]
    return len(COMMENT.sub("", " ".join(boxes + points)).split())


def syllabus_files(context: Context) -> dict[str, Any]:
    """By their addresses."""
    if PLAN not in context.documents:
        return {}
    goals, drills = goals_in(context), drills_by_place(context)
    route = {place for goal in goals for place in goal}
    syllabus = {
        "lessons": [lesson_entry(each, route, drills, context) for each in context.lessons],
        "goals": [
            {
                "lessons": sorted({page.lesson for page, _ in goal if page.lesson}),
                "questions": questions_on(goal, context)
                + [drill.id for place in dict.fromkeys(goal) for drill in drills.get(place, [])],
            }
            for goal in goals
        ],
        "sheetWords": revision_words(context),
    }
    return {f"assets/plan/{context.language}.json": syllabus}
