import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("first.conv", [61, 61, 32]),
        ("first.pooled", [30, 30, 32]),
        ("first.length", 28_800),
        ("first.params", 544),
        ("second.conv", [57, 57, 16]),
        ("second.pooled", [28, 28, 16]),
        ("second.length", 12_544),
        ("second.params", 1_040),
        ("merged", 41_344),
        ("hidden.params", 413_450),
        ("output.params", 11),
        ("total", 415_045),
        ("flatten-length.right", 1_568),
        ("flatten-length.same_padding", 2_048),
        ("flatten-length.no_pooling", 6_272),
        ("flatten-length.one_short", 1_352),
        ("flatten-length.no_channels", 196),
    ],
)
def test_the_lectures_values(shown, key, value):
    assert shown(key) == value


def test_two_branches_on_a_colour_image_that_is_not_square(shown):
    assert (shown("two-branch-total.merged"), shown("two-branch-total.right")) == (170, 1_185)


def test_chained_branches_build_a_different_model(shown):
    assert shown("chained") == [23, 23, 16]


def test_a_layer_called_twice_is_counted_once(shown):
    assert (shown("twins.shared"), shown("twins.separate")) == (73, 129)
    assert shown("shared-layer-params.right") == 57
