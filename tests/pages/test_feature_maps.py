import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("filters", [32, 64, 128, 128]),
        ("sides", [148, 72, 34, 15]),
        ("flat", 6_272),
        ("hidden", 3_211_776),
        ("output", 513),
        ("total", 3_453_121),
    ],
)
def test_the_lectures_values(shown, key, value):
    assert shown(key) == value


def test_each_block_has_the_lectures_sides_and_parameters(shown):
    parts = ("side", "halved", "params")
    blocks = [[shown(f"block{number}.{part}") for part in parts] for number in (1, 2, 3, 4)]
    assert blocks == [[148, 74, 896], [72, 36, 18_496], [34, 17, 73_856], [15, 7, 147_584]]


def test_sparsity_rises_with_depth_but_the_first_layer_has_blanks_too(shown):
    assert (shown("zeros.first"), shown("zeros.last")) == (23, 86)
    assert (shown("blank.first"), shown("blank.first_of"), shown("dead")) == (7, 64, 5)
    assert (shown("blank.deepest"), shown("woken")) == (133, 94)


def test_the_dense_layer_after_two_blocks(shown):
    assert shown("maps-to-dense.right") == 3_010


def test_the_slips_raise(shown):
    assert (shown("never_called"), shown("no_batch")) == ("AttributeError", "ValueError")


@pytest.mark.parametrize("reloaded", [False, True])
def test_a_sequential_model_is_tapped_through_inputs_and_outputs(tmp_path, reloaded):
    import keras
    import tensorflow as tf
    from keras.layers import Conv2D, Dense, GlobalAveragePooling2D

    model = keras.Sequential(
        [keras.Input((8, 8, 1)), Conv2D(2, 3), GlobalAveragePooling2D(), Dense(2)]
    )
    if reloaded:
        model.save(tmp_path / "model.keras")
        model = keras.saving.load_model(tmp_path / "model.keras")
    for name in ("input", "output"):
        with pytest.raises(AttributeError):
            getattr(model, name)

    viewer = keras.Model(model.inputs[0], [model.layers[0].output, model.outputs[0]])
    with tf.GradientTape() as tape:
        maps, scores = viewer(tf.ones((1, 8, 8, 1)))
    assert tape.gradient(scores, maps).shape == (1, 6, 6, 2)
