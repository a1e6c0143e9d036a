"""A Quartex table as a person would type it. docs/formats.md shows the form."""

import re
from dataclasses import dataclass, field

from kibitz_models.errors import UnreadableError, located, quoted, relocated, unknown
from kibitz_models.places import Line, Place
from kibitz_models.quartex import notation
from kibitz_models.quartex.rules import SEATS, QuartexPosition
from kibitz_models.schema import Json

MAX_LENGTH = 100_000
_HEADINGS = ("game", "version", "board", "removed", "seat N", "to move")
_HEADING = re.compile(r"(?P<name>[^\W\d][\w ]*?)\s*(?P<seat>[0-9]{1,2})?\s*[:=](?P<rest>.*)")
_PLACEMENT_OR_WORD = re.compile(r"\w+ ?@ ?[-+]?\d+ ?, ?[-+]?\d+|[^ ,;|]+")
_COUNT = re.compile(r"([0-9]{1,4})(?: (?:hidden|tiles?|face down))*")


def looks_like_a_table(text: str) -> bool:
    return bool(re.search(r"^[ \t]*(board|seat ?\d)[ \t]*[:=]", text[:MAX_LENGTH], re.IGNORECASE | re.MULTILINE))


def _pile(text: str) -> list[str] | int:
    words = " ".join(re.split(r"[ ,;]+", text)).strip()
    count = _COUNT.fullmatch(words)
    return int(count[1]) if count else [] if words == "none" else words.split()


def _player(text: str) -> Json:
    rest, outs = re.subn(r"\bout\b", "", text)
    hand, _, held = rest.partition("chips")
    if not re.fullmatch(r"(?:[ ,;:]|none|[yrbp](?:[ :=]{0,2}[0-9]{1,2})?)*", held):
        raise UnreadableError("", f"{quoted(held.strip())} is not a list of chips: write them as Y2 B1, or as YYB")
    chips: dict[str, int] = {}
    for symbol, count in re.findall(r"([yrbp])(?:[ :=]{0,2}([0-9]+))?", held):
        chips[symbol] = chips.get(symbol, 0) + int(count or 1)
    return {"hand": _pile(hand), "chips": chips, "out": bool(outs)}


@dataclass
class _Table:
    """The JSON form as it is gathered, and the line that each field came from."""

    data: Json = field(default_factory=lambda: {"game": "quartex", "board": []})
    seats: dict[int, Json] = field(default_factory=dict)
    lines: dict[Place, int] = field(default_factory=dict)
    rows: int = 0

    def board_row(self, text: str, line: int) -> None:
        """A face without a cell takes its place in the grid, where dots or dashes are a gap."""
        for column, word in enumerate(_PLACEMENT_OR_WORD.findall(text)):
            if word.strip(".-_"):
                self.lines["board", len(self.data["board"])] = line
                self.data["board"].append((word if "@" in word else f"{word}@{column},{self.rows}").upper())
        self.rows += bool(text)

    def entry(self, name: str, seat: str | None, text: str, line: int) -> None:
        key = name.replace(" ", "_")
        place = ("players", int(seat)) if name == "seat" and seat else (key,)
        if place in self.lines:
            raise UnreadableError("", f"this was already given on line {self.lines[place]}")
        self.lines[place] = line
        if name == "seat" and seat:
            self.seats[int(seat)] = _player(text)
        elif key == "board":
            self.board_row(text, line)
        elif key == "removed":
            self.data[key] = _pile(text)
        elif key in ("to_move", "version"):
            number = text.removeprefix("seat").strip()
            self.data[key] = int(number) if re.fullmatch("[0-9]{1,4}", number) else None if text == "nobody" else text
        elif (key, text) != ("game", "quartex"):
            raise UnreadableError("", unknown("heading", name, _HEADINGS))

    def position(self) -> QuartexPosition:
        if missing := set(range(max(len(self.seats), SEATS[0]))) - self.seats.keys():
            raise UnreadableError("", f"has no line for seat {min(missing)}; seats count from 0")
        known = [seat for seat, player in self.seats.items() if isinstance(player["hand"], list)]
        if "to_move" not in self.data and len(known) != 1:
            raise UnreadableError("", "needs a line such as 'to move: 0', unless exactly one hand is listed")
        players = [self.seats[seat] for seat in sorted(self.seats)]
        with relocated(self._by_line):
            return notation.read({"to_move": known[0] if known else None, "players": players} | self.data)

    def _by_line(self, place: Place) -> Place:
        line = self.lines.get(place[:2]) or self.lines.get(place[:1])
        return (Line(line),) if line else place


def read_table(text: str) -> QuartexPosition:
    if len(text) > MAX_LENGTH:
        raise UnreadableError("", f"is over the limit of {MAX_LENGTH:,} characters for a typed table")
    table, in_board = _Table(), False
    for number, raw in enumerate(re.sub("[\u2010-\u2015\u2212]", "-", text.lstrip("\ufeff")).splitlines(), 1):
        line = " ".join(raw.partition("#")[0].casefold().split())
        with located(Line(number)):
            if found := _HEADING.fullmatch(line[:1000]):
                table.entry(found["name"], found["seat"], line[found.start("rest") :].strip(), number)
                in_board = found["name"] == "board"
            elif in_board:
                table.board_row(line, number)
            elif line not in ("", "quartex"):
                raise UnreadableError(
                    "", f"{quoted(raw.strip())} should start with a heading, such as board: or seat 0:"
                )
    return table.position()
