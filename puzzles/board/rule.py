"""A rule: a name and a sentence, its constraints, its plain check, and its words."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, Generic, Self

from ...solvers.errors import InputError
from ...solvers.model.constraints import Tag
from ...solvers.model.model import Model
from ...solvers.problem import ONE_RULE, OptionValue, Search
from ...solvers.run import Run
from ..basics.generics import TypeVar
from ..basics.plain_text import as_clause
from .board import Board, Puzzle
from .glyphs import Glyph
from .layers import Clue, Layer
from .places import Place, some_named

if TYPE_CHECKING:
    from ..answers.answer import Answer

P = TypeVar("P", bound=Puzzle, default=Board)


class Misfit(Exception):
    """A rule cannot be one of a family. The message says why."""


class Rule(Generic[P]):
    """Set ``name`` and ``sentence``, and write ``constrain`` and ``faults``.

    The check never sees the model, so that a slip in one is caught by the other.
    `P` is the class of its puzzles.
    """

    name = sentence = ""
    # The names of its encodings. `constrain` is the first, and ``constrain_NAME`` each other.
    encodings: tuple[str, ...] = ("plain",)
    encoding = ""
    # The backend's option that picks the encoding of every rule like it, if there is one.
    option = ""
    # The layer of its own clues; and others that it reads, such as rooms.
    layer: Layer | None = None
    needs: Sequence[Layer] = ()
    # For a rule with clues in one of its family's `layers`: whether they stand outside the cells.
    is_beside: bool | None = None
    # Whether its constraints depend only on the board's size, so that they can be built once.
    is_fixed = False
    # What solvers call a step by it: one that makes a variable hold, and one that rules one out.
    known_as: tuple[str, str] | None = None
    # Any further names that its own `technique` gives.
    also_known_as: tuple[str, ...] = ()
    # The other names under which it adds constraints, each with the name of its technique.
    teaches: Mapping[str, str] = {}
    # Those of its names that only tie helpers to the answer, and go without saying beside others.
    tacit: tuple[str, ...] = ()
    # Those of its names that a beginner would not think of, so that a step by one is medium.
    advanced: tuple[str, ...] = ()
    # What solvers look for on the board: classes of `Tactic`, or modules of reasoning/tactics.
    tactics: Sequence[str | type] = ()
    # Whether what it rules out needs no thought; and whether all that it settles is plain from the
    # board, as a given is.
    is_obvious = is_evident = False
    # Whether each region of an answer holds just one clue, so that a game may judge a region as
    # soon as it holds no more.
    one_to_a_region = False
    # Whether each is a rectangle, so that a drag is taken for one.
    makes_rectangles = False
    # Whether it keeps every cell with a clue unshaded, so that others set no clue on a shaded one.
    keeps_clues_clear = False
    # Whether a generator draws the answer without it, and then asks it for its `frame`.
    frames = False
    # Whether, added to a genre, it only settles a fine point on which publishers differ.
    is_proviso = False

    def __init__(self, sentence: str = "", name: str = "") -> None:
        """A shared rule may be put in a genre's own words."""
        self.sentence, self.name = sentence or self.sentence, name or self.name

    def join(self, answer: "Answer[P]") -> None:
        """Called once on a family's own copy of it, with its type of answer. Raises Misfit."""

    def meet(self, rules: Sequence["Rule[P]"]) -> None:
        """Called next, with all the family's rules. Raises Misfit."""

    def stated(self, puzzle: Board) -> str:
        """Its sentence where the board is known, so that it can say "1 to 9"."""
        return self.sentence

    def using(self, encoding: str) -> Self:
        """The same rule, stated to a solver in another of its `encodings`."""
        if encoding not in self.encodings:
            known = ", ".join(self.encodings)
            raise InputError(f"the {self.name} rule's encodings are {known}, not {encoding!r}")
        twin = copy(self)
        twin.encoding = "" if encoding == self.encodings[0] else encoding
        return twin

    def chosen(self, options: Mapping[str, OptionValue]) -> str:
        """The encoding that a backend's options name for it, if any."""
        shared = options.get(self.option) if self.option else None
        own = options.get(ONE_RULE + self.name)
        return str(own or (shared if shared in self.encodings[1:] else ""))

    def encode(self, puzzle: P, model: Model, answer: object) -> None:
        state = getattr(self, f"constrain_{self.encoding}") if self.encoding else self.constrain
        state(puzzle, model, answer)

    def constrain(self, puzzle: P, model: Model, answer: Any) -> None:
        """`answer` has the variables."""
        raise NotImplementedError

    def faults(self, puzzle: P, answer: Any) -> Iterator[Sequence[Place]]:
        """Yield the places of each breach. `answer` has the values."""
        raise NotImplementedError

    def implied(self, puzzle: P, model: Model, answer: Any) -> None:
        """Add constraints that follow from the rules, and only help a backend to search."""

    def obstacle(self, puzzle: P) -> str | None:
        """A reason that there is no answer which needs no search, if it sees one."""
        return None

    def search(self, puzzle: P, run: Run) -> Search | None:
        """A search for `propagation` that is faster than the general one, if it has one."""
        return None

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        """Yield each clue that makes no sense on this board, with the cause. It is then refused."""
        return iter(())

    def parted(self, clue: Clue) -> Sequence[Clue]:
        """For a `Listed` layer: the clues that one line stands for."""
        return [clue]

    def flaw(self, puzzle: Board, clue: Clue) -> str | None:
        """Why one of those makes no sense on this board."""
        return None

    def glyphs(self, puzzle: P) -> Iterable[Glyph]:
        """What it adds to the board, besides the clues."""
        return ()

    # Setting

    def frame(self, puzzle: P, answer: Any) -> Mapping[Place, Hashable]:
        """For a rule that `frames`: what must stand on the board, for an answer's values."""
        return {}

    def after_kind(self, puzzle: P, answer: Any) -> tuple[int, ...]:
        """What would follow the kind, if an answer tells that."""
        return ()

    def clues(self, puzzle: P, answer: Any) -> Mapping[Place, object]:
        """Every clue of this rule that could stand on the board, for an answer's values."""
        return {}

    def spare(self, puzzle: P) -> Mapping[Place, object]:
        """Its clues that a setter could drop, each with what would stand in its place."""
        return {}

    # Teaching

    def techniques(self, puzzle: P, model: Model, answer: Any) -> None:
        """Add constraints that follow from the rules, and that a beginner knows by sight."""

    def words(self, puzzle: P, tag: Tag) -> str:
        """What it asks at one place, as a clause."""
        return sentence_at(self.claim, tag.places)

    @property
    def claim(self) -> str:
        """Its sentence, less any opening such as "Shade cells so that"."""
        return self.sentence.rpartition(" so that ")[2]

    def in_general(self, name: str) -> str:
        """What it asks under one of its names, wherever that is."""
        return as_clause(self.claim)

    def detail(self, puzzle: P, tag: Tag, known: Collection[int], literals: Sequence[int]) -> str:
        """More words for a step to these literals. `known` has those before it, in order."""
        return ""

    def conclusion(self, puzzle: P, known: Collection[int], literals: Sequence[int]) -> str:
        """Better words than the answer's own for any step's literals, given those before them."""
        return ""

    def sequel(
        self, puzzle: P, known: Collection[int], literals: Sequence[int]
    ) -> Mapping[int, list[Tag]]:
        """What a solver marks at once after some literals, which are `known`, and by what rules."""
        return {}

    def technique(self, puzzle: P, tag: Tag, literal: int) -> str:
        own = self.known_as[literal < 0] if self.known_as else f"the {self.name} rule"
        return self.teaches.get(tag.rule, own)

    def is_trivial(self, tag: Tag, literal: int) -> bool:
        """Whether this step folds into the one that caused it."""
        return self.is_evident or (self.is_obvious and literal < 0)


def sentence_at(sentence: str, places: Sequence[Place]) -> str:
    return f"{as_clause(sentence)}, at {some_named(places)}" if places else as_clause(sentence)
