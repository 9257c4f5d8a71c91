"""Files of pretrained models, downloaded once from Hugging Face and then cached."""

import json
from pathlib import Path

from huggingface_hub import hf_hub_download, logging, try_to_load_from_cache
from huggingface_hub.utils import disable_progress_bars

# The commits that the results were recorded with. Any other model comes from its main branch.
REVISIONS = {
    "facebook/detr-resnet-50": "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b",
    "microsoft/resnet-50": "34c2154c194f829b11125337b98c8f5f9965ff19",  # only its class names
    "timm/resnet18.a1_in1k": "491b427b45c94c7fb0e78b5474cc919aff584bbf",
}


def download(model: str, filename: str) -> str:
    """The path of one of a model's files. A cached file needs no network."""
    revision = REVISIONS.get(model)
    cached = try_to_load_from_cache(model, filename, revision=revision)
    if isinstance(cached, str):
        return cached

    # Progress bars and log-in hints would end up in a page's recorded output.
    disable_progress_bars()
    logging.set_verbosity_error()
    try:
        return hf_hub_download(model, filename, revision=revision)
    except Exception as error:  # its HTTP library, and so its errors, differ between versions
        raise FileNotFoundError(
            f"The pretrained model {model} is missing: its {filename} is not in the "
            "cache and could not be downloaded from huggingface.co. Connect to the "
            "internet, unset HF_HUB_OFFLINE if it is set, and run this again. "
            "After one download it works offline."
        ) from error


def labels(model: str) -> dict[int, str]:
    """The name of each class number, from the model's configuration."""
    with Path(download(model, "config.json")).open("rb") as file:
        names = json.load(file)["id2label"]
    return {int(number): name for number, name in names.items()}
