"""Game IDs, web links and save files of Simon Tatham's puzzles. A family gives its own pieces."""

import re
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from ...solvers.errors import InputError
from ...solvers.problem import Problem
from ...solvers.states import Status
from ..basics.plain_text import listed
from ..board.board import Board
from ..board.entry import Entry
from ..board.rows import LineError, require_size
from ..catalogue import BUILT_IN, kind_called
from ..codecs.decoding import Decoding, OtherRules, Undecodable
from ..family import Family
from ..kinds import built_in, built_in_families, with_rule
from .boards import status_of
from .one_liners import HEADING

# What his programs open.
SHORTEST_SIDE, MOST_CELLS = 3, 10_000
# An ID that fits one of these is read as the first that it fits, unless it then has no answer.
FAVOURED = "mosaic", "hitori"
# The options that only steer how a game's puzzles are made.
GRADED = "singles towers tents loopy galaxies unequal undead unruly slant dominosa".split()
STEERING = dict.fromkeys(GRADED, "d[a-z]") | {
    "mosaic": "h[01]",
    "solo": "d[a-z]|(r|md?)[0-9]|a",
    "keen": "d[a-z]|m",
    "lightup": "[bsd][0-9]+|r",
    "pearl": "d[a-z]|n",
    "bridges": "[ied][0-9]+",
    "rect": "e[0-9.]+|a",
    "signpost": "c",
    "magnets": "d[a-z]|S",
    "tracks": "d[a-z]|o",
}
# What a game that is named has where its ID is silent.
DEFAULTS = {"bridges": "m2", "loopy": "t0"}
# The options that change a game's rules.
CHANGES = [
    ("solo", "j?xk?", "its diagonals must differ too"),
    ("solo", "jk", "it has both jigsaw rooms and killer cages"),
    ("bridges", "(m2)?L", "its bridges may form no loop"),
    ("bridges", "m[0-9]L?", "the most bridges between two islands is not two"),
    ("loopy", "t[0-9]+", "its grid is not of squares"),
]


class Game(NamedTuple):
    """The name is empty in a bare ID."""

    name: str
    heading: re.Match[str]
    text: str
    line: int

    @property
    def sides(self) -> tuple[int, int]:
        return int(self.heading["width"]), int(self.heading["height"] or self.heading["width"])


def from_game_id(
    match: re.Match[str], line: int, asked: Family | None, remarks: list[str]
) -> Problem:
    if match["sign"] == "#":
        raise LineError(
            line, "this is a Tatham random seed, which holds no grid; copy the game ID instead"
        )
    name = name_of(match["game"], line) if match["game"] else ""
    return puzzle_of(Game(name, match, match["text"], line), asked, remarks)


