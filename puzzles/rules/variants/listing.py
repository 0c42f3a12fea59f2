"""A rule whose clues are listed in a block of the text, a line for each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...answers.digits import Digits, DigitVariables, Held
from ...basics.plain_text import listed
from ...board.board import Board
from ...board.glyphs import Figure, Glyph
from ...board.layers import Clue, Listed
from ...board.places import Cell, Place, named
from ...board.rule import Misfit, Rule
from ..digits.differing import Differ, DigitRule
from ..scopes.lines import COLUMN, ROW
from ..scopes.near import BOX
from ..scopes.rooms import ROOM
from ..scopes.scope import Scope
from .forms import Form, flaw_in

# Where a clue needs a number, those below this are tried.
MOST_TRIED = 100
# It is given two digits, and a number that is the same for all the pairs of a clue.
Relation = Callable[[int, int, int], bool]
Pair = tuple[Cell, Cell, Relation, int]


def require_numbers(answer: Answer) -> None:
    if isinstance(answer, Digits) and not answer.are_numbers:
        raise Misfit("not every cell of its answer holds a plain number")


def scopes_of(rules: Iterable[Rule]) -> list[Scope]:
    return [rule.scope for rule in rules if isinstance(rule, Differ)]


def is_latin(rules: Sequence[Rule]) -> bool:
    """Whether each row and column has 1 to the board's width."""
    digits = next((rule.digits for rule in rules if isinstance(rule, Differ)), None)
    is_full = digits and digits.are_numbers and digits.least == 1 and not digits.most
    return bool(is_full) and {ROW, COLUMN} <= {*scopes_of(rules)}


def require_latin(rules: Sequence[Rule]) -> None:
    if not is_latin(rules):
        raise Misfit("it needs a square whose rows and columns each have every digit")


def boxes_among(rules: Sequence[Rule]) -> Scope:
    """A Sudoku's boxes, or the rooms that take their place."""
    if not (boxes := [scope for scope in scopes_of(rules) if scope in (BOX, ROOM)]):
        raise Misfit("it has no boxes")
    return boxes[0]


@lru_cache(256)
def pairs_that(fits: Relation, number: int, values: Sequence[int]) -> tuple[tuple[int, int], ...]:
    return tuple((a, b) for a, b in product(values, values) if fits(a, b, number))


def relate(model: Model, digits: DigitVariables, pair: Pair, tag: Tag) -> None:
    one, other, fits, number = pair
    if one == other:
        restrict(model, digits, one, lambda n: fits(n, n, number), tag)
    else:
        rows = pairs_that(fits, number, digits.values)
        model.table([digits.whole[one], digits.whole[other]], rows, tag.rule, *tag.places)


def restrict(
    model: Model, digits: DigitVariables, cell: Cell, fits: Callable[[int], bool], tag: Tag
) -> None:
    if barred := [digits.equals(cell, n) for n in digits.values if not fits(n)]:
        model.count(barred, 0, 0, tag.rule, *tag.places)


