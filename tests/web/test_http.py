import json
import mimetypes
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx
import pytest

import kibitz
from kibitz.api.requests import commands
from kibitz.search.query import core_count
from kibitz.web.books import BOOK_QUESTIONS
from kibitz.web.questions import page_questions
from kibitz.web.server import listen
from support import COMMAND, example

TABLE = example("table.json")


def post(base, command, body, timeout=120, **options):
    return httpx.post(f"{base}/api/{command}", json=body, timeout=timeout, trust_env=False, **options)


def get(base, path):
    return httpx.get(base + path, timeout=120, trust_env=False)


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def start_long_search(base):
    body = json.dumps({"position": TABLE, "playouts": 10**10, "threads": 1}).encode()
    connection = socket.create_connection(("127.0.0.1", int(base.rpartition(":")[2])))
    connection.sendall(b"POST /api/hint HTTP/1.1\r\nHost: here\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))
    return connection


def test_every_request_has_a_working_example(server):
    paths = get(server[0], "/openapi.json").json()["paths"]
    assert set(paths) == {f"/api/{name}" for name in commands()}
    for name in commands():
        content = paths[f"/api/{name}"]["post"]["requestBody"]["content"]["application/json"]
        for example_request in (content["example"], *(schema["examples"][0] for schema in content["schema"]["anyOf"])):
            reply = post(server[0], name, example_request | {"id": 7})
            assert (reply.status_code, reply.json()["id"]) == (200, 7), reply.text


def test_http_gives_the_same_answer(server):
    request = {"position": TABLE, "playouts": 300, "seed": 2}
    assert post(server[0], "hint", request).json()["moves"] == kibitz.ask(request | {"command": "hint"})["moves"]


@pytest.mark.parametrize(
    ("command", "body", "status", "expected"),
    [
        ("hint", {"position": TABLE, "seconds": 61}, 400, "limit of 60 seconds"),
        ("hint", {"position": TABLE, "SECONDS": 61}, 400, "limit of 60 seconds"),
        ("score", {"hand": " " * 1_000_000}, 413, "limit of 1 MB"),
        ("hnt", {}, 404, "did you mean 'hint'"),
        ("hint", {"command": "plan"}, 400, "as in the address"),
        ("hint", [1], 400, "should be a JSON object"),
        ("hint", {"position": "examples/table.json"}, 400, "should be a JSON object"),
        ("deck", {"deck": "examples/my-cards.csv"}, 400, "should be a JSON object"),
        ("arena", {}, 404, "unknown command"),
    ],
)
def test_refusals(server, command, body, status, expected):
    reply = post(server[0], command, body)
    assert (reply.status_code, expected in reply.json()["error"]["message"]) == (status, True)


def test_a_body_sent_in_pieces_has_the_same_limit(server):
    assert post(server[0], "score", None, content=iter([b" " * 100_000] * 11)).status_code == 413


def page_answer(base, route, **fields):
    return httpx.post(f"{base}/page/{route}", json=fields, timeout=120, trust_env=False).json()


def test_the_fifth_game_works_in_the_pages_routes(server):
    ask, record = partial(page_answer, server[0]), {"game": "higher", "level": "expert"}
    steps = []
    record["deals"] = [ask("entry", record=record, kind="start")["entry"] | {"steps": steps}]
    card = ask("position", record=record)["options"][0]["move"]
    steps.append(ask("entry", record=record, kind="move", move=card)["entry"])
    assert ask("line", record=record)["entries"][1]["events"] == [
        {"kind": "move", "words": [{"seat": 0}, " showed ", {"piece": card}]},
        {"kind": "score", "words": [{"seat": 0}, " scored it"]},
    ]
    shown = ask("position", record=record)
    assert (shown["view"]["players"][1]["hand"], shown["options"]) == (2, [])
    steps.append(ask("entry", record=record, kind="move")["entry"])
    assert len(ask("position", record=record)["view"]["shown"]) == 2


def test_a_guessed_move_shows_no_card_that_lies_face_down(server):
    start = {"game": "hirmu", "mode": "clan", "to_move": 1, "players": [{"hand": ["Allosaurus"]}, {"hand": 4}]}
    record = {"game": "hirmu", "companion": True, "deals": [{"start": start}]}
    assert re.fullmatch(r"\w+:\?(\+\?)*", page_answer(server[0], "entry", record=record, kind="move")["entry"]["move"])


def test_scripts_have_their_type_whatever_the_system_says(own_server):
    mimetypes.add_type("text/plain", ".js")
    with own_server() as (base, _):
        assert get(base, "/static/main.js").headers["content-type"].startswith("text/javascript")


def test_connections_send_without_delay():
    with (
        listen(None, 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize("name", [route.name for route in (*page_questions(), *BOOK_QUESTIONS)])
def test_the_pages_routes_refuse_an_unknown_field(server, name):
    reply = httpx.post(f"{server[0]}/page/{name}", json={"checked": 1}, timeout=120, trust_env=False)
    assert (reply.status_code, reply.json()["error"]["field"]) == (400, "checked")


def test_the_page_has_a_content_security_policy(server):
    for path in ("/", "/docs", "/static/icon.svg"):
        assert "default-src 'self'" in get(server[0], path).headers["content-security-policy"]
    assert get(server[0], "/static/%2e%2e/app.py").status_code == 404


def test_ten_hints_at_once_all_succeed(server):
    with ThreadPoolExecutor(10) as pool:
        replies = list(
            pool.map(
                lambda seed: post(server[0], "hint", {"position": TABLE, "seconds": 0.1, "seed": seed}),
                range(10),
            )
        )
    assert [len(reply.json()["moves"]) for reply in replies] == [5] * 10


def test_overload_gets_503_quick_work_goes_on_and_abandoned_searches_stop(own_server):
    with own_server(places=core_count() + 1, max_seconds=3000) as (base, app):
        searches = app.state.answerer.searches
        waiting = [start_long_search(base) for _ in range(core_count() + 1)]
        wait_until(lambda: searches.taken == len(waiting))
        refused = post(base, "hint", {"position": TABLE})
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "2")
        assert (get(base, "/").status_code, post(base, "moves", {"position": TABLE}).status_code) == (
            200,
            200,
        )
        for connection in waiting:
            connection.close()
        wait_until(lambda: searches.taken == 0)
        assert post(base, "hint", {"position": TABLE, "playouts": 10}).status_code == 200


def test_counted_work_has_the_same_deadline(own_server):
    tiles = [
        "YRBP",
        "YRPB",
        "YBRP",
        "YYRB",
        "YYRP",
        "YYBP",
        "RRYB",
        "RRYP",
        "RRBP",
        "BBYR",
        "BBYP",
        "BBRP",
        "PPYR",
        "PPYB",
        "PPRB",
    ]
    crowded = {
        "game": "quartex",
        "removed": 40,
        "to_move": 0,
        "players": [{"hand": tiles[seat::3]} for seat in range(3)],
    }
    with own_server(max_seconds=0.2) as (base, _):
        assert post(base, "hint", {"position": TABLE, "playouts": 10**10}).json()["interrupted"]
        assert post(base, "simulate", {"game": "quartex", "games": 10**10}).json()["games"] < 10**10
        assert post(base, "perft", {"position": crowded, "depth": 15}).json()["error"]["field"] == "depth"


def test_schemathesis_finds_no_server_error(own_server, tmp_path):
    with own_server(max_seconds=0.2) as (base, _):
        tool = Path(sys.executable).with_name("schemathesis")
        options = [
            "--checks",
            "not_a_server_error",
            "--seed",
            "1",
            "--max-examples",
            "15",
            "--request-timeout",
            "120",
        ]
        options += ["--phases", "examples,fuzzing", "--suppress-health-check", "all"]
        done = subprocess.run(
            [tool, "run", f"{base}/openapi.json", *options], capture_output=True, text=True, cwd=tmp_path
        )
    assert done.returncode == 0, done.stdout
    assert f"Tested: {len(commands())}" in done.stdout


def test_serve_listens_on_loopback_and_says_that_no_phone_can_use_it():
    for arguments in ([], ["--host", "127.0.0.1"]):
        with subprocess.Popen(
            [*COMMAND, "serve", "--port", "0", *arguments], stdout=subprocess.PIPE, text=True
        ) as process:
            address = process.stdout.readline().split()[3]
            assert address.startswith("http://127.0.0.1:")
            assert get(address, "").status_code == 200
            taken = subprocess.run([*COMMAND, "serve", "--port", address[17:-1]], capture_output=True, text=True)
            assert (taken.returncode, "in use" in taken.stderr) == (2, True)
            process.terminate()
            said = process.stdout.read()
            assert "Only this machine can use it" in said
            assert "█" not in said
