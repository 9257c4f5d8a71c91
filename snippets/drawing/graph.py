"""A Keras model's graph, with every shape and parameter count read from the model itself."""

from dataclasses import dataclass, field
from typing import Any

from matplotlib.figure import Figure

from snippets.drawing.style import BLUE, GREEN, GREY, ORANGE, PURPLE, WIDTH, arrow, canvas, node
from snippets.record.values import dims

NODE_HEIGHT, ROW_GAP, COLUMN_GAP, MARGIN, WIDEST = 38, 20, 8, 3, 200
SHORT_NAMES = {
    "InputLayer": "Input",
    "MaxPooling2D": "MaxPool",
    "AveragePooling2D": "AvgPool",
    "GlobalAveragePooling2D": "GlobalAvgPool",
    "BatchNormalization": "BatchNorm",
}


@dataclass(eq=False)
class Call:
    """One use of a layer. A layer that is called twice appears twice."""

    layer: Any
    shape: tuple[int | None, ...]
    sources: list["Call"] = field(default_factory=list)
    row: int = 0
    is_output: bool = False

    @property
    def kind(self) -> str:
        name = type(self.layer).__name__
        return SHORT_NAMES.get(name, name)

    @property
    def colour(self) -> str:
        if self.is_output or not self.sources:
            return ORANGE if self.is_output else GREEN
        if len(self.sources) > 1:
            return PURPLE
        return BLUE if self.layer.count_params() else GREY


def calls_of(model: Any) -> list[Call]:
    """Every call from the inputs to the outputs, each after those that feed it."""
    found: dict[int, Call] = {}

    def visit(tensor: Any) -> Call:
        if id(tensor) not in found:
            layer, index, _ = tensor._keras_history
            sources = [visit(source) for source in layer._inbound_nodes[index].input_tensors]
            row = max((source.row + 1 for source in sources), default=0)
            found[id(tensor)] = Call(layer, tensor.shape, sources, row)
        return found[id(tensor)]

    for output in model.outputs:
        visit(output).is_output = True
    return list(found.values())


def lanes_of(calls: list[Call]) -> dict[Call, tuple[int, int]]:
    """The first and last lane of each call: a fork or a merge spans those of its branches."""
    lanes: dict[Call, tuple[int, int]] = {}
    users = {call: [user for user in calls if call in user.sources] for call in calls}
    for call in calls:
        inherited = [lanes[source] for source in call.sources if users[source][0] is call]
        if len(call.sources) > 1:
            inherited = [lanes[source] for source in call.sources]
        new = max((last + 1 for _, last in lanes.values()), default=0)
        spans = inherited or [(new, new)]
        lanes[call] = (min(first for first, _ in spans), max(last for _, last in spans))
    for call in reversed(calls):
        if users[call] and all(user.row == call.row + 1 for user in users[call]):
            below = [lanes[user] for user in users[call] if len(user.sources) == 1]
            if below and len(below) == len(users[call]):
                lanes[call] = (min(first for first, _ in below), max(last for _, last in below))
    return lanes


def model_graph(model: Any, lanes: dict[str, float] | None = None) -> Figure:
    """Draw the model top down. `lanes` places layers by name, from 0 on the left, if need be.

    A layer that was given a name shows it; the others show their kind.
    """
    calls = calls_of(model)
    lane = {call: sum(span) / 2 for call, span in lanes_of(calls).items()}
    lane |= {call: lanes[call.layer.name] for call in calls if lanes and call.layer.name in lanes}
    lane_width = (WIDTH - 2 * MARGIN + COLUMN_GAP) / (max(lane.values()) + 1)
    width = min(lane_width - COLUMN_GAP, WIDEST)
    is_narrow = width < 150
    height = NODE_HEIGHT + 14 * is_narrow
    rows = max(call.row for call in calls) + 1
    figure, axes = canvas(rows * (height + ROW_GAP) - ROW_GAP + 2 * MARGIN)

    def centre(call: Call) -> tuple[float, float]:
        x = MARGIN - COLUMN_GAP / 2 + lane_width * (lane[call] + 0.5)
        return x, MARGIN + height / 2 + call.row * (height + ROW_GAP)

    for call in calls:
        x, y = centre(call)
        node(axes, (x, y), (width, height), captions(call, is_narrow), call.colour)
        top = y - height / 2
        for source in call.sources:
            from_x, from_y = centre(source)
            start = (from_x, from_y + height / 2)
            end = (x + max(-width / 3, min(width / 3, (from_x - x) / 3)), top)
            between = [other for other in calls if source.row < other.row < call.row]
            if all(abs(centre(other)[0] - from_x) > width / 2 for other in between):
                arrow(axes, start, (from_x, top - ROW_GAP), end)
            else:  # a skip connection goes round the layers that it skips
                side = max(MARGIN, min(centre(other)[0] for other in between) - width / 2 - 24)
                arrow(
                    axes,
                    (from_x - width / 2, from_y),
                    (side, from_y),
                    (side, y),
                    (x - width / 2, y),
                )
    return figure


def captions(call: Call, is_narrow: bool) -> list[str]:
    layer, title = call.layer, call.kind
    if hasattr(layer, "kernel_size"):
        title = f"Conv {dims(layer.kernel_size)}"
    automatic = type(layer).__name__.lower()
    if not layer.name.replace("_", "").startswith(automatic):
        title = layer.name if is_narrow else f"{layer.name}: {title}"
    details = [dims(call.shape) or "?"]
    if count := layer.count_params():
        details.append(f"{count:,} params")
    return [title, *details] if is_narrow else [title, "  |  ".join(details)]
