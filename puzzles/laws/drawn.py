"""Laws that need no boards to be sought: of the example, and of answers drawn at full size."""

from collections.abc import Iterator

from ...solvers.problem import Solution
from ...solvers.run import Run
from ..basics.chance import Chance
from ..board.board import Board, Puzzle
from ..examples import example_for
from ..family import Family
from ..reasoning.diagnosis import clash_of
from ..setting.makers import maker_of
from ..setting.sketching import SketchMaker
from .answers import shown


def has_one_answer(puzzle: Puzzle, answers: set[Solution], run: Run) -> str | None:
    if len(answers) == 1 or puzzle != example_for(puzzle.family, True):
        return None
    if answers:
        return f"it has {len(answers)} answers: is there a clue that no rule reads?"
    reason = puzzle.family.obstacle(puzzle, run) or clash_of(puzzle, run).reason
    return f"it has no answer: {reason}"


def drawn_boards(
    family: Family, each: int, seed: str, seconds: float | None
) -> Iterator[tuple[Board, Solution]]:
    """Pairs of a board with every clue and its answer, as the generator begins with.

    They hold clues that the example lacks, or has no room for.
    """
    if isinstance(maker := maker_of(family), SketchMaker):
        request, run = maker.request(None, None), Run(seconds)
        for number in range(each):
            sketch = maker.sketch(family, request, Chance(seed, f"law {number}"), run)
            if sketch.begin() or sketch.complaints:
                puzzle = sketch.puzzle
                yield puzzle, family.answer.solution(puzzle, None, sketch.true)


def keeps_drawn(
    puzzle: Puzzle, answers: set[Solution], run: Run, drawn: list[Solution]
) -> str | None:
    for answer, complaint in map(puzzle.family.checker(puzzle), drawn):
        if answer is not None and complaint is None and answer not in answers:
            return f"the check passes, but the constraints rule out, {shown(puzzle, answer)}"
    return None
