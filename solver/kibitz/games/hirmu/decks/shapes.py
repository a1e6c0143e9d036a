"""What a column's cells look like, whatever its heading says."""

import re
from collections import Counter, defaultdict
from itertools import groupby

from kibitz.games.hirmu.decks import headings
from kibitz.games.hirmu.decks.table import UNSAVED_FORMULA, Column
from kibitz.games.hirmu.decks.units import is_known_unit

QUARTET = 4
_CODE = re.compile(r"([a-z])[ .-]?(\d{1,2})|(\d{1,2})[ .-]?([a-z])", re.IGNORECASE)
_FILE = re.compile(r"https?://.*|data:.*|.*\.(png|jpe?g|gif|svg|webp|avif|bmp|tiff?|pdf)")


def _mostly(matches: list[object], share: float = 0.8) -> bool:
    return bool(matches) and sum(map(bool, matches)) >= share * len(matches)


def is_numbers(column: Column) -> bool:
    return 2 * len(column.quantities) >= len(column.filled) > 0


def is_unsaved_formulas(column: Column) -> bool:
    return 2 * column.filled.count(UNSAVED_FORMULA) > len(column.filled)


def share_of_plain_numbers(column: Column) -> float:
    """`308 GT` is no plain number, unless other cells are in GT too."""
    units = Counter(quantity.unit for quantity in column.quantities)
    plain = sum(count for unit, count in units.items() if not unit or count > 1 or is_known_unit(unit))
    return plain / max(len(column.filled), 1)


def whole_numbers(column: Column) -> list[int]:
    """Empty unless that is all that it holds."""
    digits = [re.fullmatch(r"(\d{1,9})(?:[.,]0{0,2})?", word) for word in column.words]
    return [int(found[1]) for found in digits if found] if all(digits) else []


def is_counter(column: Column) -> bool:
    """Also one that was shuffled by sorting the rows."""
    numbers = whole_numbers(column)
    return len(numbers) > 1 and min(numbers) <= 1 and sorted(numbers) == list(range(min(numbers), max(numbers) + 1))


def is_counts(column: Column) -> bool:
    return _mostly([re.fullmatch(r"\d{1,3}([.,]0+)?", word) for word in column.words], 0.6)


def counts_within(column: Column, clans: list[str]) -> bool:
    """Whether it numbers the cards of each clan from 1."""
    places = defaultdict(list)
    for clan, cell in zip(clans, column.cells, strict=True):
        if clan:
            places[clan.casefold()].append(cell.text)
    is_counted = all(sorted(own) == sorted(str(n + 1) for n in range(len(own))) for own in places.values())
    return is_counted and len(places) > 1 and max(map(len, places.values())) > 1


def holds_figures(column: Column) -> bool:
    """Even if they cannot be read as numbers, as in `4 x 311 kN`."""
    return _mostly([word[0].isdigit() for word in column.words], 0.5)


def is_files(column: Column) -> bool:
    return _mostly([_FILE.fullmatch(word) for word in column.words], 0.5)


def is_prose(column: Column) -> bool:
    return _mostly([word.count(" ") >= 4 for word in column.words], 0.5)


def is_degrees(column: Column) -> bool:
    return _mostly([word in headings.DEGREE for word in set(column.words)], 0.5)


def is_flags(column: Column) -> bool:
    return _mostly([word in headings.YES or word in headings.NO for word in column.words], 0.75)


def has_lone_flag(column: Column) -> bool:
    raised = [word for word in column.words if word not in headings.NO]
    return len(raised) == 1 and raised[0] in headings.YES and len(column.cells) > 2


def is_few_repeated(column: Column) -> bool:
    kinds = len(set(column.words))
    return 2 <= kinds <= len(column.words) * 2 / 3 and 2 * len(column.words) >= len(column.cells)


def is_in_equal_runs(column: Column) -> bool:
    """As a deck that is listed quartet by quartet."""
    runs = [len(list(run)) for _, run in groupby(column.words)]
    return len(runs) == len(set(column.words)) and len(set(runs)) == 1


def is_written_once_a_group(column: Column) -> bool:
    """As merged cells are when a sheet is saved as CSV."""
    starts = [row for row, cell in enumerate(column.cells) if not cell.is_blank]
    gaps = [after - row for row, after in zip(starts, [*starts[1:], len(column.cells)], strict=True)] if starts else []
    return len(starts) == len(set(column.words)) > 1 and starts[0] == 0 and min(gaps) > 1


def _code_parts(text: str) -> list[str]:
    found = _CODE.fullmatch(text)
    return [part.upper() for part in found.groups() if part] if found else []


def is_quartet_codes(column: Column) -> bool:
    """`A1` or `1A`. Letters from A tell them from `8t` and `5m`, and repeats from `T34` and `M4`."""
    codes = [parts for parts in map(_code_parts, column.words) if parts]
    letters = {part for parts in codes for part in parts if part.isalpha()}
    if not _mostly([*map(_code_parts, column.words)], 0.75) or len(letters) < 2:
        return False
    repeats = len({parts[0] for parts in codes}) < len(codes) and all(parts[0].isalpha() for parts in codes)
    return "A" in letters or repeats


def is_serials(column: Column) -> bool:
    """`D001`, `D002`."""
    stems = [re.fullmatch(r"([^\d ]{1,8})\d+", word) for word in column.words]
    return len(stems) > 1 and all(stems) and len({stem[1] for stem in stems if stem}) == 1


def quartets(column: Column) -> list[str]:
    """Each code's group: its first part, unless the second is the one that gathers four cards."""
    codes = [_code_parts(cell.text) or ["", ""] for cell in column.cells]
    first, second = ([parts[side] for parts in codes] for side in (0, 1))
    in_fours = [set(Counter(filter(None, side)).values()) == {QUARTET} for side in (first, second)]
    return second if in_fours == [False, True] else first
