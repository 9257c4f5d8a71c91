"""Bind the run of numerals, or the number word, that stands right before a marker."""

import re
from itertools import pairwise

from convnet_guide.source.number_words import NumberWord
from convnet_guide.source.numerals import UNIT, Numeral, restyle, unit_at
from convnet_guide.source.results import Entry
from convnet_guide.verify.binding.edits import Edit, Unbindable, renumber
from convnet_guide.verify.binding.state import KEY, BindingState

# Only symbols may join the numerals of one marker, since words and sentences get reordered.
NOT_WORDS = re.compile(
    r"\\(?:times|left|right|frac|to|[lr](?:floor|ceil)|(?:begin|end)\{.matrix\}"
    r"|cdot|div|approx|[lg]eq?)|\bNone\b|^ ?x ?$"
)
WORDS = re.compile(r"[^\W\d_]|[.;|]")
# The last item of a list may follow one word, if the whole list is one result.
LAST_ITEM = re.compile(r"[*_`$]*,? (?:and|or|และ|หรือ|กับ) [*_`$]*")
NEW_CLAUSE = re.compile(r"[*_]* +[*_(]*|[*_]*(?::| —|—) ?[*_ ]+")  # Thai parts them with a space
IMPLIED_MINUS = re.compile(
    r"(?:minus|negative|ลบ|ลดลง|(?:drop|fall|decrease)s? by|[\w)}>] [-−])[ *_$]*\Z", re.IGNORECASE
)
PER_HUNDRED = re.compile(r"ร้อยละ[ *_$]*\Z")
CLOSED = re.compile(r"(?:,?[)\]]|[*_`$°])*")


def numbers_of(values: list[Entry]) -> list[str]:
    return [number for value in values for number in value.get("numbers", [])]


def bind_numerals(
    state: BindingState,
    keys: list[str],
    values: list[Entry],
    waiting: list[Numeral],
    reach: int | None,
) -> None:
    """`reach` is where the marker starts, unless it binds a whole span or fence."""
    marker, wanted = " ".join(keys), numbers_of(values)
    run = [numeral for numeral in waiting if numeral.role == "value"]
    run = (run if len(run) >= len(wanted) else waiting)[-len(wanted) :]
    if not run:
        raise Unbindable(
            f"no number stands right before '{marker}', which is {', '.join(wanted)}. Put the "
            "marker straight after its numeral, or after a whole number word such as three or สาม"
        )
    if len(run) < len(wanted):
        raise Unbindable(
            f"'{marker}' is {', '.join(wanted)}, but {len(run)} numerals stand before its marker. "
            f"Write all {len(wanted)} there, or bind one as <!--{keys[0]}[0]-->"
        )
    others = [numeral for numeral in waiting if numeral not in run]
    if run[-1].printed != restyle(wanted[-1], run[-1].style):
        refuse_stranded(state, keys, values, others)
    state.report_unbound(others)
    refuse_words_within(state.text, keys, values, run, reach)
    owners = [value for value in values for _ in value["numbers"]]
    for numeral, value in zip(run, owners, strict=True):
        state.count([numeral], value)
    refuse_other_unit(state.text, marker, run[-1].end, run[-1], values[-1])
    if PER_HUNDRED.search(state.text, max(0, run[0].start - 12), run[0].start):
        raise Unbindable(f"ร้อยละ changes the value of '{marker}'. Record a percent(), and write %")
    printed = [numeral.printed for numeral in run]
    known = [
        wanted,
        wanted if state.before == state.entries else numbers_of(state.earlier(keys)),
    ]
    if state.refuse_reordered(
        printed,
        [[restyle(number, run[0].style) for number in numbers] for numbers in known],
        f"these are the numbers of '{marker}' in another order. Put them back, or give each "
        f"its own marker, such as <!--{keys[0]}[0]--> for the first that was recorded",
    ):
        return
    before = known[1] if len(known[1]) == len(wanted) else wanted
    for numeral, number, old in zip(run, wanted, before, strict=True):
        right = restyle(number, numeral.style)
        if numeral.printed != right:
            refuse_sign_in_words(state.text, marker, numeral, right)
        state.shown.append((numeral.printed, number, old))
        state.expect(marker, numeral.printed, right, *renumber(numeral, right))


