"""Measures the static site in Chromium at a phone's width, on Linux: its size, start, speed, taps and memory.

python benchmarks/phone.py [start] [playouts] [taps] [memory]
"""

import gzip
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from urllib.parse import quote

import psutil
from playwright.sync_api import Page, sync_playwright

import kibitz
from kibitz.site.folder import write_site
from kibitz.site.packs import files_in
from page import GAMES, HINTED, PHONE, followed, print_taps

Opening = Callable[..., AbstractContextManager[Page]]
EXAMPLES = Path(__file__).parent.parent / "examples"
POSITIONS = {"quartex": "table.json", "domino": "domino.json", "hirmu": "hirmu.json"}
ROUNDS = 15
# Notes when each of these is first there, in milliseconds from the opening of the address.
WATCHING = """window.seen = {};
new MutationObserver(() => {
  for (const part of ["nav a", ".hints .why"]) if (document.querySelector(part)) seen[part] ??= performance.now();
}).observe(document, { childList: true, subtree: true });"""
ASKING = """async (fields) => {
  const { request } = await import(document.querySelector("script").src.replace("main", "store/server"));
  return request("/page/hint", fields);
}"""
# Inside the page, since Playwright's own searches of it would add to its memory.
PLAYING = """async () => {
  while (!document.querySelector("[data-key=review]")?.textContent.includes("marked")) {
    document.querySelector(".hints .chosen .primary")?.click();
    await new Promise((resume) => setTimeout(resume, 500));
  }
}"""


def position_of(game: str) -> dict[str, object]:
    return dict(json.loads((EXAMPLES / POSITIONS[game]).read_text()))


@contextmanager
def opened(address: str, profile: Path, *, offline: bool = False) -> Iterator[Page]:
    """A browser that has just been started."""
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), base_url=address, viewport=PHONE, offline=offline
        )
        context.set_default_timeout(120_000)
        context.add_init_script(WATCHING)
        time.sleep(3)  # It is busy with its own start.
        yield context.pages[0]
        context.close()


def first_hint(page: Page, game: str) -> tuple[float, float]:
    """The seconds to the first screen, and to the hint for a linked position."""
    page.goto(f"#/{game}/follow?position={quote(json.dumps(position_of(game)))}")
    page.wait_for_selector(HINTED[0])
    seen = page.evaluate("seen")
    return seen["nav a"] / 1000, seen[HINTED[0]] / 1000


def starts(opening: Opening) -> None:
    print(f"Offline, in a new browser each time. The median and the worst of {ROUNDS}:")
    for game in POSITIONS:
        times = []
        for _ in range(ROUNDS):
            with opening(offline=True) as page:
                times.append(first_hint(page, game))
        screen, hint = (f"{statistics.median(each):.2f}, {max(each):.2f} s" for each in zip(*times, strict=True))
        print(f"  {game}: the first screen {screen}; the first hint {hint}")


def playouts(opening: Opening) -> None:
    print(f"Playouts a second, in {ROUNDS} pairs of hints of 1 s. The medians, and the range of the ratio:")
    with opening() as page:
        page.goto("./")
        page.get_by_text("Works offline").wait_for()
        for game in POSITIONS:
            pairs = []
            for seed in range(ROUNDS + 1):
                fields = {"position": position_of(game), "seconds": 1, "threads": 1, "seed": seed}
                answers = page.evaluate(ASKING, fields), kibitz.ask({"command": "hint", **fields})
                pairs.append([answer["playouts"] / answer["seconds"] for answer in answers])
            site, native = (statistics.median(rates) for rates in zip(*pairs[1:], strict=True))
            least, *_, most = ratios = sorted(ours / theirs for ours, theirs in pairs[1:])
            ratio = f"{statistics.median(ratios):.2f} ({least:.2f} to {most:.2f})"
            print(f"  {game}: {site:,.0f} on the site and {native:,.0f} natively, a ratio of {ratio}")


def taps(opening: Opening) -> None:
    records = {game: followed(game) for game in GAMES}
    with opening() as page:
        print_taps(page, records)


def megabytes() -> tuple[float, float, float]:
    """The page's process with its workers, which is the largest renderer: its own, and with its share of Chromium's
    code. Then all of the browser's processes."""
    sizes = {
        process: process.memory_full_info()
        for process in psutil.Process().children(recursive=True)
        if "chrom" in process.name()
    }
    renderers = (size for process, size in sizes.items() if "--type=renderer" in " ".join(process.cmdline()))
    own = max(renderers, key=lambda size: size.pss)
    return (own.rss - own.shared) / 10**6, own.pss / 10**6, sum(size.pss for size in sizes.values()) / 10**6


def memory(opening: Opening) -> None:
    print("Memory after a whole game against the engine, on its hints, and the review:")
    for game, visit in product(GAMES, ("a later visit", "the first visit")):
        with opening() as page:
            if visit == "the first visit":
                page.goto("manifest.json")
                everything = {"origin": page.evaluate("origin"), "storageTypes": "all"}
                page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", everything)
            *_, before = megabytes()
            page.goto("#/play/new")
            for name in (game.capitalize(), "Start", "Hints"):
                page.get_by_role("button", name=name, exact=True).click()
            page.evaluate(PLAYING)
            own, shared, after = megabytes()
            print(f"  {game}, {visit}: {own:.0f} MB; {shared:.0f} with shared code; all grew by {after - before:.0f}")


def main() -> None:
    parts = {"start": starts, "playouts": playouts, "taps": taps, "memory": memory}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "site")
        size = sum(map(len, write_site(folder).values()))
        compressed = sum(min(len(content), len(gzip.compress(content))) for content in files_in(folder).values())
        print(f"The site: {size / 10**6:.1f} MB, or {compressed / 10**6:.1f} MB from a host that compresses.")
        command = [sys.executable, "-u", "-m", "http.server", "-b", "127.0.0.1", "-d", folder, "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                assert server.stdout
                opening = partial(opened, f"http://127.0.0.1:{server.stdout.readline().split()[5]}/", Path(name, "p"))
                with opening() as page:
                    screen, hint = first_hint(page, "quartex")
                    page.get_by_text("Works offline").wait_for(state="attached")
                    time.sleep(3)
                    stored = page.evaluate("navigator.storage.estimate()")["usage"] / 10**6
                print(f"The first visit: a screen in {screen:.2f} s, a hint in {hint:.2f} s, {stored:.0f} MB kept")
                for part in sys.argv[1:] or parts:
                    parts[part](opening)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
