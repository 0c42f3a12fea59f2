"""Lines whose digits stand in some relation to each other."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from operator import itemgetter

from ....solvers.model.constraints import AllDifferent, Tag
from ....solvers.model.machines import Machine
from ....solvers.model.model import Model
from ...answers.digits import DigitVariables
from ...basics.plain_text import listed
from ...board.board import Board
from ...board.figures import trails
from ...board.glyphs import Figure, Glyph
from ...board.layers import Clue
from ...board.places import Cell
from ..digits.differing import Cage
from .cells import equal
from .listing import Listing, Pair
from .looks import line

THERMOMETERS = {
    "": line("thermometer", "t", trails.thermometer, [0], "bulb"),
    "slow": line("slow thermometer", "u", trails.hollow_thermometer, [0], "bulb"),
}
NO_MIDDLE = "no 5 on a whisper"


def rises(a: int, b: int, least: int) -> bool:
    return b - a >= least


def far_apart(a: int, b: int, gap: int) -> bool:
    return abs(a - b) >= gap


def in_other_thirds(a: int, b: int, most: int) -> bool:
    return (a - 1) * 3 // most != (b - 1) * 3 // most


def other_remainders(a: int, b: int, divisor: int) -> bool:
    return bool((a - b) % divisor)


class Thermo(Listing):
    name, noun, sample = "thermo", "thermometer", "r1c1 r1c2 r2c3"
    sentence = "Digits rise along a thermometer from its bulb; on a hollow one, they do not fall."
    sorts, lengths = tuple(THERMOMETERS), (3, 7)
    known_as = "bounds of a thermometer", "bounds of a thermometer"

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return held == sorted(held if clue.word else set(held))

    def pairs(self, puzzle: Board, clue: Clue) -> Iterable[Pair]:
        return [(a, b, rises, 0 if clue.word else 1) for a, b in pairwise(clue.cells)]

    def drawn(self, puzzle: Board, clue: Clue) -> Iterable[Glyph]:
        return [Glyph.through(THERMOMETERS[clue.word], clue.cells)]

    def stated(self, puzzle: Board) -> str:
        has_slow = any(clue.word for clue in self.listed(puzzle))
        return self.sentence if has_slow else f"{self.sentence.partition(';')[0]}."

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"digits {'do not fall' if clue.word else 'rise'} along {self.title(clue.cells)}"


class Whisper(Listing):
    name, sample, numbers = "whisper", "r1c1 r1c2 r2c3", (0, 1)
    sentence = (
        "Neighbours on a zigzag line differ by at least its number, or else by half the largest "
        "digit, rounded up."
    )
    figure, lengths = line("whisper", "w", trails.zigzag), (4, 9)
    known_as, also_known_as = ("neighbours on a whisper", "neighbours on a whisper"), (NO_MIDDLE,)

    def gap(self, puzzle: Board, clue: Clue) -> int:
        return clue.number or (self.digits.values(puzzle)[-1] + 1) // 2

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return min(abs(a - b) for a, b in pairwise(held)) >= self.gap(puzzle, clue)

    def pairs(self, puzzle: Board, clue: Clue) -> Iterable[Pair]:
        return [(a, b, far_apart, self.gap(puzzle, clue)) for a, b in pairwise(clue.cells)]

    def gaps(self, puzzle: Board) -> set[int]:
        return {self.gap(puzzle, clue) for clue in self.listed(puzzle)}

    def drawn(self, puzzle: Board, clue: Clue) -> Iterable[Glyph]:
        yield from super().drawn(puzzle, clue)
        if len(self.gaps(puzzle)) > 1 or self.gap(puzzle, clue) != self.gap(puzzle, Clue(())):
            yield Glyph(Figure.CORNER, clue.cells[0], str(self.gap(puzzle, clue)))

    def stated(self, puzzle: Board) -> str:
        gap, *others = self.gaps(puzzle) or [self.gap(puzzle, Clue(()))]
        return f"Neighbours on a zigzag line differ by at least {'its number' if others else gap}."

    def is_hopeless(self, puzzle: Board, tag: Tag, literal: int) -> bool:
        """Whether it rules out a digit that no other is far enough from."""
        digits, clues = self.digits.variables(puzzle), self.clues_at(puzzle, tag)
        number = digits.meaning(abs(literal))[1]
        furthest = max(number - digits.values[0], digits.values[-1] - number)
        return literal < 0 and any(furthest < self.gap(puzzle, clue) for clue in clues)

    def technique(self, puzzle: Board, tag: Tag, literal: int) -> str:
        is_five = self.digits.variables(puzzle).meaning(abs(literal))[1] == 5
        is_middle = is_five and self.is_hopeless(puzzle, tag, literal)
        return NO_MIDDLE if is_middle else super().technique(puzzle, tag, literal)

    def detail(
        self, puzzle: Board, tag: Tag, known: Collection[int], literals: Sequence[int]
    ) -> str:
        digits = self.digits.variables(puzzle)
        lost = {digits.meaning(-v)[1] for v in literals if self.is_hopeless(puzzle, tag, v)}
        return (
            f", and none is that far from {listed([*map(str, sorted(lost))], 'or')}" if lost else ""
        )

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"neighbours on {self.title(clue.cells)} differ by {self.gap(puzzle, clue)} or more"


class Renban(Listing):
    name, sample = "renban", "r1c1 r1c2 r2c3"
    sentence = "A broad outlined line holds consecutive digits, each once, in any order."
    figure, lengths = line("renban", "r", trails.band), (3, 6)
    known_as, tactics = ("run of a renban", "run of a renban"), ("cages",)

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return sorted(set(held)) == [*range(min(held), min(held) + len({*clue.cells}))]

    def runs(self, puzzle: Board, clue: Clue) -> list[range]:
        """By the places of their digits among the values."""
        size, values = len({*clue.cells}), self.digits.values(puzzle)
        return [range(first, first + size) for first in range(len(values) - size + 1)]

    def state(self, puzzle: Board, clue: Clue, model: Model, digits: DigitVariables) -> None:
        """It has a helper for each run. A digit is on the line, or else a run that lacks it is."""
        runs = self.runs(puzzle, clue)
        model.count(chosen := model.helpers(len(runs)), 1, 1, self.name, *clue.cells)
        for turn, n in enumerate(digits.values):
            places = [digits.equals(cell, n) for cell in dict.fromkeys(clue.cells)]
            lacking = [v for v, run in zip(chosen, runs, strict=True) if turn not in run]
            model.count([*places, *lacking], 1, 1, self.name, *clue.cells)

    def implied(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for clue in self.listed(puzzle):
            sets = [digits.values[run.start : run.stop] for run in self.runs(puzzle, clue)]
            line = digits.of(dict.fromkeys(clue.cells))
            model.differences.append(AllDifferent(line, Tag(self.name, clue.cells), sets))

    def houses(self, puzzle: Board) -> Iterable[tuple[Tag, bool]]:
        simple = (c.cells for c in self.listed(puzzle) if len({*c.cells}) == len(c.cells))
        return [(Tag(self.name, cells), False) for cells in simple]

    def cages(self, puzzle: Board) -> Iterator[Cage]:
        for tag, _ in self.houses(puzzle):
            if runs := tuple(map(tuple, self.runs(puzzle, Clue(tag.places)))):
                claim = f"{self.title(tag.places)} runs"
                yield Cage(tag, tag.places, runs, claim, lambda n: f"{n[0]}-{n[-1]}", None, True)

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"{self.title(clue.cells)} holds {len({*clue.cells})} consecutive digits"


class Palindrome(Listing):
    name, sample = "palindrome", "r1c3 r2c2 r3c1"
    sentence = "A plain grey line reads the same both ways."
    figure, known_as = line("palindrome", "p", trails.plain), ("palindrome", "palindrome")

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return held == held[::-1]

    def pairs(self, puzzle: Board, clue: Clue) -> Iterable[Pair]:
        cells = clue.cells
        return [(cells[n], cells[-1 - n], equal, 0) for n in range(len(cells) // 2)]

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"{self.title(clue.cells)} reads the same both ways"


@cache
def between_first_two() -> Machine:
    def move(ends: tuple[int, ...], n: int) -> tuple[int, ...] | None:
        if len(ends) < 2:
            return tuple(sorted((*ends, n)))
        return ends if ends[0] < n < ends[1] else None

    return Machine((), move, lambda ends: len(ends) == 2)


class Between(Listing):
    name, noun, sample = "between", "between line", "r1c1 r1c2 r2c3"
    sentence = "The digits on a line that joins two grey circles lie strictly between theirs."
    figure = line("between line", "b", trails.between_rings, [0, -1], "ends")
    known_as = "between the ends", "between the ends"

    def flaw(self, puzzle: Board, clue: Clue) -> str | None:
        is_twisted = len({*clue.cells}) < len(clue.cells)
        return super().flaw(puzzle, clue) or ("it has a cell twice" if is_twisted else None)

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        low, high = sorted((held[0], held[-1]))
        return all(low < n < high for n in held[1:-1])

    def state(self, puzzle: Board, clue: Clue, model: Model, digits: DigitVariables) -> None:
        ends_first = digits.of([clue.cells[-1], *clue.cells[:-1]])
        model.automaton(ends_first, between_first_two(), self.name, *clue.cells)

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"the digits inside {self.title(clue.cells)} lie between its ends"


class Entropic(Listing):
    name, noun, sample = "entropic", "entropic line", "r1c1 r1c2 r2c3"
    sentence = "Any three in a row on a beaded line are one low, one middle and one high digit."
    figure, lengths = line("entropic line", "n", trails.beads), (5, 9)
    known_as = "low, middle and high", "low, middle and high"

    def classes(self, puzzle: Board, held: list[int]) -> list[int]:
        most = self.digits.values(puzzle)[-1]
        return [(n - 1) * 3 // most for n in held]

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        classes = self.classes(puzzle, held)
        threes = [classes[at : at + 3] for at in range(len(held))]
        return all(len(set(three)) == len(three) for three in threes)

    def near(self, clue: Clue) -> list[tuple[Cell, Cell]]:
        return [*pairwise(clue.cells), *zip(clue.cells, clue.cells[2:], strict=False)]

    def pairs(self, puzzle: Board, clue: Clue) -> Iterable[Pair]:
        most = self.digits.values(puzzle)[-1]
        return [(a, b, in_other_thirds, most) for a, b in self.near(clue)]

    def stated(self, puzzle: Board) -> str:
        values = list(self.digits.values(puzzle))
        thirds = groupby(zip(self.classes(puzzle, values), values, strict=True), itemgetter(0))
        spans = [[n for _, n in third] for _, third in thirds]
        words = listed([f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans])
        return f"Any three in a row on a beaded line have one digit each from {words}."

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"any three in a row on {self.title(clue.cells)} are low, middle and high"


class Modular(Entropic):
    name, noun = "modular", "modular line"
    sentence = (
        "Any three in a row on a line with diamonds leave different remainders, divided by 3."
    )
    figure, known_as = line("modular line", "m", trails.diamonds), ("remainders", "remainders")

    def classes(self, puzzle: Board, held: list[int]) -> list[int]:
        return [n % 3 for n in held]

    def pairs(self, puzzle: Board, clue: Clue) -> Iterable[Pair]:
        return [(a, b, other_remainders, 3) for a, b in self.near(clue)]

    def stated(self, puzzle: Board) -> str:
        return self.sentence

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"any three in a row on {self.title(clue.cells)} differ modulo 3"
