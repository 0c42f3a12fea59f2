"""Walks a route, saying which steps are forced and why the others lose."""

from collections.abc import Iterator, Mapping
from typing import Any

from ....solvers.interface import Backend, Run
from ....solvers.jobs import first_solution
from ...board import Cell
from ...plain_text import cell_name, listed
from . import PathPuzzle, Route
from .obstacles import cut_off
from .position import Position

WORDS = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"}


def move_name(source: Cell, target: Cell) -> str:
    """``up``, or for a knight ``up-left``, the long leg first."""
    down, across = target[0] - source[0], target[1] - source[1]
    legs = [(down, (down // abs(down or 1), 0)), (across, (0, across // abs(across or 1)))]
    return "-".join(WORDS[way] for size, way in sorted(legs, key=lambda leg: -abs(leg[0])) if size)


def visible_loss(position: Position) -> str | None:
    if stranded := position.stranded():
        return f"{cell_name(stranded[0])} has no way out"
    if len(ends := position.loose_ends()) > 1:
        first, second = map(cell_name, ends[:2])
        return f"there are two loose ends, at {first} and at {second}"
    return "no legal step is left" if position.visibly_lost() else None


def finish(position: Position, solver: Backend, run: Run) -> Route | None:
    """A way from here to the end, beginning at the cursor."""
    route: Route | None = first_solution(position.remainder(), solver, run)
    return route


def why_lost(position: Position, solver: Backend, run: Run) -> str | None:
    if reason := visible_loss(position):
        return reason
    if finish(position, solver, run):
        return None
    if cell := cut_off(position.remainder(), run):
        return f"{cell_name(cell)} is cut off"
    return "every way on gets stuck, as a search shows"


def last_hope(puzzle: PathPuzzle, trail: Route, solver: Backend, run: Run) -> tuple[int, Route]:
    """How many cells of a lost trail could still begin a route, and such a route.

    Once lost is always lost, so the place is found by halving.
    """
    opening = Position.opening(puzzle)
    low, high = 0, len(trail) + 1
    best: Route = ()
    while high - low > 1:
        middle = (low + high) // 2
        position = opening
        for step in trail[1:middle]:
            position = position.after(step)
        if rest := finish(position, solver, run):
            low, best = middle, trail[: middle - 1] + rest
        else:
            high = middle
    return low, best


def walk(
    puzzle: PathPuzzle, route: Route, solver: Backend, run: Run, ruled_out: Mapping[Any, int]
) -> Iterator[dict[str, Any]]:
    """`ruled_out` has, for each edge that a deduction drops, that deduction's number."""
    position = Position.opening(puzzle)

    def why_not(other: Cell) -> str | None:
        there, edge = position.after(other), tuple(sorted((position.cursor, other)))
        if edge in ruled_out:
            return (
                visible_loss(there) or f"it uses an edge that deduction {ruled_out[edge]} rules out"
            )
        return why_lost(there, solver, run)

    for step in route[1:]:
        here = position.cursor
        others = {other: why_not(other) for other in position.legal_steps() if other != step}
        winning = [move_name(here, other) for other, reason in others.items() if not reason]
        verdict = "the only legal step" if not others else "forced"
        if winning:
            verdict = f"a free choice, as {listed(winning)} would win too"
        losses = "".join(
            f" {move_name(here, other).capitalize()} loses: then {reason}."
            for other, reason in others.items()
            if reason
        )
        move = f"{move_name(here, step).capitalize()} to {cell_name(step)}"
        yield {
            "from": here,
            "to": step,
            "forced": not winning,
            "others": [{"to": to, "wins": not why, "reason": why} for to, why in others.items()],
            "text": f"{move}: {verdict}.{losses}",
        }
        position = position.after(step)
