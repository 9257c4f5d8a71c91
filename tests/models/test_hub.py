"""Each case has its own process: huggingface_hub reads its settings on import."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

MODEL = "facebook/detr-resnet-50"
REVISION = "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b"
PROGRAM = f"""
import time
time.sleep = lambda seconds: None  # the library waits between its retries
from snippets.models.hub import labels
print(labels({MODEL!r}))
"""
CONFIG = b'{"id2label": {"0": "cat"}}'


class StandInHub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        self.send_response(200)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", '"config"')
        self.send_header("X-HF-Warning", "unauthenticated; Please log in.")
        self.send_header("Content-Length", str(len(CONFIG)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(CONFIG[: self.server.bytes_sent])


@pytest.fixture
def hub():
    with HTTPServer(("127.0.0.1", 0), StandInHub) as server:
        server.requests, server.bytes_sent = [], len(CONFIG)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def run(hub, cache, **settings):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {
        "HF_HOME": str(cache),
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        **settings,
    }
    return subprocess.run(
        [sys.executable, "-c", PROGRAM],
        cwd=Path(__file__).parents[2],
        env=environment,
        capture_output=True,
        text=True,
    )


def test_a_file_is_downloaded_at_its_pinned_revision_quietly_and_only_once(hub, tmp_path):
    first = run(hub, tmp_path)
    assert (first.stdout, first.stderr) == ("{0: 'cat'}\n", "")
    assert f"/{MODEL}/resolve/{REVISION}/config.json" in hub.requests

    hub.requests.clear()
    second = run(hub, tmp_path)
    assert (second.stdout, second.stderr) == ("{0: 'cat'}\n", "")
    assert hub.requests == []


def test_offline_with_an_empty_cache_names_the_model_and_the_cure(hub, tmp_path):
    result = run(hub, tmp_path, HF_HUB_OFFLINE="1")
    message = result.stderr.splitlines()[-1]
    assert result.returncode == 1
    assert f"The pretrained model {MODEL} is missing" in message
    assert "Connect to the internet" in message


@pytest.mark.parametrize("bytes_sent", [0, 5])
def test_a_dropped_download_names_the_cure_and_the_next_try_works(hub, tmp_path, bytes_sent):
    hub.bytes_sent = bytes_sent
    message = run(hub, tmp_path).stderr.splitlines()[-1]
    assert message.startswith(f"FileNotFoundError: The pretrained model {MODEL} is missing")

    hub.bytes_sent = len(CONFIG)
    assert run(hub, tmp_path).stdout == "{0: 'cat'}\n"
