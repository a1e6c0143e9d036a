"""The two hosts of the page, as the tests run them."""

import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

on_site = pytest.mark.parametrize("page", ["site"], indirect=True)
on_both_hosts = pytest.mark.parametrize("page", ["phone", "site"], indirect=True)
everywhere = pytest.mark.parametrize("page", ["phone", "desktop", "site"], indirect=True)


def lacking(switch, what):
    (pytest.fail if os.environ.get(switch) else pytest.skip)(what)


class PlainFiles(SimpleHTTPRequestHandler):
    """It knows only the oldest types, and sends half of any file whose address holds the server's `cuts`."""

    def guess_type(self, path):
        types = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
        return types.get(path.rpartition(".")[2], "application/octet-stream")

    def copyfile(self, source, output):
        content = source.read()
        self.server.sent.append(self.path)
        output.write(content[: len(content) // 2] if self.server.cuts and self.server.cuts in self.path else content)

    def log_message(self, *_):
        pass


class FileServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(PlainFiles, directory=folder.parent))
        self.folder, self.cuts, self.sent = folder, None, []
        self.address = f"http://127.0.0.1:{self.server_port}/{folder.name}/"

    def handle_error(self, *_):
        pass  # The browser hung up.

    def stop(self):
        self.shutdown()
        self.server_close()


@contextmanager
def publishing(folder):
    """Under a subpath."""
    server = FileServer(folder)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.stop()
