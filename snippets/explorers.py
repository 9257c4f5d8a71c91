"""A problem as its explorer takes it: named tables of numbers, which also make up its address.

Record one as `KEY.solve`, and the page gets a link that opens it with every step worked. Record
`opening(problem)` as `NAME-explorer`, and the page's own explorer opens on it.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from snippets.core.boxes import Numbers
from snippets.record import Data

Row = Sequence[float | None]
"""A cell that is None is left blank."""
Rows = Iterable[Row | Numbers]
BoxForm = Literal["corners", "lecture", "top-left", "centre"]
"""(x1, y1, x2, y2), the lecture's (bx, by, bh, bw), or (x, y, w, h) from a corner or the centre."""

# An address gives each of these by its place, so add only at the end, here and in the scripts.
BOX_FORMS = ("corners", "lecture", "top-left", "centre", "overlaps")
AP_FORMS = ("all-point", "11-point", "101-point")
LAYERS = (
    *("Conv2D", "MaxPooling2D", "Flatten", "Dense", "AveragePooling2D"),
    *("GlobalAveragePooling2D", "BatchNormalization", "Dropout"),
)
NAMED_CLASSES = (
    *("car", "sign", "pedestrian", "person", "cat", "dog", "bus", "truck", "motorcycle"),
    *("bicycle", "bird", "cell phone"),
)
FIRST_NAMED_CLASS = 101
PADDINGS = {"valid": 0, "same": -1}


def _cell(value: Any) -> float | None:
    if value is None:
        return None
    number = float(f"{float(value):.12g}")
    return int(number) if number.is_integer() else number


def _problem(explorer: str, **tables: Rows) -> Data:
    cells = {name: [[_cell(x) for x in row] for row in rows] for name, rows in tables.items()}
    return Data({"explorer": explorer, "problem": cells})


def opening(problem: Data, presets: Mapping[str, Data] = {}, **drawn: Any) -> Data:
    """A lesson's explorer: its problem, others a button away, and whatever else it draws."""
    others = {name: each.value["problem"] for name, each in presets.items()}
    return Data(problem.value | {"presets": others} | drawn)


def part_of(problem: Data, *names: str) -> Data:
    """A preset that changes only these tables."""
    return Data({"problem": {name: problem.value["problem"][name] for name in names}})


def iou(*boxes: Numbers, form: BoxForm = "corners", image: Row = ()) -> Data:
    """The first box against each other. With `image`, their numbers are fractions of it."""
    return _problem("iou", form=[[BOX_FORMS.index(form)]], other=[[0]], boxes=boxes, image=[image])


def nms(
    boxes: Rows | Mapping[tuple[int, int], float],
    scores: Numbers,
    labels: Sequence[Hashable],
    *,
    score_threshold: float,
    iou_threshold: float,
) -> Data:
    """`boxes` holds corners, or, where a question gives those instead, the IoU of each pair."""
    numbers = {label: at for at, label in enumerate(dict.fromkeys(labels), 1)}
    numbers |= {name: at for at, name in enumerate(NAMED_CLASSES, FIRST_NAMED_CLASS)}
    pairs = [(*pair, x) for pair, x in boxes.items()] if isinstance(boxes, Mapping) else []
    corners: Rows = [()] * len(scores) if isinstance(boxes, Mapping) else boxes
    rows = zip(labels, scores, corners, strict=True)
    return _problem(
        "nms",
        thresholds=[[score_threshold, iou_threshold]],
        form=[[BOX_FORMS.index("overlaps" if pairs else "corners")]],
        boxes=[[numbers[label], score, *box] for label, score, box in rows],
        pairs=pairs,
    )


def ap(*classes: tuple[Iterable[Any], int], form: str = "all-point") -> Data:
    """Each class is its hits in order of rank, and its count of objects."""
    tables: dict[str, Rows] = {"form": [[AP_FORMS.index(form)]], "classes": [[len(classes)]]}
    for k, (hits, objects) in enumerate(classes, 1):
        tables |= {f"objects{k}": [[objects]], f"marks{k}": [list(hits)]}
    return _problem("ap", given=[[0]], **tables)


def ap_of_matches(matches: Rows, objects: int, threshold: float) -> Data:
    """Each match is a score, the number of the object that it overlaps most, and their IoU."""
    return _problem(
        "ap", given=[[1]], threshold=[[threshold]], objects1=[[objects]], matches1=matches
    )


