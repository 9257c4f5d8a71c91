"""Changes to Keras itself: plain refusals, no threads, and weights made when first read."""

import math
import sys
from collections.abc import Callable
from typing import Any

import keras
from keras.src import backend, initializers
from keras.src.backend.numpy.trainer import Trainer
from keras.src.legacy import backend as old_backend
from keras.src.utils import file_utils

from convnet_guide.kernel import stand_ins
from convnet_guide.kernel.absent import refuse
from convnet_guide.kernel.imports import TensorFlow

# These give the same values whenever they are called, and cannot fail.
PATIENT = (initializers.VarianceScaling, initializers.Zeros, initializers.Ones)
FEW_WEIGHTS = 256


def patch() -> None:
    backend.IS_THREAD_SAFE = False
    old_backend.tf = TensorFlow("tf")  # behind `K.abs` and its like
    Trainer.fit = Trainer.train_on_batch = lambda *_, **__: refuse("training")
    for method in ("save", "save_weights", "load_weights", "export"):
        setattr(keras.Model, method, lambda *_, **__: refuse("files"))
    _replace(keras.saving.load_model, lambda *_, **__: refuse("files"))
    _replace(keras.utils.load_img, lambda *_, **__: refuse("package", "Pillow"))
    _replace(keras.utils.image_dataset_from_directory, lambda *_, **__: refuse("data"))
    _replace(keras.utils.plot_model, lambda *_, **__: stand_ins.send("plot_model", ""))
    _replace(file_utils.get_file, _refuse_download)
    _make_weights_when_read()


def _replace(function: Callable[..., Any], replacement: Callable[..., Any]) -> None:
    """Keras exports a function from several modules."""
    for name, module in list(sys.modules.items()):
        if name.startswith("keras") and vars(module).get(function.__name__) is function:
            setattr(module, function.__name__, replacement)


def _refuse_download(*_: Any, cache_subdir: str = "datasets", **__: Any) -> None:
    refuse("weights" if cache_subdir == "models" else "data")


def _make_weights_when_read() -> None:
    """VGG16's would fill a phone's memory, and counting them needs only their shapes."""
    at_once = backend.Variable._initialize_with_initializer

    def put_off(variable: Any, initializer: Any) -> None:
        has_fixed_seed = isinstance(getattr(initializer, "seed", 0), int)
        is_large = math.prod(variable.shape) > FEW_WEIGHTS
        if isinstance(initializer, PATIENT) and has_fixed_seed and is_large:
            variable._put_off = initializer
        else:
            at_once(variable, initializer)

    def read(variable: Any) -> Any:
        if initializer := vars(variable).get("_put_off"):
            at_once(variable, initializer)
        return variable._made

    def write(variable: Any, value: Any) -> None:
        variable._made, variable._put_off = value, None

    backend.Variable._initialize_with_initializer = put_off
    backend.Variable._value = property(read, write)