def refuse_stranded(
    state: BindingState, keys: list[str], values: list[Entry], unbound: list[Numeral]
) -> None:
    """The value stands earlier in the line, so the marker has come to follow another number."""
    own = numbers_of(values) + numbers_of(state.earlier(keys))
    for numeral in unbound:
        if numeral.role == "value" and numeral.printed in (restyle(n, numeral.style) for n in own):
            raise Unbindable(
                f"'{' '.join(keys)}' seems to have left its {numeral.printed} behind. "
                "Put each marker straight after its own number"
            )


def refuse_sign_in_words(text: str, marker: str, numeral: Numeral, right: str) -> None:
    """Sync could only delete the author's word, or add a minus to the one that it implies."""
    is_word = numeral.sign and text[numeral.sign[0]].isalpha()
    is_implied = not numeral.sign and IMPLIED_MINUS.search(text[: numeral.start][-20:])
    if is_implied if right.startswith("-") else is_word:
        raise Unbindable(
            f"'{marker}' is {right}, but what stands before {numeral.digits} reads as a minus "
            "sign. Reword it, or record the value that the sentence needs"
        )


def refuse_words_within(
    text: str, keys: list[str], values: list[Entry], run: list[Numeral], reach: int | None
) -> None:
    breaks = [
        at
        for at, (one, other) in enumerate(pairwise(run), 1)
        if WORDS.search(NOT_WORDS.sub("", gap := text[one.end : (other.sign or [other.start])[0]]))
        or (one.style == "prose" and NEW_CLAUSE.fullmatch(gap))
    ]
    if len(keys) == 1 and breaks[-1:] == [len(run) - 1]:
        start = (run[-1].sign or [run[-1].start])[0]
        breaks = breaks[:-1] if LAST_ITEM.fullmatch(text, run[-2].end, start) else breaks
    unit = UNIT.match(text, run[-1].end, reach or 0)
    is_near = reach is None or CLOSED.fullmatch(
        text[unit.end() if unit else run[-1].end : reach].rstrip()
    )
    if any(run[at].style == run[at - 1].style != "prose" for at in breaks):
        advice = "Give each its own $…$ or backticks, or record the whole as a Step or Code"
        raise Unbindable(f"a marker must not reach across words or symbols. {advice}")
    if breaks or not is_near:
        form, at = "", (run[0].sign or [run[0].start])[0]
        for first, last in pairwise([0, *breaks, len(run)]):
            end = CLOSED.match(text, run[last - 1].end).end()  # type: ignore[union-attr]
            form, at = f"{form}{text[at:end]}<!--{key_for(first, last, keys, values)}-->", end
        raise Unbindable(f"a marker must not reach across words. Write: {form}")


def key_for(first: int, last: int, keys: list[str], values: list[Entry]) -> str:
    """The marker for some of the numbers that these keys give."""
    picked = []
    for key, value in zip(keys, values, strict=True):
        count = len(value["numbers"])
        low, high = max(first, 0), min(last, count)
        if high - low == count:
            picked.append(key)
        elif high > low and (parts := KEY.fullmatch(key)):
            low, high = (at + int(parts["first"] or 0) for at in (low, high))
            picked.append(f"{key.split('[')[0]}[{low if high == low + 1 else f'{low}:{high}'}]")
        first, last = first - count, last - count
    return " ".join(picked)


def refuse_other_unit(text: str, marker: str, at: int, last: Numeral | None, value: Entry) -> None:
    printed, right = unit_at(text, at, last.style if last else "prose"), value.get("unit", "")
    if printed == "percent" and "".join(value.get("numbers", [])).endswith("%"):
        raise Unbindable(
            f"'{marker}' has its own % sign. Write {value['numbers'][-1]}<!--{marker}-->"
        )
    if printed != right:
        raise Unbindable(
            f"the page gives '{marker}' in {printed or 'no unit'}, but it was recorded in "
            f"{right or 'none'}. A unit belongs to the value: record it with scaled() or percent()"
        )


def bind_word(
    state: BindingState, marker: str, word: NumberWord, value: Entry, waiting: list[Numeral]
) -> None:
    (number,) = value["numbers"]
    if word.rewritten(number) != word.printed:
        refuse_stranded(state, [marker], [value], waiting)
    state.report_unbound(waiting)
    refuse_other_unit(state.text, marker, word.end, None, value)
    if not (right := word.rewritten(number)):
        raise Unbindable(f"the page says {word.printed}, but '{marker}' is {number}. Reword it")
    state.expect(marker, word.printed, right, Edit(word.start, word.end, right))
