"""Deals path boards. Every choice made here is part of what a seed means.

Small boards are drawn at random until one fits, so all that fit are equally likely. Large boards
hardly ever fit by luck, so they are built around a route.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from math import comb, perm
from typing import Any, cast

from ....solvers.errors import InputError
from ....solvers.interface import Backend
from ....solvers.jobs import capped_count, checked, first_solution
from ....solvers.run import Run
from ...basics.chance import Chance
from ...basics.options import GRADES
from ...basics.plain_text import plural
from ...board.entry import Entry
from ...board.symmetry import images
from ...reasoning.trails import decisions
from ...setting.making import Maker, Shape, chosen_style, parse_size
from .adjacency import NO_END, Adjacency
from .floors import STYLES, floor_plan, random_board
from .grades import CAP, ROUTES_FOR, grade_for
from .puzzle import MOVES, PathPuzzle, Route, path_board
from .request import PathRequest
from .walk import Walk

MOST_CELLS_DRAWN = 36
DRAWS = 1500
SYMMETRIC_STARTS, GROWN_STARTS, EDITS, LOGIC_ROUNDS = 40, 20, 20, 150
CELLS_PER_WALL = 8
CELLS_PER_DECISION = 20
Candidate = tuple[PathPuzzle, Route | None]


class PathMaker(Maker):
    size = (6, 4)

    def request(self, shape: Shape | None, difficulty: str | None, **options: Any) -> PathRequest:
        # The standard deal is too small to be expert.
        width, height = shape or ((8, 8) if options.get("logic") == "expert" else self.size)
        options |= {"unique": True} if "logic" in options else {}
        return PathRequest(
            kind=self.family.name, width=width, height=height, difficulty=difficulty, **options
        )

    def make(
        self, request: PathRequest, seed: str, chance: Chance, solver: Backend, run: Run
    ) -> Entry:
        return Dealer(request, chance, solver, run).deal(seed)

    def ungraded(self, point: dict[str, Any], seed: str) -> PathPuzzle | None:
        if style := chosen_style(point, STYLES):
            width, height = parse_size(point.get("size", "17x17"))
            return floor_plan(self.family.name, style, width, height, seed)
        if point.get("dealt") is not False:
            return None
        width, height = parse_size(point.get("size", "6x4"))
        return random_board(self.family.name, width, height, point.get("walls", 0), seed)

    def on_paper(self, grade: str) -> dict[str, Any]:
        is_own = grade in self.family.grades
        return {"difficulty": grade} if is_own else {"unique": True, "logic": grade}

    def fields(self, entry: Entry) -> dict[str, Any]:
        walls = "".join(entry.puzzle.rows).count("#")
        logic = {name: value for name, value in entry.options if name == "logic"}
        return {"walls": walls, "decisions": decisions(entry.puzzle, entry.solution), **logic}

    def summary(self, entry: Entry, request: PathRequest) -> list[str]:
        if not request.unique:
            return []
        walls, choices, *logic = self.fields(entry).values()
        return [
            "one route",
            *(f"{grade} logic" for grade in logic),
            plural(walls, "wall"),
            plural(choices, "real decision"),
        ]


class Dealer:
    def __init__(self, request: PathRequest, chance: Chance, solver: Backend, run: Run) -> None:
        self.request, self.chance, self.solver, self.run = request, chance, solver, run
        self.width, self.cells = request.width, request.width * request.height
        self.walls = self.cells // CELLS_PER_WALL if request.walls is None else request.walls
        grade_range = ROUTES_FOR.get(str(request.difficulty), (1, CAP))
        self.fewest, self.most = (1, 1) if request.unique else grade_range
        self.tried_all = False
        self.nearest = self.cells

    def deal(self, seed: str) -> Entry:
        request, solver, run = self.request, self.solver, self.run
        corridor, corridors = None, 0
        for puzzle, known in self.candidates():
            routes = capped_count(puzzle, solver, run, min(self.most + 1, CAP))
            if not self.fewest <= routes <= self.most:
                continue
            found = checked(puzzle, known, solver) if known else first_solution(puzzle, solver, run)
            route, grade = cast(Route, found), str(grade_for(routes))
            if request.logic and self.logic_of(puzzle, route) != request.logic:
                continue
            entry = Entry(
                puzzle=puzzle, seed=seed, difficulty=grade, solution=route, is_only=routes == 1
            )
            wanted = 1 + len(route) // CELLS_PER_DECISION
            may_be_corridor = request.unique and request.logic in (None, "easy")
            if not may_be_corridor or decisions(puzzle, route, wanted) >= wanted:
                return entry
            # A board with few real choices is given only where the size or walls allow no better.
            corridor = corridor or entry
            if request.logic and (corridors := corridors + 1) > EDITS:
                break
        if corridor:
            return corridor
        raise InputError(self.refusal())

    def logic_of(self, puzzle: PathPuzzle, route: Route) -> str:
        from ...reasoning.logic import grade_of

        return grade_of(puzzle, puzzle.family.variables_in(puzzle, route), self.run.check)

    def candidates(self) -> Iterator[Candidate]:
        if self.request.symmetry:
            from .drafts import middles

            can_grow = self.request.unique or (self.most < CAP and middles(self.request))
            found = chain(
                self.grown() if can_grow else (),
                () if self.request.unique else self.symmetric(),
            )
        else:
            rounds = LOGIC_ROUNDS if self.request.logic else 1
            found = chain.from_iterable(self.plain(not turn) for turn in range(rounds))
        return self.edited(found) if self.request.logic else found

    def plain(self, is_first: bool) -> Iterator[Candidate]:
        if self.cells <= MOST_CELLS_DRAWN and (is_first or not self.tried_all):
            for start, *walls in self.draws():
                if self.passes_parity(start, walls):
                    yield self.board(start, walls), None
        if not self.tried_all or self.request.walls is None:
            yield from self.built()

    def grown(self) -> Iterator[Candidate]:
        from .drafts import grown, middles

        if not middles(self.request):
            raise InputError(
                f"no {self.request.size} {self.request.kind} board with these symmetric walls has "
                "just one route: that route would be its own image, and this board has no cell or "
                "move for its middle; try sides that are odd"
            )
        for _ in range(GROWN_STARTS):
            draft = grown(
                self.request, self.cells - self.walls, self.most, self.chance, self.solver, self.run
            )
            walls = self.cells - len(draft.route)
            self.nearest = min(self.nearest, walls)
            if walls == self.walls or (self.request.walls is None and 3 * walls <= 2 * self.cells):
                yield draft.puzzle, draft.route

    def edited(self, found: Iterator[Candidate]) -> Iterator[Candidate]:
        """Each board, and for some of those built around a route, one changed to suit the logic."""
        from ...kinds import find_family
        from ...reasoning.ladder import aim_at
        from ...setting.revising import Reviser
        from .drafts import RouteDraft

        request = self.request
        # Hard boards turn up sooner by luck, unless they are as slow to make as symmetric ones.
        tries = EDITS if request.logic == "easy" or request.symmetry else 0
        aim = aim_at(find_family(request.kind), GRADES.index(str(request.logic)))
        reviser = Reviser(aim, self.cells, self.chance, self.run)
        for puzzle, route in found:
            yield puzzle, route
            if route and (tries := tries - 1) >= 0:
                half = route[: (len(route) + 1) // 2] if request.symmetry else route
                cells = [r * self.width + c for r, c in half]
                slack = 2 + len(cells) // 16 if request.walls is None else 0
                lengths = range(max(len(cells) - slack, 2), len(cells) + 3 * slack + 1)
                if draft := reviser.graded(RouteDraft(request, cells, lengths)):
                    yield draft.puzzle, draft.route

    def symmetric(self) -> Iterator[Candidate]:
        from .walling import tighter, walled

        request = self.request
        paired = images(request.width, request.height, request.symmetry)
        for _ in range(SYMMETRIC_STARTS):
            bare = self.board(self.chance.below(self.cells), ())
            growing = tighter(bare, paired, self.chance, self.solver, self.run)
            for walls in chain([frozenset[int]()], growing):
                if len(walls) == self.walls or (request.walls is None and len(walls) > self.walls):
                    yield walled(bare, walls), None
                elif len(walls) > self.walls:
                    break

    def draws(self) -> Iterator[Sequence[int]]:
        """A start, then the walls."""
        places = range(self.cells)
        self.tried_all = comb(self.cells, self.walls) * (self.cells - self.walls) <= 2 * DRAWS
        if self.tried_all:
            every = combinations(places, self.walls)
            yield from self.chance.shuffled([(s, *w) for w in every for s in places if s not in w])
            return
        orders = perm(self.cells, self.walls + 1)
        for _ in range(DRAWS):
            number, left, drawn = self.chance.below(orders), list(places), []
            for choices in range(self.cells, self.cells - self.walls - 1, -1):
                drawn.append(left.pop(number % choices))
                number //= choices
            yield drawn

    def passes_parity(self, start: int, walls: Sequence[int]) -> bool:
        """The test of `PathPuzzle.end_colour`, without building the boards that fail it."""
        width = self.width
        odd_walls = sum([(wall // width + wall % width) & 1 for wall in walls])
        even_surplus = self.cells % 2 - len(walls) + 2 * odd_walls
        return even_surplus in ((0, -1) if (start // width + start % width) & 1 else (0, 1))

    def board(self, start: int, walls: Sequence[int]) -> PathPuzzle:
        marks = ["."] * self.cells
        for wall in walls:
            marks[wall] = "#"
        marks[start] = "S"
        return path_board(self.request.kind, self.width, marks)

    def built(self) -> Iterator[Candidate]:
        request, length = self.request, self.cells - self.walls
        graph = Adjacency(["." * self.width] * request.height, MOVES[request.kind], NO_END)
        # Work grows with changes times cells, so the largest boards get fewer changes a cell.
        changes = min(self.cells**2 // 16 + 300, 60 * self.cells, 80_000_000 // self.cells)
        for _ in range(max(3, min(60, 3000 // self.cells))):
            walk = Walk(graph, self.chance.below(2**31), self.run.check)
            if self.most == CAP:
                walk.scatter(length)
                places = walk.cells()
            else:
                patience = 1 if request.walls is None else 4
                places = walk.tighten(length, self.fewest, self.most, changes * patience)
            self.nearest = min(self.nearest, self.cells - len(places))
            if places and (len(places) == length or request.walls is None):
                walls = set(range(self.cells)).difference(places)
                route = tuple([divmod(place, self.width) for place in places])
                yield self.board(places[0], list(walls)), route

    def refusal(self) -> str:
        request = self.request
        wanted = "a route"
        if request.unique:
            wanted = "exactly one route"
        elif request.difficulty:
            routes = f"{self.fewest} to {self.most}" if self.most < CAP else f"over {CAP - 1}"
            wanted = f"the {routes} routes of a {request.difficulty} board"
        wanted += f" and {request.logic} logic" if request.logic else ""
        wanted += " and symmetric walls" if request.symmetry else ""
        board = f"{request.size} {request.kind} board with {plural(self.walls, 'wall')}"
        if self.tried_all:
            return f"no {board} has {wanted}: every such board was tried"
        advice = "try another size or number of walls"
        if self.walls < self.nearest < self.cells:
            advice = f"the nearest had {plural(self.nearest, 'wall')}"
        return f"found no {board} that has {wanted}; {advice}"
