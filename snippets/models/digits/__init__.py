"""Lab 3's detector, with weights that also read digits drawn with a finger.

`python -m snippets.models.digits.train` makes the weights again.
"""

from pathlib import Path

GRID, STRIDE, CLASSES = 6, 8, 10
SIZE = GRID * STRIDE
# Larger than the lab's, since people draw digits that fill the picture.
ANCHORS = ((8, 12), (13, 19), (22, 32))
# The filters and stride of each 3×3 convolution.
LAYERS = ((16, 2), (32, 2), (32, 1), (64, 2), (64, 1))
BATCH_NORM_EPSILON = 1e-3
WEIGHTS = Path(__file__).with_name("weights.safetensors")
