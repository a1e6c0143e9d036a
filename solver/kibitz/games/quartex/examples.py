"""Requests for the HTTP API's documentation to show."""

from kibitz_models.schema import Json

_TABLE = {
    "game": "quartex",
    "board": ["YRBP@0,0", "RYYB@1,0", "PBRR@0,1"],
    "removed": ["PPPP"],
    "to_move": 1,
    "players": [{"hand": 5}, {"hand": ["BYPR", "YYYY", "RRBB", "BBBP", "YPYP"]}],
}
_LAST_TILES = {
    "game": "quartex",
    "removed": 53,
    "to_move": 0,
    "players": [{"hand": ["YRBP"]}, {"hand": ["RYYB"]}],
}
EXAMPLES: dict[str, Json] = {
    "score": {"position": _TABLE},
    "moves": {"position": _TABLE},
    "hint": {"position": _TABLE, "seconds": 0.2, "top": 2, "include": ["YYYY@2,0"]},
    "plan": {"position": _TABLE, "tiles": 3},
    "perft": {"position": _LAST_TILES, "depth": 2},
    "simulate": {"game": "quartex", "players": 2, "games": 1000},
    "fill": {"shape": "3x2"},
    "export": {"format": "cnf", "request": {"command": "fill", "shape": "1x1", "tiles": ["YYRR"]}},
    "puzzle": {"kind": "quartex-fill", "grade": "easy", "seed": 3},
    "check": {
        "puzzle_id": "F1E-J69MR61CHTF05ZZ",
        "attempt": ["PPPP@0,0", "PPRP@1,0", "PPBY@0,1", "PRBB@1,1", "RYRB@2,1", "BBBB@1,2"],
    },
    "review": {"record": {"game": "quartex", "deals": [{"start": _LAST_TILES, "steps": [{"move": "YRBP@0,0"}]}]}},
}
