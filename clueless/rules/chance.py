"""Makes random choices that replay exactly from a seed, and cannot be predicted without it."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

__all__ = ["Chance"]

T = TypeVar("T")

_DRAW_BYTES = 8
_DRAW_VALUES = 1 << (8 * _DRAW_BYTES)


class Chance:
    """Draws from one stream of keyed BLAKE2b. Streams with different purposes are independent."""

    def __init__(self, seed: bytes, purpose: str) -> None:
        self._keyed = blake2b(purpose.encode() + b"\0", key=seed)
        self._blocks = 0
        self._unused = b""

    def token(self, n: int) -> bytes:
        """Returns the stream's next `n` bytes."""
        while len(self._unused) < n:
            block = self._keyed.copy()
            block.update(self._blocks.to_bytes(8))
            self._blocks += 1
            self._unused += block.digest()
        taken, self._unused = self._unused[:n], self._unused[n:]
        return taken

    def below(self, n: int) -> int:
        """Returns a number from 0 to `n` - 1, each as likely as the rest."""
        if not 0 < n <= _DRAW_VALUES:
            raise ValueError(f"cannot choose among {n} things")
        # The values past the last whole multiple of n would favour small results.
        fair = _DRAW_VALUES - _DRAW_VALUES % n
        while (value := int.from_bytes(self.token(_DRAW_BYTES))) >= fair:
            pass
        return value % n

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        pile = list(things)
        for top in range(len(pile) - 1, 0, -1):
            other = self.below(top + 1)
            pile[top], pile[other] = pile[other], pile[top]
        return pile
