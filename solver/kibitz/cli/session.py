"""A game in the terminal: the prompt, its commands, and saving after every move."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Any, TypeVar

from kibitz.api.play import Move, Moves
from kibitz.cli.advice import asked_why, by_number, show_advice, show_why
from kibitz.cli.answers import show_moves
from kibitz.cli.prompt import QuitError, ask, complain
from kibitz.cli.story import told
from kibitz.play.draws import checked_draw
from kibitz.play.levels import check_level
from kibitz.play.opponents import dealer, engine_move, race_event
from kibitz.play.record import Record
from kibitz.show.terminal import console
from kibitz_models.chance import Chance
from kibitz_models.errors import KibitzError, counted
from kibitz_models.game import AnyGame, voice_doubts, win_shares
from kibitz_models.places import File
from kibitz_models.words import Words, plain

T = TypeVar("T")

_CANCELS = ("undo", "skip")
_COMMANDS = (
    "Commands: hint, why MOVE, moves, undo, table, help, quit.\nAfter a list of moves, its number stands for a move."
)


class _CancelError(Exception):
    """The user has taken back the move whose draw was being asked for."""


class _AskedChance:
    """At a real table the draws have happened already, and the user says what they were."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def draw(self, pool: Sequence[T], count: int, what: Words = ()) -> list[T]:
        if count == 0 or count >= len(pool):
            return list(pool[:count])
        while (line := ask(f"Enter {plain(what)}" + (f" ({count})" if count > 1 else ""))).casefold() not in _CANCELS:
            try:
                return checked_draw(pool, count, self._game.read_pieces(line, pool), what)
            except KibitzError as error:
                complain(error)
        raise _CancelError


def show_result(record: Record) -> None:
    try:
        totals = record.totals
    except KibitzError:
        console.print("The game is over. There is no result without the rivals' hands.", style="bold")
        return
    scores = ", ".join(f"seat {seat} has {total}" for seat, total in enumerate(totals))
    winners = " and ".join(f"seat {seat}" for seat, share in enumerate(win_shares(totals)) if share)
    after = f"After {counted(len(record.deals), 'game')}" if record.setup.games > 1 else "The game is over"
    console.print(f"{after}: {scores}. {'In the lead' if record.needs_deal else 'Won by'} {winners}.", style="bold")


class Session:
    def __init__(self, record: Record, path: Path, seconds: float) -> None:
        self._record, self._path, self._seconds = record, path, seconds
        self._seat, self._following = record.setup.seat, record.setup.companion
        self._is_race = not record.kit.takes_turns
        self._display = record.kit.display
        self._numbered: list[Any] = []
        check_level(record.setup.level)

    @property
    def _chance(self) -> Chance:
        return _AskedChance(self._record.game) if self._following else dealer(self._record)

    @property
    def _view(self) -> Any:
        return self._record.game.view(self._record.position, self._seat)

    def help(self) -> None:
        lines = [] if self._following and self._is_race else [self._display.how_to_move]
        lines += [self._display.how_to_follow] * self._following
        console.print("\n".join([f"You are seat {self._seat}.", *filter(None, lines), _COMMANDS, ""]), style="dim")

    def run(self) -> None:
        record = self._record
        if record.needs_showing:
            self._end_game()
        while record.needs_deal or record.position.to_move is not None:
            if record.needs_deal:
                with suppress(_CancelError):
                    record.deal(self._chance)
                    voice_doubts(record.game, record.position, "options")
                    record.save(self._path)
                continue
            if self._following or self._is_race or record.position.to_move == self._seat:
                self._users_turn()
            else:
                self._play(engine_move(record, self._seconds))
            if record.position.to_move is None:
                self._end_game()

    def _end_game(self) -> None:
        record = self._record
        if record.needs_showing:
            console.print("To score the game, enter the rivals' hands. Or type skip.", style="bold")
            with suppress(_CancelError):
                record.show_hands(self._chance)
                record.save(self._path)
        self._display.show(record.position)
        show_result(record)

    def _play(self, move: Any) -> None:
        self._record.play(move, self._chance)
        self._numbered = []
        self._record.save(self._path)
        events = self._record.story(len(self._record.deals[-1].steps) - 1)
        console.print(told(events, None if self._is_race else self._seat) + "\n", style="bold")

    def _users_turn(self) -> None:
        """Ends when the position has changed."""
        self._display.show(self._view)
        mover, shown_at = self._record.position.to_move, perf_counter()
        while True:
            line = ask("table" if self._is_race else "you" if mover == self._seat else f"seat {mover}")
            command = {"hint": self._hint, "moves": self._list_moves, "help": self.help}.get(line.casefold())
            try:
                if command:
                    command()
                elif not self._is_race and (asked := asked_why(line)) is not None:
                    self._why(asked)
                elif line.casefold() in ("table", "board") or (line.casefold() == "undo" and self._undo()):
                    return None
                elif line.casefold() != "undo" and (line or self._is_race):
                    return self._play(self._move_in(line, round((perf_counter() - shown_at) * 1000)))
            except _CancelError:
                return None
            except KibitzError as error:
                if error.place == (File(self._path),):
                    raise
                complain(error)

    def _move_in(self, line: str, ms: int) -> Any:
        record = self._record
        if self._is_race and not self._following:
            return race_event(record, line, ms)
        if not line:
            return record.kit.race().go_on
        numbered = by_number(self._numbered)
        return numbered[line] if line in numbered else record.game.read_move(record.position, line)

    def _undo(self) -> bool:
        undone = self._record.undo(None if self._following or self._is_race else self._seat)
        console.print("Taken back." if undone else "There is no move to take back.")
        self._numbered = []
        self._record.save(self._path)
        return undone

    def _check_own_turn(self) -> None:
        if not self._is_race and self._record.position.to_move != self._seat:
            raise KibitzError("", "it is not your turn: enter what that seat played")

    def _hint(self) -> None:
        self._check_own_turn()
        self._numbered = show_advice(self._view, self._record.history, self._seconds)

    def _why(self, asked: str) -> None:
        self._check_own_turn()
        self._numbered = show_why(self._view, self._record.history, self._seconds, asked, self._numbered)

    def _list_moves(self) -> None:
        self._check_own_turn()
        game = self._record.game
        self._numbered = game.moves(self._view)
        listed = [Move(f"{number}. {move}") for number, move in enumerate(self._numbered, 1)]
        show_moves(Moves(listed, None if listed else game.why_no_move(self._view)))


def run_session(record: Record, path: Path, seconds: float) -> None:
    session = Session(record, path, seconds)
    session.help()
    with suppress(QuitError):
        session.run()
    if record.deals:
        going_on = record.needs_deal or record.position.to_move is not None
        command = "play" if going_on else "review" if record.kit.takes_turns else "replay"
        console.print(f"Saved. Next: kibitz {command} {path}", soft_wrap=True)
