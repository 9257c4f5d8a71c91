"""Template filters that adjust Material's markup. Each fails the build if Material has changed."""

import json
import re


def swap(html: str, old: str, new: str) -> str:
    return _substitute(html, re.escape(old), new)


def with_search_worker(html: str, address: str) -> str:
    return _substitute(html, r"[./]*assets/javascripts/workers/search\.\w+\.min\.js", address)


def without_alternates(html: str) -> str:
    return re.sub(r'<link rel="alternate"[^>]*>', "", html)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("<", r"\u003c")


def _substitute(html: str, pattern: str, new: str) -> str:
    changed, count = re.subn(pattern, lambda _: str(new), str(html))
    if count != 1:
        raise ValueError(f"Material's templates no longer have one '{pattern}'")
    return changed


FILTERS = {each.__name__: each for each in (swap, with_search_worker, without_alternates, as_json)}
