import json

import pytest

import kibitz
from support import EXAMPLES
from web.fingers import exported, open_record, sees


def test_the_page_opens_arena_records(page, tmp_path):
    entrants = {"r": "random", "g": "greedy", "bug": lambda view: None}
    options = {"deck": kibitz.load_deck(EXAMPLES / "my-cards.csv")}
    with pytest.warns(RuntimeWarning):
        kibitz.tournament(entrants, game="hirmu", games=2, options=options, out=tmp_path, records=True)
    for pairing, text in (("1-r-v-2-g", " won, "), ("1-r-v-3-bug", "Your move")):
        record = json.loads((tmp_path / "records" / pairing / "deal-0000-seat-0.json").read_text())
        open_record(page, record)
        sees(page, text)
        assert (exported(page)["deals"], exported(page)["seat"]) == (record["deals"], record["seat"])
