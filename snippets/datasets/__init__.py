"""Labelled photos, as labelling tools save them."""

from .folder import read
from .photo import Photo
from .splitting import lookalikes, split
from .stickers import write_stickers

__all__ = ["Photo", "lookalikes", "read", "split", "write_stickers"]
