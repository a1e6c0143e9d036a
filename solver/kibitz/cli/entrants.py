"""Entrants on the command line: `PLAYER`, or `NAME=PLAYER`."""

from itertools import count

from kibitz_models.errors import UnreadableError, quoted


def _name_and_player(text: str, kind: str) -> tuple[str | None, str]:
    """An equals sign after a colon belongs to a command."""
    name, equals, player = text.partition("=")
    if not equals or ":" in name:
        return None, text
    if not name.strip() or not player:
        raise UnreadableError("entrants", f"write {quoted(text)} as NAME={kind}")
    return name.strip(), player


def read_entrants(texts: list[str], kind: str = "PLAYER") -> dict[str, str]:
    """Each player by its name. One with no name goes by what was typed, with a number if that is taken."""
    given = [_name_and_player(text, kind) for text in texts]
    chosen = {name for name, _ in given}
    entrants: dict[str, str] = {}
    for name, player in given:
        if name in entrants:
            raise UnreadableError("entrants", f"two are named {quoted(name)}")
        numbered = (player if number == 1 else f"{player} #{number}" for number in count(1))
        entrants[name or next(free for free in numbered if free not in entrants and free not in chosen)] = player
    return entrants
