import csv
import json

import pytest

import kibitz
from kibitz.play.record import Record
from kibitz.web.lines import show_position
from kibitz.web.opening import open_game
from kibitz_models.game import margin
from support import EXAMPLES

MATCH = ["arena", "greedy", "random", "--playouts", 1, "--workers", 1]


def on_the_page(path):
    opened = open_game(text=path.read_text())["record"]
    return opened, show_position(opened)


@pytest.mark.parametrize(
    "set_up",
    [
        ["--game", "quartex", "--option", "starting_tile=true", "--option", "removed_face_up=false"],
        ["--game", "domino", "--players", 3],
        ["--game", "hirmu", "--option", f"deck={EXAMPLES / 'my-cards.csv'}", "--option", "mode=clan"],
    ],
    ids=lambda set_up: set_up[1],
)
def test_records_hold_the_games_that_were_counted_and_open_everywhere(set_up, tmp_path, command_line):
    command_line(*MATCH, *set_up, "--games", 2, "--out", tmp_path, "--records")
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))
    assert len(rows) >= 2
    for seat, row in enumerate(rows):
        path = tmp_path / "records" / f"deal-0000-seat-{seat}.json"
        record = Record.load(path)
        assert (margin(record.totals, seat), len(record.deals[0].steps)) == (int(row["margin"]), int(row["moves"]))
        opened, shown = on_the_page(path)
        assert (opened, opened["seat"]) == (json.loads(path.read_text()), seat)
        assert shown["results"]["totals"] == record.totals
    assert "1. seat 0" in command_line("replay", path).out
    assert json.loads(command_line("hint", path, "--json").out)["reason"] == "the game is over"
    if set_up[1] == "hirmu":
        assert json.loads(command_line("review", path, "--playouts", 5, "--json").out)["complete"]


def test_a_forfeited_game_opens_on_the_view_that_its_player_failed_on(tmp_path, command_line):
    views = []

    def tiring(view):
        views.append(view)
        return kibitz.moves(view).moves[0].move if len(views) < 4 else None

    with pytest.warns(RuntimeWarning):
        kibitz.tournament({"r": "random", "../t": tiring}, game="domino", games=2, out=tmp_path, records=True)
    path = tmp_path / "records" / "1-r-v-2-_t" / "deal-0000-seat-0.json"
    opened, shown = on_the_page(path)
    assert (opened["seat"], shown["view"]) == (1, views[3].to_json())
    assert json.loads(command_line("hint", path, "--playouts", 5, "--json").out)["moves"]
    assert len(kibitz.review(opened, playouts=5).moves) == len(opened["deals"][0]["steps"])


def test_records_change_no_game_and_those_that_are_missing_are_named(tmp_path, command_line):
    match = [*MATCH, "--game", "domino", "--out"]
    command_line(*match, tmp_path / "late", "--games", 4)
    late = command_line(*match, tmp_path / "late", "--games", 6, "--records")
    assert "has no record of 4 games, in deals 0 to 1" in late.err
    assert sorted(path.stem for path in tmp_path.glob("late/records/*")) == ["deal-0002-seat-0", "deal-0002-seat-1"]
    assert "no record" not in command_line(*match, tmp_path / "all", "--games", 6, "--records").err
    assert (tmp_path / "late" / "games.csv").read_text() == (tmp_path / "all" / "games.csv").read_text()
