"""What to generate, and what a family's generator offers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil, floor
from typing import TYPE_CHECKING, Any

from ...solvers.errors import InputError
from ...solvers.interface import Backend
from ...solvers.problem import Problem
from ...solvers.run import Run
from ..basics.chance import Chance
from ..basics.options import PICTURE_OPTIONS
from ..basics.plain_text import plural
from ..board.board import MAX_SIDE, Picture
from ..board.entry import Entry
from ..board.places import named
from ..family import Family

if TYPE_CHECKING:
    from ..reasoning.ladder import Aim

Shape = tuple[int, int]
# The values that an experiment sweeps, by name.
Point = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Request:
    """Options that are checked, with their defaults filled in. A family may add its own."""

    kind: str
    width: int
    height: int
    difficulty: str | None = None
    picture: Picture | None = None
    # The cells that are to have the clues, as black ones.
    pattern: Picture | None = None
    # The least and the most that will do.
    effort: tuple[int, int] | None = None
    # The technique that it must need; and the rungs to aim at for that, in place of a grade's.
    needs: str | None = None
    aim: "Aim | None" = None
    # How many times the usual number of clues to leave, where a generator has the choice.
    plenty: float = 1.0
    # Its place in the list that a booklet asks for.
    turn: int = 0
    # The options as they were given, which with a seed deal the same puzzle again.
    given: tuple[tuple[str, object], ...] = ()

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"


@dataclass(frozen=True, kw_only=True)
class SketchRequest(Request):
    symmetry: str | None = None
    # Whether people are to solve it. The boards of experiments are drawn the plain way, for good.
    is_for_print: bool = False
    # The family's own options.
    own: dict[str, Any] = field(default_factory=dict, hash=False)


class Maker:
    """A family's generator. `size` is its default, or None if it makes only ungraded boards."""

    size: Shape | None = (10, 10)
    # Whether its own `ungraded` takes a share of the clues.
    keeps_shares = False
    # Whether its layout settles its size.
    has_one_size = False

    def __init__(self, family: Family) -> None:
        self.family = family

    def request(self, shape: Shape | None, difficulty: str | None, **options: Any) -> Request:
        """`options` holds those of the family's own that were given, and perhaps `unique`."""
        raise NotImplementedError

    def make(self, request: Any, seed: str, chance: Chance, solver: Backend, run: Run) -> Entry:
        raise NotImplementedError

    def doubt(self) -> str | None:
        """Why it cannot be said to work, if it cannot."""
        return None

    def ungraded(self, point: Point, seed: str) -> Problem | None:
        """A random board with any number of answers, if an experiment's point asks for one."""
        return None

    def on_paper(self, grade: str) -> dict[str, Any]:
        """The options for a puzzle of this grade in a booklet."""
        return {"difficulty": grade}

    def fields(self, entry: Entry) -> dict[str, object]:
        """What the JSON of a generated puzzle adds."""
        return {"changed": entry.changed} if PICTURE_OPTIONS[0] in self.family.options else {}

    def summary(self, entry: Entry, request: Any) -> list[str]:
        cells = plural(len(entry.changed), "cell")
        changes = f"changed {cells} of the picture, at (row, column) {named(entry.changed)}"
        return [changes] if entry.changed else []

    def preview(self, entry: Entry, request: Request) -> str:
        """What a setter should see of a puzzle before handing it on."""
        return "\n".join(" ".join(row) for row in entry.solution) if request.picture else ""


def parse_size(size: str | tuple[int, int]) -> tuple[int, int]:
    text = size if isinstance(size, str) else "x".join(map(str, size))
    match = re.fullmatch(r"\s*([0-9]{1,9})(?:\s*[xX×]\s*([0-9]{1,9}))?\s*", text)
    if not match:
        raise InputError(f"write the size as WxH, such as 15x10, not {text!r}")
    width, height = int(match[1]), int(match[2] or match[1])
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"a side is from 1 cell to the limit of {MAX_SIDE:,}, not {text}")
    return width, height


def parse_effort(effort: str | tuple[int, int]) -> tuple[int, int]:
    text = "-".join(map(str, effort)) if isinstance(effort, tuple | list) else str(effort)
    number = r"\s*([0-9]{1,9}(?:\.[0-9]*)?)\s*"
    if not (match := re.fullmatch(f"{number}[-–]{number}", text)):
        raise InputError(f"write the effort as LOW-HIGH, such as 300-400, not {text!r}")
    if (low := ceil(float(match[1]))) > (high := floor(float(match[2]))):
        raise InputError(f"an effort is a whole number, and there is none from {text}")
    return low, high


def parse_share(value: str | float, name: str, alternatives: str = "") -> float:
    try:
        share = float(value[:-1]) / 100 if str(value)[-1:] == "%" else float(value)  # type: ignore[index]
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise InputError(f"the {name} is a number from 0 to 1{alternatives}; not {value!r}")
    return share


def chosen_style(point: Point, styles: Iterable[str]) -> str | None:
    """The style of ungraded board that a point of an experiment asks for."""
    if (style := point.get("style")) is not None and style not in styles:
        raise InputError(f"the style is {' or '.join(styles)}, not {style!r}")
    if style and "difficulty" in point:
        raise InputError("a style makes ungraded puzzles, so it does not go with difficulty")
    return style


def refuse(reason: str, **options: object) -> None:
    for option, value in options.items():
        if value is not None and value is not False:
            raise InputError(f"--{option} {reason}")
