"""Proves each answer that a blank accepts, by running it against Keras beside the listing's own."""

import ast
import contextlib
import functools
import io
import json
import re
from unittest import mock

import numpy as np

from convnet_guide.source.equivalents import equivalents, gap_of
from convnet_guide.source.questions import questions_in

TRAINING = re.compile(r"\.(fit|evaluate|apply_gradients|assign_sub)\(")


def loss_of(model):
    """Each output's share of the loss for the same made-up batch, if the model is compiled."""
    if not getattr(model, "loss", None):
        return None
    random = np.random.default_rng(0)
    guesses = [random.random((2, *x.shape[1:]), dtype="float32") for x in model.outputs]
    labels = [
        np.ones((2, 1) if "sparse" in str(model.loss).lower() else guess.shape, "float32")
        for guess in guesses
    ]
    if len(guesses) == 1:
        labels, guesses = labels[0], guesses[0]
    return round(float(model.compute_loss(y=labels, y_pred=guesses)), 4)


def settings_of(layer):
    """As JSON holds them, where a list and a tuple are one."""
    return json.dumps({k: v for k, v in layer.get_config().items() if k != "name"}, default=str)


def describe(value):
    """A Keras model's graph and loss, whatever its layers happen to be called, or an array."""
    import keras

    from snippets.drawing.graph import calls_of

    if isinstance(value, np.ndarray):
        return value.shape, value.dtype, round(float(np.sum(value)), 3)
    if not isinstance(value, keras.Model) or not value.built:
        return None
    calls = calls_of(value)
    graph = [
        (
            call.shape,
            type(call.layer),
            settings_of(call.layer),
            [calls.index(source) for source in call.sources],
        )
        for call in calls
    ]
    return graph, [x.shape for x in value.inputs], loss_of(value)


def behaviour(code, names_before):
    """What some code prints, and what the variables that it names hold afterwards."""
    import keras

    def one_step(model, *given, fit=keras.Model.fit, **options):
        return fit(model, *given, **options | {"epochs": 1, "steps_per_epoch": 1})

    keras.backend.clear_session(free_memory=False)
    keras.utils.set_random_seed(0)
    names = dict(names_before)
    with (
        contextlib.redirect_stdout(io.StringIO()) as output,
        mock.patch.object(keras.Model, "fit", one_step),
        mock.patch("matplotlib.pyplot.show"),
    ):
        exec(code, names)
    named = {name: names[name] for name in re.findall(r"\w+", code) if name in names}
    if TRAINING.search(code):  # a model from an earlier listing learns on from run to run
        models = {k: describe(v) for k, v in named.items() if isinstance(v, keras.Model)}
        return models, re.sub(r"\d\.\d+", "#", output.getvalue())
    return {name: describe(value) for name, value in named.items()}, output.getvalue()


def filled(listing, answers):
    """The listing with other answers in some gaps, each given as (gap, answer)."""
    text = listing
    for gap, answer in sorted(answers, key=lambda each: -len(each[0].before)):
        text = gap.before + answer + text[len(listing) - len(gap.after) :]
    return text


def check_question(name, gaps, entries, names_before):
    """Every gap takes its next answer in the same run, so there are few runs."""
    listing = entries[name]["listing"]
    statements = ast.parse(listing).body
    later = [entry["listing"] for entry in entries.values() if "listing" in entry]
    later = later[later.index(listing) + 1 :]
    expected = functools.cache(lambda code: behaviour(code, names_before))
    for turn in range(1, max(len(answers) for answers in gaps.values())):
        tried = [(gap, answers[turn]) for gap, answers in gaps.items() if turn < len(answers)]
        last_line = max(gap.before.count("\n") + 1 for gap, _ in tried)
        last = next(at for at, each in enumerate(statements) if each.end_lineno >= last_line)
        codes = [listing, filled(listing, tried)]
        if isinstance(statements[last], ast.FunctionDef):  # it shows nothing until it is called
            call = re.compile(rf"(?<!def ){statements[last].name}\(")
            caller = next(at for at, text in enumerate([listing, *later]) if call.search(text))
            codes = ["\n".join([code, *later[:caller]]) for code in codes]
        elif TRAINING.search(listing):  # slow, so no more of it runs than has changed
            codes = [ast.unparse(ast.parse(code).body[: last + 1]) for code in codes]
        assert behaviour(codes[1], names_before) == expected(codes[0]), [x for _, x in tried]


def check_blanks(markdown, entries, names_before):
    for question in questions_in(markdown):
        gaps = {}
        for choice in question.choices:
            if "between" in (blank := question.value(choice, entries)):
                gap = gap_of(blank, question.listing, entries)
                gaps[gap] = equivalents(gap, blank["code"], *blank["also"])
                slips = f"{question.id}.{choice.name}."
                wrong = {entry["code"] for key, entry in entries.items() if key.startswith(slips)}
                assert not wrong & set(gaps[gap]), f"{slips} names a right answer as a slip"
        if gaps:
            check_question(question.listing, gaps, entries, names_before[question.listing])
