"""What a column's cells look like, whatever its heading says."""

import re
from collections import Counter
from itertools import groupby, pairwise

from kibitz.games.hirmu.decks import headings
from kibitz.games.hirmu.decks.table import Column

QUARTET = 4
_CODE = re.compile(r"([a-z])[ .-]?(\d{1,2})|(\d{1,2})[ .-]?([a-z])", re.IGNORECASE)


def mostly(column: Column, pattern: str, share: float = 0.5) -> bool:
    return sum(bool(re.fullmatch(pattern, word)) for word in column.words) >= share * len(column.words) > 0


def is_numbers(column: Column) -> bool:
    return 2 * len(column.quantities) >= len(column.filled) > 0


def is_prose(column: Column) -> bool:
    return mostly(column, r"(\S+ ){4}.*")


def is_flags(column: Column) -> bool:
    return sum(word in headings.YES or word in headings.NO for word in column.words) >= 0.75 * len(column.words) > 0


def is_words(column: Column) -> bool:
    return not (is_numbers(column) or is_flags(column) or is_prose(column) or any(cell.fault for cell in column.cells))


def count_of_yes(column: Column) -> int:
    return sum(word in headings.YES for word in column.words)


def is_counter(column: Column) -> bool:
    """Also one that was shuffled by sorting the rows."""
    numbers = {re.sub(r"[.,]0*$", "", word).lstrip("0") or "0" for word in column.words}
    return len(numbers) > 1 and any(numbers == {str(first + n) for n in range(len(column.words))} for first in (0, 1))


def counts_within(column: Column, clans: list[str]) -> bool:
    """Whether it numbers the cards of each clan from 1."""
    sizes, places = Counter(filter(None, clans)), set(zip(clans, (cell.text for cell in column.cells), strict=True))
    return 1 < len(sizes) < sizes.total() and places >= {
        (clan, str(n + 1)) for clan in sizes for n in range(sizes[clan])
    }


def is_few_repeated(column: Column) -> bool:
    return 2 <= len(set(column.words)) <= len(column.words) * 2 / 3 and 2 * len(column.words) >= len(column.cells)


def equal_runs(column: Column) -> int:
    """How many cards each word has, in a deck that is listed group by group; or else 0."""
    runs = [len(list(run)) for _, run in groupby(column.words)]
    return runs[0] if len(runs) == len(set(column.words)) and len(set(runs)) == 1 else 0


def is_written_once_a_group(column: Column) -> bool:
    """As merged cells are when a sheet is saved as CSV."""
    starts = [row for row, cell in enumerate(column.cells) if not cell.is_blank]
    gaps = [after - row for row, after in pairwise([*starts, len(column.cells)])]
    return len(starts) == len(set(column.words)) > 1 and starts[0] == 0 and min(gaps[:-1]) > 1


def _code_parts(text: str) -> list[str]:
    found = _CODE.fullmatch(text)
    return [part.upper() for part in found.groups() if part] if found else []


def is_quartet_codes(column: Column) -> bool:
    """`A1` or `1A`. Letters from A tell them from `8t` and `5m`, and repeats from `T34` and `M4`."""
    codes = [parts for parts in map(_code_parts, column.words) if parts]
    letters = {part for parts in codes for part in parts if part.isalpha()}
    repeats = len({parts[0] for parts in codes}) < len(codes) and all(parts[0].isalpha() for parts in codes)
    return len(codes) >= 0.75 * len(column.words) and len(letters) > 1 and ("A" in letters or repeats)


def is_label(column: Column) -> bool:
    """A code, a counter, or a serial such as `D001`."""
    is_serial = mostly(column, r"[^\d ]{1,8}\d+", 1) and len({word.rstrip("0123456789") for word in column.words}) == 1
    return (is_serial and len(column.words) > 1) or is_quartet_codes(column) or is_counter(column)


def quartets(column: Column) -> list[str]:
    """Each code's group: its first part, unless the second is the one that gathers four cards."""
    codes = [_code_parts(cell.text) or ["", ""] for cell in column.cells]
    first, second = ([parts[side] for parts in codes] for side in (0, 1))
    in_fours = [set(Counter(filter(None, side)).values()) == {QUARTET} for side in (first, second)]
    return second if in_fours == [False, True] else first
