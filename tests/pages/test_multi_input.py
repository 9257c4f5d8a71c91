import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("one.first", 270),
        ("one.second", 930),
        ("one.joined", 38),
        ("one.last", 39),
        ("one.total", 1_239),
        ("two.first", 210),
        ("two.second", 930),
        ("two.joined", 35),
        ("two.last", 36),
        ("two.total", 1_176),
        ("saving.total", 63),
        ("wide.first", 0),
        ("wide.last", 4),
        ("slices-to-params.right", 204),
        ("wide-deep-params.right", 665),
        ("wide-deep-params.no_biases", 624),
        ("wide-deep-params.no_wide", 661),
        ("wide-deep-params.swapped", 551),
        ("wide-deep-params.one_hidden", 245),
    ],
)
def test_the_lectures_values(shown, key, value):
    assert shown(key) == value


def test_a_list_of_one_input_warns_when_called_on_a_bare_array(shown):
    assert shown("bracketed") == "UserWarning"


def test_the_wrong_input_on_the_deep_path_still_builds(shown):
    assert shown("misrouted") == 1_146


@pytest.mark.parametrize("slip", ["no_list", "unlisted"])
def test_slips_that_keras_catches(shown, slip):
    assert shown(slip) == "ValueError"


def test_inputs_of_one_shape_can_be_swapped_unnoticed(shown):
    assert shown("order.output") == "in order: [[3.]]\nswapped: [[-3.]]\nby name: [[3.]]"
