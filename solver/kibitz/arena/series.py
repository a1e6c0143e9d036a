"""What a match and a tournament share: deals are played in parallel, counted in order, and written down as they end."""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from kibitz.arena.conditions import DEFAULT_PATIENCE, Conditions
from kibitz.arena.forfeits import Forfeit, forfeits_of
from kibitz.arena.games import SIDES, GameResult, Pairing, PlayedDeal
from kibitz.arena.players import Entrant, is_program, make_player
from kibitz.arena.spreading import sent_to, spread
from kibitz.batch.journal import Journal
from kibitz.batch.pool import Cluster
from kibitz.play.levels import check_has_turns
from kibitz.search.interrupts import best_so_far_on_interrupt
from kibitz_models.cautions import caution
from kibitz_models.deadline import OutOfTimeError
from kibitz_models.errors import KibitzError, counted, located
from kibitz_models.places import Place
from kibitz_models.progress import report_progress
from kibitz_models.saving import make_folder, write_atomically
from kibitz_models.schema import Json, Schema

JOURNAL_NAME = "games.jsonl"
RECORDS_NAME = "records"
HEADER_FIELDS = {"match": "settings", "tournament": "tournament"}
LONGEST_SETTING = 200


class Side(NamedTuple):
    name: str
    entrant: Entrant
    place: Place  # Of its errors.


class DealEntry(Schema):
    version: Literal[1] = 1
    deal: int
    pairing: int = 0
    games: list[GameResult]