def mean_ap(aps: Numbers) -> Data:
    return _problem("ap", given=[[2]], aps=[aps])


def grad_cam(
    activations: ArrayLike, gradients: ArrayLike | None = None, alphas: Sequence[float] = ()
) -> Data:
    """From (h, w, channels) arrays, with either the gradients or their means."""
    maps = np.moveaxis(np.asarray(activations), -1, 0)
    count, rows, columns = maps.shape
    tables: dict[str, Rows] = {f"map{k}": each for k, each in enumerate(maps, 1)}
    if gradients is not None:
        slopes = np.moveaxis(np.asarray(gradients), -1, 0)
        tables |= {f"gradient{k}": each for k, each in enumerate(slopes, 1)}
    tables |= {f"alpha{k}": [[alpha]] for k, alpha in enumerate(alphas, 1)}
    # Each of these is picked from a list that starts at one.
    size, given = [[rows - 1, columns - 1]], [[gradients is None]]
    return _problem("grad-cam", size=size, count=[[count - 1]], given=given, **tables)


def conv(filters: int, kernel: int, stride: int = 1, padding: int | str = 0) -> Row:
    edge = PADDINGS[padding] if isinstance(padding, str) else padding
    return [LAYERS.index("Conv2D"), filters, kernel, stride, edge]


def pool(size: int = 2, stride: int | None = None) -> Row:
    return [LAYERS.index("MaxPooling2D"), None, size, stride]


def dense(units: int) -> Row:
    return [LAYERS.index("Dense"), units]


FLATTEN: Row = [LAYERS.index("Flatten")]


def layer_rows(layers: Iterable[Any]) -> list[Row]:
    """Keras layers with square kernels, as `model` takes them."""

    def row(layer: Any) -> Row:
        kind = LAYERS.index(type(layer).__name__)
        if hasattr(layer, "filters"):
            return conv(layer.filters, layer.kernel_size[0], layer.strides[0], layer.padding)
        if hasattr(layer, "pool_size"):
            size, stride = layer.pool_size[0], layer.strides[0]
            return [kind, None, size, None if stride == size else stride, PADDINGS[layer.padding]]
        return [kind, getattr(layer, "units", None)]

    return [row(layer) for layer in layers]


def model(
    shape: Row,
    *branches: Rows,
    stem: Rows = (),
    own_inputs: Mapping[int, Row] = {},
    join: Literal["concatenate", "add"] = "concatenate",
    tail: Rows = (),
    outputs: Sequence[tuple[int, Rows]] = (),
) -> Data:
    """Branches count from 1. A further output reads the end of a branch, or 0 for the join."""
    tables: dict[str, Rows] = {f"branch{k}": rows for k, rows in enumerate(branches, 1)}
    tables |= {f"input{k}": [own] for k, own in own_inputs.items()}
    for k, (source, rows) in enumerate(outputs, 1):
        tables |= {f"from{k}": [[source]], f"output{k}": rows}
    counts: dict[str, Rows] = {
        "branches": [[len(branches)]],
        "outputs": [[len(outputs)]],
        "join": [[join == "add"]],
    }
    return _problem("model", input=[shape], stem=stem, tail=tail, **counts, **tables)


def sliding_windows(image: Row, *windows: tuple[int, int]) -> Data:
    """`image` is (width, height), and each window is its side and its stride."""
    rows = [[side, None, stride] for side, stride in windows]
    return _problem("windows", image=[image], network=[[0]], windows=rows)


def network_windows(image: Row, layers: Iterable[Row], cell: Row = (0, 0)) -> Data:
    """`layers` are `conv` and `pool` rows without padding, and `cell` is (row, column)."""
    rows = [[kind != LAYERS.index("Conv2D"), *rest[1:3]] for kind, *rest in layers]
    return _problem("windows", image=[image], network=[[1]], layers=rows, cell=[cell])


def yolo_target(
    image: Row,
    *grids: Row,
    classes: int,
    boxes: int = 1,
    anchors: Rows = (),
    objects: Rows = (),
    form: BoxForm = "corners",
    in_fractions: bool = False,
) -> Data:
    """A grid is its cells across and down. An object is its class, counted from 1, and its box.

    One side stands for a square, and in a centre form an object's size may be left out.
    """
    return _problem(
        "yolo-target",
        image=[image],
        grids=grids,
        counts=[[classes, boxes]],
        anchors=anchors,
        form=[[BOX_FORMS.index(form)]],
        unit=[[in_fractions]],
        objects=objects,
    )
