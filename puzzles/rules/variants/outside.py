"""Numbers outside the board that speak of a row, a column or a diagonal."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import count, takewhile

from ....solvers.model.constraints import Tag
from ....solvers.model.machines import Machine
from ....solvers.model.model import Model
from ...answers.digits import DigitVariables, Held
from ...basics.plain_text import plural
from ...board.board import Board
from ...board.figures import trails
from ...board.figures.shapes import PAPER, Box, Dot, Stroke, lettered
from ...board.figures.spot import Shapes, Spot
from ...board.glyphs import Figure, Glyph, Role
from ...board.layers import Clue
from ...board.places import Cell, named
from ...board.rule import Misfit, Rule
from ..digits.skyline import Skyline, seeing, towers_seen
from .balances import MOST_VALUES, Balance, Balancing
from .forms import Form
from .listing import Listing, require_latin
from .looks import LARGE, outside

Used = frozenset[int]


def circled(spot: Spot) -> Shapes:
    return [Dot(0, 0, 0.37), Dot(0, 0, 0.34, PAPER), lettered(spot.text, 0.42)]


def boxed(spot: Spot) -> Shapes:
    return [
        Box(-0.3, -0.34, 0.6, 0.68, 0),
        Box(-0.27, -0.31, 0.54, 0.62, PAPER),
        lettered(spot.text, 0.42),
    ]


def pointing(spot: Spot, way: Cell) -> Shapes:
    down, right = way
    tip = trails.Station(0.43 * right, 0.43 * down, 0.707 * right, 0.707 * down)
    yield from (Stroke([tip.moved(-0.3), tip.moved(0)], 0.04), trails.chevron(tip, 0.09, 0))
    yield lettered(spot.text, 0.44, at=(-0.04 * right, -0.04 * down))


def slope(way: Cell, words: str) -> Figure:
    def stand_in(glyph: Glyph) -> list[Glyph]:
        return [Glyph(LARGE, glyph.at, glyph.text + ("\\" if way[0] == way[1] else "/"))]

    painter = partial(pointing, way=way)
    return Figure(f"sum {words} of", "", "", painter, role=Role.TEXT, stand_in=stand_in)


SLOPES = {
    (1, 1): slope((1, 1), "down to the right"),
    (1, -1): slope((1, -1), "down to the left"),
    (-1, 1): slope((-1, 1), "up to the right"),
    (-1, -1): slope((-1, -1), "up to the left"),
}


@lru_cache(512)
def between_crusts(total: int, most: int, differ: bool) -> Machine:
    """A state is the first crust, or 0 before it and -1 after both; and what is between so far."""

    def move(state: tuple[int, int, Used], n: int) -> Hashable:
        crust, added, used = state
        if n not in (1, most):
            if crust < 1:
                return state
            is_hopeful = added + n <= total and n not in used
            return (crust, added + n, used | {n} if differ else used) if is_hopeful else None
        if not crust:
            return n, 0, used
        return (-1, 0, Used()) if crust not in (n, -1) and added == total else None

    return Machine((0, 0, Used()), move, lambda state: state[0] < 0)


@lru_cache(512)
def first_few(total: int, most: int, differ: bool) -> Machine:
    """A state is how many digits are still to count, or -1 at first; and those so far."""

    def move(state: tuple[int, int, Used], n: int) -> Hashable:
        lacking, added, used = state
        if not lacking:
            return state
        lacking, added = (n if lacking < 0 else lacking) - 1, added + n
        if n in used or not added + lacking <= total <= added + lacking * most:
            return None
        return lacking, added, used | {n} if differ and lacking else Used()

    return Machine((-1, 0, Used()), move, lambda state: not state[0])


class Outside(Listing):
    """A number that reads its row or column from its own end: write ``tally`` and ``machine``."""

    form, numbers = Form.MARGIN, (1, 1)

    def meet(self, rules: Sequence[Rule]) -> None:
        require_latin(rules)

    def covered(self, puzzle: Board, clue: Clue) -> Sequence[Cell]:
        return puzzle.line_from(clue.cells[0])

    def tally(self, held: list[int]) -> int:
        raise NotImplementedError

    def machine(self, number: int, most: int, differ: bool = False) -> Machine:
        """If `differ`, it also knows that the digits do, which makes it stronger and larger."""
        raise NotImplementedError

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return self.tally(held) == clue.number

    def state(self, puzzle: Board, clue: Clue, model: Model, digits: DigitVariables) -> None:
        line, machine = self.covered(puzzle, clue), self.machine(clue.numbers[0], puzzle.width)
        model.automaton(digits.of(line), machine, self.name, *clue.cells)

    def techniques(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for clue in self.listed(puzzle) if self.advanced and puzzle.width <= MOST_VALUES else ():
            machine = self.machine(clue.numbers[0], puzzle.width, differ=True)
            line = digits.of(self.covered(puzzle, clue))
            model.automaton(line, machine, self.advanced[0], *clue.cells)

    def fitted(self, puzzle: Board, cells: tuple[Cell, ...], digits: Held) -> Clue | None:
        held = [digits[cell] for cell in self.covered(puzzle, Clue(cells))]
        return Clue(cells, "", (self.tally(held),))

    def drawn(self, puzzle: Board, clue: Clue) -> Iterable[Glyph]:
        return [Glyph(self.figure, clue.cells[0], str(clue.number))]

    def words(self, puzzle: Board, tag: Tag) -> str:
        return super().words(puzzle, tag) + (
            ", with no digit twice" if tag.rule in self.advanced else ""
        )


class Sandwich(Outside):
    name, sample, least = "sandwich", "5 r0c1", 0
    sentence = (
        "A plain number outside is the sum of the digits between its line's 1 and its largest."
    )
    figure = outside("sandwich sum", "", lambda spot: [lettered(spot.text, 0.5)])
    known_as = "room for a sandwich", "room for a sandwich"
    teaches, advanced = {"sandwich ways": "ways to fill a sandwich"}, ("sandwich ways",)

    def tally(self, held: list[int]) -> int:
        first, last = sorted((held.index(min(held)), held.index(max(held))))
        return sum(held[first + 1 : last])

    def machine(self, number: int, most: int, differ: bool = False) -> Machine:
        return between_crusts(number, most, differ)

    def fitted(self, puzzle: Board, cells: tuple[Cell, ...], digits: Held) -> Clue | None:
        """It is the same from either end, and stands at the top or the left."""
        return super().fitted(puzzle, cells, digits) if min(cells[0]) < 0 else None

    def stated(self, puzzle: Board) -> str:
        return self.sentence.replace("its largest", str(puzzle.width))

    def asks(self, puzzle: Board, clue: Clue) -> str:
        line = puzzle.line_name(clue.cells[0])
        return f"{line} has a sum of {clue.number} between its 1 and its {puzzle.width}"


class XSum(Outside):
    name, sample, figure = "xsum", "6 r1c0", outside("X-sum", "x", circled)
    sentence = "A circled number outside is the sum of the first X digits, where X is the first."
    known_as = "length of an X-sum", "length of an X-sum"
    teaches, advanced = {"xsum ways": "ways to make an X-sum"}, ("xsum ways",)

    def tally(self, held: list[int]) -> int:
        return sum(held[: held[0]])

    def machine(self, number: int, most: int, differ: bool = False) -> Machine:
        return first_few(number, most, differ)

    def asks(self, puzzle: Board, clue: Clue) -> str:
        line = puzzle.seen_from(clue.cells[0])
        return f"{line} makes {clue.number} in as many digits as its first"


class Skyscraper(Outside):
    name, sample, figure = "skyscraper", "2 r0c1", outside("skyscraper clue", "s", boxed)
    sentence = "A boxed number outside counts the digits that are larger than all before them."
    known_as = "ways to meet a clue", "ways to meet a clue"

    def meet(self, rules: Sequence[Rule]) -> None:
        super().meet(rules)
        if any(isinstance(rule, Skyline) for rule in rules):
            raise Misfit("it has such clues already")

    def tally(self, held: list[int]) -> int:
        return towers_seen(held)

    def machine(self, number: int, most: int, differ: bool = False) -> Machine:
        return seeing(number, most)

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"{puzzle.seen_from(clue.cells[0])} shows {plural(clue.numbers[0], 'tower')}"


class LittleKiller(Balancing):
    name, form, numbers, sample = "littlekiller", Form.SLOPE, (1, 1), "5 r0c2 r1c3"
    sentence = (
        "A number outside with an arrow is the sum of that diagonal, where digits may repeat."
    )

    def meet(self, rules: Sequence[Rule]) -> None:
        require_latin(rules)

    def way(self, clue: Clue) -> Cell:
        (r, c), (y, x) = clue.cells
        return y - r, x - c

    def covered(self, puzzle: Board, clue: Clue) -> Sequence[Cell]:
        (r, c), (down, right) = clue.cells[1], self.way(clue)
        return [*takewhile(puzzle.has, ((r + n * down, c + n * right) for n in count()))]

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return sum(held) == clue.number

    def balances(self, puzzle: Board, clue: Clue) -> Iterable[Balance]:
        return [Balance(dict.fromkeys(self.covered(puzzle, clue), 1), clue.numbers[0])]

    def fitted(self, puzzle: Board, cells: tuple[Cell, ...], digits: Held) -> Clue | None:
        held = [digits[cell] for cell in self.covered(puzzle, Clue(cells))]
        return Clue(cells, "", (sum(held),)) if held[1:] else None

    def drawn(self, puzzle: Board, clue: Clue) -> Iterable[Glyph]:
        return [Glyph(SLOPES[self.way(clue)], clue.cells[0], str(clue.number))]

    def house_name(self, puzzle: Board, tag: Tag) -> str:
        first, last = (self.covered(puzzle, Clue(tag.places))[end] for end in (0, -1))
        return f"the diagonal from {named([first])} to {named([last])}"

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"{self.house_name(puzzle, Tag(self.name, clue.cells))} adds up to {clue.number}"
