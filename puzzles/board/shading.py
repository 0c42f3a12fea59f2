"""A set of cells, for checkers. It shares no code with the rule model."""

from collections.abc import Iterable, Iterator, Sequence, Set as AbstractSet
from functools import cached_property
from typing import Any, TypeVar

from .places import Cell

T = TypeVar("T")
AS_BITS = str.maketrans("#.", "10")
AS_FLAGS = bytes.maketrans(b"#.", b"\1\0")
INVERTED = str.maketrans("#.", ".#")


class Shaded(AbstractSet[Cell]):
    """The cells marked ``#`` in some rows.

    `bits` holds them as one number, with a spare bit after each row, so that a shift moves every
    cell at once.
    """

    def __init__(self, rows: Sequence[str]) -> None:
        self.rows, self.stride = rows, len(rows[0]) + 1
        self.marks = "".join(rows)

    @cached_property
    def bits(self) -> int:
        return int(".".join(self.rows).translate(AS_BITS)[::-1], 2)

    @property
    def shaded(self) -> "Shaded":
        """So that a rule of shading also fits an answer that has lines as well."""
        return self

    @classmethod
    def _from_iterable(cls, cells: Iterable[T]) -> frozenset[T]:
        return frozenset(cells)

    def __contains__(self, cell: Any) -> bool:
        r, c = cell
        return bool(0 <= r < len(self.rows) and c >= 0 and self.rows[r][c : c + 1] == "#")

    def __iter__(self) -> Iterator[Cell]:
        return self.cells_of(self.bits)

    def __len__(self) -> int:
        return self.marks.count("#")

    def __invert__(self) -> "Shaded":
        return Shaded([row.translate(INVERTED) for row in self.rows])

    def flags(self) -> bytes:
        """A byte for each cell in reading order: 1 if it is in the set."""
        return self.marks.encode().translate(AS_FLAGS)

    def cells_of(self, bits: int) -> Iterator[Cell]:
        digits = f"{bits:b}"[::-1] if bits else ""
        return (divmod(at, self.stride) for at, digit in enumerate(digits) if digit == "1")

    @cached_property
    def columns(self) -> list[str]:
        width = self.stride - 1
        return [self.marks[c::width] for c in range(width)]

    def touching(self) -> Iterator[tuple[Cell, Cell]]:
        for down, across in ((0, 1), (1, 0)):
            for r, c in self.cells_of(self.bits & self.bits >> down * self.stride + across):
                yield (r, c), (r + down, c + across)

    def is_connected(self) -> bool:
        bits, stride = self.bits, self.stride
        reached, before = bits & -bits, 0
        while reached != before:
            before = reached
            reached |= (reached << 1 | reached >> 1 | reached << stride | reached >> stride) & bits
        return reached == bits
