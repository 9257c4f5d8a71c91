import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("forward.z1", 0.6),
        ("forward.a1", 0.6457),
        ("forward.z2", 0.6874),
        ("forward.y", 0.6654),
        ("forward.loss", 0.0560),
        ("miss", -0.3346),
        ("gradient.b2", -0.0745),
        ("gradient.w2", -0.0481),
        ("gradient.b1", -0.0102),
        ("gradient.w1", -0.0051),
        ("updated.w2", 0.6048),
        ("updated.b2", 0.3075),
        ("updated.w1", 0.8005),
        ("updated.b1", 0.2010),
    ],
)
def test_the_backpropagation_example(shown, key, value):
    assert shown(key) == value


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("mse.loss", 0.625),
        ("binary.loss", 0.223),
        ("categorical.loss", 0.357),
        ("adam.weight", 0.499),
        ("confident-mistake-loss.right", 2.30),
        ("one-weight-update.right", 0.46),
        ("updates-in-training.right", 160),
        ("predict-and-update.right", 1.1),
        ("updates", [["100", "1"], ["1", "100"], ["16", "7"]]),
    ],
)
def test_the_other_worked_values(shown, key, value):
    assert shown(key) == value


def test_the_step_lowers_the_loss(shown):
    assert shown("loss_after") < shown("forward.loss")


def test_adams_first_step_ignores_the_gradients_size(shown):
    assert [line.split()[-1] for line in shown("adam_step.output").splitlines()] == ["0.4990"] * 2


def test_keras_mse_doubles_the_gradient(shown):
    assert shown("unhalved") == -0.0962


def test_cutting_digits_off_changes_the_last_one(shown):
    assert (shown("cut_short.guess"), shown("cut_short.slope")) == (0.6653, -0.3347)


def test_the_libraries_differ_on_epsilon(shown):
    assert (shown("adam.epsilon"), shown("usual_epsilon")) == (1e-7, 1e-8)
