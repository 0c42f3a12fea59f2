"""The laws that every family and backend keeps, tried on boards made from a family's example."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from ...solvers.errors import GridwrightError, OutOfBudget
from ...solvers.interface import Backend
from ...solvers.jobs import checked_solutions
from ...solvers.problem import ONE_RULE, Solution
from ...solvers.registry import own_backend
from ...solvers.run import Run
from ..board.board import Puzzle
from ..examples import example_for
from ..family import Family
from .answers import agrees, misses_none, reads_back, techniques_follow
from .boards import MOST_ANSWERS, simpler, trial_boards
from .drawn import drawn_boards, has_one_answer, keeps_drawn
from .plans import walk_holds, ways_agree
from .steps import steps_follow, tactics_hold

# Given a puzzle of its own class and its answers, a law says what is wrong, if anything is.
Law = Callable[[Any, set[Solution], Run], str | None]
# It is told what is being tried.
News = Callable[[str], None]
MOST_ASKED, MOST_SHRINKINGS = 300, 200


def no_news(text: str) -> None:
    """For a caller that shows no progress."""


class TooManyAnswers(OutOfBudget):
    """No law can be tried on this board, however long it is given."""


class Finding(NamedTuple):
    law: str
    # On how many boards it held, and on how many time ran out.
    held: int
    unknown: int
    # The smallest board on which it fails, and how.
    puzzle: Puzzle | None = None
    fault: str | None = None


def family_laws(family: Family, most_asked: int = MOST_ASKED) -> dict[str, Law]:
    if family.is_planning:
        return {
            "a plain breadth-first search finds the same ways": ways_agree,
            "text and JSON read back": reads_back,
            "each step is true, and so is each trap": walk_holds,
        }
    return {
        "every answer of the model passes the check": lambda puzzle, answers, run: None,
        "every answer that passes the check is the model's": partial(misses_none, most=most_asked),
        "text, links and JSON read back": reads_back,
        "techniques lose no answer, and rules have words": techniques_follow,
        "each step is true, and follows from what it cites": steps_follow,
        "each tactic loses no answer, and follows from what it cites": tactics_hold,
        **encoding_laws(family),
    }


def encoding_laws(family: Family) -> dict[str, Law]:
    """Each of a rule's other encodings, as a variant of our own engine."""
    rivals = [(rule, each) for rule, names in family.encodings.items() for each in names[1:]]
    engine = type(own_backend("propagation"))
    backends = [engine(search="general", **{ONE_RULE + rule: each}) for rule, each in rivals]
    if family.has_implied:
        backends.append(engine(search="general", implied="off"))

    def all_agree(puzzle: Puzzle, answers: set[Solution], run: Run) -> str | None:
        return next(filter(None, (agrees(puzzle, answers, run, each) for each in backends)), None)

    return {"each encoding finds the same answers": all_agree} if backends else {}


def backend_laws(backends: Sequence[Backend]) -> dict[str, Law]:
    return {
        f"{each.label} finds the same answers": partial(agrees, backend=each) for each in backends
    }


def fault_on(puzzle: Puzzle, law: Law, seconds: float | None) -> str | None:
    """Raises OutOfBudget if there is no telling. Listing the answers checks each of them."""
    try:
        stream = checked_solutions(puzzle, own_backend("propagation"), Run(seconds))
        answers = set(islice(stream, MOST_ANSWERS + 1))
        if len(answers) > MOST_ANSWERS:
            raise TooManyAnswers
        return law(puzzle, answers, Run(seconds))
    except OutOfBudget:
        raise
    except GridwrightError as error:
        return str(error)
    except Exception as error:  # A family's own code may raise anything.
        return f"{type(error).__name__}: {error}{where_raised(error)}"


def where_raised(error: BaseException) -> str:
    from traceback import extract_tb

    last = extract_tb(error.__traceback__)[-1]
    return f" ({last.filename}, line {last.lineno})"


def tried(
    name: str, law: Law, boards: Sequence[Puzzle], seconds: float | None, news: News = no_news
) -> Finding:
    held = unknown = 0
    for number, puzzle in enumerate(sorted(boards, key=bulk), 1):
        news(f"{name}: board {number} of {len(boards)}")
        try:
            if fault := fault_on(puzzle, law, seconds):
                return Finding(name, held, unknown, *shrunk(puzzle, fault, law, seconds))
            held += 1
        except TooManyAnswers:
            continue
        except OutOfBudget:
            unknown += 1
    return Finding(name, held, unknown)


def bulk(puzzle: Puzzle) -> tuple[int, int]:
    features = puzzle.family.features(puzzle)
    return features["cells"], features["clues"]


def shrunk(puzzle: Puzzle, fault: str, law: Law, seconds: float | None) -> tuple[Puzzle, str]:
    for smaller in islice(simpler(puzzle), MOST_SHRINKINGS):
        try:
            if other := fault_on(smaller, law, seconds):
                return shrunk(smaller, other, law, seconds)
        except OutOfBudget:
            continue
    return puzzle, fault


def findings(
    laws: dict[str, Law],
    boards: Sequence[Puzzle],
    seconds: float | None = None,
    news: News = no_news,
) -> Iterator[Finding]:
    """It stops at the first law that fails, as the later ones would fail for the same cause."""
    for name, law in laws.items():
        yield (finding := tried(name, law, boards, seconds, news))
        if finding.fault:
            return


def family_findings(
    family: Family,
    rivals: Sequence[Backend],
    each: int,
    seed: str,
    seconds: float | None,
    news: News,
) -> Iterator[Finding]:
    """Every law in turn. The caller stops at a fault."""
    laws, example = (
        family_laws(family) | backend_laws(rivals),
        list(filter(None, [example_for(family, True)])),
    )
    if family.bound_rules and not family.is_planning:
        if (found := tried("the example has one answer", has_one_answer, example, seconds)).fault:
            # A slip in the model is the likelier cause, and its law says more.
            found = next((each for each in findings(laws, example, seconds) if each.fault), found)
        yield found
    news("making boards from the example")
    yield from findings(laws, trial_boards(family, each, seed), seconds, news)
    news("drawing boards at full size")
    drawn, undrawn = {}, 0
    try:
        for puzzle, answer in drawn_boards(family, each, seed, seconds):
            drawn[puzzle] = answer
    except OutOfBudget:
        undrawn = max(each - len(drawn), 1)
    if drawn or undrawn:
        name, law = "an answer drawn at full size is the model's", keeps_drawn
        found = tried(name, partial(law, drawn=list(drawn.values())), list(drawn), seconds, news)
        yield found._replace(unknown=found.unknown + undrawn)
