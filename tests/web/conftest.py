import shutil
import threading
import time
from contextlib import contextmanager

import pytest
import uvicorn

from kibitz.site.folder import write_site
from kibitz.web.app import create_app
from kibitz.web.server import listen
from kibitz_models.errors import KibitzError
from web.hosts import lacking, publishing

NO_BROWSER = "the browser tests need Chromium on PATH (on Debian or Ubuntu: apt-get install chromium)"
PATIENCE_MS = 60_000  # The first hint may have to compile.
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]

# What Safari 15.4, the oldest browser that the page supports, does not have.
OLD_BROWSER = """
for (const name of ["toReversed", "toSorted", "toSpliced", "with"]) delete Array.prototype[name];
for (const name of ["union", "intersection", "difference", "isSubsetOf"]) delete Set.prototype[name];
for (const name of ["map", "filter", "flatMap", "some", "every", "find", "toArray"]) delete Iterator.prototype[name];
for (const owner of [Object, Map]) delete owner.groupBy;
for (const name of ["any", "timeout"]) delete AbortSignal[name];
delete Promise.withResolvers;
delete Array.fromAsync;
delete URLSearchParams.prototype.size;
delete window.requestIdleCallback;
"""

# The page picks its deals and puzzles at random, and a test must meet the same ones in every run.
SEEDED_RANDOM = """
{
  let state = 2026;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
}
"""


@contextmanager
def serving(port=0, **limits):
    app, listener = create_app(**limits), listen(None, port)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    while not server.started:
        time.sleep(0.01)
    yield f"http://127.0.0.1:{listener.getsockname()[1]}", app
    app.state.answerer.searches.stop_all()
    server.should_exit = True
    thread.join()


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running


@pytest.fixture
def own_server():
    return serving


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "site"
    try:
        write_site(folder)
    except KibitzError as error:
        lacking("KIBITZ_NEED_PYODIDE", f"the site's tests need it built: {error}")
    return folder


@pytest.fixture
def site(built_site, tmp_path):
    with publishing(shutil.copytree(built_site, tmp_path / "www" / "games")) as files:
        yield files


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        lacking("KIBITZ_NEED_BROWSER", NO_BROWSER)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser, request):
    """A phone at the server, unless a test asks for `desktop` or for a phone at the `site`.

    A script error, a blocked resource or another host fails the test.
    """
    kind = getattr(request, "param", "phone")
    address = request.getfixturevalue("site").address if kind == "site" else request.getfixturevalue("server")[0]
    viewport = {"width": 1280, "height": 800} if kind == "desktop" else {"width": 390, "height": 844}
    context = browser.new_context(base_url=address, viewport=viewport, has_touch=kind != "desktop")
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(OLD_BROWSER + SEEDED_RANDOM)
    page, faults = context.new_page(), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    context.on("request", lambda sent: "://127.0.0.1:" in sent.url or faults.append(sent.url))
    yield page
    overflows = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    context.close()
    assert (faults, overflows) == ([], False)
