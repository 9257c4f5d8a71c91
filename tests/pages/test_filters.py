import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("first.shape", [3, 3, 3, 32]),
        ("first.weights", 864),
        ("first.biases", 32),
        ("first.params", 896),
        ("unit.low", 0),
        ("unit.high", 1),
    ],
)
def test_the_lectures_values(shown, key, value):
    assert shown(key) == value


def test_the_kernels_behind_the_vgg16_pictures_are_all_tiny(shown):
    assert shown("vgg") == [
        ["`block1_conv1`", "(3, 3, 3, 64)", "3"],
        ["`block2_conv1`", "(3, 3, 64, 128)", "10"],
        ["`block3_conv1`", "(3, 3, 128, 256)", "24"],
        ["`block4_conv1`", "(3, 3, 256, 512)", "60"],
    ]


def test_a_zero_weight_need_not_scale_to_the_middle(shown):
    assert [shown(f"scale.{name}") for name in ("low", "zero", "high")] == [0, 0.4, 1]


def test_a_picture_for_each_channel_of_each_filter(shown):
    assert shown("pictures-of-kernels.right") == 78


def test_the_slips(shown):
    assert (shown("first.first_axis"), shown("first.one_filter")) == ([3, 3, 32], [3, 3, 3])
    assert shown("unpacked") == "ValueError"
