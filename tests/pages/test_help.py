import re


def test_messages_hold_nothing_that_changes_between_runs(results):
    messages = [entry["output"] for entry in results.entries("help").values()]
    assert len(messages) >= 20
    assert not [each for each in messages if re.search(r"0x|\x1b|[a-z]_\d", each)]


def test_messages_are_those_that_the_headings_quote(shown):
    for key, quoted in {
        "never_called": "has never been called",
        "labels": "y_true and y_pred have different structures",
        "concatenate": "requires inputs with matching shapes",
        "disconnected": "not connected to `inputs`",
        "no_gradient": "Attempt to convert a value (None)",
    }.items():
        assert quoted in " ".join(shown(key).split())
