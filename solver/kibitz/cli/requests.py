"""The commands whose answer comes from the game that a request names: `score` and `judge`."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from kibitz.cli.flags import Flags, with_game_flags
from kibitz.games import kit_named, kit_of
from kibitz.kit.cli import (
    AsJson,
    Svg,
    report,
    report_on_position,
    without_effect,
)
from kibitz.kit.guard import MAY_BE_READ
from kibitz_models.errors import UnreadableError, in_file
from kibitz_models.files import read_json_object, read_text
from kibitz_models.saving import write_atomically


def _ask_game(request: dict[str, Any], as_json: bool) -> Any:
    from kibitz.api.requests import routed

    route, arguments = routed(request)
    answer = route.function(**arguments)
    report(answer, as_json, lambda answer: kit_named(route.game).display.print_answer(answer))
    return answer


def _fields(flags: Flags) -> dict[str, Any]:
    return {name: value for fields_of in flags.values() for name, value in fields_of().items()}


@with_game_flags
def score(
    context: typer.Context,
    hand: Annotated[
        list[str], typer.Argument(help='Tiles such as "1|2 1|5", or a file of tiles or a position.'), MAY_BE_READ
    ],
    flags: Flags,
    each_line: Annotated[
        bool, typer.Option("--each-line", help="Score a file of any size with one hand a line, as CSV or JSON lines.")
    ] = False,
    as_json: AsJson = False,
    svg: Svg = None,
) -> None:
    """Find the best grouping of a domino hand, or the scores in a position."""
    if each_line:
        from kibitz.cli.each_line import score_each_line

        fields = _fields(flags)
        if len(hand) > 1 or svg or fields.keys() & {"all_optima", "grouping"}:
            raise UnreadableError("--each-line", "takes one file and gives only scores: no --all, --group or --svg")
        score_each_line(Path(hand[0]), fields, as_json)
        return
    from kibitz.api.play import score_position
    from kibitz.cli.answers import show_scores
    from kibitz.games.position import Position, looks_like_a_position

    text = " ".join(hand)
    if text == "-" or os.path.isfile(text) or Path(text).suffix[1:].isalpha():
        source, text = text, read_text(Path(text))
        if looks_like_a_position(text):
            without_effect(context, "on a position: it is for a hand", *(n for f in flags.values() for n in f.keywords))
            with in_file(source):
                position = Position.from_text(text)
            display, scores = kit_of(position._state).display, score_position(position)
            report_on_position(display, position._state, [], scores, show_scores, as_json, svg)
            return
    if not text.strip():
        raise UnreadableError("hand", "holds no tiles")
    best = _ask_game({"command": "score", "hand": text, **_fields(flags)}, as_json)
    if svg:
        write_atomically(svg, best.svg())


def judge(
    file: Annotated[Path, typer.Argument(help="A judge request, or - for standard input.")],
    as_json: AsJson = False,
) -> None:
    """Settle a Hirmu trick or a Jungle Speed grab, and say why."""
    from kibitz_models.schema import in_lower_case

    request = read_json_object(file)
    fields = {name: value for name, value in in_lower_case(request).items() if name != "id"}
    _ask_game(fields | {"command": "judge"}, as_json)
