"""The working for a layer's shape and parameters. What is printed is what was calculated."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from keras import layers

Shape = tuple[Any, ...]
AS_PYTHON = str.maketrans(
    {"×": "*", "−": "-", ",": "", "⌊": "floor(", "⌋": ")", "⌈": "ceil(", "⌉": ")"}
)
SIDES = {1: ("length",), 2: ("height", "width"), 3: ("depth", "height", "width")}


def _kinds(*names: str) -> set[type]:
    """Exactly these classes: a subclass may do anything."""
    every = (name.format(rank) for name in names for rank in SIDES)
    return {getattr(layers, name) for name in every if hasattr(layers, name)}


CONVOLUTIONS, TRANSPOSED = _kinds("Conv{}D"), _kinds("Conv{}DTranspose")
DEPTHWISE, SEPARABLE = _kinds("DepthwiseConv{}D"), _kinds("SeparableConv{}D")
POOLING = _kinds("MaxPooling{}D", "AveragePooling{}D")
GLOBAL_POOLING = _kinds("GlobalMaxPooling{}D", "GlobalAveragePooling{}D")
UPSAMPLING = _kinds("UpSampling{}D")
RESIZING = UPSAMPLING | _kinds("ZeroPadding{}D")
GATES = {layers.SimpleRNN: 1, layers.LSTM: 4}


@dataclass(frozen=True)
class Step:
    of: str
    rule: str
    steps: str
    value: int


def worked(of: str, rule: str, **values: Any) -> Step:
    """Puts the values in the rule, and evaluates that text. A tuple stands for its product."""

    def numerals(name: re.Match[str]) -> str:
        value = values[name[0]]
        return " × ".join(f"{x:,}" for x in (value if isinstance(value, tuple) else [value]))

    text = re.sub("[A-Za-z_]+", numerals, rule)
    value = round(eval(text.translate(AS_PYTHON), {"floor": math.floor, "ceil": math.ceil}))
    return Step(of, rule, text if text == f"{value:,}" else f"{text} = {value:,}", value)


def parameter_working(layer: Any, inputs: list[Shape]) -> list[Step]:
    """Nothing, unless it comes to Keras's own count: LoRA, for one, adds weights of its own."""
    step = _parameters(layer, inputs[0]) if inputs and getattr(layer, "weights", []) else None
    return [step] if step and step.value == layer.count_params() else []


def _parameters(layer: Any, shape: Shape) -> Step | None:
    kind, bias = type(layer), getattr(layer, "use_bias", False)
    if kind is layers.Dense:
        rule = "inputs × units" + " + units" * bias
        return worked("parameters", rule, inputs=layer.kernel.shape[0], units=layer.units)
    if kind in CONVOLUTIONS | TRANSPOSED | DEPTHWISE | SEPARABLE:
        return _filters(layer, shape[_channel_axis(layer)], bias)
    if kind is layers.BatchNormalization:
        kept = ["γ"] * layer.scale + ["β"] * layer.center + ["mean", "variance"]
        step = worked("parameters", f"{len(kept)} × channels", channels=layer.moving_mean.shape[0])
        return Step(step.of, f"{step.rule} ({', '.join(kept)})", step.steps, step.value)
    if kind is layers.Embedding:
        sizes = {"input_dim": layer.input_dim, "output_dim": layer.output_dim}
        return worked("parameters", "input_dim × output_dim", **sizes)
    if kind in GATES:
        rule = f"{GATES[kind]} × " * (GATES[kind] > 1) + f"(inputs + units{' + 1' * bias}) × units"
        return worked("parameters", rule, inputs=shape[-1], units=layer.units)
    return None


def _filters(layer: Any, channels: int | None, bias: bool) -> Step | None:
    if channels is None:
        return None
    sides = dict(zip(("kd", "kh", "kw")[-layer.rank :], layer.kernel_size, strict=True))
    if len(set(layer.kernel_size)) == 1:
        kernel, sides = " × ".join("k" * layer.rank), {"k": layer.kernel_size[0]}
    else:
        kernel = " × ".join(sides)
    names = {"filters": "filters", "groups": "groups", "multiplier": "depth_multiplier"}
    values = {name: getattr(layer, attribute, 1) for name, attribute in names.items()}
    maps = "channels" + " × multiplier" * (values["multiplier"] > 1)

    def with_bias(weights: str) -> str:
        return f"({weights} + 1)" if bias else weights

    if type(layer) in DEPTHWISE:
        rule = f"{with_bias(kernel)} × {maps}"
    elif type(layer) in SEPARABLE:
        rule = f"{kernel} × {maps} + {with_bias(maps)} × filters"
    else:
        depth = "channels" + " / groups" * (values["groups"] > 1)
        rule = f"{with_bias(f'{kernel} × {depth}')} × filters"
    return worked("parameters", rule, channels=channels, **sides, **values)