class Series(ABC):
    """Every pairing plays deal 0, then every pairing plays deal 1, and so on. `deals` has them in that order."""

    kind: ClassVar[str]

    def __init__(
        self, conditions: Conditions, sides: Sequence[Side], pairs: Sequence[tuple[int, int]], games: int
    ) -> None:
        """`pairs` has each pairing's challenger and opponent, and `games` is for each two sides."""
        check_has_turns(conditions.kit)
        conditions.check_set_up()
        for side in sides:
            with located(*side.place):
                make_player(side.entrant, conditions.kit, conditions.patience)
        if conditions.patience != DEFAULT_PATIENCE and not any(is_program(side.entrant) for side in sides):
            caution("patience has no effect without an outside program")
        self.conditions, self.sides, self.pairs = conditions, sides, pairs
        self.games_a_deal = conditions.players * len(pairs) // math.comb(len(sides), 2)
        self.deals_wanted = -(-games // self.games_a_deal) * len(pairs)
        self.deals: list[list[GameResult]] = []

    @property
    def is_finished(self) -> bool:
        return len(self.deals) >= self.deals_wanted

    @abstractmethod
    def _progress_note(self) -> str: ...

    def _records_folder(self, pairing: int) -> Path:
        return Path(RECORDS_NAME)

    def _admitted(self, deals: Iterator[PlayedDeal]) -> Iterator[PlayedDeal]:
        return deals

    def _count(self, games: list[GameResult]) -> None:
        self.deals.append(games)

    def played(self) -> Iterator[tuple[int, int, GameResult]]:
        """Each game, after the numbers of its deal and its pairing."""
        for index, games in enumerate(self.deals):
            for game in games:
                yield *divmod(index, len(self.pairs)), game

    def forfeits(self) -> list[Forfeit]:
        causes: list[list[str]] = [[] for _ in self.sides]
        for _, pairing, game in self.played():
            for role, side in zip(SIDES, self.pairs[pairing], strict=True):
                if cause := game.cause_of_forfeit(role):
                    causes[side].append(cause)
        return [found for side, own in zip(self.sides, causes, strict=True) for found in forfeits_of(side.name, own)]

    def _record_path(self, folder: Path, deal: int, pairing: int, seat: int) -> Path:
        return folder / self._records_folder(pairing) / f"deal-{deal:04}-seat-{seat}.json"

    def missing_records(self, folder: Path) -> str | None:
        """Says which games of the folder have none, if any."""
        deals = [
            deal
            for deal, pairing, game in self.played()
            if not self._record_path(folder, deal, pairing, game.seat).exists()
        ]
        if not deals:
            return None
        which = f"deal {deals[0]}" if deals[0] == deals[-1] else f"deals {deals[0]} to {deals[-1]}"
        return (
            f"{folder} has no record of {counted(len(deals), 'game')}, in {which}: a game that was played "
            "without records keeps only its result. Use a new folder to record them all"
        )

    def _check_header(self, header: Json) -> None:
        for kind, field in HEADER_FIELDS.items():
            if kind != self.kind and field in header:
                raise KibitzError("", f"this folder holds a {kind}, not a {self.kind}: use another folder")
        if header.get("version", 1) != 1:
            raise KibitzError("version", "should be 1")
        with located(HEADER_FIELDS[self.kind]):
            stored = type(self.conditions).read(header.get(HEADER_FIELDS[self.kind]))
        for name, value in stored:
            if name != "patience":
                with located(name):
                    self._check_same(value, getattr(self.conditions, name))

    def _check_same(self, stored: object, given: object) -> None:
        if isinstance(stored, dict) and isinstance(given, dict):
            for key in stored | given:
                with located(key):
                    self._check_same(stored.get(key), given.get(key))
        elif stored != given:
            was = "without it" if stored is None else f"with {stored!r}"
            was = was if len(was) <= LONGEST_SETTING else "with another value"
            raise KibitzError("", f"that {self.kind} was played {was}: use the same, or another folder")

    def _resume(self, journal: Journal) -> None:
        started = False
        for place, entry in journal.entries():
            with located(*place):
                if not started:
                    self._check_header(entry)
                    started = True
                    continue
                stored, (deal, pairing) = DealEntry.read(entry), divmod(len(self.deals), len(self.pairs))
                if stored.deal != deal:
                    raise KibitzError("deal", f"should be {deal}")
                if stored.pairing != pairing:
                    raise KibitzError("pairing", f"should be {pairing}")
                if len(stored.games) != self.conditions.players:
                    raise KibitzError("games", "should hold one game a seat")
                self._count(stored.games)
        if not started:
            journal.add({HEADER_FIELDS[self.kind]: self.conditions.model_dump()})

    def _save(self, played: PlayedDeal, folder: Path, journal: Journal) -> None:
        """Records go first: after a kill between the two, the deal is played and recorded again."""
        deal, pairing = divmod(len(self.deals), len(self.pairs))
        for seat, record in enumerate(played.records):
            path = self._record_path(folder, deal, pairing, seat)
            make_folder(path.parent)
            write_atomically(path, json.dumps(record, indent=1) + "\n")
        entry = DealEntry(deal=deal, pairing=pairing, games=played.games)
        journal.add(entry.model_dump(exclude={"pairing"} if self.kind == "match" else None))

    def _pairings(self, cluster: Cluster, records: bool) -> list[Pairing]:
        entrants = []
        for side in self.sides:
            with located(*side.place):
                entrants.append(sent_to(cluster, side.entrant))
        return [Pairing(self.conditions, entrants[first], entrants[second], records) for first, second in self.pairs]

    def run(self, folder: Path | None, cluster: Cluster, *, records: bool = False) -> None:
        if records and not folder:
            raise KibitzError("records", "are saved in the folder that `out` names, so give one")
        pairings, players = self._pairings(cluster, records), self.conditions.players
        with ExitStack() as stack, suppress(OutOfTimeError):
            if folder:
                make_folder(folder)
                journal = stack.enter_context(Journal(folder / JOURNAL_NAME))
                self._resume(journal)
            if self.is_finished:
                return
            if cluster.is_this_process:
                # Or a player that calls `hint` would take the Ctrl-C for itself, and its spoilt game would count.
                stack.enter_context(best_so_far_on_interrupt())
            waiting = (divmod(index, len(pairings)) for index in range(len(self.deals), self.deals_wanted))
            jobs = (partial(pairings[pairing].play, deal) for deal, pairing in waiting)
            for played in self._admitted(stack.enter_context(closing(spread(jobs, self.conditions.kit, cluster)))):
                if folder:
                    self._save(played, folder, journal)
                self._count(played.games)
                report_progress(len(self.deals) * players, self.deals_wanted * players, self._progress_note())
                if self.is_finished:
                    break
