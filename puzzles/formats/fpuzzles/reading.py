"""Reads f-puzzles' JSON, and the links that carry it."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from lzstring import LZString

from ....solvers.jobs import check
from ....solvers.states import Status
from ...added import ADDED
from ...basics.plain_text import listed
from ...board.board import Board, cut_rows
from ...board.entry import Entry
from ...board.layers import Clue
from ...board.layout import renumbered
from ...board.places import Cell, boxes, cells_of
from ...board.rows import LineError
from ...family import Family
from ...guessing.blocks import CELL
from ...guessing.sheet import Written
from ...kinds import SUDOKU, find_family
from ..json_text import Json, Number, top_values
from ..naming import require_kind
from .keys import CELL_DRAWINGS, CELL_KEYS, DRAWINGS, FLAGS, LISTS, NEGATIVES, NO_RULES, WAYS, Key

# Unpacked, a link can grow with the square of its length.
LONGEST_LINK = 20_000
# For the check that drawings hide no rule.
SECONDS_TO_CHECK = 20
Fields = dict[str, Json]


class Unreadable(Exception):
    """Its message is the cause."""


def link_entry(packed: str, line: int, asked: Family | None) -> Entry:
    packed = unquote(packed).strip().replace(" ", "+")
    if len(packed) > LONGEST_LINK:
        raise LineError(line, f"the link is over the limit of {LONGEST_LINK:,} characters")
    try:
        # The library gives UTF-16's halves of a character, as JavaScript does.
        halves = LZString().decompressFromBase64(packed)
        text = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        ((_, source, fields),) = top_values(text)
    except (AttributeError, LookupError, LineError, TypeError, ValueError, UnboundLocalError):
        raise LineError(line, "this f-puzzles link is cut short or damaged") from None
    if not isinstance(fields, dict):
        raise LineError(line, "this f-puzzles link holds no puzzle")
    return fpuzzles_entry(fields, line, source, asked)


def fpuzzles_entry(fields: Fields, line: int, source: str, asked: Family | None) -> Entry:
    """The keys of `fields` are in lower case, and `source` has them as they were written."""
    try:
        cells = cells_in(fields, line)
        refuse_unknown(fields, cells, source)
        board = board_of(fields, cells, line)
    except Unreadable as cause:
        raise LineError(line, f"in this f-puzzles puzzle, {cause}") from None
    require_kind(board.kind, asked, line)
    drawings = [key for key in DRAWINGS if fields.get(key)]
    drawings += [key for key in CELL_DRAWINGS if any(cell.get(key) for cell in cells)]
    if drawings:
        require_one_answer(board, drawings, line)
    title, author, ruleset = (str(fields.get(key) or "") for key in ("title", "author", "ruleset"))
    claimed = solution_in(fields.get("solution"), board.width)
    reading = board.family.reading(board, "")
    return Entry(
        puzzle=board, title=title, author=author, ruleset=ruleset, reading=reading, claimed=claimed
    )


def require_one_answer(board: Board, drawings: list[str], line: int) -> None:
    """If the rules that we know leave one answer, any that we miss cannot change it."""
    if (status := check(board, timeout=SECONDS_TO_CHECK).status) != Status.UNIQUE:
        doubt = f"its drawings under {listed(list(map(repr, drawings)))} were not understood"
        found = "were not shown in time to" if status == Status.UNKNOWN else "do not"
        cause = f"{doubt}, and may stand for a rule; the other rules {found} settle it"
        raise LineError(line, f"no verdict: {cause}. Delete the drawings if they are only for show")


def cells_in(fields: Fields, line: int) -> list[Fields]:
    side = whole_number(fields.get("size"), "size")
    find_family(SUDOKU).layout.require_limits(line, side, side)
    rows = [items_of(row, "grid") for row in items_of(fields.get("grid"), "grid")]
    if [len(row) for row in rows] != [side] * side:
        raise Unreadable(f"the grid is not {side} rows of {side} cells, as its size says")
    return [fields_of(cell, "grid") for row in rows for cell in row]


def refuse_unknown(fields: Fields, cells: list[Fields], source: str) -> None:
    known = {*NO_RULES, *DRAWINGS, *FLAGS, *LISTS}
    unknown = [key for key, value in fields.items() if value and key not in known]
    own = {key for cell in cells for key, value in cell.items() if value}
    unknown += sorted(own.difference(CELL_KEYS, CELL_DRAWINGS))
    negatives = map(str, items_of(fields.get("negative"), "negative"))
    unknown += [f"negative {name}" for name in negatives if name not in NEGATIVES]
    if unknown:
        spelt = (re.search(rf'(?i)(?<="){re.escape(key)}(?=")', source) for key in unknown[:5])
        names = [repr((s[0] if s else key)[:40]) for s, key in zip(spelt, unknown, strict=False)]
        raise Unreadable(f"we do not know the rule {listed(names)}, and give no verdict without it")


def board_of(fields: Fields, cells: list[Fields], line: int) -> Board:
    side = whole_number(fields["size"], "size")
    clues = list(clues_in(fields, cells, side))
    names = sorted({rule for rule, _ in clues}, key=list(ADDED).index)
    rooms = rooms_in(cells, side, names)
    board = find_family("+".join(["jigsaw" if rooms else SUDOKU, *names])).blank(side, side)
    givens = [cell.get("value") if cell.get("given") else None for cell in cells]
    numbers = tuple(whole_number(n, "grid") or None if n else None for n in givens)
    board = board.with_layers(givens=numbers, **({"rooms": rooms} if rooms else {}))
    for _, cause in board.family.misprints(board):
        raise Unreadable(cause)
    layers = {layer.heading: layer for layer in board.family.layout.listed}
    written = [Written(line, layers[rule], clue) for rule, clue in clues if clue]
    return board.family.with_listed(board, written)


def rooms_in(cells: list[Fields], side: int, rules: list[str]) -> tuple[int, ...]:
    """Nothing if they are the usual boxes. A cell in no region is a room to itself."""
    usual = {cell: n for n, box in enumerate(boxes(side)) for cell in box}
    homes = [usual[cell] for cell in cells_of(side, side)]
    told = [cell.get("region", Number(n)) for cell, n in zip(cells, homes, strict=True)]
    if None in told and (needing := {"disjoint", "regionsum"}.intersection(rules)):
        raise Unreadable(f"some cells are in no region, which {min(needing)} needs")
    if not any(told):
        return tuple(r for r, _ in cells_of(side, side))
    labels = [-2 - at if n is None else whole_number(n, "region") for at, n in enumerate(told)]
    return () if renumbered(labels) == renumbered(homes) else renumbered(labels)


def clues_in(fields: Fields, cells: list[Fields], side: int) -> Iterator[tuple[str, Clue | None]]:
    """Each with its rule. One that has no clues comes with None."""
    said = [key for name, key in FLAGS.items() if fields.get(name)]
    said += [NEGATIVES[str(name)] for name in items_of(fields.get("negative"), "negative")]
    has_both = fields.get("diagonal+") and fields.get("diagonal-")
    for rule, _, word in said:
        yield rule, Clue((), word) if word and not (has_both and rule == "diagonal") else None
    for cell, own in zip(cells_of(side, side), cells, strict=True):
        if marks := items_of(own.get("givenpencilmarks"), "givenPencilMarks"):
            yield "candidates", Clue((cell,), "", tuple(whole_number(n, "grid") for n in marks))
    for name, key in LISTS.items():
        for item in items_of(fields.get(name), name):
            yield from ((key.rule, clue) for clue in item_clues(name, key, fields_of(item, name)))


def item_clues(name: str, key: Key, item: Fields) -> Iterator[Clue]:
    def cells(names: Json) -> tuple[Cell, ...]:
        return tuple(cell_named(each, name) for each in items_of(names, name))

    value, word = item.get("value"), key.word
    if name == "xv":
        value, word = None, str(value or "").lower()
    values = items_of(item.get("values"), name) or ([] if value in (None, "") else [value])
    numbers = tuple(whole_number(each, name) for each in values)
    if isinstance(value, Number) and numbers == (0,) and name != "sandwichsum":
        numbers = ()
    # The editor keeps a clue whose number has not been typed yet.
    if not (numbers or word) and (key.field == "cell" or name in ("quadruple", "xv")):
        return
    if name == "arrow":
        circle = cells(item.get("cells"))
        pill = ("pill", (len(circle),) if circle[2:] else ()) if circle[1:] else ("", ())
        for shaft in items_of(item.get("lines"), name):
            yield Clue((*(circle or cells(shaft)[:1]), *cells(shaft)[1:]), *pill)
    elif key.field == "lines":
        lines = map(cells, items_of(item.get("lines", "none"), name))
        yield from (Clue(line, word, numbers) for line in lines if line[1:])
    elif name == "littlekillersum":
        (r, c), way = cell_named(item.get("cell"), name), WAYS.get(str(item.get("direction")))
        if not way:
            raise Unreadable(f"a {name} has no direction such as DR")
        yield Clue(((r, c), (r + way[0], c + way[1])), word, numbers)
    elif key.field == "cell":
        yield Clue((cell_named(item.get("cell"), name),), word, numbers)
    else:
        own, twins = cells(item.get("cells")), cells(item.get("clonecells"))
        if name == "clone" and len(own) != len(twins):
            raise Unreadable("the two shapes of a clone differ in size")
        yield Clue(own + twins, word, numbers)


def solution_in(value: Json, side: int) -> object:
    numbers = [int(n) for n in value if str(n).isdecimal()] if isinstance(value, list) else []  # type: ignore[arg-type]
    return cut_rows(tuple(numbers), side) if len(numbers) == side * side and all(numbers) else None


def cell_named(name: Json, key: str) -> Cell:
    if not (found := CELL.fullmatch(str(name).lower())):
        raise Unreadable(f"{str(name)[:20]!r} under {key} is no cell such as R1C2")
    return int(found[1]) - 1, int(found[2]) - 1


def whole_number(value: Json, key: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,6}(\.0+)?\s*", str(value)):
        raise Unreadable(f"{str(value)[:20]!r} under {key} is no whole number")
    return int(float(str(value)))


def items_of(value: Json, key: str) -> list[Json]:
    if value and not isinstance(value, list):
        raise Unreadable(f"a list is missing under {key}")
    return value if isinstance(value, list) else []


def fields_of(value: Json, key: str) -> Fields:
    if not isinstance(value, dict):
        raise Unreadable(f"an item under {key} is no object")
    return value
