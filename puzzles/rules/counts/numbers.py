"""Numbers that count something in a scope of their own."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from ....solvers.model.constraints import Network, Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...answers.digits import Digits
from ...answers.drawn import Drawn
from ...board.board import Board
from ...board.glyphs import Figure
from ...board.places import WAY_WORDS, WAYS, Place, named
from ...board.shading import Shaded
from ...board.tokens import BLACK, UNTOLD, Number, Signed, Solid, Token
from ..clues import Counting
from ..scopes.flat import counts_of, rays, totals_of
from ..scopes.lines import LINE
from ..scopes.scope import Anchored
from .count import require_fit
from .subjects import SHADED, Subject


def clear_of(puzzle: Board, answer: Shaded | Drawn, cells: Sequence[Place]) -> Sequence[Place]:
    """Where a rule keeps the clues' cells clear, those with no shading and no line."""
    if not puzzle.family.keeps_clues_clear:
        return cells
    has_lines = isinstance(answer, Drawn)
    return [cell for cell in cells if not (cell in answer.shaded or (has_lines and answer[cell]))]  # type: ignore[index]


class NumbersCount(Counting):
    """A number counts something in its scope: ``NumbersCount(SHADED, ROOM)``.

    Its layer is the scope's, of any number or ``?``, unless `token` is given. With
    `on_black_cells`, each clue is a black cell, and one with no number is ``#``. Where a clue's
    cell matters even with no number, `without` is what then stands there.
    """

    tactics: Sequence[str | type] = ("counts",)

    def __init__(
        self,
        subject: Subject,
        scope: Anchored,
        *,
        token: Token | None = None,
        on_black_cells: bool = False,
        without: str | None = None,
        sentence: str = "",
        name: str = "",
    ) -> None:
        super().__init__(sentence, name)
        if not isinstance(scope, Anchored):
            raise TypeError(
                "NumbersCount takes a subject, and then a scope with a place for a clue"
            )
        self.subject, self.scope, self.needs = subject, scope, scope.needs
        self.without = BLACK if on_black_cells else without
        if on_black_cells:
            token = Number(BLACK + UNTOLD, figure=Figure.BLOCK)
        self.layer = scope.layer(token or Number(UNTOLD))
        self.known_as = self.known_as or ("last places for a number", "number met")

    def join(self, answer: Answer) -> None:
        require_fit(self.subject, self.scope, answer)
        self.nouns = self.subject.nouns(answer)
        if self.without and isinstance(answer, Digits):
            self.layer = self.scope.layer(Solid(self.layer.token))
        self.sentence = self.sentence or f"A number counts the {self.nouns[1]} {self.scope.where}."

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        return self.scope.misprints(puzzle, self.layer)

    def constrain(self, puzzle: Board, model: Model, answer: Shaded | Drawn) -> None:
        told = self.told(puzzle)
        places, numbers = list(told), list(map(self.number, told.values()))
        groups, literals = self.scope.flat_at(puzzle, places), self.subject.literals(puzzle, model)
        model.extend(
            counts_of(groups, literals, numbers, numbers), self.name, lambda n: (places[n],)
        )

    def totals(self, puzzle: Board, answer: Shaded | Drawn, places: Sequence[Place]) -> list[int]:
        return totals_of(self.scope.flat_at(puzzle, places), self.subject.flags(puzzle, answer))

    def tally(self, puzzle: Board, answer: Shaded | Drawn, place: Place) -> object:
        return self.clues_at(puzzle, answer, [place])[place]

    def clues_at(
        self, puzzle: Board, answer: Shaded | Drawn, places: list[Place]
    ) -> Mapping[Place, object]:
        return dict(zip(places, self.totals(puzzle, answer, places), strict=True))

    def faults(self, puzzle: Board, answer: Shaded | Drawn) -> Iterator[Sequence[Place]]:
        told = self.told(puzzle)
        found = self.clues_at(puzzle, answer, list(told))
        return (
            (place,) for place in (told if found != told else ()) if found[place] != told[place]
        )

    def sites(self, puzzle: Board, answer: Shaded | Drawn) -> Iterable[Place]:
        if self.without is not None:
            return puzzle.clues_of(self.layer.name)
        sites = self.scope.sites(puzzle, self.layer)
        return clear_of(puzzle, answer, sites) if self.layer.is_grid else sites

    def clues(self, puzzle: Board, answer: Shaded | Drawn) -> Mapping[Place, object]:
        return self.clues_at(puzzle, answer, list(self.sites(puzzle, answer)))

    def words(self, puzzle: Board, tag: Tag) -> str:
        number = self.number(puzzle.clues_of(self.layer.name)[tag.places[0]])
        return self.scope.said(puzzle, tag.places[0], f"{number} {self.nouns[number != 1]}")


class LineCounts(NumbersCount):
    """A number in the margin counts the shaded cells, or the things, in its row or column."""

    known_as = "last places in a line", "full line"

    def __init__(self, sentence: str = "", name: str = "") -> None:
        super().__init__(SHADED, LINE, sentence=sentence, name=name)

    def line_totals(self, puzzle: Board) -> dict[str, int]:
        """Of the rows and of the columns, if each of those has a number."""
        told = self.told(puzzle)
        rows = [told.get((r, -1)) for r in range(puzzle.height)]
        sides = {"rows": rows, "columns": [told.get((-1, c)) for c in range(puzzle.width)]}
        return {name: sum(filter(None, some)) for name, some in sides.items() if None not in some}


class Ray(Anchored):
    """The cells from an arrow to the edge."""

    name, where = "ray", "in its direction, up to the edge"

    def flat_at(self, puzzle: Board, places: Sequence[Place]) -> Network:
        clues = puzzle.clues
        return rays([(place, clues[place][1]) for place in places], puzzle.width, puzzle.height)

    def said(self, puzzle: Board, place: Place, amount: str) -> str:
        return f"looking {WAY_WORDS[puzzle.clues[place][1]]}, {named([place])} counts {amount}"


class ArrowsCount(NumbersCount):
    """A clue such as ``2e`` counts something from there to the edge. A ``#`` says nothing."""

    known_as = "last places for an arrow", "arrow met"

    def __init__(self, subject: Subject, sentence: str = "", name: str = "") -> None:
        token = Signed(list(WAYS), Figure.ARROW, BLACK + UNTOLD)
        super().__init__(subject, Ray(), token=token, sentence=sentence, name=name)

    def told(self, puzzle: Board) -> dict[Place, tuple[int, str]]:
        return {cell: clue for cell, clue in super().told(puzzle).items() if clue[0] != UNTOLD}

    def number(self, clue: Hashable) -> int:
        assert isinstance(clue, tuple)
        return super().number(clue[0])

    def clues_at(
        self, puzzle: Board, answer: Shaded | Drawn, places: list[Place]
    ) -> Mapping[Place, object]:
        totals = zip(places, self.totals(puzzle, answer, places), strict=True)
        return {place: (total, puzzle.clues[place][1]) for place, total in totals}

    def sites(self, puzzle: Board, answer: Shaded | Drawn) -> list[Place]:
        return [cell for cell, clue in puzzle.clues_of(self.layer.name).items() if clue != BLACK]

    def spare(self, puzzle: Board) -> dict[Place, tuple[str, str]]:
        return {cell: (UNTOLD, way) for cell, (_, way) in self.told(puzzle).items()}
