"""Times the page in Chromium: from a tap until its result is drawn, and until a first hint is.

python benchmarks/page.py
"""

import json
import shutil
import statistics
import subprocess
import sys
from collections import defaultdict

from playwright.sync_api import Page, ViewportSize, sync_playwright

from kibitz.play.opponents import dealer, engine_move
from kibitz.play.record import Record, Setup

GAMES = {"quartex": {}, "domino": {}, "hirmu": {"mode": "clan"}}
PHONE: ViewportSize = {"width": 390, "height": 844}
# Clicks, and gives the milliseconds until the frame after each of the conditions first holds.
TIMED_CLICK = """async ([control, conditions]) => {
  const started = performance.now();
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const holds = ([selector, isThere]) => Boolean(document.querySelector(selector)) === isThere;
  control.click();
  const times = [];
  for (const condition of conditions) {
    do await frame(); while (!holds(condition));
    times.push(performance.now() - started);
  }
  return times;
}"""
SETTLED, HINTED = (".waiting[hidden]", True), (".hints .why", True)


def followed(game: str) -> Record:
    """A whole game by the engine. It is marked as followed, so that the page waits for every move."""
    record = Record(Setup(game=game, options=GAMES[game], seed=1))
    record.deal(dealer(record))
    while record.position.to_move is not None:
        record.play(engine_move(record, 0.01), dealer(record))
    record.setup = record.setup.model_copy(update={"companion": True})
    return record


def timed(page: Page, name: str, *conditions: tuple[str, bool]) -> list[float]:
    control = page.get_by_role("button", name=name, exact=True).first.element_handle()
    return list(page.evaluate(TIMED_CLICK, [control, conditions]))


def measure(page: Page, record: Record) -> dict[str, list[float]]:
    """Each tap comes while any hint is still being searched."""
    times = defaultdict(list)
    page.goto("#/library")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": json.dumps(record.to_json()).encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="To the start").click()
    page.get_by_role("button", name="Hints").click()
    page.wait_for_selector(HINTED[0], timeout=120_000)
    for position in record.deals[0].positions[1:-1]:
        step, *hint = timed(page, "Forward", SETTLED, *[HINTED] * (position.to_move == 0))
        times["a step forward"].append(step)
        times["a first hint"] += hint
    while record.undo(0):
        page.get_by_role("button", name="Undo").click()
        while page.locator(".moves > li").count() > len(record.deals[0].steps) + 1:
            page.get_by_role("button", name="Undo").click()
        page.wait_for_selector(HINTED[0])
        times["a move, or the question for its draw"] += timed(page, "Play", SETTLED)
        page.get_by_role("button", name="Cancel" if page.locator("dialog").count() else "Undo").dispatch_event("click")
    return times


def print_taps(page: Page, records: dict[str, Record]) -> None:
    print("Taps. The median, the ninth decile and the worst:")
    for game, record in records.items():
        for tap, times in measure(page, record).items():
            middle, *_, ninth = statistics.quantiles(times, n=10, method="inclusive")[4:]
            print(f"  {game}, {tap}: {middle:.0f}, {ninth:.0f}, {max(times):.0f} ms ({len(times)} taps)")


def main() -> None:
    with subprocess.Popen([sys.executable, "-m", "kibitz", "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[3].decode()
            records = {game: followed(game) for game in GAMES}
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                print_taps(browser.new_page(base_url=address, viewport=PHONE), records)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
