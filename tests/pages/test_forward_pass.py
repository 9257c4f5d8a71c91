import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("first.activation", 1.2),
        ("second.activation", 1.1),
        ("logit", 1.47),
        ("prediction", 0.813),
        ("by_keras.output", "[[0.813]]"),
        ("sigmoid.steepest", 0.25),
        ("softmax.first", 0.665),
        ("merged.weights", [0.4, 0.38]),
        ("merged.bias", 0.31),
        ("forward-pass-again.right", 0.58),
        ("neuron-with-leak.right", -0.15),
        ("softmax-of-three.right", 0.79),
    ],
)
def test_the_worked_values(shown, key, value):
    assert shown(key) == value


def test_cutting_the_denominator_changes_the_last_digit(shown):
    assert [shown(f"cut_short.{key}") for key in ("whole", "cut", "result")] == [
        1.2299,
        1.229,
        0.814,
    ]


def test_untransposed_weights_give_another_answer(shown):
    assert shown("untransposed") == 0.802


def test_keras_has_two_default_leaks(shown):
    assert (shown("leaky.layer"), shown("leaky.function")) == (0.3, 0.2)


def test_xor_needs_the_relu(shown):
    assert shown("xor.output").splitlines() == ["with ReLU: [0 1 1 0]", "without:   [2 1 1 0]"]
    assert ["".join(row) for row in shown("xor_cases")] == ["00000", "01101", "10101", "11210"]


def test_width_helps_relu(shown):
    few, more, many = shown("wave.errors")
    assert few > more > many < 0.01


def test_the_measured_slopes_are_the_derivatives(shown):
    sigmoid, tanh, relu, _ = (line.split()[1:] for line in shown("slopes.output").splitlines())
    assert (sigmoid[:2], tanh[:2]) == (["0.018", "0.197"], ["0.001", "0.420"])
    assert relu == ["0.000", "0.000", "1.000", "1.000"]
