"""What a match and a tournament share: deals are played in parallel, counted in order, and written down as they end."""

import json
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from kibitz.arena.conditions import DEFAULT_PATIENCE, Conditions
from kibitz.arena.folder import JOURNAL_NAME, RECORDS_NAME, Fingerprints, check_is_ours
from kibitz.arena.forfeits import Forfeit, forfeits_of
from kibitz.arena.functions import BotInterrupt
from kibitz.arena.games import SIDES, GameResult, Pairing, PlayedDeal
from kibitz.arena.players import Entrant, fingerprint_of, is_our_search, is_program, is_users_code, make_player
from kibitz.arena.spreading import sent_to, spread
from kibitz.batch.journal import Journal
from kibitz.batch.pool import Cluster
from kibitz.play.levels import check_has_turns
from kibitz.search.interrupts import ending_on_interrupt
from kibitz_models.cautions import caution
from kibitz_models.deadline import OutOfTimeError
from kibitz_models.errors import KibitzError, counted, located
from kibitz_models.places import Place
from kibitz_models.progress import report_progress
from kibitz_models.saving import make_folder, write_atomically
from kibitz_models.schema import Json, Schema

HEADER_FIELDS = {"match": "settings", "tournament": "tournament"}
LONGEST_SETTING = 200
SEARCH_EDITION = 2  # Raise it whenever `kibitz` plays otherwise.


class Side(NamedTuple):
    name: str
    entrant: Entrant
    place: Place  # Of its errors.


class DealEntry(Schema):
    version: Literal[1] = 1
    deal: int
    pairing: int = 0
    games: list[GameResult]
    sprt: Annotated[float, Field(gt=0)] | None = None  # The test that it was played under.
    search: int = 1  # Its edition.


def _migrated(settings: object) -> object:
    """Version 1 stored a program that got the history as `engine+history:`."""
    return json.loads(re.sub(r'(?i)"(engine)\+history:', r'"\1:', json.dumps(settings)))


class Series(ABC):
    """Every pairing plays deal 0, then every pairing plays deal 1, and so on. `deals` has them in that order."""

    kind: ClassVar[str]
    sprt: float | None = None

    def __init__(
        self, conditions: Conditions, sides: Sequence[Side], pairs: Sequence[tuple[int, int]], games: int
    ) -> None:
        """`pairs` has each pairing's challenger and opponent, and `games` is for each two sides."""
        check_has_turns(conditions.kit)
        conditions.check_set_up()
        for side in sides:
            with located(*side.place):
                make_player(side.entrant, conditions)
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
            stored = type(self.conditions).read(_migrated(header.get(HEADER_FIELDS[self.kind])))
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

    def _remember_test(self, played_under: float | None, folder: Path) -> None:
        """Only a match has one."""
        return

    def _has_our_search(self, pairing: int) -> bool:
        return any(is_our_search(self.sides[side].entrant) for side in self.pairs[pairing])

    def _resume(self, journal: Journal, folder: Path) -> Fingerprints:
        started, sprt, outdated = False, None, 0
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
                sprt = stored.sprt or sprt
                outdated += len(stored.games) * (stored.search != SEARCH_EDITION and self._has_our_search(pairing))
        if not started:
            journal.add({HEADER_FIELDS[self.kind]: self.conditions.model_dump()})
        fingerprints = Fingerprints(folder, lambda: [fingerprint_of(side.entrant) for side in self.sides])
        if self.deals:
            fingerprints.check([side.place for side in self.sides])
            self._remember_test(sprt, folder)
        if outdated and not self.is_finished:
            caution(
                f"another release of Kibitz, with another search, played {counted(outdated, 'game')} in {folder}. "
                "They count, so use a new folder to measure this release alone"
            )
        fingerprints.save()
        return fingerprints

    def _save(self, played: PlayedDeal, folder: Path, journal: Journal) -> None:
        """Records go first: after a kill between the two, the deal is played and recorded again."""
        deal, pairing = divmod(len(self.deals), len(self.pairs))
        for seat, record in enumerate(played.records):
            path = self._record_path(folder, deal, pairing, seat)
            make_folder(path.parent)
            write_atomically(path, json.dumps(record, indent=1) + "\n")
        entry = DealEntry(deal=deal, pairing=pairing, games=played.games, sprt=self.sprt, search=SEARCH_EDITION)
        unused = {
            "pairing": self.kind == "match",
            "sprt": self.sprt is None,
            "search": not self._has_our_search(pairing),
        }
        journal.add(entry.model_dump(exclude={name for name in unused if unused[name]}))

    def _pairings(self, cluster: Cluster, records: bool) -> list[Pairing]:
        entrants = []
        for side in self.sides:
            with located(*side.place):
                entrants.append(sent_to(cluster, side.entrant))
        return [Pairing(self.conditions, entrants[first], entrants[second], records) for first, second in self.pairs]

    def run(self, folder: Path | None, cluster: Cluster, *, records: bool = False) -> None:
        if records and not folder:
            raise KibitzError("records", "are saved in the folder that `out` names, so give one")
        is_timed = is_program if cluster.is_this_process else is_users_code
        if self.conditions.patience != DEFAULT_PATIENCE and not any(is_timed(side.entrant) for side in self.sides):
            caution("patience has no effect without an outside program, or a function that plays on workers")
        if folder:
            check_is_ours(folder, self.kind)
        try:
            with suppress(OutOfTimeError), ending_on_interrupt():
                self._play(self._pairings(cluster, records), folder, cluster)
        except BotInterrupt as stop:
            caution(stop.about(" or ".join(side.name for side in self.sides if side.entrant is stop.entrant)))
            raise

    def _play(self, pairings: list[Pairing], folder: Path | None, cluster: Cluster) -> None:
        with ExitStack() as stack:
            if folder:
                make_folder(folder)
                journal = stack.enter_context(Journal(folder / JOURNAL_NAME))
                fingerprints = self._resume(journal, folder)
            if self.is_finished:
                return
            players, round_played = self.conditions.players, len(self.deals) + len(pairings)
            waiting = (divmod(index, len(pairings)) for index in range(len(self.deals), self.deals_wanted))
            jobs = (partial(pairings[pairing].play, deal) for deal, pairing in waiting)
            for played in self._admitted(stack.enter_context(closing(spread(jobs, self.conditions.kit, cluster)))):
                if folder:
                    self._save(played, folder, journal)
                self._count(played.games)
                if folder and len(self.deals) == round_played:
                    fingerprints.forget_notes()
                report_progress(len(self.deals) * players, self.deals_wanted * players, self._progress_note())
                if self.is_finished:
                    break
