"""What to generate: the options, checked and with their defaults filled in."""

import os
import re
from dataclasses import dataclass
from typing import Any

from ..solvers.errors import InputError
from ..solvers.problems import KINDS, MAX_SIDE, Picture

MOSAIC_GRADES = ("easy", "medium", "hard", "expert")
PATH_GRADES = ("gentle", "steady", "tight")
REQUEST_OPTIONS = (
    "size",
    "difficulty",
    "density",
    "picture",
    "threshold",
    "invert",
    "exact",
    "walls",
    "unique",
)
DENSITIES = {"airy": 0.35, "balanced": 0.5, "solid": 0.65}
MOST_MOSAIC_CELLS = {"easy": 90_000, "medium": 90_000, "hard": 40_000, "expert": 40_000}
MOST_PATH_CELLS = 10_000
MOST_CELLS_FOR_FEW_ROUTES = 1_600


@dataclass(frozen=True, kw_only=True)
class Request:
    kind: str
    width: int
    height: int
    difficulty: str | None = None
    density: float = 0.5
    picture: Picture | None = None
    exact: bool = False
    walls: int | None = None
    unique: bool = False

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"


def parse_size(size: str | tuple[int, int]) -> tuple[int, int]:
    text = size if isinstance(size, str) else "x".join(map(str, size))
    match = re.fullmatch(r"\s*([0-9]{1,9})(?:\s*[xX×]\s*([0-9]{1,9}))?\s*", text)
    if not match:
        raise InputError(f"write the size as WxH, such as 15x10, not {text!r}")
    width, height = int(match[1]), int(match[2] or match[1])
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"a side is from 1 cell to the limit of {MAX_SIDE:,}, not {text}")
    return width, height


def parse_share(value: str | float, name: str, alternatives: str = "") -> float:
    try:
        share = float(value[:-1]) / 100 if str(value)[-1:] == "%" else float(value)  # type: ignore[index]
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise InputError(f"the {name} is a number from 0 to 1{alternatives}; not {value!r}")
    return share


def parse_density(density: str | float | None) -> float:
    if density is None:
        return DENSITIES["balanced"]
    names = f", or {', '.join(DENSITIES)}"
    return DENSITIES.get(str(density)) or parse_share(density, "density", names)


def refuse(reason: str, **options: Any) -> None:
    for option, value in options.items():
        if value is not None and value is not False:
            raise InputError(f"--{option} {reason}")


def make_request(
    kind: str,
    *,
    size: str | tuple[int, int] | None = None,
    difficulty: str | None = None,
    density: str | float | None = None,
    picture: str | os.PathLike[str] | None = None,
    threshold: float | None = None,
    invert: bool = False,
    exact: bool = False,
    walls: int | None = None,
    unique: bool = False,
) -> Request:
    if kind not in KINDS:
        raise InputError(f"unknown kind {kind!r}; choose from {', '.join(KINDS)}")
    grades = MOSAIC_GRADES if kind == "mosaic" else PATH_GRADES
    if difficulty is not None and difficulty not in grades:
        raise InputError(f"a {kind} difficulty is one of {', '.join(grades)}, not {difficulty!r}")
    shape = None if size is None else parse_size(size)
    if picture is None:
        refuse("goes with --picture", threshold=threshold, invert=invert, exact=exact)
    if kind != "mosaic":
        refuse("is for mosaic only", density=density, picture=picture)
        return path_request(kind, *(shape or (6, 4)), difficulty, walls, unique)
    refuse("is for paint and knight only", walls=walls)
    difficulty, drawing = difficulty or "medium", None
    if shape:
        require_mosaic_size(*shape, difficulty)
    if picture is not None:
        from .mosaic.pictures import load_picture

        refuse("does not go with --picture", density=density)
        drawing = load_picture(os.fspath(picture), shape, threshold, invert)
        shape = len(drawing[0]), len(drawing)
        require_mosaic_size(*shape, difficulty)
    width, height = shape or (10, 10)
    return Request(
        kind=kind,
        width=width,
        height=height,
        difficulty=difficulty,
        density=parse_density(density),
        picture=drawing,
        exact=exact,
    )


def require_mosaic_size(width: int, height: int, difficulty: str) -> None:
    if min(width, height) < 3:
        raise InputError(f"a generated Mosaic is at least 3x3, not {width}x{height}")
    if width * height > (most := MOST_MOSAIC_CELLS[difficulty]):
        raise InputError(f"{width}x{height} is over the limit of {most:,} cells for {difficulty}")


def path_request(
    kind: str, width: int, height: int, difficulty: str | None, walls: int | None, unique: bool
) -> Request:
    cells = width * height
    if unique and difficulty not in (None, "tight"):
        raise InputError(f"a board with one route is tight, so it cannot be {difficulty}")
    few_routes = unique or difficulty in ("tight", "steady")
    if cells > (most := MOST_CELLS_FOR_FEW_ROUTES if few_routes else MOST_PATH_CELLS):
        which = "unique, tight and steady boards" if few_routes else "dealing"
        raise InputError(f"{width}x{height} is over the limit of {most:,} cells for {which}")
    if walls is not None and walls < 0:
        raise InputError(f"the number of walls cannot be {walls}")
    if walls is not None and walls >= cells:
        raise InputError(
            f"too many walls: {width}x{height} has {cells} cells, and the start needs one"
        )
    return Request(
        kind=kind, width=width, height=height, difficulty=difficulty, walls=walls, unique=unique
    )
