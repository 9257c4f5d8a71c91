"""Each question's givens and right answer, and each wrong answer made by its slip."""

from snippets.record import Blank, Page, Step, Values, floor
from snippets.record.common import conv_step, side_step

from .examples import chain, grown

page = Page()


@page.question("lenet-flat-length")
def lenet_flat_length(size: int = 28, k: int = 5, pool: int = 2, filters: int = 16) -> Values:
    conv1 = side_step(size, k)
    pool1 = Step(floor(conv1 / pool))
    conv2 = side_step(pool1, k)
    pool2 = Step(floor(conv2 / pool))
    return {
        "image": (size, size),
        "kernel": (k, k),
        "pool": (pool, pool),
        "filters": filters,
        "sides": {"conv1": conv1, "pool1": pool1, "conv2": conv2, "pool2": pool2},
        "right": Step(pool2 * pool2 * filters),
        "same_padding": (size // pool // pool) ** 2 * filters,
        "one_pooling": conv2.value**2 * filters,
        "no_channels": pool2.value**2,
    }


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
