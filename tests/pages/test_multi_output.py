import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("params.hidden1", 210),
        ("params.hidden2", 930),
        ("params.main", 36),
        ("params.aux", 31),
        ("total", 1_207),
        ("weights.main", 0.9),
        ("weights.aux", 0.1),
        ("predictions-to-loss.right", 3.35),
        ("loss", 0.41),
        ("returns.evaluate", 3),
        ("returns.predict", 2),
        ("houses", 535),
        ("weighted-total.right", 0.6),
        ("weighted-total.unweighted", 1.5),
        ("weighted-total.mean", 0.75),
        ("weighted-total.swapped", 0.9),
        ("weighted-total.halved", 0.3),
        ("two-output-fit.right", "model.fit([X_A, X_B], [y, y])"),
    ],
)
def test_the_lectures_values(shown, key, value):
    assert shown(key) == value


def test_only_the_total_from_evaluate_is_weighted(shown):
    assert [shown(f"rigged.{key}") for key in ("total", "losses.main", "losses.aux")] == [1.3, 1, 4]
    reported, by_hand, _ = shown("inspect.output").splitlines()
    assert reported.split()[-1] == by_hand.split()[-1]


def test_metrics_lengthen_what_evaluate_returns(shown):
    assert shown("rigged.with_metrics") == 5


def test_one_loss_serves_both_outputs_only_without_weights(shown):
    assert shown("rigged.unweighted") == 5
    assert shown("rigged.one_loss_weighted") == "ValueError"


def test_a_list_of_one_loss_only_warns(shown):
    assert shown("short_list") == "UserWarning"


def test_sgd_diverges_on_large_features(shown):
    assert shown("raw_loss") == "nan"


@pytest.mark.parametrize("call", ["one_label", "one_input", "paired", "no_lists"])
def test_fit_needs_every_input_and_every_label(shown, call):
    assert shown(f"refused.{call}") == "ValueError"


def test_each_loss_reaches_the_deep_path_and_its_own_head(shown):
    assert shown("gradients.output").splitlines() == [
        "main loss reaches: hidden1 hidden2 main",
        "aux loss reaches: hidden1 hidden2 aux",
    ]
