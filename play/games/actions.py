"""What a player can do, in any game and from either front end."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from zlib import crc32

from ...puzzles.board.places import Cell, Place
from ...solvers.states import Word

DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
WASD = {"w": "up", "a": "left", "s": "down", "d": "right"}
HINT_COST = 20
THINKING_SECONDS = 10.0
# A save or a score, as JSON.
Record = dict[str, Any]


class Outcome(Word):
    UNFINISHED = "unfinished"
    WON = "won"
    LOST = "lost"


class Action(NamedTuple):
    name: str
    cell: Cell | None = None
    # A way, a number or a mark.
    detail: str = ""
    # The edges of a stroke, or the far corner of a box.
    places: tuple[Place, ...] = ()
    # Whether it goes on with the move before it, so that one undo takes back both.
    continues: bool = False


class Controls(NamedTuple):
    """How one game is played: by key, in words, and as its help tells it."""

    keys: Mapping[str, Action]
    key_help: tuple[str, ...]
    commands: str
    legend: tuple[str, ...]


class Refused(Exception):
    """An action that changes nothing, with the reason as a sentence."""


class Hints(NamedTuple):
    """Those that have been paid for. A restart does not unsay them."""

    paid: int = 0
    # A checksum of each.
    told: frozenset[int] = frozenset()

    @property
    def cost(self) -> int:
        return HINT_COST * self.paid

    def telling(self, text: str, is_paid: bool = False, part: str = "") -> tuple["Hints", str]:
        """With the message, which may give only a part. A hint that has been told is free."""
        if (checksum := crc32(text.encode())) in self.told or is_paid:
            return self._replace(told=self.told | {checksum}), f"Hint (free): {part or text}"
        return Hints(self.paid + 1, self.told | {checksum}), f"Hint (-{HINT_COST}): {part or text}"

    def record(self) -> Record:
        return {"hints": self.paid, "told": sorted(self.told)}

    @classmethod
    def read(cls, record: Record) -> "Hints":
        paid, told = record["hints"], record.get("told", [])
        if type(paid) is not int or paid < 0 or not isinstance(told, list):
            raise ValueError("the hints are damaged")
        return cls(paid, frozenset(map(int, told)))


def within(extent: Cell, cell: Cell) -> bool:
    return 0 <= cell[0] < extent[0] and 0 <= cell[1] < extent[1]


def beside(cell: Cell, way: Cell) -> Cell:
    return cell[0] + way[0], cell[1] + way[1]
