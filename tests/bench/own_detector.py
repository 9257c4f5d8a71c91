"""Run lab 5 with only its folder changed, and time it: python -m tests.bench.own_detector FOLDER"""

import contextlib
import os
import sys
import tempfile
import time
from pathlib import Path

LISTINGS = Path(__file__).parents[2] / "snippets/labs/own_detector/listings.py"

if __name__ == "__main__":
    # As the notebook's first cell sets them.
    os.environ.update(TF_ENABLE_ONEDNN_OPTS="0", TF_CPP_MIN_LOG_LEVEL="3", MPLBACKEND="agg")
    folder = str(Path(sys.argv[1]).resolve())
    lab = LISTINGS.read_text("utf-8").replace('FOLDER = "stickers"', f"FOLDER = {folder!r}")
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        exec(lab, {"__name__": "__main__"})
    print(f"{time.monotonic() - began:.0f} s in all, {time.process_time():.0f} s of processor time")
