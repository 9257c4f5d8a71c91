"""A static server and a browser, shared by the tests and the benchmark."""

import gzip
import mimetypes
import re
import threading
import time
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

from convnet_guide.outputs.book.printing import chromium_path as chromium
from convnet_guide.outputs.versions import name_of
from convnet_guide.runtimes.packages import WEB

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SUB_PATH = "/some/course/"
# Even headless, Chromium loads these two pages of its own for each new context.
ADDRESS_BAR = "WebUIOmniboxPopup,WebUIOmniboxAimPopup"
gzipped = cache(gzip.compress)


def published(site, name):
    """The file of a built site that has this name, once its version is left out."""
    (file,) = (x for x in (site / name).parent.iterdir() if name_of(x.name) == Path(name).name)
    return file


class Server(ThreadingHTTPServer):
    """Serves a folder as GitHub Pages does: gzipped, cached for ten minutes, under a sub-path.

    Under source/ it also serves web/scripts as written, for a test that imports one module.
    """

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = Path(folder)
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.sent = []
        self.bytes_per_second = None
        self.latency = 0
        self.link = threading.Lock()
        self.is_down = False
        self.refuses = None  # paths that hold this text get a page of the host's own
        self.refusal = 503  # with this status, which for a Wi-Fi sign-in is 200
        self.flowing = threading.Event()  # requests stall while this is clear
        self.flowing.set()

    def __enter__(self):
        # Shutting down waits for the next poll, which is otherwise half a second away.
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A browser that leaves a page drops its connections, which is no fault."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.flowing.wait()
        if self.server.is_down:
            return
        if self.server.refuses is not None and self.server.refuses in self.path:
            return self.send_error(self.server.refusal)
        path = unquote(urlsplit(self.path).path)
        if f"{path}/" == SUB_PATH:
            self.send_response(301)
            self.send_header("Location", SUB_PATH)
            self.send_header("Content-Length", "0")
            return self.end_headers()
        file = self.server.folder / path.removeprefix(SUB_PATH).lstrip("/")
        file = file / "index.html" if path.endswith("/") else file
        if path.startswith(f"{SUB_PATH}source/"):
            file = WEB / "scripts" / path.removeprefix(f"{SUB_PATH}source/")
        if not path.startswith(SUB_PATH) or not file.is_file():
            return self.send_error(404)
        body = gzipped(file.read_bytes(), 6)
        self.server.sent.append((path.removeprefix(SUB_PATH), len(body)))
        if self.server.bytes_per_second:
            time.sleep(self.server.latency)
            with self.server.link:
                time.sleep(len(body) / self.server.bytes_per_second)
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "font/woff2")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@cache
def disabled_features(playwright):
    """Playwright's own switch, which another of the same name would replace."""
    with playwright.chromium.launch(executable_path=chromium(playwright)) as browser:
        command = browser.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    return re.search(r"--disable-features=\S+", command)[0]


def launch(playwright, *switches, **options):
    switches = [f"{disabled_features(playwright)},{ADDRESS_BAR}", *switches]
    return playwright.chromium.launch(
        executable_path=chromium(playwright), args=switches, **options
    )
