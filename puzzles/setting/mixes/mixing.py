"""What a genre's drawing does besides, where rules are added to it."""

from collections.abc import Sequence

from ....solvers.engine import TAKEN
from ....solvers.engine.solver import Solver
from ....solvers.errors import InputError
from ....solvers.lowering.lower import lowered
from ....solvers.model.model import Model
from ....solvers.run import Run
from ...answers.digits import Held
from ...basics.plain_text import listed
from ...board.board import Board, Site
from ...board.layers import Clue
from ...board.places import Cell, Place
from ...board.rule import Rule
from ...family import Family
from ...reasoning.logic import grade_of
from ...rules.digits.differing import Different
from ...rules.variants.dots import NonConsecutive
from ...rules.variants.forms import Form
from ...rules.variants.grids import InGrids
from ...rules.variants.houses import Diagonal, Windoku
from ...rules.variants.listing import Listing, is_latin
from ..drawings.sketch import Sketch
from .laying import Setter

# The conflicts in which a second answer must turn up, to show that a rule is needed.
NEED_CONFLICTS = 20_000
# A grid that obeys the rules of the whole board, for each family and side met so far.
GRIDS: dict[tuple[Family, int], Held] = {}


def rules_to_lay(family: Family) -> list[Listing]:
    rules = (rule for rule in family.rules_of(Listing) if not isinstance(rule, InGrids))
    return [rule for rule in rules if rule.form != Form.BOARD]


def mixed(family: Family, sketch: type[Sketch]) -> type[Sketch]:
    """Lines keep no symmetry, so givens among them need none."""
    numbers = {"symmetry": None if rules_to_lay(family) else sketch.symmetry}
    return type(sketch.__name__, (Mixing, sketch), numbers)


def solver_for(board: Board, rules: Sequence[Rule], true: set[int] | None, run: Run) -> Solver:
    """Of just these rules; and if an answer is given, for another."""
    answer = board.family.answer
    model = Model(answer.size(board), tick=run.check, checked=board.family.is_outside)
    for rule in (*answer.rules, *rules):
        rule.encode(board, model, answer.variables(board))
        if isinstance(rule, Windoku):
            rule.implied(board, model, answer.variables(board))
    if true is not None:
        model.clause([-v if v in true else v for v in range(1, model.shown + 1)], "other")
    return Solver(lowered(model, TAKEN), run.check)


def whole_board_rules(family: Family) -> list[Rule]:
    """Those that need no clue and no room."""
    return [
        rule
        for rule in family.bound_rules
        if rule.is_fixed or isinstance(rule, Diagonal | NonConsecutive)
    ]


def some_grid(blank: Board, run: Run) -> Held:
    """Raises InputError if there is none.

    Where digits only have to differ they can be renamed, so the first row may then be fixed.
    """
    family, side, rules = blank.family, blank.width, whole_board_rules(blank.family)
    differing: list[Rule] = [rule for rule in rules if isinstance(rule, Different)]
    digits = family.answer.variables(blank)
    first_row = [digits.equals((0, c), c + 1) for c in range(side)]
    for some, row in [(differing, first_row), *[(rules, [])] * (rules != differing)]:
        if not (solver := solver_for(blank, some, None, run)).allows(row):
            names = [rule.name for rule in some if rule.name in family.added]
            cause = f"no {side}x{side} {type(family).name} grid obeys {listed(names)}"
            raise InputError(f"{family.name} has no puzzles of this size: {cause}")
    return dict(map(digits.meaning, solver.true_variables(digits.size)))


class Mixing(Sketch):
    """Givens go before the added clues, and all that can go do, so that those are leant on."""

    most_starts = fewest_starts = 50
    lacking = " that needs each rule"

    def prepare(self) -> None:
        super().prepare()
        self.share, self.laid = 0.0, dict[str, tuple[Clue, ...]]()
        if is_latin(self.family.bound_rules):
            for _, cause in self.family.misprints(self.blank):
                raise InputError(cause)
            if (self.family, self.width) not in GRIDS:
                GRIDS[self.family, self.width] = some_grid(self.blank, self.run)

    def solve(self, cells: Sequence[Cell], liked: set[int] | None = None) -> bool:
        """Some mixes have so few grids that it must make do with the one that it knows, turned."""
        if super().solve(cells, liked):
            return True
        if liked or not (grid := GRIDS.get((self.family, self.width))):
            return False
        digits, span = self.family.answer.variables(self.blank), range(self.width)
        rows, columns, names = (span[:: self.pick((1, -1))] for _ in range(3))
        if not self.family.rules_of(NonConsecutive):
            names = self.chance.shuffled(names)  # type: ignore[assignment]
        turned = {(rows[r], columns[c]): names[n - 1] + 1 for (r, c), n in grid.items()}
        self.true = set(map(digits.equals, turned, turned.values()))
        return True

    def clued(self) -> Board:
        """Where the answer has changed, the clues that it no longer meets are gone."""
        board, rules = super().clued(), rules_to_lay(self.family)
        digits = self.values(board) if rules else {}
        if rules and not self.laid:
            self.laid = Setter(board, digits, self.chance).laid(rules)
        for rule in rules:
            sound = (clue for clue in self.laid[rule.layer.name] if not rule.flaw(board, clue))
            self.laid[rule.layer.name] = tuple(c for c in sound if rule.is_met(board, c, digits))
        return board.with_layers(**self.laid)

    def spare(self, puzzle: Board) -> dict[Site, object]:
        layers = () if self.request.symmetry else self.laid
        sites = (Site(layer, clue.cells) for layer in layers for clue in puzzle.layers[layer])
        return super().spare(puzzle) | dict.fromkeys(sites)

    def rank(self, place: Place) -> int:
        return super().rank(place) if place in self.clues else max([0, *self.ranks.values()]) + 1

    def is_as_asked(self) -> bool:
        """A clue that is switched off is not quite one that is gone, so the grade is checked."""
        puzzle, rules = self.puzzle, self.family.bound_rules
        for added in (rule for rule in rules if rule.name in self.family.added):
            others = [rule for rule in rules if rule is not added]
            if not solver_for(puzzle, others, self.true, self.run).allows((), NEED_CONFLICTS):
                return False
        grade = self.request.difficulty
        return not grade or grade_of(puzzle, self.true, self.run.check) == grade