def save_entries(text: str) -> Iterator[Entry]:
    """Each line of a save is a key, a length and a value."""
    saves: list[dict[str, tuple[int, str]]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if field := re.fullmatch(r"\s*(SAVEFILE|GAME|CPARAMS|DESC) *:[0-9]+:(.*)", line):
            if field[1] == "SAVEFILE" or not saves:
                saves.append({})
            saves[-1][field[1]] = number, field[2].strip()
        elif not re.match(r"\s*($|#|[A-Z]+ *:[0-9]+:)", line):
            cause = "this line is no part of a Tatham save file"
            raise LineError(number, f"{cause}; if it begins a puzzle, give that a file of its own")
    for save in saves or [{}]:
        if not save.keys() >= {"GAME", "CPARAMS", "DESC"}:
            first, _ = min(save.values(), default=(1, ""))
            raise LineError(first, "this Tatham save file lacks its GAME, CPARAMS or DESC line")
        name, (number, size) = name_of(save["GAME"][1], save["GAME"][0]), save["CPARAMS"]
        if not (heading := re.fullmatch(HEADING, size)):
            raise LineError(number, f"{size[:30]!r} is not the size of a board")
        number, description = save["DESC"]
        yield Entry(puzzle=puzzle_of(Game(name, heading, description, number), None, []))


def name_of(title: str, line: int) -> str:
    """His own name for the game, which is that of its program."""
    kind = kind_called(title)
    if kind not in BUILT_IN or not built_in(kind).tatham:
        raise LineError(line, f"this is Tatham's {title[:30]}, which is not a kind that we have")
    return str(built_in(kind).tatham.name)


def puzzle_of(game: Game, asked: Family | None, remarks: list[str]) -> Problem:
    require_size(game.line, *game.sides)
    found = readings(game, [asked] if asked and not game.name else list(built_in_families()))
    if game.name or asked:
        return found[0]
    if (other := lookalike(game)) and not any(map(is_sound, found)):
        advice = f"if it is a {found[0].kind} puzzle, give --kind {found[0].kind}"
        raise LineError(game.line, f"this is an ID of Tatham's {other}, a kind we lack; {advice}")
    return likeliest(found, game.line, remarks)


def readings(game: Game, families: list[Family]) -> list[Problem]:
    """The puzzle in each family that the ID fits. Raises LineError if there is none."""
    found = []
    failures: dict[str, Undecodable | LineError] = {}
    for family in families:
        if family.tatham and game.name in ("", family.tatham.name):
            try:
                found += [reading(game, family)] if has_options(game, family) else []
            except (Undecodable, LineError) as why:
                failures[family.name] = why
    if found:
        return found
    for kind, failure in failures.items():
        if isinstance(failure, OtherRules):
            raise LineError(game.line, f"this {kind} has other rules than ours: {failure}")
    size = "{}x{}".format(*game.sides)
    if len(failures) == 1:
        kind, failure = failures.popitem()
        cause = f"as {kind}, the game ID does not fill a {size} board: {failure}"
        raise failure if isinstance(failure, LineError) else LineError(game.line, cause)
    raise LineError(
        game.line,
        "the game ID is of a game that we lack, or is damaged: "
        f"it does not fill a {size} board of a kind that we have",
    )


def options_of(game: Game, family: Family) -> str:
    return re.sub(STEERING.get(family.tatham.name, ""), "", game.heading["options"] or "")


def has_options(game: Game, family: Family) -> bool:
    name, options = family.tatham.name, options_of(game, family)
    if re.fullmatch(family.tatham.option, options or DEFAULTS.get(game.name, "")):
        return True
    for changed, pattern, cause in CHANGES:
        if changed == name and re.fullmatch(pattern, options):
            raise OtherRules(cause)
    return False


def reading(game: Game, family: Family) -> Problem:
    width, height = family.tatham.size(*game.sides)
    family.layout.require_limits(game.line, width, height)
    decoding = Decoding(game.text, width, height, family.layout, options_of(game, family))
    family.tatham.read(decoding)
    puzzle: Problem = family.tatham.puzzle(
        decoding, reduce(with_rule, decoding.added, family).blank
    )
    family.tatham.require_our_boxes(*game.sides)
    return puzzle


def lookalike(game: Game) -> str | None:
    """The game that we lack whose bare IDs are like this one, and would fit one of ours."""
    text, cells = game.text, game.sides[0] * game.sides[1]
    if re.fullmatch("[1-9a-f]+", text) and len(text) == cells:
        # Each digit is a cell's wires, and the wires make a tree.
        return "Net" if int(text, 16).bit_count() == 2 * (cells - 1) else None
    if re.fullmatch("[bgmsw]*S[bgmsw]*|[OPH]+", text) and len(text) == cells:
        return "Inertia" if "S" in text else "Pegs"
    return None


def likeliest(found: list[Problem], line: int, remarks: list[str]) -> Problem:
    is_favoured = found[0].kind in FAVOURED
    if is_favoured:
        found = [
            each for each in found if each.kind in FAVOURED or status_of(each) != Status.UNSOLVABLE
        ]
    first, *others = found
    if not others:
        return first
    kinds = listed([each.kind for each in found])
    if not is_favoured or status_of(first) == Status.UNSOLVABLE:
        if len(sound := [each for each in found if status_of(each) == Status.UNIQUE]) == 1:
            remarks.append(
                f"line {line}: this game ID fits {kinds}, and is read as {sound[0].kind}, "
                "since only as that has it one answer"
            )
            return sound[0]
    if not is_favoured:
        raise LineError(line, f"this game ID fits {kinds}; say which with --kind")
    remarks.append(
        f"line {line}: this game ID is read as {first.kind}; it also fits "
        f"{listed([each.kind for each in others])}, so for another kind give --kind"
    )
    return first


def is_sound(puzzle: Problem) -> bool:
    """His programs make puzzles with one answer, but we write the ID of any Mosaic."""
    if isinstance(puzzle, Board) and puzzle.kind == "hitori":
        # His Singles has no number above its longer side.
        if max(puzzle.clues.values(), default=0) > max(puzzle.width, puzzle.height):
            return False
    status = status_of(puzzle)
    return status == Status.UNIQUE or (status == Status.MULTIPLE and puzzle.kind == "mosaic")


def game_id(puzzle: Problem) -> str:
    """
    >>> game_id(Mosaic(["2..", ".3.", "..."]))
    '3x3:2c3d'
    """
    if not isinstance(puzzle, Board) or not hasattr(tatham := puzzle.family.tatham, "write"):
        raise InputError(f"we write no Tatham game ID for a {puzzle.kind} board")
    width, height = puzzle.width, puzzle.height
    if min(width, height) < SHORTEST_SIDE or width * height > MOST_CELLS:
        raise InputError(
            f"Tatham's program opens boards from 3x3 to {MOST_CELLS:,} cells, not {width}x{height}"
        )
    return f"{width}x{height}:{tatham.write(puzzle)}"
