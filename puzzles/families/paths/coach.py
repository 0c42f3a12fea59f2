"""A path board's grade, by its number of routes, and its walk-through."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ....solvers.errors import InputError
from ....solvers.jobs import capped_count, checked_solutions, first_solution
from ....solvers.words import Status
from ...plain_text import cell_name
from ...reasoning.coach import Coach, Rating
from . import Route
from .grades import CAP, grade_for
from .odds import odds
from .position import decisions
from .request import MOST_PATH_CELLS
from .walkthrough import walk


class PathCoach(Coach):
    def routes(self) -> int:
        return capped_count(self.puzzle, self.solver, self.run, CAP)

    def model_route(self, routes: int) -> Route:
        """The first route in reading order where all are counted, so that backends agree on it."""
        if not routes:
            raise self.unsolvable()
        self.run.limit = routes if routes < CAP else 1
        found = checked_solutions(self.puzzle, self.solver, self.run)
        route: Route = min(islice(found, self.run.limit))
        return route

    def rate(self) -> Rating:
        puzzle, run, routes = self.puzzle, self.run, self.routes()
        route = self.model_route(routes)
        figures: dict[str, Any] = {
            "routes": routes,
            "exact": routes < CAP,
            "walls": puzzle.width * puzzle.height - len(route),
        }
        if len(route) <= MOST_PATH_CELLS:
            chance, games = odds(puzzle, run)
            figures |= {
                "decisions": decisions(puzzle, route),
                "win_chance": chance,
                "win_chance_exact": not games,
                "games_sampled": games,
            }
        return Rating(status=Status.RATED, difficulty=grade_for(routes), figures=figures)

    def figures_without_grade(self, status: Status) -> dict[str, Any]:
        none = status == Status.UNSOLVABLE
        return {"routes": 0 if none else None, "exact": none}

    def figure_lines(self, figures: dict[str, Any]) -> list[str]:
        routes = figures["routes"] if figures["exact"] else f"more than {figures['routes'] - 1}"
        lines = [f"routes: {routes}", f"walls: {figures['walls']:,}"]
        if "decisions" in figures:
            games = figures["games_sampled"]
            how = f"sampled: {round(figures['win_chance'] * games)} wins in {games:,} games"
            lines += [
                f"real decisions along a route: {figures['decisions']:,}",
                "chance of a win by avoiding only visibly losing steps: "
                f"{100 * figures['win_chance']:.3g}% ({how if games else 'exact'})",
            ]
        return lines

    def opening(self) -> str:
        return f"Start at {cell_name(self.puzzle.start)}."

    def steps(self) -> Iterator[dict[str, Any]]:
        if len(self.puzzle.cells) > MOST_PATH_CELLS:
            raise InputError(f"the board is over the limit of {MOST_PATH_CELLS:,} cells to explain")
        return walk(self.puzzle, self.model_route(self.routes()), self.solver, self.run)

    def grade_and_answer(self) -> tuple[str, Any]:
        grade = grade_for(self.routes()) or "unsolvable"
        return grade, first_solution(self.puzzle, self.solver, self.run)
