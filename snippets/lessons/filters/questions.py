"""Each question's givens and right answer, and each wrong answer made by its slip."""

from keras import Input, Sequential
from keras.layers import Conv2D, MaxPooling2D

from snippets.record import Blank, Page, Step, Values, n

from .examples import scaled_step

page = Page()


@page.question("kernel-array-shape")
def kernel_array_shape(
    kernel: int = 5, channels: int = 8, filters: int = 12, size: int = 40
) -> Values:
    layer = Conv2D(filters, kernel)
    maps = layer(Input((size, size, channels)))
    return {
        "filters": filters,
        "kernel": (kernel, kernel),
        "input": (size, size, channels),
        "right": layer.get_weights()[0].shape,
        "filters_first": (filters, kernel, kernel, channels),
        "swapped": (kernel, kernel, filters, channels),
        "activations": maps.shape,
    }


@page.question("count-from-weights")
def count_from_weights(kernel: int = 3, channels: int = 16, filters: int = 20) -> Values:
    return {
        "weights": (kernel, kernel, channels, filters),
        "biases": filters,
        "right": Step(n(kernel) * kernel * channels * filters + filters),
        "no_biases": kernel**2 * channels * filters,
        "bias_per_channel": kernel**2 * channels * filters + channels,
    }


@page.question("scale-one-weight")
def scale_one_weight(weight: float = 0.1, low: float = -0.2, high: float = 0.3) -> Values:
    return {
        "low": low,
        "high": high,
        "weight": weight,
        "right": scaled_step(weight, low, high),
        "no_shift": weight / (high - low),
        "by_largest": weight / high,
        "no_division": weight - low,
    }


@page.question("read-filters-code")
def fill_in_the_loop() -> Values:
    return {
        "layers": Blank("in model.«layers»:"),
        "kind": Blank("(layer, «Conv2D»)", pooling="MaxPooling2D"),
        "method": Blank("layer.«get_weights»()", output="output"),
    }


@page.question("pictures-of-kernels")
def pictures_of_kernels(
    size: int = 32, channels: int = 3, early: int = 6, late: int = 10, kernel: int = 5
) -> Values:
    convs = [Conv2D(early, kernel), Conv2D(late, kernel)]
    Sequential([Input((size, size, channels)), convs[0], MaxPooling2D(), convs[1]])
    first, second = (conv.get_weights()[0] for conv in convs)
    right = Step(n(channels) * early + n(early) * late)
    assert right.value == first[0, 0].size + second[0, 0].size
    return {
        "image": (size, size, channels),
        "early": early,
        "late": late,
        "kernel": (kernel, kernel),
        "first": first.shape,
        "second": second.shape,
        "right": right,
        "one_each": early + late,
        "always_rgb": channels * (early + late),
        "weights": first.size + second.size,
    }
