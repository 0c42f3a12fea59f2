"""Links of puzz.link, and the pzprv3 files that go with them. A family gives its own pieces."""

import re
from collections.abc import Iterator, Sequence
from math import isqrt
from urllib.parse import unquote

from ...solvers.errors import InputError
from ...solvers.problem import Problem
from ..board.board import WALLS, Board, cut_rows
from ..board.entry import Entry
from ..board.rows import LineError
from ..board.tokens import UNTOLD
from ..catalogue import BUILT_IN, kind_called
from ..codecs.decoding import (
    CELLS,
    Decoding,
    Misprint,
    Undecodable,
    clue_layers,
    in_first_cells,
    seams,
)
from ..codecs.link_codes import TAIL, unwritable
from ..codecs.links import Link, room_clues, wall_bits
from ..family import Family
from ..kinds import all_families, built_in, find_family, with_rule

# These change only how a board looks. Any other flag may change its rules or its spelling.
HARMLESS_FLAGS = "bc"
# The site's names for its types that the index of kinds lacks, or gives to another.
OTHER_NAMES = {
    "bijutsukan": "akari",
    "fillomino01": "fillomino",
    "heyawacky": "heyawake",
    "numberlink": "numlin",
    "skyscraper": "skyscrapers",
}


def type_of(name: str) -> str:
    name = name.removesuffix("_edit").removesuffix("_play")
    return OTHER_NAMES.get(name, name)


def family_for(name: str, asked: Family | None, line: int) -> Family:
    name = type_of(name)
    if asked and asked.link and asked.link.name == name:
        return asked
    if (kind := kind_called(name)) in BUILT_IN and built_in(kind).link:
        return built_in(kind)
    by_type = {each.link.name: each for each in all_families() if each.link}
    if name not in by_type:
        unlike = f"; our {name} is another puzzle, or has no link" if kind_called(name) else ""
        advice = "docs/links.md lists the types that we read"
        raise LineError(line, f"this is a {name[:30]!r} puzzle{unlike}; {advice}")
    return by_type[name]


def unlike_ours(link: Link, board: Board) -> str | None:
    """What the board is, if the site's type would give its clues another meaning."""
    side, root = board.width, isqrt(board.width)
    # Its boxes are square, but for a side of 6, even where those do not fill the board.
    if link.name == "sudoku" and root > 1 and side not in (6, root**2):
        return f"a Sudoku of side {side}: its boxes there are {root}x{root}, and ours are not"
    if link.name in ("numlin", "arukone") and {UNTOLD} < set(board.clues.values()):
        return "a Numberlink with ? among its numbers: there ? joins only ?, and here any number"
    return None


def from_link(query: str, line: int, asked: Family | None, remarks: list[str]) -> Board:
    """`query` is what follows the question mark."""
    query = re.split("[&#?]", re.sub(r"^(\w+=\w*&)+", "", query))[0]
    if query.startswith("pzprv3"):
        try:
            return from_pzpr(unquote(query).replace("_", " "), asked, remarks)
        except LineError as error:
            raise LineError(line, str(error)) from None
    # That flag lets cells stay empty.
    query = re.sub("^arukone/e/", "numlin/", query)
    name, *segments = query.rstrip("/").split("/")
    family = family_for(name, asked, line)
    while segments and not segments[0][:1].isdigit():
        if (flags := segments.pop(0)).strip(HARMLESS_FLAGS):
            raise LineError(
                line,
                f"the link's {flags[:9]} says that its rules are changed, and we know no variant",
            )
    if len(segments) < 2 or not all(re.fullmatch("[0-9]{1,9}", side) for side in segments[:2]):
        raise LineError(line, "a link ends in TYPE/COLS/ROWS/BODY, and this one does not")
    width, height = (int(side) + family.link.frame for side in segments[:2])
    family.layout.require_limits(line, width, height)
    link = Decoding("/".join(segments[2:]), width, height, family.layout, type_of(name))
    try:
        family.link.read(link)
        link.skip(TAIL)
        return finished(link, family, asked, line, remarks)
    except Misprint as why:
        raise LineError(line, f"this link is to no {family.name} that we take: {why}") from None
    except Undecodable as why:
        raise LineError(line, f"the link is damaged: {why}") from None


def finished(
    link: Decoding, family: Family, asked: Family | None, line: int, remarks: list[str]
) -> Board:
    """The rule that the site adds is named in the kind only where it matters, or is asked for."""
    for site, layer in clue_layers(family.layout).items():
        # Our text takes such a 0 for no clue, which the site does not.
        if (
            layer.token.least
            and 0 in link.layers.get(site, ())
            and not layer.knows(layer.written(0))
        ):
            raise Misprint(f"0 is no clue of {family.name}")
    board = link.board(family.blank(link.width, link.height))
    if cause := unlike_ours(family.link, board):
        raise LineError(line, f"this link is to {cause}")
    adds, has_walls = family.link.adds, bool(link.layers.get(WALLS))
    is_asked = asked is not None and asked.name == f"{family.name}+{adds}"
    if is_asked or is_won_only_here(board) or (adds == "walls" and has_walls):
        board = link.board(with_rule(family, adds).blank(link.width, link.height))
    if link.is_short:
        remarks.append(f"line {line}: the link ends before the board does, so the rest is empty")
    if has_walls and not board.inner_walls:
        remarks.append(f"line {line}: a wall inside a room is left out, as no rule speaks of it")
    return board


