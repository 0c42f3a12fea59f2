"""The parts of game IDs that Simon Tatham has for just one game each."""

from string import digits

from ..board.board import NUMBER
from ..board.layers import Clue as ListedClue, Listed
from ..board.places import WAYS, cells_of, middle, step
from .decoding import CELLS, MARGINS, Decoding, OtherRules, Undecodable, seams
from .game_ids import GameId, spaced

FLAGS = dict(zip("UDRL", WAYS, strict=True))
CLOCKWISE = "n", "ne", "e", "se", "s", "sw", "w", "nw"


def flagged_cells(game: Decoding) -> None:
    """For Unequal's ID: each cell's number, and the sides on which it is larger, or adjacent."""
    cells, givens, signs = cells_of(game.width, game.height), [], {}
    for cell in cells:
        number, flags = game.take("([0-9]{1,2})([UDRL]*)(?:,|$)").groups()
        givens.append(int(number) or None)
        for other in (step(cell, FLAGS[flag]) for flag in flags):
            if other not in cells:
                raise Undecodable("a sign is off the board")
            signs[min(cell, other), max(cell, other)] = ">" if cell < other else "<"
    game.layers[CELLS] = givens
    if "a" in game.name:
        game.added = "nonconsecutive", "kropki"
        game.layers[Listed("kropki").name] = [ListedClue(pair, "white") for pair in sorted(signs)]
    else:
        edges = {middle(*pair): sign for pair, sign in signs.items()}
        game.layers[MARGINS] = list(
            map(edges.get, game.layout.places(game.width, game.height)["edges"])
        )


def numbered_arrows(game: Decoding) -> None:
    """For Signpost's ID: each cell's number, if it has one, and its arrow."""
    found = [game.take("([0-9]{0,4})([a-h])").groups() for _ in range(game.cells)]
    game.layers[CELLS] = [int(number) if number else None for number, _ in found]
    if not {1, game.cells}.issubset(game.layers[CELLS]):
        raise Undecodable("it lacks the first number or the last")
    arrows = (CLOCKWISE[ord(way) - ord("a")] for _, way in found)
    pairs = zip(game.layers[CELLS], arrows, strict=True)
    game.layers["arrows"] = [None if number == game.cells else way for number, way in pairs]


def sized_regions(game: Decoding) -> None:
    """For Palisade's ID: the clues, with no last gap. The size of a region is among the options."""
    game.layers[NUMBER] = [int(game.name.removeprefix("n"))]
    marks = game.take("[a-z0-4]*")[0]
    clues = [n for m in marks for n in ([int(m)] if m in digits else [None] * (ord(m) - 96))]
    if len(clues) > game.cells:
        raise Undecodable("it goes on past the board")
    game.layers[CELLS] = clues + [None] * (game.cells - len(clues))


def haunted_cells(game: Decoding) -> None:
    """For Undead's ID: the three totals, the mirrors, and the clues clockwise from the top left."""
    game.layers[NUMBER] = list(map(int, game.take("([0-9]{1,4})," * 3).groups()))
    marks = game.layers[CELLS] = spaced(
        game, "[LRGVZ]", lambda mark: {"L": "\\", "R": "/"}.get(mark, mark)
    )
    if not set(marks).isdisjoint("GVZ"):
        raise OtherRules("some monsters are given, and our undead has no givens")
    sides = (game.width, game.height) * 2
    top, right, foot, left = ([int(game.take(",([0-9]{1,4})")[1]) for _ in range(n)] for n in sides)
    game.layers[MARGINS] = top + foot[::-1] + left[::-1] + right


def gapped_bits(game: Decoding) -> None:
    """For Unruly's ID: a letter is the gap before a 0, or in capitals before a 1."""
    bits: list[int | None] = []
    for mark in game.take("[a-zA-Z]+")[0]:
        bits += [None] * (ord(mark.lower()) - ord("a"))
        bits += [int(mark.isupper())] if mark not in "zZ" else []
    if len(bits) != game.cells + 1:
        raise Undecodable(f"it has {len(bits) - 1} cells, not {game.cells}")
    game.layers[CELLS], game.added = bits[:-1], ("distinct",) if "u" in game.name else ()


def spaced_corners(game: Decoding) -> None:
    """For an ID: each corner's clue, where a letter is so many with none."""
    game.layers[MARGINS] = spaced(game, "[0-4]", int, (game.width + 1) * (game.height + 1))


class DominoId(GameId):
    """Dominosa's ID, whose size is its largest number."""

    def __init__(self, name: str) -> None:
        super().__init__(name)

    def size(self, first: int, second: int) -> tuple[int, int]:
        return first + 2, second + 1

    def read(self, game: Decoding) -> None:
        found = (game.take(r"[0-9]|\[[0-9]{1,3}\]")[0] for _ in range(game.cells))
        game.layers[CELLS] = [int(number.strip("[]")) for number in found]


def magnet_plates(game: Decoding) -> None:
    """For Magnets' ID: the pluses of columns and rows, their minuses, and each cell's half."""
    sides = (game.take(f"([.0-9a-z]{{{n}}}),")[1] for n in (game.width, game.height) * 2)
    top, left, foot, right = ([None if m == "." else int(m, 36) for m in side] for side in sides)
    game.layers[MARGINS] = top + foot + left + right
    halves = game.take(f"[LRTB*]{{{game.cells}}}")[0]
    pairs = ((halves[a] + halves[b], b - a) for a, b in seams(game.width, game.height))
    game.set_walls([both != ("TB" if gap == game.width else "LR") for both, gap in pairs])
    game.cut_out([half == "*" for half in halves])


def track_pieces(game: Decoding) -> None:
    """For Tracks' ID: the pieces, and the counts. The way that leaves the board at an end goes."""
    cells, givens = cells_of(game.width, game.height), []
    for cell, bits in zip(cells, spaced(game, "[0-9A-F]", lambda n: int(n, 16)), strict=True):
        ways = (way for way, bit in zip(WAYS, (2, 8, 1, 4), strict=True) if int(bits or 0) & bit)  # type: ignore[arg-type]
        givens.append("".join(way for way in ways if step(cell, way) in cells) or None)
    game.layers[CELLS] = givens
    counts = range(game.width + game.height)
    game.layers[MARGINS] = [int(game.take(",S?([0-9]{1,4})")[1]) for _ in counts]
