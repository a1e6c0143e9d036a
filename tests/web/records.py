"""Games to open on the page."""


def followed(start, *steps, seat=0, **setup):
    moves = [step if isinstance(step, dict) else {"move": step} for step in steps]
    table = {"game": start["game"], "players": len(start["players"]), "seat": seat, "companion": True}
    return table | setup | {"deals": [{"start": start, "steps": moves}]}


DOMINO_START = {"game": "domino", "to_move": 0, "players": [{"hand": ["1|2", "1|5", "3|3"]}, {"hand": 3}]}
DOMINO = followed(
    DOMINO_START,
    *({"move": "wall", "draws": [["6|6"]]}, "discard 6|6", "take 6|6", "discard 1|6", "take 1|6", "keep"),
)
