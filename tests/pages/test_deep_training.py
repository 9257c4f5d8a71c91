import pytest


def last_numbers(output):
    return [float(line.split()[-1]) for line in output.splitlines()]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("shrunk", 0.0039),
        ("clipping.after", [3, 4]),
        ("xavier", 0.1),
        ("he", 0.141),
        ("norm.mean", 4),
        ("norm.variance", 5),
        ("norm.last", 1.34),
        ("norm_params.all", 128),
        ("norm_params.trained", 64),
        ("penalty.l1", 0.035),
        ("penalty.l2", 0.0525),
        ("dropout.boost", 1.25),
        ("cats.precision", 0.75),
        ("cats.recall", 0.6),
        ("cats.accuracy", 0.94),
        ("never.accuracy", 90),
        ("never.recall", 0),
        ("batch-norm-output.right", 3.5),
        ("he-spread.right", 0.2),
        ("dropout-survivor.right", 1.6),
        ("faulty-parts-recall.right", 0.8),
    ],
)
def test_the_worked_values(shown, key, value):
    assert shown(key) == value


def test_gradients_vanish_and_explode(shown):
    sigmoid, large = last_numbers(shown("measure.output"))
    assert sigmoid < 1e-10
    assert large > 1e5


def test_he_keeps_a_relu_gradient_that_xavier_loses(shown):
    xavier, he = last_numbers(shown("starts.output"))
    assert xavier < 0.01
    assert 0.5 < he < 2


def test_batch_normalisation_ignores_the_scale(shown):
    small, large = shown("normalise.output").splitlines()
    assert small == large


def test_dropout_acts_only_in_training(shown):
    assert shown("drop.output").splitlines() == ["[0.   1.25] mean 1.0", "[1.] mean 1.0"]


def test_training_stops_early(shown):
    best, last = (int(line.split()[-1]) for line in shown("stop.output").splitlines())
    assert best + 10 == last < 200
