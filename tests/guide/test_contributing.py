"""The lesson that CONTRIBUTING has a newcomer paste works as it is printed."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def lesson_in(manual):
    text = (ROOT / manual).read_text(encoding="utf-8")
    script = re.search(r"(?s)```python\n(from snippets.*?)```", text)[1]
    return script, re.search(r"(?s)````markdown\n(---\n.*?)````", text)[1]


def test_new_lesson(guide):
    (script, english), (same, thai) = map(lesson_in, ("CONTRIBUTING.md", "CONTRIBUTING.th.md"))
    assert script == same
    guide.write("snippets/lessons/tracking.py", script)
    guide.write("docs/en/02-tracking.md", english)
    guide.write("docs/th/02-tracking.md", thai)
    guide.list_pages()
    synced = guide.run("sync")
    assert synced.returncode == 0, synced.stdout + synced.stderr
    assert r"30 \times 4 = 120" in guide.read("docs/th/02-tracking.md")
    assert "```text\n11\n```" in guide.read("docs/en/02-tracking.md")
