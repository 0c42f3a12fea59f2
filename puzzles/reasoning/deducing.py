"""Sets up the deducer: the rules with their taught constraints, and a switch for some."""

from array import array
from collections.abc import Callable, Iterable, Mapping

from ...solvers.engine import TAKEN
from ...solvers.engine.deducer import Deducer
from ...solvers.lowering.lower import lowered
from ...solvers.model.model import Model, lists_of, tagged
from ..board.board import Puzzle
from ..board.places import Place
from ..family import Family


def taught_model(puzzle: Puzzle, tick: Callable[[], None]) -> Model:
    """The rules, with the techniques that solvers know."""
    model: Model = puzzle.family.model(puzzle, tick)
    puzzle.family.techniques(puzzle, model)
    return lowered(model, TAKEN, whole=True)


class Switchboard:
    """The helper that switches each constraint on, or 0.

    `keen` does so for those that easy logic does without. A generator also has one for each clue.
    """

    def __init__(
        self, family: Family, model: Model, of_clue: Mapping[str, Mapping[Place, int]] = {}
    ) -> None:
        """`of_clue` has, for the name of a rule, the switch of its clue at each place."""
        self.family, self.model, self.of_clue = family, model, of_clue
        self.keen = model.helpers(1)[0] if family.advanced else 0
        self.guards = array("i")
        if of_clue or family.advanced:
            # Tags are read first, as a switch may add a count, and so renumber the rest.
            tags = [each.tag for some in lists_of(model) for each in some]
            runs = list(tagged(model, of_clue, family.advanced))
            others = [self.switch_of(*tag) for tag in tags]
            switches = [self.switch_of(rule, places) for rule, places, _, _ in runs]
            self.guards = guards = array("i", [0]) * len(model.lows) + array("i", others)
            for switch, (_, _, begin, end) in zip(switches, runs, strict=True):
                if end - begin == 1:
                    guards[begin] = switch
                else:
                    guards[begin:end] = array("i", [switch]) * (end - begin)

    def clue_switches(self, rule: str, places: tuple[Place, ...]) -> set[int]:
        """Those of a tag. A listed clue goes by all its cells together."""
        if not (at := self.of_clue.get(rule)):
            return set()
        return set(filter(None, map(at.get, (*places, places))))

    def switch_of(self, rule: str, places: tuple[Place, ...]) -> int:
        """A constraint that has several is on just when all of them are."""
        switches = self.clue_switches(rule, places)
        if rule in self.family.advanced:
            switches.add(self.keen)
        if len(switches) < 2:
            return sum(switches)
        (every,) = self.model.helpers(1)
        self.model.clause([every, *(-switch for switch in sorted(switches))], "switch")
        return every

    def deducer(self, true: Iterable[int], tick: Callable[[], None]) -> Deducer:
        return Deducer(self.model, true, tick, self.family.supposing, self.guards, self.keen)
