"""A written question must give its reader points to tick, and slips that lead somewhere."""

import pytest

from convnet_guide.source.questions import questions_in
from convnet_guide.verify.check.questions import question_faults

WRITTEN = """<div data-question="why" data-kind="open" data-form="write">

Why?

<details markdown>
<summary>Model answer</summary>

Because.

1. One.
2. Another.
3. The last.

- A slip. See [this](#top).

</details>
</div>
"""


def faults_in(text):
    return [fault for _, fault in question_faults(questions_in(text)[0], {})]


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("3. The last.\n", "", "3 marking points"),
        ("- A slip. See [this](#top).\n", "", "slips as bullets"),
        (" See [this](#top).", "", "each with a link"),
        (' data-kind="open"', "", 'data-kind="open"'),
    ],
)
def test_a_missing_part_is_named(old, new, advice):
    assert faults_in(WRITTEN) == []
    assert advice in faults_in(WRITTEN.replace(old, new))[0]
