"""What a backend is."""

from collections.abc import Callable, Mapping
from contextlib import closing
from typing import ClassVar

from .errors import InputError, OutOfBudget
from .model.constraints import BASIC, Constraint
from .model.model import Assignments, Model
from .planning.plan import Plan, Ways
from .problem import ONE_RULE, OptionValue, P, Problem, Rules, Solution, Solutions
from .run import Run

# The option that forces the lowering, for a backend that takes higher constraints.
LOWER = {"lower": ("off", "on")}
# The encodings of the rules that many genres share, and whether to add what follows from the rules.
ENCODINGS = {
    "differ": ("native", "counts", "pairs"),
    "sums": ("native", "table", "diagram", "linear"),
    "runs": ("automaton", "placements"),
    "implied": ("on", "off"),
}


class Backend:
    """A solver. Set ``name``, and write it in one of two ways; the rest is optional.

    Set ``constraints`` and write ``assignments``, to solve the rule model of any family. Or set
    ``families`` and write ``solutions``, to be handed the puzzles of those families.
    """

    name: ClassVar[str]
    constraints: ClassVar[tuple[str, ...]] = ()
    families: ClassVar[tuple[str, ...]] = ()
    # The values that each option takes, the default first. An empty tuple takes any text.
    choices: ClassVar[dict[str, tuple[str, ...]]] = {}
    # Options that are numbers, each with its default.
    numbers: ClassVar[dict[str, int | float]] = {}
    # Set this to spare long enumerations the time and memory of looking for repeats.
    never_repeats: ClassVar[bool] = False
    # The encoding that its options name for each of some rules.
    by_rule: Mapping[str, OptionValue] = {}
    # Set this if its search never depends on the clock, and it keeps the counter "conflicts".
    counts_conflicts: bool = False

    def __init__(self, **options: OptionValue) -> None:
        defaults = {option: values[0] for option, values in self.choices.items() if values}
        chosen = {option: self.option_value(option, value) for option, value in options.items()}
        self.options: dict[str, OptionValue] = {**defaults, **self.numbers, **chosen}
        self.by_rule = {
            option.removeprefix(ONE_RULE): value
            for option, value in chosen.items()
            if option.startswith(ONE_RULE)
        }
        given = ",".join(f"{option}={value}" for option, value in options.items())
        self.label = f"{self.name}:{given}" if given else self.name

    def option_value(self, option: str, value: OptionValue) -> OptionValue:
        """The value as the backend will see it. Raises InputError if it cannot be used."""
        if option.startswith(ONE_RULE) and self.constraints:
            return str(value)
        if option in self.numbers:
            kind = type(self.numbers[option])
            try:
                return kind(str(value))
            except ValueError:
                wanted = "a whole number" if kind is int else "a number"
                raise InputError(f"{self.name}: {option} is {wanted}, not {value!r}") from None
        if option not in self.choices:
            known = ", ".join([*self.choices, *self.numbers]) or "none"
            raise InputError(f"{self.name} has no option {option!r}; its options: {known}")
        if self.choices[option] and str(value) not in self.choices[option]:
            known = ", ".join(self.choices[option])
            raise InputError(f"{self.name}: {option} is one of {known}, not {value!r}")
        return str(value) if self.choices[option] else value

    def solutions(self, problem: Problem, run: Run) -> Solutions:
        """Yield every solution, calling ``run.check()`` often. Repeats are dropped later."""
        if problem.family.is_planning:
            with closing(self.ways(problem.family.plan(problem, run.check), run)) as ways:
                yield from map(problem.family.way, ways)
            return
        try:
            model = self.model_of(problem, run)
        except OutOfBudget:
            run.model_built()
            raise
        if model.impossible:
            return
        with closing(self.assignments(model, run)) as stream:
            for true in stream:
                shown = [variable for variable in true if 0 < variable <= model.shown]
                yield problem.family.solution(problem, model.stated or model, shown)

    def ways(self, plan: Plan, run: Run) -> Ways:
        """Yield each shortest sequence of moves. By default, from models of a growing length."""
        from .planning.horizon import shortest_ways

        return shortest_ways(plan, self.assignments, run)

    def model_of(self, problem: Problem, run: Run) -> Model:
        """The puzzle's rules, lowered to the kinds of constraint that this backend takes."""
        family = problem.family.encoded(self.options)
        self.add_implied(family, problem, model := family.model(problem, run.check))
        return self.as_taken(model)

    def add_implied(self, family: Rules[P], problem: P, model: Model) -> None:
        # An option is read only where it matters, so that a study can tell where it does not.
        if family.has_implied and self.options.get("implied") != "off":
            family.implied(problem, model)

    def as_taken(self, model: Model) -> Model:
        kinds, taken = model.kinds, self.constraints
        if kinds.intersection(taken).difference(BASIC) and self.options.get("lower") == "on":
            taken = tuple(kind for kind in taken if kind in BASIC)
        if not (stray := kinds.difference(taken)):
            return model
        if Constraint.COUNT not in taken:
            raise InputError(f"the {self.label} backend does not take {min(stray)} constraints")
        from .lowering.lower import lowered

        return lowered(model, taken)

    def assignments(self, model: Model, run: Run) -> Assignments:
        """Yield the true variables of every answer, calling ``run.check()`` often."""
        raise NotImplementedError

    def count(self, problem: Problem, run: Run) -> int | None:
        """Count faster than by listing, or return None. May stop on reaching ``run.limit``."""
        return None

    def sample(self, problem: Problem, below: Callable[[int], int], run: Run) -> Solution | None:
        """A uniformly random solution, or None; ``below(n)`` draws a number under n."""
        raise InputError(f"the {self.label} backend cannot draw a random solution")

    def takes(self, problem: Problem) -> bool:
        return self.takes_kind(problem.family)

    def takes_kind(self, family: Rules[P]) -> bool:
        if any(name not in family.encodings.get(rule, ()) for rule, name in self.by_rule.items()):
            return False
        if self.families:
            return family.group in self.families
        return Constraint.COUNT in self.constraints or family.constraints <= {*self.constraints}

    def form(self) -> str:
        """The library version or compiled form in use, for listings and stored results."""
        return ""

    @classmethod
    def variants(cls) -> list[dict[str, str]]:
        """The option sets that the cross-checks cover: the default, and each change alone.

        Encodings are left to the laws of each family.
        """
        own = {key: values for key, values in cls.choices.items() if values != ENCODINGS.get(key)}
        return [{}, *({key: value} for key, values in own.items() for value in values[1:])]
