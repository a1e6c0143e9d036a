"""Works the page as a person would."""

import json
import math
import os
import time
from contextlib import contextmanager, suppress
from urllib.parse import quote

from playwright.sync_api import Error, expect

from kibitz_models.quartex.board import read_placement
from kibitz_models.quartex.tiles import SYMBOL_NAMES

DOUBLE_TAP_SECONDS, DOUBLE_TAP_PIXELS = 0.45, 30  # A little more than the page's.
last_tap = {"at": (0, 0), "when": 0}


def photograph(page, name):
    """With KIBITZ_SCREENSHOTS set to a folder, saves the screen at both widths, to look at."""
    if folder := os.environ.get("KIBITZ_SCREENSHOTS"):
        size = page.viewport_size
        for width, height, scheme in ((1280, 800, "dark"), (390, 844, "light")):
            page.set_viewport_size({"width": width, "height": height})
            page.emulate_media(color_scheme=scheme)
            page.screenshot(path=f"{folder}/{name}-{width}.png")
        page.set_viewport_size(size)


def centre(control):
    """Once it can be tapped, and a tap there would not be the second of a double tap."""
    box = None
    while box is None:  # A redraw can replace it between the two calls.
        control.click(trial=True)
        box = control.bounding_box()
    at = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if math.dist(at, last_tap["at"]) < DOUBLE_TAP_PIXELS:
        time.sleep(max(last_tap["when"] + DOUBLE_TAP_SECONDS - time.monotonic(), 0))
    return at


def press(page, control):
    at = centre(control)
    control.click()
    last_tap.update(at=at, when=time.monotonic())


def double_tap(page, control):
    """With time between the two for the page to put something else under the finger."""
    at = centre(control)
    cdp, start = page.context.new_cdp_session(page), time.time()
    for pause in (0, 0.2):
        time.sleep(pause)
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1}
            cdp.send("Input.dispatchMouseEvent", event | {"timestamp": start + pause})
    last_tap.update(at=at, when=time.monotonic())


def control(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def tap(page, *names):
    for name in names:
        press(page, control(page, name))


def sees(page, text):
    expect(page.locator("main, #problem").get_by_text(text).first).to_be_visible()


def pick(page, *names, where="dialog"):
    for name in names:
        press(page, page.locator(f'{where} [data-piece="{name}"]'))


def words(face):
    return ", ".join(SYMBOL_NAMES[symbol] for symbol in face)


def tap_corners(page, symbols):
    for symbol in symbols:
        page.locator(".pad").get_by_role("button", name=SYMBOL_NAMES[symbol]).click()


def tap_placement(page, move):
    face, (x, y) = read_placement(move)
    tap(page, f"Lay a tile at column {x}, row {y}")
    if page.get_by_role("dialog", name="Which tile").is_visible():
        pick(page, face) if page.locator("dialog .pieces").count() else tap_corners(page, face)


def laid(page, move):
    face, (x, y) = read_placement(move)
    return page.get_by_role("img", name=f"column {x}, row {y}: {words(face)}")


def lay(page, move):
    tap_placement(page, move)
    expect(laid(page, move)).to_be_visible()


@contextmanager
def held_back(page, requests):
    """A slow server: these requests wait until the block ends."""
    waiting = []
    page.route(requests, lambda route: waiting.append(route))
    yield
    for route in waiting:
        with suppress(Error):  # The page may have abandoned it.
            route.continue_()
    page.unroute(requests)


def link_to(position):
    return f"#/{position['game']}/follow?position={quote(json.dumps(position))}"


def open_record(page, record, name="game.json"):
    page.goto("#/library")
    content = record if isinstance(record, bytes) else json.dumps(record).encode()
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def stored(page, key):
    return json.loads(page.evaluate("key => localStorage.getItem(key)", f"kibitz.{key}"))


def exported(page):
    with page.expect_download() as download:
        tap(page, "Export")
    return json.loads(download.value.path().read_text())


def moves_in(record):
    return [step["move"] for deal in record["deals"] for step in deal["steps"]]
