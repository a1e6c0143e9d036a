"""Packs small numbers into one large one, and that into text that survives being read aloud or retyped."""

import zlib
from collections.abc import Sequence
from typing import TypeVar

from kibitz_models.errors import UnreadableError

T = TypeVar("T")

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no I, L, O or U.
CHECK_LETTERS = 2
MAX_LETTERS = 80


def _check(prefix: str, body: str) -> str:
    total = zlib.crc32((prefix + body).encode())
    return "".join(ALPHABET[total >> 5 * place & 31] for place in range(CHECK_LETTERS))


class Digits:
    """A mixed-radix number. Choices are taken in the order in which they were put."""

    def __init__(self, value: int = 0) -> None:
        self._value, self._scale = value, 1

    def put(self, choice: T, options: Sequence[T]) -> None:
        self._value += options.index(choice) * self._scale
        self._scale *= len(options)

    def take(self, options: Sequence[T]) -> T:
        self._value, index = divmod(self._value, len(options))
        return options[index]

    @property
    def used_up(self) -> bool:
        return self._value == 0

    def text(self, prefix: str) -> str:
        """The check letters cover `prefix` too."""
        body = "".join(ALPHABET[self._value >> shift & 31] for shift in range(0, self._value.bit_length(), 5))
        return body + _check(prefix, body)

    @classmethod
    def from_text(cls, prefix: str, text: str) -> "Digits":
        letters = text.translate(str.maketrans("ILO", "110"))
        body, check = letters[:-CHECK_LETTERS], letters[-CHECK_LETTERS:]
        if len(letters) > MAX_LETTERS or not set(letters) <= set(ALPHABET) or check != _check(prefix, body):
            raise UnreadableError(
                "", "this puzzle ID has a wrong, missing or extra character: compare it with the original"
            )
        return cls(sum(ALPHABET.index(letter) << 5 * place for place, letter in enumerate(body)))