def is_won_only_here(board: Board) -> bool:
    """Whether the board is solved with no cell shaded, where the site wants one."""
    if not board.family.link or board.family.link.adds != "nonempty":
        return False
    _, fault = board.family.checker(board)(["." * board.width] * board.height)
    return not fault


def linked(puzzle: Problem) -> tuple[Board, Link]:
    """Raises InputError if the site has no type with the rules of this puzzle."""
    if not isinstance(puzzle, Board):
        raise unwritable(f"a {puzzle.kind} puzzle")
    kind, _, added = puzzle.kind.partition("+")
    link = (find_family(kind) if added else puzzle.family).link
    if not link or added not in ("", link.adds):
        raise unwritable(f"a {puzzle.kind} puzzle")
    if cause := unlike_ours(link, puzzle):
        raise unwritable(cause)
    if is_won_only_here(puzzle):
        raise unwritable(
            f"a {kind} puzzle that is solved with no cell shaded: it wants one at least. "
            f"To ask that too, change the kind to {kind}+{link.adds}"
        )
    return puzzle, link


def as_link(puzzle: Problem) -> str:
    board, link = linked(puzzle)
    size = f"{board.width - link.frame}/{board.height - link.frame}"
    return f"https://puzz.link/p?{link.name_for(board)}/{size}/{link.write(board)}"


# Files


def file_entries(text: str, asked: Family | None) -> Iterator[Entry]:
    remarks: list[str] = []
    yield Entry(puzzle=from_pzpr(text, asked, remarks), remarks=tuple(remarks))


def from_pzpr(text: str, asked: Family | None, remarks: list[str]) -> Board:
    numbered = enumerate(text.split("\n") if "\n" in text.strip() else text.split("/"), 1)
    lines = [(number, line.split()) for number, line in numbered if line.strip()]
    waiting, at = iter(lines), 1

    def block(rows: int, columns: int, pattern: str, what: str) -> list[str]:
        nonlocal at
        tokens: list[str] = []
        for _ in range(rows if columns else 0):
            at, row = next(waiting, (at, []))
            if len(row) != columns or not all(re.fullmatch(pattern, token) for token in row):
                each = f", {columns} to a line" if columns > 1 else ""
                raise LineError(at, f"expected {what}{each}")
            tokens += row
        return tokens

    (version,) = block(1, 1, r"(?i)pzprv3(\.1)?", "pzprv3 or pzprv3.1")
    (name,) = block(1, 1, r"\w+", "the type of the puzzle")
    if not (family := family_for(name, None, 2)).link.has_pzprv3:
        raise LineError(2, f"we read {family.name} from a link, and not from a pzprv3 file")
    height, width = map(int, block(2, 1, "[0-9]{1,9}", "the number of rows, then of columns"))
    family.layout.require_limits(2, width, height)
    file = Decoding("", width, height, family.layout)
    if family.layout.has_rooms and version.endswith(".1"):
        bits = block(height, width - 1, "[01]", "walls") + block(height - 1, width, "[01]", "walls")
        file.set_walls([bit == "1" for bit in bits])
    elif family.layout.has_rooms:
        block(1, 1, "[0-9]+", "the number of rooms")
        rooms = block(height, width, "[0-9]+", "room numbers")
        file.set_walls([rooms[a] != rooms[b] for a, b in seams(width, height)])
    if family.layout.grids:
        tokens = block(height, width, r"[0-9]{1,6}|[-.]", "numbers")
        blanks = "-.0" if family.link.name == "hitori" else "-."
        file.layers[CELLS] = [None if token in blanks else int(token) for token in tokens]
    for number, words in waiting:
        if words[0].lower().startswith("pzprv3"):
            raise LineError(number, "a second puzzle begins; a pzprv3 file holds one")
        if words[0].startswith("info:") and re.search(r'"variant"\s*:\s*true', text):
            raise LineError(
                number, "the file says that its rules are changed, and we know no variant"
            )
    try:
        return finished(file, family, asked, 2, remarks)
    except Undecodable as why:
        raise LineError(2, str(why)) from None


def as_pzpr(puzzle: Problem) -> str:
    board, link = linked(puzzle)
    if not link.has_pzprv3:
        raise InputError(f"we write no pzprv3 file for a {puzzle.kind} puzzle")
    link.write(board)  # What a link cannot hold, a file cannot.
    width, height, rooms = board.width, board.height, board.room_of

    def block(tokens: Sequence[object], across: int = width) -> list[str]:
        return ["".join(f"{t} " for t in row) for row in cut_rows(tokens, max(across, 1))]

    version = "pzprv3.1" if board.inner_walls else "pzprv3"
    lines = [version, link.name, str(height), str(width)]
    bits, across = list(map(int, wall_bits(board))) if rooms else [], (width - 1) * height
    if board.inner_walls:
        lines += block(bits[:across], width - 1) + block(bits[across:])
    elif rooms:
        lines += [str(max(rooms) + 1), *block(rooms)]
    clues = in_first_cells(room_clues(board), rooms) if rooms and board.in_cells else board.in_cells
    lines += block(["." if clue is None else clue for clue in clues])
    return "\n".join([*lines, *block("." * width * height), ""])
