"""Each question's givens and right answer, and each wrong answer made by its slip."""

from snippets.record import Blank, Page, Step, Values
from snippets.record.common import conv_step

from .examples import chain, grown

page = Page()


@page.question("narrowed-branch-params")
def narrowed_branch(channels: int = 128, narrow: int = 32, filters: int = 64, k: int = 3) -> Values:
    first, second = chain(channels, (narrow, 1), (filters, k))
    direct = conv_step(k, channels, filters).value
    return {
        "channels": channels,
        "first": {"filters": narrow, "kernel": (1, 1)},
        "second": {"filters": filters, "kernel": (k, k)},
        "a": first,
        "b": second,
        "direct": direct,
        "right": Step(first + second),
        "still_wide": first.value + direct,
        "second_only": second.value,
        "no_biases": first.value + second.value - narrow - filters,
    }


@page.question("dense-block-channels")
def dense_block_channels(channels: int = 48, layers: int = 4, growth: int = 12) -> Values:
    return {
        "channels": channels,
        "layers": layers,
        "growth": growth,
        "right": grown(channels, layers, growth),
        "doubling": channels * 2**layers,
        "input_dropped": layers * growth,
        "one_layer": grown(channels, 1, growth).value,
    }


@page.question("frozen-backbone-code")
def fill_in_the_transfer() -> Values:
    return {
        "top": Blank("include_top=«False»", kept="True"),
        "attribute": Blank("backbone.«trainable» =", mode="training"),
        "source": Blank("(«backbone»(image))"),
    }
