"""A user's bot, as a function and as an outside program."""

import json
import sys

import kibitz


def choose(view):
    return kibitz.moves(view).moves[0].move


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps({"moves": [{"move": choose(json.loads(line)["position"])}]}), flush=True)
