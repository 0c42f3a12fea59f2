"""What a genre's drawing does besides, where rules are added to it."""

from collections.abc import Sequence

from ....solvers.engine import TAKEN
from ....solvers.engine.solver import Solver
from ....solvers.errors import InputError
from ....solvers.lowering.lower import lowered
from ....solvers.model.model import Model
from ....solvers.run import Run
from ...basics.plain_text import listed
from ...board.board import Board, Site
from ...board.layers import Clue
from ...board.places import Place
from ...board.rule import Rule
from ...family import Family
from ...reasoning.logic import grade_of
from ...rules.digits.differing import Different
from ...rules.variants.forms import Form
from ...rules.variants.listing import Listing, is_latin
from ..drawings.sketch import Sketch
from .laying import Setter

# The conflicts in which a second answer must turn up, to show that a rule is needed.
NEED_CONFLICTS = 20_000
# The families that have a grid, each with its side.
POSSIBLE: set[tuple[Family, int]] = set()


def rules_to_lay(family: Family) -> list[Listing]:
    added = (rule for rule in family.rules_of(Listing) if rule.name in family.added)
    return [rule for rule in added if rule.form != Form.BOARD]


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
    if true is not None:
        model.clause([-v if v in true else v for v in range(1, model.shown + 1)], "other")
    return Solver(lowered(model, TAKEN), run.check)


def require_a_grid(blank: Board, run: Run) -> None:
    """Where digits only have to differ, they can be renamed, so the first row may be fixed."""
    family, side = blank.family, blank.width
    if (family, side) in POSSIBLE or not is_latin(family.bound_rules):
        return
    rules = [rule for rule in family.bound_rules if rule.is_fixed or rule.name in family.added]
    rules = [
        rule for rule in rules if rule.is_fixed or not blank.room_of or not hasattr(rule, "boxes")
    ]
    differing: list[Rule] = [rule for rule in rules if isinstance(rule, Different)]
    digits = family.answer.variables(blank)
    for some, row in (
        (differing, [digits.equals((0, c), c + 1) for c in range(side)]),
        (rules, []),
    ):
        if not solver_for(blank, some, None, run).allows(row):
            names = [
                r.name for r in some if r.name in family.added and r not in rules_to_lay(family)
            ]
            cause = f"no {side}x{side} grid obeys {listed([family.name.partition('+')[0], *names])}"
            raise InputError(f"{family.name} has no puzzles: {cause}")
    POSSIBLE.add((family, side))


class Mixing(Sketch):
    """Givens go before the added clues, and all that can go do, so that those are leant on."""

    share, most_starts, fewest_starts = 0.0, 80, 80
    lacking = " that needs each rule"

    def prepare(self) -> None:
        super().prepare()
        self.share, self.laid = 0.0, dict[str, tuple[Clue, ...]]()
        for _, cause in self.family.misprints(self.board()):
            if is_latin(self.family.bound_rules):
                raise InputError(cause)
        require_a_grid(self.blank, self.run)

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
