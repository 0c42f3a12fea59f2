"""Mends a draft that has no clue to add, by few changes: a cell goes to the next room, a number
changes, or a clue moves by a cell.

It takes the change that leaves the fewest answers, again and again, and then undoes what it can.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from ...solvers.engine import TAKEN
from ...solvers.engine.solver import Solver
from ...solvers.errors import OutOfBudget
from ...solvers.jobs import up_to
from ...solvers.lowering.lower import lowered
from ...solvers.problem import Solution
from ...solvers.states import Status
from ..answers.answer import Malformed
from ..answers.shading import Shading
from ..basics.chance import Chance
from ..basics.options import GRADES, strength_of
from ..board.board import Board, Site
from ..board.floods import NO_ROOM, rooms_from
from ..board.layers import RoomPer
from ..board.places import Cell, Place
from ..reasoning.coach import Coach, Ungraded, coach_of
from .mending import SHORT_TRY, Mended
from .pairing import Pairing
from .thinning import Clues, clue_at, every_clue, spare_sites

# Past so many answers, a draft is judged by how much they leave open.
MOST_COUNTED = 100
# After the first change, the best of so many is taken.
CHOICES, STARTS, MOST_CHANGES, LARGEST_STEP = 40, 8, 40, 2


class Change(NamedTuple):
    """Cells that each join the room of another, or leave for a cage of their own; and new clues."""

    places: tuple[Place, ...]
    joins: tuple[tuple[Cell, Cell], ...] = ()
    clues: tuple[tuple[Site, object], ...] = ()


class Reshaper:
    def __init__(self, coach: Coach[Board], difficulty: str | None, pairing: Pairing) -> None:
        self.coach, self.puzzle, self.family = coach, coach.puzzle, coach.family
        self.pairing, self.chance = pairing, Chance("", "reshape")
        self.strength = strength_of(difficulty or GRADES[-1])
        self.found: Sequence[Change] = ()
        rooms = self.family.layout.rooms
        self.has_cages = bool(rooms and rooms.one_per == RoomPer.CLUE)

    def best(self) -> Mended:
        """Every single change is tried first, so one or two are the fewest."""
        if self.score(self.puzzle) == 1:
            return Mended(self.puzzle, (), True)
        try:
            self.search()
        except OutOfBudget:
            if not self.found:
                raise
        if not (self.found and (board := self.with_all(self.found))):
            why = "no clue can be added, and no change that was tried leaves one answer"
            raise Ungraded(Status.MULTIPLE, why)
        moved = {cell for change in self.found for cell, _ in change.joins}
        sites = {site for change in self.found for site, _ in change.clues}
        moved.update(at.place for at in sites if clue_at(board, at) != clue_at(self.puzzle, at))
        is_fewest = len(moved) == 1 or len(moved) == 2 == self.cost(self.found)
        return Mended(board, sorted(moved), is_fewest, is_changed=True)

    def cost(self, changes: Sequence[Change]) -> int:
        return len({place for change in changes for place in change.places})

    def search(self) -> None:
        firsts = sorted(self.scored(self.puzzle, 0), key=lambda each: each[0])
        for score, change, board in firsts[:STARTS]:
            made = [change]
            while score > 1 and len(made) < (len(self.found) + 2 if self.found else MOST_CHANGES):
                tried = list(self.scored(board, CHOICES))
                if not tried:
                    break
                score, change, board = min(tried, key=lambda each: each[0])
                made.append(change)
            if score == 1:
                self.found = self.found or made
                self.found = min(self.found, self.pared(made), key=self.cost)
            if 0 < len(self.found) <= 2:
                return

    def pared(self, changes: list[Change]) -> list[Change]:
        for change in changes:
            fewer = [each for each in changes if each is not change]
            if fewer and (board := self.with_all(fewer)) and self.score(board) == 1:
                changes = fewer
        return changes

    # Judging

    def answers(self, board: Board, most: int) -> list[Solution]:
        return list(up_to(most, board, self.coach.solver, self.coach.run))

    def score(self, board: Board) -> float:
        """1 for a board that will do, and more the further it is from that."""
        count, tick = len(self.answers(board, MOST_COUNTED)), self.coach.run.check
        if count == MOST_COUNTED:
            model = lowered(self.family.model(board, tick), TAKEN)
            return count + model.shown - len(Solver(model, tick).forced(SHORT_TRY) or ())
        if count == 1 and self.strength < len(GRADES) - 1:
            grade = coach_of(board, self.coach.solver, self.coach.run).verdict().word
            return 1 + max(GRADES.index(grade) - self.strength, 0) / len(GRADES)
        return count or inf

    def scored(self, board: Board, most: int) -> Iterator[tuple[float, Change, Board]]:
        """Changes that leave an answer: so many, with those where answers differ first; or all."""
        first, *others = (self.family.variables_in(board, each) for each in self.answers(board, 12))
        differing = {v for other in others for v in first ^ other}
        loose = {place for v in differing for place in self.family.answer.places(board, v)}
        changes = self.chance.shuffled(list(dict.fromkeys(self.changes(board, sorted(differing)))))
        changes.sort(
            key=lambda change: (not most and len(change.places), loose.isdisjoint(change.places))
        )
        left = most or len(changes)
        for change in changes:
            if (other := self.changed(board, change)) and (score := self.score(other)) < inf:
                yield score, change, other
                if score == 1 or not (left := left - 1):
                    return

    # Changes

    def changes(self, board: Board, differing: Sequence[int]) -> Iterator[Change]:
        orbit, answer = self.pairing.orbit, self.answers(board, 1)[0]
        for cell in board.cells if board.room_of else ():
            others = (at for at in board.neighbours(cell) if at not in board.room_at(cell))
            for near in filter(board.room_at, [*others, cell] if self.has_cages else others):
                joins = tuple(sorted(dict(zip(orbit(cell), orbit(near), strict=True)).items()))
                if board.room_at(cell) and (other := self.rejoined(board, joins)):
                    change = Change(tuple(at for at, _ in joins), joins)
                    yield change
                    cages = self.recaged(board, other, answer) if self.has_cages else ()
                    yield change._replace(clues=cages or self.reread(other, answer))
        for layer in (layer for layer in self.family.layout.layers if layer.has_clues):
            clues = board.clues_of(layer.name)
            numbers = {clue for clue in clues.values() if type(clue) is int}
            for place, clue in clues.items():
                steps = (
                    range(clue - LARGEST_STEP, clue + LARGEST_STEP + 1) if clue in numbers else ()
                )
                for number in sorted({*steps, *(numbers if steps else ())} - {clue}):
                    if layer.knows(str(number)) and number >= layer.token.least:
                        yield Change((place,), (), ((Site(layer.name, place), number),))
            yield from (
                self.shifts(board, layer.name) if layer.is_grid and not self.has_cages else ()
            )
        if isinstance(self.family.answer, Shading) and not self.family.layout.grids:
            true = self.family.variables_in(board, answer)
            for variable in differing:
                if clues_now := self.reread(
                    board, self.family.answer.solution(board, None, true ^ {variable})
                ):
                    yield Change(tuple(site.place for site, _ in clues_now), (), clues_now)

    def shifts(self, board: Board, layer: str) -> Iterator[Change]:
        clues, orbit = board.clues_of(layer), self.pairing.orbit
        for cell, near in ((at, near) for at in clues for near in board.neighbours(at)):
            moves = dict(zip(orbit(cell), orbit(near), strict=True))
            if all(at in clues and to not in clues for at, to in moves.items()):
                new = [(Site(layer, to), clues[at]) for at, to in moves.items()]
                gone = [(Site(layer, at), None) for at in moves]
                yield Change(tuple(sorted(moves)), (), tuple(sorted([*gone, *new], key=str)))

    def reread(self, board: Board, answer: Solution) -> tuple[tuple[Site, object], ...]:
        """The clues that must change for this to be an answer."""
        with suppress(Malformed):
            every = every_clue(board, answer).items()
            return tuple((at, new) for at, new in every if clue_at(board, at) not in (None, new))
        return ()

    def recaged(self, old: Board, new: Board, answer: Solution) -> tuple[tuple[Site, object], ...]:
        """A fresh clue for each cage that has changed."""
        cells = {cell for cage in set(new.rooms).difference(old.rooms) for cell in cage}
        gone: Clues = {
            site: None
            for site in spare_sites(old)
            if site.place in cells and site.layer == old.family.layout.grids[0].name
        }
        every = every_clue(new.with_changes(gone), answer).items()
        return tuple((gone | {at: clue for at, clue in every if at.place in cells}).items())

    def rejoined(self, board: Board, joins: Sequence[tuple[Cell, Cell]]) -> Board | None:
        """None if a room would part or vanish."""
        rooms = [None if room == NO_ROOM else room for room in board.room_of]
        for cell, near in joins:
            at = board.variable(cell) - 1
            rooms[at] = len(rooms) + at if near == cell else board.room_of[board.variable(near) - 1]
        pieces, more = rooms_from(rooms, board.width), sum(cell == near for cell, near in joins)
        is_whole = len(set(rooms)) == len(set(pieces)) == len(set(board.room_of)) + more
        return board.with_layers(rooms=pieces) if is_whole else None

    def changed(self, board: Board, change: Change) -> Board | None:
        """None if a clue then makes no sense, or a room that had just one has not."""
        if not (new := self.rejoined(board, change.joins) if change.joins else board):
            return None
        new = new.with_changes(dict(change.clues)) if change.clues else new
        if max(before := clues_by_room(board), default=2) == 1:
            after = clues_by_room(new)
            if max(after) > 1 or after.count(0) > before.count(0):
                return None
        return None if next(self.family.misprints(new), None) else new

    def with_all(self, changes: Sequence[Change]) -> Board | None:
        board: Board | None = self.puzzle
        for change in changes:
            board = board and self.changed(board, change)
        return board


def clues_by_room(board: Board) -> list[int]:
    return [sum(cell in board.clues for cell in room) for room in board.rooms]
