"""Walks a route, saying which steps are forced and why the others lose."""

from collections.abc import Iterator, Mapping

from ....solvers.interface import Backend
from ....solvers.run import Run
from ...basics.plain_text import listed
from ...board.places import Cell, cell_name
from ...reasoning.coach import Fields
from ...reasoning.trails import Position, finish, move_name, visible_loss
from .obstacles import cut_off
from .puzzle import PathPuzzle, Route


def why_lost(position: Position, solver: Backend, run: Run) -> str | None:
    if reason := visible_loss(position):
        return reason
    if finish(position, solver, run):
        return None
    rest = position.remainder()
    if cell := cut_off(rest.start, rest.neighbours, run):
        return f"{cell_name(cell)} is cut off"
    return "every way on gets stuck, as a search shows"


def walk(
    puzzle: PathPuzzle,
    route: Route,
    solver: Backend,
    run: Run,
    ruled_out: Mapping[tuple[Cell, ...], int],
) -> Iterator[Fields]:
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
            "technique": "free choice" if winning else "forced step" if others else "only step",
            "supposes": bool(others),
            "text": f"{move}: {verdict}.{losses}",
        }
        position = position.after(step)
