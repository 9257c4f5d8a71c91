import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("channel1.map", [1, 2, 0, 1]),
        ("channel2.map", [2, 0, 1, 3]),
        ("channel1.alpha", 0.2),
        ("channel2.alpha", -0.3),
        ("sum", [-0.4, 0.4, -0.3, -0.7]),
        ("heatmap", [0, 0.4, 0, 0]),
        ("vgg.grid", [14, 14]),
        ("xception.grid", [10, 10]),
        ("alpha-of-a-channel.right", 0.1),
        ("alpha-of-a-channel.summed", 0.4),
        ("alpha-of-a-channel.relu_first", 0.2),
        ("alpha-of-a-channel.magnitudes", 0.3),
        ("alpha-of-a-channel.largest", 0.6),
    ],
)
def test_the_lectures_values(shown, key, value):
    assert shown(key) == value


def test_relu_before_the_sum_keeps_cells_that_should_vanish(shown):
    assert shown("early_relu") == [0.2, 0.4, 0, 0.2]


def test_softmax_loses_a_spot_that_the_logit_keeps(shown):
    assert (alphas(shown, "logit"), shown("logit.map")) == ([0.5, 0.25], [2, 0, 0, 0.5])
    assert (alphas(shown, "softmax"), shown("softmax.map")) == ([0.098, -0.098], [0.393, 0, 0, 0])


def test_a_saturated_softmax_gives_nan_and_the_logit_does_not(shown):
    assert shown("saturated.scaled") == "nan"
    assert shown("rescued") == [1, 0, 0, 0.25]


def test_a_map_with_no_support_is_returned_as_zeros(shown):
    assert shown("all_zero") == [0, 0, 0, 0]


def test_one_sigmoid_shows_the_winner_unless_asked_for_the_other(shown):
    assert (shown("single.logit"), shown("single.winner")) == (-4.5, [1, 0, 0, 0])
    assert shown("single.loser") == [0, 0, 0, 1]


def test_from_gradients_to_the_hottest_cell(shown):
    assert shown("gradients-to-peak.heatmap") == [0.3, 0, 0.7, 0.5]


def alphas(shown, key):
    return [shown(f"{key}.alpha.first"), shown(f"{key}.alpha.second")]


def test_occlusion_takes_a_run_for_each_patch(shown):
    assert shown("patches") == 49
    assert shown("occlusion-runs.right") == 64