class Listing(DigitRule):
    """A rule of lines, cages or other marks on digits: set `form`, and write ``holds``.

    A clue has its `cells`, perhaps a `word`, and perhaps `numbers`. State it to a solver in
    ``pairs`` or ``state``. It is then read, written, drawn as its `figure`, and generated.
    """

    layer: Listed
    form = Form.LINE
    # What one clue is called, and one as the text has it.
    noun = sample = ""
    # The words that a clue may have; the fewest and most numbers; and the least of those.
    sorts: Sequence[str] = ("",)
    numbers, least = (0, 0), 1
    figure = Figure.LINE
    # The fewest and the most cells of a clue that is generated.
    lengths = 4, 7
    # Whether it asks nothing where it has no block.
    needs_clues = True

    def join(self, answer: Answer) -> None:
        super().join(answer)
        require_numbers(answer)
        if not all(
            isinstance(each, tuple) and len(each) == 2 for each in (self.numbers, self.lengths)
        ):
            raise Misfit("its `numbers` and `lengths` are each a pair, the fewest and the most")
        self.layer, self.noun = Listed(self.name, self.sample), self.noun or self.name

    def listed(self, puzzle: Board) -> Sequence[Clue]:
        return puzzle.layers[self.layer.name]

    # Reading

    def parted(self, clue: Clue) -> Sequence[Clue]:
        """One line may mark several cells alike."""
        is_several = self.form == Form.CELL and clue.cells[1:]
        return [clue._replace(cells=(cell,)) for cell in clue.cells] if is_several else [clue]

    def flaw(self, puzzle: Board, clue: Clue) -> str | None:
        (fewest, most), words = self.numbers, listed([*filter(None, self.sorts)], "or")
        if clue.word not in self.sorts:
            known = f"it knows {words}" if words else "it takes no word"
            return f"{clue.word[:20]!r} is unknown: {known}" if clue.word else f"begin with {words}"
        if len(clue.numbers) < fewest:
            return "its number is missing"
        if len(clue.numbers) > most:
            return f"{clue.numbers[most]} is a number too many"
        if min(clue.numbers, default=self.least) < self.least:
            return f"its number is {self.least} at least"
        return flaw_in(puzzle, self.form_of(clue), clue.cells)

    def form_of(self, clue: Clue) -> Form:
        return self.form

    # The rule, twice

    def covered(self, puzzle: Board, clue: Clue) -> Sequence[Cell]:
        """The cells whose digits `holds` is handed."""
        return clue.cells

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        raise NotImplementedError

    def is_met(self, puzzle: Board, clue: Clue, digits: Held) -> bool:
        return self.holds(puzzle, clue, [digits[cell] for cell in self.covered(puzzle, clue)])

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        return (clue.cells for clue in self.listed(puzzle) if not self.is_met(puzzle, clue, digits))

    def pairs(self, puzzle: Board, clue: Clue) -> Iterable[Pair]:
        """Each is two cells, a function ``fits(a, b, number)`` of their digits, and that number."""
        raise NotImplementedError

    def state(self, puzzle: Board, clue: Clue, model: Model, digits: DigitVariables) -> None:
        """Tag each constraint with the rule's name and the clue's cells."""
        for pair in self.pairs(puzzle, clue):
            relate(model, digits, pair, Tag(self.name, clue.cells))

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for clue in self.listed(puzzle):
            self.state(puzzle, clue, model, digits)

    # Setting, drawing and words

    def fitted(self, puzzle: Board, cells: tuple[Cell, ...], digits: Held) -> Clue | None:
        """A clue on these cells that an answer meets, if any: a plain one, if there are such."""
        words = [""] if "" in self.sorts else self.sorts
        numbers = [(n,) for n in range(self.least, MOST_TRIED)] if self.numbers[0] else [()]
        clues = (Clue(cells, *each) for each in product(words, numbers))
        return next((clue for clue in clues if self.is_met(puzzle, clue, digits)), None)

    def drawn(self, puzzle: Board, clue: Clue) -> Iterable[Glyph]:
        return [Glyph.through(self.figure, clue.cells)]

    def glyphs(self, puzzle: Board) -> Iterable[Glyph]:
        return [glyph for clue in self.listed(puzzle) for glyph in self.drawn(puzzle, clue)]

    def asks(self, puzzle: Board, clue: Clue) -> str:
        """What one clue asks, as a clause."""
        return super().words(puzzle, Tag(self.name, clue.cells))

    def title(self, cells: Sequence[Cell]) -> str:
        if self.form == Form.LINE:
            return f"the {self.noun} from {named(cells[:1])} to {named(cells[-1:])}"
        return f"the {self.noun} at {named(cells[:1])}"

    def house_name(self, puzzle: Board, tag: Tag) -> str:
        return named(tag.places) if self.form == Form.PAIR else self.title(tag.places)

    def clues_at(self, puzzle: Board, tag: Tag) -> list[Clue]:
        return [clue for clue in self.listed(puzzle) if clue.cells == tag.places]

    def words(self, puzzle: Board, tag: Tag) -> str:
        clauses = [self.asks(puzzle, clue) for clue in self.clues_at(puzzle, tag)]
        return ", and ".join(clauses) or super().words(puzzle, tag)
