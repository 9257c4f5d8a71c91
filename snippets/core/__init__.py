"""The guide's arithmetic, in NumPy alone. Impossible input raises ValueError."""

from .boxes import Box, area, intersection, iou, shape_iou, to_centre, to_corners
from .heatmaps import channel_weights, grad_cam, scale_to_unit
from .pooling import roi_bins, roi_pool
from .precision import (
    Detection,
    Truth,
    average_precision,
    average_precision_per_class,
    interpolated_precision,
    match_detections,
    mean_average_precision,
    precision_recall,
    rank_detections,
)
from .shapes import (
    conv_output_size,
    conv_params,
    dense_params,
    receptive_field,
    transposed_output_size,
    window_count,
)
from .suppression import Decision, nms, nms_trace
from .yolo import (
    Encoding,
    best_anchor,
    class_confidence,
    decode_box,
    encode_box,
    output_values,
    responsible_cell,
    sigmoid,
    target_vector,
)

__all__ = [
    "Box",
    "Decision",
    "Detection",
    "Encoding",
    "Truth",
    "area",
    "average_precision",
    "average_precision_per_class",
    "best_anchor",
    "channel_weights",
    "class_confidence",
    "conv_output_size",
    "conv_params",
    "decode_box",
    "dense_params",
    "encode_box",
    "grad_cam",
    "interpolated_precision",
    "intersection",
    "iou",
    "match_detections",
    "mean_average_precision",
    "nms",
    "nms_trace",
    "output_values",
    "precision_recall",
    "rank_detections",
    "receptive_field",
    "responsible_cell",
    "roi_bins",
    "roi_pool",
    "scale_to_unit",
    "shape_iou",
    "sigmoid",
    "target_vector",
    "to_centre",
    "to_corners",
    "transposed_output_size",
    "window_count",
]
