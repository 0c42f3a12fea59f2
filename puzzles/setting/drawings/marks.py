"""Drawings that lay out the board first, and leave the answer to the engine."""

from collections.abc import Collection, Hashable, Mapping, Sequence

from ....solvers.engine.questions import Questions
from ...answers.digits import Digits
from ...board.places import WAYS, Cell, cells_at, step
from .sketch import DRAW_CONFLICTS, Sketch

SETBACKS_A_CELL = 4


class MarkSketch(Sketch):
    """Marks strewn at random, such as mirrors or black cells: `marks` has each one's share.

    They are strewn afresh wherever the rules then allow no answer.
    """

    size, most_cells, options, first_tries, reach = (8, 8), 400, (), 20, 2
    marks: Mapping[Hashable, float] = {}

    def begin(self) -> bool:
        self.lay_out(self.cells)
        for _ in range(SETBACKS_A_CELL * len(self.cells)):
            if not (clash := self.clash()):
                return super().begin()
            self.mend(self.chance.shuffled(clash))
        return False

    def clash(self) -> list[Cell]:
        """The cells of some rules that cannot all be met."""
        questions = Questions(self.model(self.board()), self.run.check)
        tags = questions.clash(questions.guards, (), DRAW_CONFLICTS) or []
        places = (place for tag in tags for place in tag.places)
        return [cell for place in places for cell in cells_at(place) if cell in self.neighbours]

    def lay_out(self, cells: Collection[Cell]) -> Collection[Cell]:
        """Returns the cells at which that may have changed the board."""
        for cell in cells if self.marks else ():
            self.frame[cell] = self.strewn()
        return cells

    def strewn(self) -> Hashable:
        shares = {mark: round(1000 * share) for mark, share in self.marks.items()}
        return self.weighted({**shares, None: 1000 - sum(shares.values())})

    def mend(self, clash: list[Cell]) -> None:
        self.stir(clash[0])

    def stir(self, cell: Cell) -> Collection[Cell]:
        """A small change. A cell trades its mark with one beside it, or loses it, or gains one."""
        other = self.pick(self.beside(cell))
        if self.frame[cell] != self.frame[other]:
            self.frame[cell], self.frame[other] = self.frame[other], self.frame[cell]
            return cell, other
        return self.lay_out([cell, other])

    def change(self, near: Cell) -> bool:
        """The board changes a little, and the answer follows."""
        before, window = (self.frame.copy(), self.labels, self.true), self.window(near)
        held = self.values(self.board())
        window += self.stir(self.pick(window))
        if isinstance(answer := self.family.answer, Digits):
            # Black cells, and the largest number, decide which variable is which.
            digits = answer.variables(self.board())
            self.true = {digits.equals(at, n) for at, n in held.items() if digits.may_hold(at, n)}
        vars(self).pop("variables_at", None)
        cells = sorted({near for cell in window for near in (cell, *self.beside(cell))})
        liked = self.true if self.chance.below(2) else None
        return self.solve(cells, liked) and before != (self.frame, self.labels, self.true)


class EndsSketch(Sketch):
    """A line from the left side to the foot, whose two ends are given."""

    size, most_cells, options, density = (8, 8), 225, (), 0.2

    def draw(self, cells: Sequence[Cell]) -> bool:
        if not self.frame:
            ends = (
                (self.chance.below(self.height - 2), 0),
                (self.height - 1, 2 + self.chance.below(self.width - 2)),
            )
            for end in ends:
                self.frame[end] = self.pick(
                    [way for way in WAYS if step(end, way) in self.neighbours]
                )
        return super().draw(cells)
