import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("target.length", 8),
        ("two.features", 2_048),
        ("two.class_weight", 0.8),
        ("two.box_weight", 0.2),
        ("trunk.flat", 180),
        ("first.dense", 36_200),
        ("first.conv", 36_200),
        ("second.dense", 40_200),
        ("second.conv", 40_200),
        ("third.dense", 804),
        ("third.conv", 804),
        ("scores", [1, 1, 4]),
        ("cut.grid", [13, 13, 4]),
        ("cut.windows", 169),
        ("replace-dense.right", [5, 5, 40_100]),
        ("replace-dense.one_by_one", [1, 1, 1_700]),
        ("replace-dense.no_biases", [5, 5, 40_000]),
        ("replace-dense.one_channel", [5, 5, 2_600]),
    ],
)
def test_the_lectures_values(shown, key, value):
    assert shown(key) == value


def test_the_shapes_through_the_trunk(shown):
    shapes = [shape for [shape] in shown("trunk.table")]
    assert shapes == ["30×30×10", "15×15×10", "6×6×20", "3×3×20"]


def test_the_shortened_network_is_another_network(shown):
    assert shown("short.output").startswith("[18200, 40200, 804]")
    assert (shown("cut.window"), shown("cut.stride")) == ([8, 8], 2)


def test_the_window_stride_is_the_product_of_the_strides(shown):
    assert (shown("full.window"), shown("full.stride")) == ([32, 32], 8)
    assert (shown("full.medium"), shown("full.medium_grid")) == ([48, 48], [3, 3])
    assert shown("full.medium_map") == [5, 5, 20]
    assert shown("full.large") == [128, 128]


def test_one_pass_equals_every_crop_run_alone(shown):
    assert shown("copy.output").endswith("same scores: True")
    assert shown("crops.output") == "169 True\n169 True"


def test_one_pass_shares_work(shown):
    assert (shown("work.window"), shown("work.together")) == (499_800, 21_765_720)


def test_two_outputs_need_metrics_per_output(shown):
    assert shown("metric.error") == "ValueError"
    assert shown("metric.reported") == "cls_accuracy"


def test_each_accepted_name_of_the_box_loss_is_the_same_loss(results):
    import keras

    blank = results.entries("one_stage")["two-head-code.box_loss"]
    for name in (blank["code"], *blank["also"]):
        assert float(keras.losses.get(name)([0.0, 0.0], [1.0, 3.0])) == 5


def test_the_guides_own_questions(shown):
    assert shown("grid-of-scores.right") == [21, 21, 4]
    assert shown("last-layer-params.right") == 1_290