def shape_working(layer: Any, inputs: list[Shape], output: Shape) -> list[Step]:
    """A step for each axis that the layer sets, kept only if it comes to Keras's own shape."""
    found = list(_axes(layer, inputs)) if inputs else []
    if any(step.value != output[axis] for axis, step in found):
        return []
    steps = [step for _, step in found]
    if [step.of for step in steps[:2]] == ["height", "width"] and steps[0].steps == steps[1].steps:
        steps[:2] = [Step("side", steps[0].rule, steps[0].steps, steps[0].value)]
    return steps


def _axes(layer: Any, inputs: list[Shape]) -> Iterator[tuple[int, Step]]:
    kind, shape, channel_axis = type(layer), inputs[0], _channel_axis(layer)
    if kind in CONVOLUTIONS | TRANSPOSED | DEPTHWISE | SEPARABLE | POOLING | RESIZING:
        first = 1 if channel_axis == -1 else 2
        for index, side in enumerate(SIDES[len(shape) - 2]):
            if size := shape[first + index]:
                rule, values = _side_rule(layer, index)
                yield first + index, worked(side, rule, n=size, **values)
    if kind in CONVOLUTIONS | TRANSPOSED | SEPARABLE:
        yield channel_axis, worked("channels", "filters", filters=layer.filters)
    elif kind in DEPTHWISE and shape[channel_axis]:
        sizes = {"channels": shape[channel_axis], "multiplier": layer.depth_multiplier}
        yield channel_axis, worked("channels", "channels × multiplier", **sizes)
    elif kind in GLOBAL_POOLING and shape[channel_axis]:
        yield channel_axis, worked("length", "channels", channels=shape[channel_axis])
    elif kind is layers.Dense or (kind in GATES and not layer.return_sequences):
        yield -1, worked("length" if len(shape) == 2 else "last", "units", units=layer.units)
    elif kind is layers.Flatten and shape[1:] and all(shape[1:]):
        rule = "height × width × channels" if len(shape) == 4 and channel_axis == -1 else ""
        step = worked("length", "sides", sides=tuple(shape[1:]))
        yield -1, Step(step.of, rule, step.steps, step.value)
    elif kind is layers.Concatenate and all(lengths := [each[layer.axis] for each in inputs]):
        step = worked("joined", " + ".join(f"{length:,}" for length in lengths))
        yield layer.axis, Step(step.of, "", step.steps, step.value)


def _side_rule(layer: Any, index: int) -> tuple[str, dict[str, int]]:
    def along(setting: Any) -> Any:
        return setting[index] if isinstance(setting, tuple | list) else setting

    if type(layer) in UPSAMPLING:
        return "n × size", {"size": along(layer.size)}
    if type(layer) in RESIZING:
        before, after = (
            layer.padding if type(layer) is layers.ZeroPadding1D else layer.padding[index]
        )
        return "before + n + after", {"before": before, "after": after}
    window = layer.pool_size if type(layer) in POOLING else layer.kernel_size
    k, s, d = along(window), along(layer.strides), along(getattr(layer, "dilation_rate", 1))
    values, reach = {"k": k, "s": s, "d": d}, "k" if d == 1 else "(d × (k − 1) + 1)"
    if type(layer) in TRANSPOSED:
        if layer.padding == "same" or (d * (k - 1) + 1 < s and layer.output_padding is None):
            return "n × s", values
        extra = along(layer.output_padding or 0)
        return f"(n − 1) × s + {reach}" + " + extra" * (extra > 0), values | {"extra": extra}
    if layer.padding != "valid":
        return ("n" if s == 1 else "⌈n / s⌉"), values
    if type(layer) in POOLING and k == s:
        return "⌊n / k⌋", values
    return (f"n − {reach} + 1" if s == 1 else f"⌊(n − {reach}) / s⌋ + 1"), values


def _channel_axis(layer: Any) -> int:
    return 1 if getattr(layer, "data_format", "") == "channels_first" else -1
