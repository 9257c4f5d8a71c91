"""The worked examples: a filter tried on patches, counted, scaled, and found by gradient ascent."""

from itertools import pairwise

import numpy as np
from keras import Model
from keras.applications import VGG16
from keras.layers import Conv2D

from snippets.core import receptive_field, scale_to_unit
from snippets.live.photo import SIDE, activations, filters_view
from snippets.record import Claim, Code, Page, Step, Table, Values, n, total
from snippets.record.common import raised_by

from .listings import found, model, patterns, resnet, stem

page = Page()

EDGE = np.array([[-0.5, 0, 0.5], [-1, 0, 1.5], [-0.5, 0, 0.5]])
RISING = np.tile([0, 0, 1], (3, 1))
PATCHES = {"rising": RISING, "even": np.ones_like(RISING), "falling": np.fliplr(RISING)}
DEEP = "stage2_block2_2_conv"
CHOSEN = {
    "stem_pool": [63, 62, 17, 18],
    "stage1_block2_2_conv": [1, 4, 5, 11],
    DEEP: [2, 3, 5, 7],
    "stage3_block1_2_conv": [0, 1, 2, 7],
}
PATTERNS = {name: found if name == DEEP else patterns(name, CHOSEN[name]) for name in CHOSEN}
DEEP_FILTER = resnet.get_layer(DEEP).get_weights()[0][..., CHOSEN[DEEP][0]]


def scaled_step(weight: float, low: float, high: float) -> Step:
    smallest, largest = n(low, r"w_{\min}"), n(high, r"w_{\max}")
    return Step((n(weight, "w") - smallest) / (largest - smallest))


def unpack(arrays: list[np.ndarray]) -> None:
    _weights, _biases = arrays


@page.example
def edge_on_patches() -> Values:
    responses = {name: (EDGE * patch).sum() for name, patch in PATCHES.items()}
    match = Step(total(EDGE[RISING == 1]))
    return {
        "match": match,
        "even": responses["even"],
        "falling": responses["falling"],
        "prefers_rising": Claim(match.value == max(responses.values())),
        "bright": RISING.max(),
        "dark": RISING.min(),
    }


@page.example
def first_layer() -> Values:
    conv, pool, second = model.layers
    assert model.predict(np.ones((1, *conv.input.shape[1:])), verbose=0).shape[-1] == second.filters
    weights, biases = conv.get_weights()
    height, width, channels, count = weights.shape
    in_kernels = Step(n(height) * width * channels * count)
    with_biases = Step(in_kernels + len(biases))
    assert with_biases.value == conv.count_params()
    assert pool.get_weights() == []
    return {
        "first.shape": weights.shape,
        "first.weights": in_kernels,
        "first.biases": len(biases),
        "first.params": with_biases,
        "first.one_filter": weights[..., 0].shape,
        "first.first_axis": weights[0].shape,
        "second_filter": second.get_weights()[0][..., 0].shape,
        "unpacked": Code(raised_by(lambda: unpack(pool.get_weights()))),
    }


@page.example
def scaling() -> Values:
    scaled = scale_to_unit(EDGE)
    middle_row = [scaled_step(weight, EDGE.min(), EDGE.max()) for weight in EDGE[1]]
    assert np.allclose([step.value for step in middle_row], scaled[1])
    return {
        "scale": dict(zip(("low", "zero", "high"), middle_row, strict=True)),
        "scale.middle": EDGE[1, 1],
        "smallest": EDGE.min(),
        "largest": EDGE.max(),
        "unit": {"low": scaled.min(), "high": scaled.max()},
    }


@page.example
def trained_first_layer() -> Values:
    convs = [layer for layer in resnet.layers if isinstance(layer, Conv2D)]
    is_dead = np.abs(stem).max(axis=(0, 1, 2)) < 1e-6
    spread = np.ptp(stem[..., is_dead], axis=(0, 1, 2))
    return {
        "stem": {"filters": stem.shape[-1], "kernel": stem.shape[:2]},
        "dead": is_dead.sum(),
        "dead_stay_black": Claim((spread / (spread + 1e-8)).max() < 0.01),
        "no_biases": Claim(all(len(conv.get_weights()) == 1 for conv in convs)),
    }


@page.example
def gradient_ascent() -> Values:
    """Each pattern must excite its own filter more than any other pattern in its row does."""
    for name, images in PATTERNS.items():
        responses = np.array(Model(resnet.inputs[0], resnet.get_layer(name).output)(images))
        table = responses.mean(axis=(1, 2))[:, CHOSEN[name]]
        assert list(table.argmax(axis=0)) == list(range(len(images))), name
    return {"deep_filter": DEEP_FILTER.shape, "depth_count": len(CHOSEN), "per_depth": len(found)}


@page.example
def vgg16(blocks: tuple[int, ...] = (1, 2, 3, 4)) -> Values:
    sides, so_far = {}, []
    for layer in VGG16(weights=None, include_top=False).layers[1:]:
        window = layer.kernel_size if isinstance(layer, Conv2D) else layer.pool_size
        so_far.append((window[0], layer.strides[0]))
        if layer.name in [f"block{block}_conv1" for block in blocks]:
            sides[layer] = receptive_field(so_far)[0]
    (kernel,) = {layer.kernel_size for layer in sides}
    rows = [[Code(layer.name), tuple(layer.kernel.shape), side] for layer, side in sides.items()]
    return {
        "vgg": Table(rows, columns=("layer", "weights", "side")),
        "vgg_kernel": kernel,
        "field_grows": Claim(all(a < b for a, b in pairwise(sides.values()))),
    }


@page.example
def live_photo(
    name: str = "chelsea", chosen: tuple[int, ...] = (62, 63, 36, 18, 17, 0, 1, 2)
) -> Values:
    def at_edge(left: int, right: int) -> float:
        halves = np.broadcast_to(np.repeat([left, right], SIDE // 2)[:, None], (SIDE, SIDE, 3))
        maps = activations(resnet, halves)[0]
        return maps[len(maps) // 2, len(maps) // 2, chosen[0]]

    mirrored_is_zero = Claim(at_edge(200, 50) > 0 and at_edge(50, 200) == 0)
    return filters_view(resnet, name, chosen) | {"mirrored_is_zero": mirrored_is_zero}
