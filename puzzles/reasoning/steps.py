"""Solves any puzzle as a person would: a step at a time, always by the simplest technique open."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ...solvers.engine.deducer import LONG, SHORT
from ...solvers.model.constraints import Tag
from ...solvers.states import Word
from ..board.board import Puzzle
from .inferences import Inference
from .ladder import SEARCH_DEPTH, Rung
from .logic import Logic
from .moves import MOVES_IN_VIEW, Moves, Opening
from .supposing import Supposer
from .tactics.tactic import EASY, EXPERT, MEDIUM, Finding

LONGEST_CHAIN = 40
BEYOND = Rung(EXPERT, SEARCH_DEPTH, "long forcing chain", supposing=LONG + 1)


class Reasoning(Word):
    """An easy step; another direct one, or a medium supposition; a longer one; and all beyond."""

    SINGLE = "single"
    SHORT = "short"
    SUPPOSE = "suppose"
    SEARCH = "search"


class Step(NamedTuple):
    rung: Rung
    # The literals follow from these rules and the steps before.
    tags: tuple[Tag, ...]
    literals: tuple[int, ...]
    technique: str
    # For a supposition, what follows from the wrong value.
    chain: tuple[Inference, ...] = ()
    # What a tactic found, with its words.
    finding: Finding | None = None
    text: str = ""
    # Once its trivial consequences are folded into it: the step as it was, and those.
    head: Inference | None = None
    folded: Inference = Inference((), ())

    @property
    def supposes(self) -> bool:
        return bool(self.rung.supposing)

    @property
    def rule(self) -> Reasoning:
        if self.rung.depth == SEARCH_DEPTH:
            return Reasoning.SEARCH
        if self.supposes and self.rung.grade > MEDIUM:
            return Reasoning.SUPPOSE
        return Reasoning.SINGLE if self.rung.grade == EASY else Reasoning.SHORT


class Stepper:
    def __init__(
        self, puzzle: Puzzle, true: set[int], tick: Callable[[], None], known: Sequence[int] = ()
    ) -> None:
        self.puzzle, self.family, self.tick = puzzle, puzzle.family, tick
        self.logic = Logic(puzzle, true, tick)
        self.moves = Moves(self.family, self.logic, tick)
        strengths = SHORT, LONG, BEYOND.supposing
        self.supposers = {n: Supposer(self.moves, true, n, tick) for n in strengths}
        # For each kind of reasoning, the fewest moves that were open when it was needed.
        self.narrowest: dict[Reasoning, int] = {}
        # How many variables were open when the logic of a hard puzzle was first stuck.
        self.beyond_logic = 0
        self.moves.settle(known)

    @property
    def unsettled(self) -> int:
        return int(self.logic.deducer.open_count)

    def steps(self) -> Iterator[Step]:
        """Until all is settled, or the whole ladder is stuck."""
        while self.unsettled:
            self.tick()
            before = self.unsettled
            step = next(filter(None, map(self.on_rung, range(len(self.logic.ladder)))), None)
            if not step or step.rung.grade == EXPERT:
                self.beyond_logic = self.beyond_logic or before
            if not step:
                return
            yield self.made(step)

    def on_rung(self, number: int) -> Step | None:
        rung, is_early = self.logic.ladder[number], 10 * self.unsettled > self.logic.model.shown
        if rung.supposing:
            step, width = self.supposition(rung), self.supposers[rung.supposing].width
        elif rung.tactic:
            step, width = self.by_tactic(number)
        else:
            step, width = self.direct(rung), self.moves.width
        # Any board narrows in its last tenth.
        if step and width and (number or is_early):
            self.narrowest[step.rule] = min(width, self.narrowest.get(step.rule, width))
        return step

    def direct(self, rung: Rung) -> Step | None:
        if not (move := self.moves.take(rung.is_keen)):
            return None
        family, literal, tags = self.family, move.literals[0], self.moves.spoken(move.tags)
        advanced = [tag for tag in move.tags if tag.rule in family.advanced]
        rules = ((family.rule_of(tag), tag) for tag in tags or move.tags)
        hardest = [tag for rule, tag in rules if not (rule and rule.is_trivial(tag, literal))]
        name = family.technique(self.puzzle, (advanced or hardest or tags or move.tags)[0], literal)
        return Step(rung if advanced else self.logic.ladder[0], *move, name)

    def by_tactic(self, number: int) -> tuple[Step | None, int]:
        """With how many of its steps are open."""
        if not (found := list(islice(self.logic.findings(number), MOVES_IN_VIEW))):
            return None, 0
        rung, best = self.logic.ladder[number], min(found, key=lambda each: each.toil)
        name = best.technique or rung.name
        return Step(rung, best.tags, best.literals, name, finding=best), len(found)

    def supposition(self, rung: Rung) -> Step | None:
        if not (found := self.supposers[rung.supposing].take()):
            return None
        literal, inferences = found
        tags = tuple(dict.fromkeys(tag for inference in inferences for tag in inference.tags))
        return Step(rung, tags, (literal,), rung.name, inferences)

    def long_chain(self) -> Step | None:
        """Where the ladder is stuck: a supposition that runs for longer than it allows."""
        step = self.supposition(BEYOND) if self.family.supposing[1] else None
        return self.made(step) if step and len(step.chain) <= LONGEST_CHAIN else None

    def made(self, step: Step) -> Step:
        """Settle a step, and fold into it all that then needs no thought."""
        self.moves.settle(step.literals)
        tags, literals = dict[Tag, None](), list[int]()
        while found := self.moves.take_trivial() or self.sequel([*step.literals, *literals]):
            tags |= dict.fromkeys(chain.from_iterable(found.values()))
            literals += found
            self.moves.settle(list(found))
        return step._replace(
            tags=tuple(dict.fromkeys([*step.tags, *tags])),
            literals=(*step.literals, *literals),
            folded=Inference(tuple(tags), tuple(literals)),
            head=Inference(step.tags, step.literals),
        )

    def sequel(self, literals: Sequence[int]) -> Opening:
        known = self.moves.known
        each = (rule.sequel(self.puzzle, known, literals) for rule in self.family.bound_rules)
        return {v: (*tags,) for found in each for v, tags in found.items() if v not in known}
