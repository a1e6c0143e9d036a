"""Steps through a reviewed record: each position, the move that was played in it, and its mark."""

from contextlib import suppress
from typing import Any

from kibitz.cli.advice import asked_why, show_advice, show_why
from kibitz.cli.prompt import QuitError, ask, complain
from kibitz.cli.story import told
from kibitz.play.record import Record
from kibitz.play.review import MARKED, Review, ReviewedMove
from kibitz.show.terminal import console
from kibitz_models.errors import KibitzError, quoted

HINT_SECONDS = 1.0
_HELP = (
    "Enter or n: next move.  b: back.  m: next marked move.  A number: that move.\nAlso: hint, why MOVE, help, quit."
)


def _show_mark(reviewed: ReviewedMove) -> None:
    console.print(f"{reviewed.mark.capitalize()}: it leaves a {reviewed.win:.0%} chance to win ({reviewed.status}).")
    if reviewed.better:
        console.print(f"Better is {reviewed.better}: {reviewed.why}.")


class _Stepper:
    def __init__(self, record: Record, review: Review) -> None:
        self._record, self._at = record, 0
        self._places = [(number, made) for number, deal in enumerate(record.deals) for made in range(len(deal.steps))]
        self._marks = {(move.deal, move.number - 1): move for move in review.moves}
        self._numbered: list[Any] = []

    def _view(self) -> Any:
        """The mover's, as the review had it. In a followed game there is only the owner's."""
        number, made = self._places[self._at]
        position = self._record.deals[number].positions[made]
        return position if self._record.setup.companion else self._record.game.view(position, position.to_move)

    def _show(self) -> None:
        record, (number, made), view = self._record, self._places[self._at], self._view()
        reviewed = self._marks.get((number, made))
        better = reviewed and reviewed.better and record.game.read_move(view, reviewed.better)
        console.print()
        record.kit.display.show(view, [better or record.deals[number].steps[made].move])
        game = f"Game {number + 1}, move" if len(record.deals) > 1 else "Move"
        story = told(record.story(made, number), record.setup.seat)
        console.print(f"{game} {made + 1} of {len(record.deals[number].steps)}. {story}", style="bold")
        if reviewed:
            _show_mark(reviewed)

    def _target(self, word: str) -> int:
        number, _ = self._places[self._at]
        by_number = {str(made + 1): at for at, (deal, made) in enumerate(self._places) if deal == number}
        marked = [self._places.index(place) for place, move in self._marks.items() if move.mark in MARKED]
        if word in ("", "n", "next") and self._at + 1 == len(self._places):
            raise KibitzError("", "that was the last move")
        if word in ("", "n", "next", "b", "back"):
            return max(self._at - 1, 0) if word.startswith("b") else self._at + 1
        if word in ("m", "mark"):
            if not marked:
                raise KibitzError("", "no move is marked")
            return next((at for at in marked if at > self._at), marked[0])
        if word not in by_number:
            raise KibitzError("", f"{quoted(word)} is not a command or a move from 1 to {len(by_number)}: type help")
        return by_number[word]

    def _obey(self, line: str) -> None:
        record, (number, made), asked = self._record, self._places[self._at], asked_why(line)
        if line.casefold() == "help":
            console.print(_HELP, style="dim")
        elif line.casefold() == "hint" or asked is not None:
            view, history = self._view(), record.deals[number].history(record.game, made)
            if record.setup.companion and view.to_move != record.setup.seat:
                raise KibitzError("", "this is a rival's move, and a followed game has only your hand")
            if asked is None:
                self._numbered = show_advice(view, history, HINT_SECONDS)
            else:
                played = str(record.deals[number].steps[made].move)
                self._numbered = show_why(view, history, HINT_SECONDS, asked or played, self._numbered if asked else [])
        else:
            self._at, self._numbered = self._target(line.casefold()), []
            self._show()

    def run(self) -> None:
        if not self._places:
            return
        console.print(f"\n{_HELP}", style="dim")
        self._show()
        while True:
            try:
                self._obey(ask("step"))
            except KibitzError as error:
                complain(error)


def step_through(record: object, review: Review) -> None:
    with suppress(QuitError):
        _Stepper(Record.from_json(record), review).run()
