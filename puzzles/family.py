"""The family, which puts a genre together from its layers, its answer and its rules."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from itertools import chain, takewhile
from typing import Any, Self, cast

from ..solvers.errors import InputError
from ..solvers.model.constraints import Tag
from ..solvers.model.model import Model, no_tick
from ..solvers.problem import Checker, OptionValue, Problem, Rules, Search, Solution
from ..solvers.run import Run
from .answers.answer import Answer, Malformed
from .answers.shading import Shading
from .basics.generics import TypeVar
from .basics.options import GRADES, STYLE, Option
from .board.binding import bound
from .board.board import NUMBER, Board, GridPuzzle, Puzzle
from .board.glyphs import CAPTION, Drawing, Figure, Ruling, room_badges
from .board.layers import Clue, Layer, Unlined
from .board.layout import Layout, Measures, TokenTable
from .board.places import Place
from .board.rows import LineError
from .board.rule import Misfit, Rule, sentence_at
from .guessing.blocks import require_few, take_blocks
from .guessing.sheet import Sheet, Written
from .guessing.strict import inner_walls_in, strict_table

# Code that serves every family writes a bare `Family`, and gives it only its own puzzles.
P = TypeVar("P", bound=Puzzle, default=Any)
R = TypeVar("R")
MOST_MODELS_KEPT, MOST_VARIABLES_KEPT = 32, 50_000
# What a copy of a family does not take along.
MADE_ANEW = "kept_models", "twins", "writers"


class Family(Rules[P]):
    """A kind of puzzle. docs/families.md has whole ones.

    Set ``name``, ``answer``, ``rules`` and ``example``; the rest is optional. Its text has its
    rules' layers, and any `layers` that it states for them.
    """

    name: str
    title = example = ""
    layers: Sequence[Layer] = ()
    answer: Answer[Any, Any] = Shading()
    rules: Sequence[Rule[P] | type[Rule[P]]]
    # Its forms on puzz.link and in Simon Tatham's collection.
    link: Any = None
    tatham: Any = None
    is_square = False
    measures: Measures | None = None
    most_cells = 40_000
    # The rounds of consequences that may follow a supposition, in a medium puzzle and in a hard
    # one; 0 for any.
    supposing = 1, 0
    # The first grade that may suppose. In a later one than medium, both kinds of supposition do.
    supposes_from = "medium"
    # Tactics that are easy here, as its solvers cannot begin without them.
    by_sight: tuple[str, ...] = ()
    grades: tuple[str, ...] = GRADES
    # Rules that some of its publishers add. A puzzle that is made with one need not lean on it.
    provisos: tuple[str, ...] = ()
    # Flags besides the usual: for its generator, for reading, and for an experiment to sweep.
    options: tuple[Option, ...] = ()
    reading_options: tuple[Option, ...] = ()
    study_options: tuple[Option, ...] = ()
    # What a setter adds; and why there is nothing to add or drop, if no rule has such clues.
    clue, why_no_editing = "clue", "this kind has no clues that may be left out"
    # Whether a solved board is shown without its clues.
    hides_clues = False
    # The board that `play --checker` deals, if it has one.
    checker_board = ""
    board: type = Board
    # Its drawing, a subclass of Sketch. With none, one is chosen by its answer and its rules.
    sketch: Any = None
    # The names of the rules that were added to its genre, but for provisos.
    added: tuple[str, ...] = ()

    def __init__(self) -> None:
        self.title = self.title or self.name.capitalize()
        self.heading = getattr(self, "heading", self.title)
        self.group = getattr(self, "group", self.name)
        self.is_outside = not type(self).__module__.startswith(f"{__package__}.genres.")
        if self.sketch and not self.options:
            self.options = self.sketch.options
        if self.sketch and self.sketch.style:
            self.study_options = (STYLE,)

    # The rules

    @cached_property
    def bound_rules(self) -> list[Rule[P]]:
        """Its own copy of each rule, which knows its layer."""
        return self._bound[0]

    @cached_property
    def _bound(self) -> tuple[list[Rule[P]], list[Layer]]:
        try:
            rules = [rule() if isinstance(rule, type) else copy(rule) for rule in self.rules]
        except TypeError as error:
            raise InputError(f"a rule of {self.name} lacks its arguments: {error}") from None
        try:
            for rule in rules:
                rule.join(self.answer)
            for rule in rules:
                rule.meet(rules)
        except Misfit as why:
            genre = self.name.partition("+")[0]
            raise InputError(f"the {rule.name} rule does not fit {genre}: {why}") from None
        return rules, bound(self.name, rules, self.layers)

    def rules_of(self, sort: type[R]) -> list[R]:
        """Its rules of one class. A technique asks this of the rules that it rests on."""
        return [rule for rule in self.bound_rules if isinstance(rule, sort)]

    @cached_property
    def writers(self) -> dict[str, list[Rule[P]]]:
        """For some methods that few rules write, those that do."""
        return {
            name: [r for r in self.bound_rules if getattr(type(r), name) is not getattr(Rule, name)]
            for name in ("search", "implied", "misprints")
        }

    @cached_property
    def keeps_clues_clear(self) -> bool:
        return any(rule.keeps_clues_clear for rule in self.bound_rules)

    def remade(self, name: str, rules: Sequence[Rule[P] | type[Rule[P]]]) -> Self:
        """A family that differs from this in its name and its rules."""
        twin = object.__new__(type(self))
        twin.name, twin.rules = name, rules
        Family.__init__(twin)
        return twin

    def plus(self, rule: Rule[P] | type[Rule[P]]) -> Self:
        """The kind ``KIND+NAME``, which has one more rule, and no link or ID of its genre's."""
        if self.coach() or self.is_planning or self.board is not Board:
            raise InputError(f"no rule can be added to {self.name}, which has a search of its own")
        if any(own.name == rule.name for own in self.bound_rules):
            raise InputError(f"{self.name} has a rule named {rule.name} already")
        twin = self.remade(f"{self.name}+{rule.name}", (*self.rules, rule))
        twin.link, twin.tatham, twin.added = None, None, self.added
        twin.group, twin.title = twin.name, self.title
        twin.example = self.example.replace(self.name, twin.name, 1)
        if not (rule.is_proviso or rule.name in self.provisos):
            twin.added, twin.title = (*self.added, rule.name), f"{self.title} + {rule.name}"
            # Few techniques are known for a mix, so its hard puzzles may suppose.
            twin.supposes_from = min(self.supposes_from, "hard", key=GRADES.index)
        if twin.added:
            twin.group = f"{self.name.partition('+')[0]}+"
            twin.heading = f"{twin.title.partition(' + ')[0]} with added rules"
        return twin

    def rule_card(self, puzzle: Problem | None = None) -> str:
        """Its rules in words, with the numbers of a board if one is given."""
        board = puzzle if isinstance(puzzle, Board) else None
        sentences = [rule.stated(board) if board else rule.sentence for rule in self.bound_rules]
        if board and self.layout.rooms and any(room_badges(board.room_of, board.width)):
            sentences.append("Pieces with the same small letter are one room or cage.")
        task = self.answer.task(board)
        is_said = any(sentence.startswith(task.partition(" ")[0]) for sentence in sentences)
        return " ".join(filter(None, sentences if is_said else [task, *sentences]))

    @cached_property
    def sentences(self) -> Mapping[str, str]:
        return {rule.name: rule.sentence for rule in self.bound_rules}

    @cached_property
    def rule_named(self) -> dict[str, Rule[P]]:
        rules = (*self.answer.rules, *self.bound_rules)
        return {name: rule for rule in rules for name in (rule.name, *rule.teaches)}

    def rule_of(self, tag: Tag) -> Rule[P] | None:
        """A tag may have more words after its rule's name."""
        return self.rule_named.get(tag.rule.partition(" ")[0], self.rule_named.get(tag.rule))

    def constrain(self, puzzle: P, model: Model) -> None:
        """State the rules in the model, whose first variables are those of the answer."""
        variables = self.answer.variables(puzzle)
        for rule in self.bound_rules[len(self.fixed_rules) :]:
            rule.encode(puzzle, model, variables)

    def faults(self, puzzle: P, values: object) -> Iterator[Tag]:
        """Yield each rule that an answer breaks, with the places concerned."""
        for rule in self.bound_rules:
            for places in rule.faults(puzzle, values):
                yield Tag(rule.name, tuple(places))

    def techniques(self, puzzle: P, model: Model) -> None:
        """Add constraints that follow from the rules, and that a beginner knows by sight."""
        for rule in self.bound_rules:
            rule.techniques(puzzle, model, self.answer.variables(puzzle))

    def words(self, puzzle: P, tag: Tag) -> str:
        """What one rule asks at one place, as a clause."""
        if not (rule := self.rule_of(tag)):
            return sentence_at(self.sentences.get(tag.rule, tag.rule), tag.places)
        is_plain = rule.is_obvious or rule.is_evident or tag.rule in rule.tacit
        is_general = is_plain and not tag.places and tag.rule in self.rule_named
        return rule.in_general(tag.rule) if is_general else rule.words(puzzle, tag)

    def technique(self, puzzle: P, tag: Tag, literal: int) -> str:
        """What solvers call the step in which one rule settles a literal."""
        rule = self.rule_of(tag)
        return rule.technique(puzzle, tag, literal) if rule else f"the {tag.rule} rule"

    @cached_property
    def advanced(self) -> frozenset[str]:
        return frozenset(name for rule in self.bound_rules for name in rule.advanced)

    def obstacle(self, puzzle: P, run: Run) -> str | None:
        """A reason that there is no answer which needs no search, if there is one."""
        return next(filter(None, (rule.obstacle(puzzle) for rule in self.bound_rules)), None)

    def search(self, puzzle: P, options: Mapping[str, OptionValue], run: Run) -> Search | None:
        searches = (rule.search(puzzle, run) for rule in self.writers["search"])
        return next(filter(None, searches), None)

    # What a backend sees

    @cached_property
    def fixed_rules(self) -> list[Rule[P]]:
        return list(takewhile(lambda rule: rule.is_fixed, self.bound_rules))

    @cached_property
    def kept_models(self) -> dict[Hashable, Model]:
        return {}

    @property
    def encodings(self) -> Mapping[str, Sequence[str]]:
        return {rule.name: rule.encodings for rule in self.bound_rules}

    @cached_property
    def twins(self) -> dict[tuple[str, ...], Self]:
        return {}

    def encoded(self, options: Mapping[str, OptionValue]) -> Self:
        if not any(chosen := tuple([rule.chosen(options) for rule in self.bound_rules])):
            return self
        if chosen not in self.twins:
            twin, rules = copy(self), zip(self.bound_rules, chosen, strict=True)
            twin.bound_rules = [rule.using(name) if name else rule for rule, name in rules]
            twin.fixed_rules = twin.bound_rules[: len(self.fixed_rules)]
            self.twins[chosen] = twin
        return self.twins[chosen]

    @cached_property
    def has_implied(self) -> bool:  # type: ignore[override]
        return bool(self.writers["implied"])

    def model(self, puzzle: P, tick: Callable[[], None] = no_tick) -> Model:
        self.constrain(puzzle, model := self.opening(puzzle, tick))
        return model

    def opening(self, puzzle: P, tick: Callable[[], None]) -> Model:
        """The first rules, as far as they depend only on the size, are built once and copied."""
        answer, kept = self.answer, self.kept_models
        places, shape = partial(answer.places, puzzle), answer.shape(puzzle)
        if shape in kept:
            return kept[shape].copy(tick, places)
        model = Model(answer.size(puzzle), places, tick, checked=self.is_outside)
        for rule in (*answer.rules, *self.fixed_rules):
            rule.encode(puzzle, model, answer.variables(puzzle))
        if shape and len(model) and model.variables < MOST_VARIABLES_KEPT:
            if len(kept) == MOST_MODELS_KEPT:
                kept.clear()
            kept[shape] = model.copy()
        return model

    def implied(self, puzzle: P, model: Model) -> None:
        variables = self.answer.variables(puzzle)
        for rule in self.writers["implied"]:
            rule.implied(puzzle, model, variables)

    def __getstate__(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key not in MADE_ANEW}

    def solution(self, puzzle: P, model: Model, true: Iterable[int]) -> Solution:
        solution: Solution = self.answer.solution(puzzle, model, true)
        return solution

    def variables_in(self, puzzle: P, solution: Solution) -> set[int]:
        return self.answer.variables_in(puzzle, solution)

    def checker(self, puzzle: P) -> Checker:
        def checked(found: object) -> tuple[Solution | None, str | None]:
            try:
                solution, values = self.answer.read(puzzle, found)
            except Malformed as why:
                return None, str(why)
            for fault in self.faults(puzzle, values):
                return solution, self.broken(puzzle, fault)
            return solution, None

        return checked

    def broken(self, puzzle: P, tag: Tag) -> str:
        return f"it breaks the rule that {self.words(puzzle, tag)}"

    # Text

    @cached_property
    def layout(self) -> Layout:
        lined = tuple(layer for layer in self._bound[1] if not isinstance(layer, Unlined))
        unlined = tuple(layer for layer in self._bound[1] if isinstance(layer, Unlined))
        return Layout(self.name, lined, self.most_cells, self.is_square, unlined, self.measures)

    def blank(self, width: int, height: int) -> Board:
        """A board with no clue, and one room."""
        board: Board = self.board(self, width, height, self.layout.blank(width, height))
        return board

    def read(self, sheet: Sheet) -> Iterator[P]:
        """Our own text is read strictly and first."""
        walls, sheet.written = inner_walls_in(sheet, self.layout), take_blocks(sheet, self.layout)
        if not (table := strict_table(sheet, self.layout)):
            from .guessing.tables import table_in

            table = table_in(sheet, self.layout)
        puzzle = self.from_table(table, sheet)
        yield cast(P, walls(puzzle)) if isinstance(puzzle, Board) else puzzle

    def from_table(self, table: TokenTable, sheet: Sheet) -> P:
        layers = self.layout.values(table)
        if after := self.layout.after_kind:
            layers[NUMBER] = sheet.numbers or after.usual
            if after.sample and not any(sheet.numbers):
                wanted = f"the first line needs more, as in `{self.name} {after.sample}`"
                raise LineError(sheet.line or table.rows[0].line, wanted)
        board: Board = self.board(self, table.width, table.height, layers)
        board = self.layout.with_whole_rooms(board, table, sheet.has_whole_labels)
        board = self.with_listed(board, sheet.written) if sheet.written else board
        for place, cause in self.misprints(board):
            raise LineError(self.layout.line_of(table, place), cause)
        return cast(P, board)

    def with_listed(self, board: Board, written: Sequence[Written]) -> Board:
        """Raises LineError at a clue that makes no sense. One that is there twice counts once."""
        rules = {rule.layer: rule for rule in self.bound_rules}
        clues: dict[str, dict[Clue, None]] = {layer.name: {} for layer in self.layout.listed}
        require_few(written)
        for line, layer, whole in written:
            for clue in rules[layer].parted(whole):
                if cause := rules[layer].flaw(board, clue):
                    raise layer.refusal(line, clue, cause)
                clues[layer.name][clue] = None
        return board.with_layers(**{name: tuple(some) for name, some in clues.items()})

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        return chain.from_iterable(rule.misprints(puzzle) for rule in self.writers["misprints"])

    def text(self, puzzle: Board) -> str:
        return self.layout.text(puzzle)

    def specimen(self) -> P | None:
        """A genre's example shows no added rule, and may break one."""
        if not self.example or self.added:
            return None
        heading = re.match(rf"\s*{re.escape(self.name)}((?: [0-9]+)*)\n|", self.example)
        assert heading
        lines = map(str.strip, self.example[heading.end() :].split("\n"))
        sheet = Sheet(1, "\n".join(lines), is_named=True)
        sheet.numbers = tuple(map(int, (heading[1] or "").split()))
        try:
            return next(self.read(sheet))
        except LineError as error:
            layers = ", ".join(layer.name for layer in self.layout.layers)
            cause = f"{error}; its rules read these layers: {layers}"
            raise InputError(
                f"the example of {self.name}, line {error.line + 1}: {cause}"
            ) from None

    def reading(self, puzzle: P, marks: str) -> str:
        assert isinstance(puzzle, GridPuzzle)
        return f"read as {self.name}, {puzzle.width} wide and {puzzle.height} high{marks}"

    # Pictures

    def drawing(self, puzzle: P, solution: Solution | None = None) -> Drawing:
        assert isinstance(puzzle, Board)
        layers = () if solution and self.hides_clues else self._bound[1]
        glyphs = [glyph for layer in layers for glyph in layer.glyphs(puzzle)]
        own = [glyph for rule in self.bound_rules for glyph in rule.glyphs(puzzle)]
        captions = [glyph for glyph in own if glyph.at == CAPTION]
        glyphs += (glyph for glyph in own if glyph.at != CAPTION)
        glyphs += self.answer.drawn(puzzle, solution) if solution else ()
        is_walled = self.layout.has_rooms or any(glyph.figure == Figure.WALL for glyph in own)
        ruling = self.answer.ruling or (Ruling.ROOMS if is_walled else Ruling.CELLS)
        return Drawing(puzzle.width, puzzle.height, glyphs, ruling, captions)

    def svg(self, puzzle: P, solutions: Sequence[Solution] = (), caption: str = "") -> str | None:
        from .drawing.notebook import inline_svg

        return inline_svg(puzzle, solutions, caption)

    def features(self, puzzle: P) -> dict[str, int]:
        """Figures that describe an instance of a study."""
        assert isinstance(puzzle, Board)
        listed = sum(len(puzzle.layers[layer.name]) for layer in self.layout.listed)
        clues = len(puzzle.clues) + listed
        return {"cells": puzzle.width * puzzle.height, "clues": clues}

    # Classes of its own, in place of the general ones. They load only when used.

    def coach(self) -> type | None:
        """The class that grades, explains and hints."""

    def mender(self) -> type | None:
        """The class that adds clues."""

    def maker(self) -> type | None:
        """The class that generates."""


def family_of(puzzle: Problem) -> Family:
    """A solver knows only a puzzle's `Rules`. Every puzzle but a bare model has a whole family."""
    if not isinstance(puzzle.family, Family):
        raise InputError("this takes a puzzle, and not a bare model")
    return puzzle.family
