import re


def scores(output):
    return {name: float(value) for name, value in re.findall(r"(?m)^(.+): +([\d.]+)", output)}


def test_the_data_and_the_model(shown):
    assert (shown("table.patients"), shown("table.features")) == (442, 10)
    assert (shown("scans.count"), shown("scans.size")) == (1_797, [8, 8])
    assert (shown("total"), shown("line_params")) == (1_266, 11)


def test_wide_and_deep_learns_but_the_line_is_ahead(shown):
    error = scores(shown("verdict.output"))
    assert error["linear regression"] < error["Wide & Deep, main"] < 0.65 < error["always the mean"]


def test_two_sources_beat_either_alone(shown):
    accuracy = scores(shown("logistic.output"))
    assert accuracy["table only"] < accuracy["image only"] < 0.92 < accuracy["both"]
    assert scores(shown("reader.output"))["two-branch network"] > 0.92


def test_the_network_needs_both_inputs(shown):
    assert max(scores(shown("shuffle.output")).values()) < 0.75
