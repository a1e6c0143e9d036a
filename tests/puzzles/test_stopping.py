"""Making a puzzle can be stopped at any moment: by the server's limit, or by a page that wants another."""

import threading
from contextvars import copy_context

import pytest

import kibitz
from kibitz.puzzles.catalogue import kinds
from kibitz_models.deadline import stop_request


class SetAfter(threading.Event):
    def __init__(self, looks):
        super().__init__()
        self.looks = looks

    def is_set(self):
        self.looks -= 1
        return self.looks < 0


def answer_under(stop, request):
    stop_request.set(stop)
    return kibitz.ask(request)


@pytest.mark.parametrize("kind", kinds())
def test_a_stopped_search_gives_the_seeds_own_puzzle_or_says_that_it_was_stopped(kind):
    request = {"command": "puzzle", "kind": kind, "grade": "easy", "seed": 3}
    whole = kibitz.ask(request)
    for looks in (*range(12), 20, 40, 80):
        answer = copy_context().run(answer_under, SetAfter(looks), request)
        assert answer == whole or "stopped" in answer["error"]["message"]
