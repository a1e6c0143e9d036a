"""What only the static site has: its start, its life with no network, its updates, and its failures."""

import json
import re

import pytest
from playwright.sync_api import expect

from kibitz.site import layout
from kibitz.site.folder import write_site
from support import ROOT, example
from web.fingers import control, exported, link_to, moves_in, open_record, photograph, sees, tap
from web.hosts import on_site
from web.records import DOMINO

pytestmark = on_site

# Lists the questions that reach the workers, and whether each was answered or stopped.
LISTENING = """
window.questions = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const question = { isSearch: Boolean(message.ticket), makesImage: Boolean(message.packs) };
  question.isEndless = question.isSearch && JSON.parse(message.body).seconds > 100;
  const listen = ({ data: { done } }) => {
    if (!done) return;
    question.end = done.wasStopped ? "stopped" : "answered";
    this.removeEventListener("message", listen);
  };
  this.addEventListener("message", listen);
  questions.push(question);
  post.call(this, message);
};
"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def shows_status(page, text):
    expect(page.locator("#status")).to_contain_text(text)


def is_hinting(page):
    expect(page.locator(".hints .why")).to_be_visible()


def build_of(page):
    return page.evaluate("document.querySelector('script').src.match(/builds.(\\w+)/)[1]")


def kill_workers(page):
    for worker in page.workers:
        with worker.expect_event("close"):
            worker.evaluate("setTimeout(close)")


def publish_update(site, monkeypatch):
    files = layout.page_files()
    files["static/screens/home.js"] = files["static/screens/home.js"].replace(b"Pick yours", b"Pick anew")
    monkeypatch.setattr(layout, "page_files", lambda: dict(files))
    write_site(site.folder)


def test_after_one_visit_all_of_it_works_with_no_network(page, site):
    page.goto("./")
    shows_status(page, "Works offline")
    sees(page, "works with no network")
    photograph(page, "site-home")
    packs = [address for address in site.sent if "/engine/" in address]
    assert len(packs) == len(set(packs)) == 3
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    site.stop()
    page.context.set_offline(True)
    page.goto("about:blank")
    page.goto(f"index.html?from=a-message{link_to(example('table.json'))}")
    is_hinting(page)
    page.goto("#/jungle/drill")
    tap(page, "Start")
    sees(page, "Pair 1 of 10")
    page.goto("#/puzzles?id=Q1E-JAFHTPKWM8E19")
    expect(page.get_by_role("img", name="A small puzzle, and its answer")).to_be_visible()
    page.goto("#/puzzles/print")
    sees(page, "Printing needs a computer")
    page.goto("#/hirmu")
    for suffix, text in (("ods", "save it as xlsx or CSV"), ("xlsx", "Brumvale")):
        page.locator("input[type=file]").set_input_files(ROOT / "tests" / "cases" / "decks" / f"libreoffice.{suffix}")
        sees(page, text)
    shows_status(page, "Works offline")
    page.goto("docs/")
    expect(page.get_by_role("heading")).to_have_text("This site has no HTTP API")


def test_the_page_is_drawn_before_the_engine_and_a_download_cut_short_loses_no_entry(page, site):
    site.cuts = "libraries"
    page.goto("#/domino?hand=11-12")
    sees(page, "download was cut short")
    photograph(page, "site-cut-short")
    tap(page, "Close", "Add for Player 1", "Clear")
    page.reload()
    sees(page, "download was cut short")
    site.cuts = None
    page.evaluate("""new MutationObserver(() => {
      const bar = document.querySelector("#status [role=progressbar]");
      if (bar) window.progress = bar.textContent;
    }).observe(document.querySelector("#status"), { childList: true, subtree: true, characterData: true })""")
    tap(page, "Try again")
    expect(page.locator(".total").first).to_have_text("4")
    shows_status(page, "Works offline")
    assert re.fullmatch(r"Downloading: 100% of 1\d MB", page.evaluate("progress"))
    assert sum("runtime" in address for address in site.sent) == 1


def test_an_update_in_mid_game_comes_whole_or_not_at_all_and_leaves_the_game_alone(page, site, monkeypatch):
    open_record(page, DOMINO)
    shows_status(page, "Works offline")
    first = build_of(page)
    page.evaluate("window.isSamePage = true")
    publish_update(site, monkeypatch)
    update = """async () => {
      const registration = await navigator.serviceWorker.getRegistration();
      await registration.update();
      const worker = registration.installing;
      while (!["activated", "redundant"].includes(worker.state)) await new Promise((go) => (worker.onstatechange = go));
      return worker.state;
    }"""
    site.cuts = "study/tree.js"
    assert page.evaluate(update) == "redundant"
    with page.context.new_page() as other:
        other.goto("./")
        sees(other, "Pick yours")
        shows_status(other, "Works offline")
    site.cuts = None
    assert page.evaluate(update) == "activated"
    assert len([address for address in site.sent if "/engine/" in address]) == 3

    # The host no longer has the first build, and the open page needs it to replace its workers.
    kill_workers(page)
    tap(page, "Draw from the wall")
    sees(page, "The engine stopped, and is started again")
    tap(page, "Close", "Keep all")
    is_hinting(page)
    assert (page.evaluate("isSamePage"), build_of(page)) == (True, first)

    site.stop()
    game = page.url
    page.goto("#/")
    sees(page, "A new version is saved")
    tap(page, "Open it now")
    sees(page, "Pick anew")
    page.goto(game)
    is_hinting(page)
    assert moves_in(exported(page)) == [*moves_in(DOMINO), "wall", "keep"]
    asked = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert set(re.findall(r"builds/(\w+)", " ".join(asked))) == {build_of(page)} != {first}
    assert [name.split()[-1] for name in page.evaluate("caches.keys()")] == [build_of(page)]


def test_a_search_never_holds_up_a_tap_and_stops_when_it_is_not_wanted_or_the_page_is_hidden(page):
    page.add_init_script(LISTENING)
    # The last of a hint's searches is made endless.
    page.add_init_script("""const write = JSON.stringify;
      JSON.stringify = (value, ...more) =>
        write(value?.seconds === 2.5 ? { ...value, seconds: 999 } : value, ...more)""")
    page.goto(link_to(example("table.json")))
    page.wait_for_function("() => questions.some((one) => one.isEndless)")
    ends = "(ends) => questions.filter((one) => one.isEndless).map((one) => one.end).join() === ends"
    tap(page, "Plan")
    sees(page, "(proven best)")
    page.wait_for_function(ends, arg="stopped,")
    page.evaluate(HIDE, True)
    page.wait_for_function(ends, arg="stopped,stopped")
    page.wait_for_timeout(500)
    assert page.evaluate("questions.every((one) => one.end)")
    page.evaluate(HIDE, False)
    page.wait_for_function(ends, arg="stopped,stopped,")
    assert (
        page.evaluate("""async () => {
      const { request } = await import(document.querySelector("script").src.replace("main", "store/server"));
      return (await request("/page/groups", { hand: "11 12" })).score;
    }""")
        == 4
    )
    assert page.evaluate(ends, "stopped,stopped,")
    page.goto("#/library")
    page.wait_for_function(ends, arg="stopped,stopped,stopped")


def test_a_worker_that_dies_again_waits_for_a_tap_and_the_entry_survives(page):
    open_record(page, DOMINO)
    shows_status(page, "Works offline")
    expect(control(page, "Draw from the wall")).to_be_visible()
    kill_workers(page)
    tap(page, "Draw from the wall")
    expect(control(page, "Keep all")).to_be_visible()
    kill_workers(page)
    tap(page, "Keep all")
    sees(page, "The engine stopped, perhaps for lack of memory")
    photograph(page, "site-died")
    tap(page, "Try again")
    is_hinting(page)
    assert moves_in(exported(page)) == [*moves_in(DOMINO), "wall", "keep"]


def test_a_damaged_image_is_made_again_and_a_deleted_cache_is_filled_again(page, site):
    has_image = "async () => (await (await caches.match('image/memory'))?.blob())?.size > 1e6"
    page.add_init_script(LISTENING)
    page.goto(link_to(example("table.json")))
    is_hinting(page)
    shows_status(page, "Works offline")
    for spoil, images_made in (
        ("null", 0),
        ("(await caches.open(name)).put('image/memory', new Response('damaged'))", 1),
        ("caches.delete(name)", 1),
    ):
        while not page.evaluate(has_image):
            page.wait_for_timeout(50)
        page.evaluate(f"async () => {{ const [name] = await caches.keys(); await ({spoil}); }}")
        page.reload()
        is_hinting(page)
        shows_status(page, "Works offline")
        assert page.evaluate("questions.filter((one) => one.makesImage).length") == images_made
    site.stop()
    page.reload()
    is_hinting(page)


@pytest.mark.parametrize("lack", ["WebAssembly", "an instruction"])
def test_a_browser_that_cannot_start_the_engine_says_so_and_still_exports(page, site, lack):
    if lack == "WebAssembly":
        page.add_init_script("delete window.WebAssembly")
    else:
        [script] = site.folder.glob("builds/*/static/site/worker.js")
        refusal = "WebAssembly.instantiate = async () => { throw new WebAssembly.CompileError('no SIMD') };"
        script.write_text(script.read_text() + refusal)
    page.goto("#/play")
    sees(page, "This browser cannot start the engine")
    photograph(page, "site-cannot-start")
    tap(page, "Close", "Start")
    page.goto("#/library")
    with page.expect_download() as download:
        tap(page, "Export the library")
    assert [game["pending"]["kind"] for game in json.loads(download.value.path().read_text())["games"]] == ["start"]
    tap(page, "No engine")
    expect(control(page, "Try again")).to_be_visible()


def test_with_full_storage_it_plays_and_says_that_it_needs_the_network(page, site):
    cdp, origin = page.context.new_cdp_session(page), site.address.removesuffix("/games/")
    cdp.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 2_000_000})
    page.goto(link_to(example("table.json")))
    is_hinting(page)
    shows_status(page, "Needs the network")
    page.goto("#/")
    sees(page, "There is no room to save Kibitz")
    cdp.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tap(page, "Save it again")
    shows_status(page, "Works offline")


def test_over_plain_http_it_plays_and_says_what_offline_use_needs(page):
    page.add_init_script("delete Navigator.prototype.serviceWorker; delete caches; delete Crypto.prototype.subtle")
    page.goto(link_to(example("table.json")))
    is_hinting(page)
    tap(page, "Link")
    assert "/games/#/quartex/follow?position=" in page.get_by_role("textbox", name="Link").input_value()
    page.goto("#/")
    sees(page, "it needs an https address")
