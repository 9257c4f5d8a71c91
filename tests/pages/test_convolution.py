import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("kept.side", 32),
        ("wide.params", 73_792),
        ("point.params", 8_256),
        ("field.window", [8, 8]),
        ("total", 422_026),
        ("untrained", 192),
        ("one-window-sum.right", 20),
        ("padded-strided-shape.right", [13, 13, 16]),
        ("pointwise-params.right", 8_224),
        ("global-pooling-length.right", 512),
        ("stacked-field.right", 10),
        ("small-cnn-total.right", 1_122),
    ],
)
def test_the_worked_values(shown, key, value):
    assert shown(key) == value


def test_pencil_numpy_and_keras_give_one_feature_map(shown):
    assert [shown(f"sum.{cell}") for cell in "abcd"] == [6, 8, 12, 14]
    assert shown("by_hand.output") == shown("in_keras.output") == "[[ 6.  8.]\n [12. 14.]]"


def test_max_pooling_keeps_each_windows_largest(shown):
    assert shown("pooling.output").startswith("[[5. 6.]\n [8. 9.]]")


def test_an_uneven_stride_rounds_down(shown):
    assert (shown("unfloored"), shown("uneven.side")) == (15.5, 15)


def test_same_padding_with_a_stride_shrinks(shown):
    assert (shown("uneven.size"), shown("same")) == (32, 16)
