"""A path board's grade, by its number of routes, and its walk-through."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from math import log2
from typing import cast

from ....solvers.errors import InputError
from ....solvers.jobs import capped_count, checked_solutions, first_solution
from ....solvers.states import Status
from ...board.places import Cell, cell_name
from ...reasoning.coach import Appraisal, Coach, Fields, Rating
from ...reasoning.effort import effort_of_trying
from ...reasoning.steps import Step
from ...reasoning.trails import decisions
from .grades import CAP, grade_for
from .odds import Odds, odds
from .puzzle import PathPuzzle, Route
from .request import MOST_PATH_CELLS
from .walkthrough import walk
from .wording import PathWording


class PathCoach(Coach[PathPuzzle]):
    @cached_property
    def routes(self) -> int:
        return capped_count(self.puzzle, self.solver, self.run, CAP)

    @cached_property
    def odds(self) -> Odds:
        return odds(self.puzzle, self.run)

    def effort(self) -> int | None:
        """A route is found by trying; and if it is the only one, by reasoning too."""
        if not self.routes or len(self.puzzle.cells) > MOST_PATH_CELLS:
            return None
        chance = self.odds.chance or 1 / (1 + self.odds.games)
        reasoning = super().effort() if self.routes == 1 else 0
        return effort_of_trying(len(self.puzzle.cells) - 1, -log2(chance)) + (reasoning or 0)

    def model_route(self, routes: int) -> Route:
        """The first route in reading order where all are counted, so that backends agree on it."""
        if not routes:
            raise self.unsolvable()
        self.run.limit = routes if routes < CAP else 1
        found = checked_solutions(self.puzzle, self.solver, self.run)
        return min(cast(Route, route) for route in islice(found, self.run.limit))

    def rate(self) -> Rating:
        puzzle, routes = self.puzzle, self.routes
        route = self.model_route(routes)
        walls = puzzle.width * puzzle.height - len(route)
        figures: Fields = {"routes": routes, "exact": routes < CAP, "walls": walls, "logic": None}
        if len(route) <= MOST_PATH_CELLS:
            if routes == 1:
                figures["logic"] = self.grade_with(self.family.variables_in(puzzle, route))
            chance, games = self.odds
            figures |= {
                "decisions": decisions(puzzle, route),
                "win_chance": chance,
                "win_chance_exact": not games,
                "games_sampled": games,
            }
        return Rating(status=Status.RATED, difficulty=grade_for(routes), figures=figures)

    def figures_without_grade(self, status: Status) -> Fields:
        none = status == Status.UNSOLVABLE
        return {"routes": 0 if none else None, "exact": none}

    def figure_lines(self, figures: Fields) -> list[str]:
        routes = figures["routes"] if figures["exact"] else f"more than {figures['routes'] - 1}"
        lines = [f"routes: {routes}", f"walls: {figures['walls']:,}"]
        lines += [f"logic: {figures['logic']}"] if figures["logic"] else []
        if "decisions" in figures:
            games = figures["games_sampled"]
            how = f"sampled: {round(figures['win_chance'] * games)} wins in {games:,} games"
            lines += [
                f"real decisions along a route: {figures['decisions']:,}",
                "chance of a win by avoiding only visibly losing steps: "
                f"{100 * figures['win_chance']:.3g}% ({how if games else 'exact'})",
            ]
        return lines

    @cached_property
    def route_count(self) -> int:
        if len(self.puzzle.cells) > MOST_PATH_CELLS:
            raise InputError(f"the board is over the limit of {MOST_PATH_CELLS:,} cells to explain")
        return self.routes

    @cached_property
    def by_edges(self) -> list[Step]:
        return list(self.explanation()) if self.route_count == 1 else []

    def wording(self) -> PathWording:
        return PathWording(self.puzzle)

    def opening(self) -> str:
        if self.route_count != 1:
            return f"Start at {cell_name(self.puzzle.start)}."
        is_alike = self.puzzle.end_colour == sum(self.puzzle.start) % 2
        colour = "the start's colour" if is_alike else "the other colour"
        return (
            "Cells are written (row, column), from 1, and an edge joins two cells a move apart.\n"
            f"Parity: on a chessboard the route alternates, so counting cells, it ends on {colour}."
        )

    def steps(self, partial: bool = False) -> Iterator[Fields]:
        """A walk along a route. If that is the only one, each wrong step cites a deduction."""
        route, ruled_out = self.model_route(self.route_count), dict[tuple[Cell, ...], int]()
        for number, step in enumerate(self.by_edges, 1):
            dropped = (self.family.answer.places(self.puzzle, -v) for v in step.literals if v < 0)
            ruled_out |= dict.fromkeys(dropped, number)
        return walk(self.puzzle, route, self.solver, self.run, ruled_out)

    def more_fields(self) -> Fields:
        return {"deductions": list(map(self.fields, self.by_edges))}

    def lines(self) -> Iterator[str]:
        """Their words name the technique already."""
        if self.route_count == 1:
            return (step.text for step in self.explanation())
        return (step["text"] for step in self.steps())

    def verdict(self) -> Appraisal:
        routes, route = self.routes, first_solution(self.puzzle, self.solver, self.run)
        return Appraisal(grade_for(routes) or "unsolvable", route, routes == 1)
