"""Each question's givens and right answer, and each wrong answer made by its slip."""

from math import ceil

from keras.layers import Conv2D

from snippets.record import Blank, Code, Page, Values
from snippets.record.common import conv_step, raised_by

from .examples import POOL, SECOND, branch
from .listings import flat1

page = Page()


@page.question("second-branch")
def source_of_the_second_branch() -> Values:
    return {
        "right": Code("image"),
        "after_pooling": Code("pool1"),
        "after_convolution": Code("conv1"),
        "after_flatten": Code("flat1"),
        "error": Code(raised_by(lambda: Conv2D(SECOND.filters, SECOND.kernel_size)(flat1))),
    }


@page.question("flatten-length")
def flatten_length(size: int = 32, channels: int = 1, kernel: int = 5, filters: int = 8) -> Values:
    working = branch(size, channels, kernel, filters)
    side, halved = working["side"], working["halved"]
    return {
        "image": (size, size, channels),
        "filters": filters,
        "kernel": (kernel, kernel),
        "side": side,
        "halved": halved,
        "right": working["length"],
        "same_padding": (size // POOL) ** 2 * filters,
        "no_pooling": side.value**2 * filters,
        "one_short": ((size - kernel) // POOL) ** 2 * filters,
        "no_channels": halved.value**2,
    }


@page.question("two-branch-code")
def fill_in_the_model() -> Values:
    return {
        "filters": Blank("conv1 = Conv2D(«32»", kernel="4"),
        "first_source": Blank('4, activation="relu")(«image»)'),
        "first_pooled": Blank("(«conv1»)", skipped="image"),
        "second_filters": Blank("conv2 = Conv2D(«16»", kernel="8"),
        "second_kernel": Blank("kernel_size=«8»", also=["(8, 8)", "[8, 8]"], filters="16"),
        "second_source": Blank('8, activation="relu")(«image»)', chained="pool1", flat="flat1"),
        "second_pooled": Blank("(«conv2»)", other_branch="conv1"),
        "layer": Blank("hidden = «Dense»"),
        "joined": Blank("(«merged»)", one_branch="flat2"),
        "argument": Blank('«activation»="sigmoid"'),
        "inputs": Blank("inputs=«image»"),
        "outputs": Blank("outputs=«output»", too_early="hidden"),
    }


@page.question("pooled-shape")
def pooled_shape(size: int = 28, channels: int = 3, kernel: int = 4, filters: int = 20) -> Values:
    working = branch(size, channels, kernel, filters)
    side, halved = working["side"], working["halved"]
    rounded_up = ceil(side.value / POOL)
    return {
        "image": (size, size, channels),
        "filters": filters,
        "kernel": (kernel, kernel),
        "side": side,
        "halved": halved,
        "right": working["pooled"],
        "rounded_up": (rounded_up, rounded_up, filters),
        "same_padding": (size // POOL, size // POOL, filters),
        "input_channels": (halved, halved, channels),
    }


@page.question("branch-params")
def branch_params(size: int = 28, channels: int = 3, kernel: int = 5, filters: int = 6) -> Values:
    return {
        "image": (size, size, channels),
        "filters": filters,
        "kernel": (kernel, kernel),
        "right": conv_step(kernel, channels, filters),
        "no_biases": kernel**2 * channels * filters,
        "one_channel": (kernel**2 + 1) * filters,
    }
