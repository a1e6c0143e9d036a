"""Answers the named requests in one file into another, here or in Pyodide. `page` names a page's question."""

import json
import sys
from pathlib import Path

from kibitz.api.requests import answer_of, ask
from kibitz.web.questions import page_questions


def answers_to(requests):
    questions = {route.name: route for route in page_questions()}

    def answer(page=None, **fields):
        return answer_of(questions[page], fields) if page else ask(fields)

    return json.dumps({name: answer(**request) for name, request in requests.items()}, default=repr)


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(answers_to(json.loads(Path(sys.argv[1]).read_text())))
