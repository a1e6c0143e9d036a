"""The two hosts of the page, as the tests run them."""

import json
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


WORKER = """import { makeImage, startFrom } from "./%s/static/site/worker.js";
self.onmessage = async ({ data: { packs, image, code } }) => {
  const run = async () => (image ? (await startFrom(image)).runPython(code) : makeImage(packs, []));
  await run().then(postMessage, reportError);
};"""
RUN = """async ([addresses, code]) => {
  const packs = await Promise.all(addresses.map(async (address) => (await fetch(`../${address}`)).blob()));
  const run = (message) => new Promise((resolve, reject) => {
    const worker = new Worker("../../any-code.js", { type: "module" });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(message);
  });
  return run({ image: await run({ packs }), code });
}"""


def run_in_engine(page, site, code):
    """The value of Python code, in a worker that is started as the site's own are."""
    [build] = site.folder.glob("builds/*")
    (site.folder.parent / "any-code.js").write_text(WORKER % build.relative_to(site.folder.parent).as_posix())
    packs = json.loads((build / "static" / "contents.json").read_text())["site"]["packs"]
    page.goto(f"{site.address}docs/")
    return page.evaluate(RUN, [[pack["address"] for pack in packs], code])
