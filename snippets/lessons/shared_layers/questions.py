"""Each question's givens and right answer, and each wrong answer made by its slip."""

from math import ceil

from keras import Input, Model
from keras.layers import Conv2D, Dense, Flatten, MaxPooling2D, concatenate

from snippets import explorers
from snippets.record import Blank, Claim, Code, Page, Step, Values, floor, total
from snippets.record.common import conv_step, dense_step, raised_by, side_step

from .examples import SECOND, branch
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
def flatten_length(
    size: int = 32, channels: int = 1, kernel: int = 5, filters: int = 8, pool: int = 2
) -> Values:
    working = branch(size, channels, kernel, filters, pool)
    side, halved = working["side"], working["halved"]
    return {
        "image": (size, size, channels),
        "filters": filters,
        "kernel": (kernel, kernel),
        "pool": (pool, pool),
        "side": side,
        "halved": halved,
        "right": working["length"],
        "same_padding": (size // pool) ** 2 * filters,
        "no_pooling": side.value**2 * filters,
        "one_short": ((size - kernel) // pool) ** 2 * filters,
        "no_channels": halved.value**2,
        "solve": explorers.model(
            (size, size, channels),
            [explorers.conv(filters, kernel), explorers.pool(pool), explorers.FLATTEN],
        ),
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
def pooled_shape(
    size: int = 28, channels: int = 3, kernel: int = 4, filters: int = 20, pool: int = 2
) -> Values:
    working = branch(size, channels, kernel, filters, pool)
    side, halved = working["side"], working["halved"]
    rounded_up = ceil(side.value / pool)
    return {
        "image": (size, size, channels),
        "filters": filters,
        "kernel": (kernel, kernel),
        "pool": (pool, pool),
        "side": side,
        "halved": halved,
        "right": working["pooled"],
        "leaves_a_row": Claim(side.value % pool != 0),
        "rounded_up": (rounded_up, rounded_up, filters),
        "same_padding": (size // pool, size // pool, filters),
        "input_channels": (halved, halved, channels),
        "solve": explorers.model(
            (size, size, channels), [explorers.conv(filters, kernel), explorers.pool(pool)]
        ),
    }


@page.question("branch-params")
def branch_params(size: int = 28, channels: int = 3, kernel: int = 5, filters: int = 6) -> Values:
    return {
        "image": (size, size, channels),
        "filters": filters,
        "kernel": (kernel, kernel),
        "channels": channels,
        "right": conv_step(kernel, channels, filters),
        "no_biases": kernel**2 * channels * filters,
        "one_channel": (kernel**2 + 1) * filters,
        "solve": explorers.model((size, size, channels), [explorers.conv(filters, kernel)]),
    }


@page.question("two-branch-total")
def two_branch_total(
    image: tuple[int, int, int] = (12, 16, 3),
    kernels: tuple[int, int] = (3, 6),
    filters: tuple[int, int] = (4, 2),
    pool: int = 2,
    classes: int = 5,
) -> Values:
    *sides, channels = image

    def worked(kernel: int, count: int) -> Values:
        height, width = (Step(floor(side_step(side, kernel) / pool)) for side in sides)
        return {
            "filters": count,
            "kernel": (kernel, kernel),
            "conv": (*(side_step(side, kernel) for side in sides), count),
            "length": Step(height * width * count),
            "params": conv_step(kernel, channels, count),
        }

    first, second = map(worked, kernels, filters)
    merged = Step(first["length"] + second["length"])
    dense = dense_step(merged, classes)
    right = Step(total([first["params"], second["params"], dense]))

    def by_keras(depth: int = channels, padding: str = "valid", window: int = pool) -> int:
        source = Input((*sides, depth))
        convs = [Conv2D(f, k, padding=padding) for f, k in zip(filters, kernels, strict=True)]
        joined = concatenate([Flatten()(MaxPooling2D(window)(conv(source))) for conv in convs])
        return Model(source, Dense(classes)(joined)).count_params()

    assert right.value == by_keras()
    return {
        "image": image,
        "pool": (pool, pool),
        "classes": classes,
        "first": first,
        "second": second,
        "merged": merged,
        "dense": dense,
        "right": right,
        "grey": by_keras(depth=1),
        "same_padding": by_keras(padding="same"),
        "no_pooling": by_keras(window=1),
        "dense_only": dense.value,
        "solve": explorers.model(
            image,
            *(
                [explorers.conv(count, kernel), explorers.pool(pool), explorers.FLATTEN]
                for count, kernel in zip(filters, kernels, strict=True)
            ),
            tail=[explorers.dense(classes)],
        ),
    }


@page.question("shared-layer-params")
def shared_layer_params(features: int = 10, units: int = 4, inputs: int = 3) -> Values:
    reader, scorer = dense_step(features, units), dense_step(inputs * units, 1)
    right = Step(reader + scorer)

    sources, layer = [Input((features,)) for _ in range(inputs)], Dense(units)
    model = Model(sources, Dense(1)(concatenate([layer(source) for source in sources])))
    assert right.value == model.count_params()
    return {
        "inputs": inputs,
        "features": features,
        "units": units,
        "reader": reader,
        "scorer": scorer,
        "right": right,
        "each_call": inputs * reader.value + scorer.value,
        "one_result": reader.value + dense_step(units, 1).value,
    }
