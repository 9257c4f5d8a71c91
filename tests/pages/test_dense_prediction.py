import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("head.scores", [3, 6, 10]),
        ("real.map", [10, 10]),
        ("up.touching", 3),
        ("up.apart", 4),
        ("spp.bins", 21),
        ("spp.length", 5_376),
        ("converted-head-shape.right", [8, 8, 6]),
        ("transposed-side.right", 15),
        ("transposed-centre.right", 14),
        ("pyramid-length.right", 896),
        ("down-and-up-side.right", 19),
    ],
)
def test_the_worked_values(shown, key, value):
    assert shown(key) == value


def test_dense_and_convolution_have_the_same_parameters_and_answers(shown):
    assert (shown("head.dense"), shown("head.conv"), shown("head.weights")) == (2_570, 2_570, 2_560)
    assert shown("convert.output").endswith("True")


def test_a_transposed_convolution_restores_the_shape_but_not_the_values(shown):
    assert shown("up.output") == [3, 3]
    assert (shown("up.original_centre"), shown("up.centre")) == (5, 20)
