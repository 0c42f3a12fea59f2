"""Solves a Mosaic as a person would: one step at a time, always by the simplest rule open."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ...board import Cell, Picture
from . import Mosaic
from .deduction import AS_BITS, OVERLAP, SINGLE, Deduction

RULES = ("single", "overlap", "suppose", "search")


class Step(NamedTuple):
    rule: str
    # The step follows from these clues and the cells settled before it.
    clues: tuple[Cell, ...]
    black: tuple[Cell, ...]
    white: tuple[Cell, ...]
    # For a supposition, what follows from the wrong colour; the last link is the broken clue.
    chain: tuple["Step", ...] = ()


class Solver:
    """Works in rounds. A round is all the moves of one rule that are open when it begins."""

    def __init__(
        self, puzzle: Mosaic, answer: Picture, tick: Callable[[], None], known: Iterable[Cell] = ()
    ) -> None:
        self.puzzle, self.width, self.tick = puzzle, puzzle.width, tick
        self.answer = "".join(answer).encode().translate(AS_BITS)
        self.clues = [at for at, mark in enumerate("".join(puzzle.rows)) if mark != "."]
        settled = {r * self.width + c for r, c in known}
        self.rules = Deduction(self.width, self.answer, tick)
        self.rules.begin(self.clues, settled)
        self.unsettled = len(self.answer) - len(settled)
        self.touched = list(self.clues)
        self.pairs: deque[Any] = deque()
        self.suspects: deque[int] = deque()
        # For each rule, the size of its smallest round, leaving out the board's last tenth.
        self.narrowest: dict[str, int] = {}

    def logic(self) -> Iterator[Step]:
        """Steps until the board is settled or the three rules of logic are stuck."""
        while self.unsettled:
            self.tick()
            if self.touched:
                yield from self.single_round()
            elif step := self.next_overlap() or self.next_supposition():
                yield step
            else:
                return

    def steps(self) -> Iterator[Step]:
        while self.unsettled:
            yield from self.logic()
            if self.unsettled:
                cell = self.rules.best_reveal()
                yield self.made("search", self.linked_clues(cell), [cell])

    def note_round(self, rule: str, moves: int) -> None:
        if moves and (rule != "single" or 10 * self.unsettled > len(self.answer)):
            self.narrowest[rule] = min(moves, self.narrowest.get(rule, moves))

    def single_round(self) -> Iterator[Step]:
        moves, self.touched = self.rules.moves(sorted(set(self.touched)), SINGLE), []
        self.note_round("single", len(moves))
        for dark, light, *_ in moves:
            for _, _, blacks, whites, _ in self.rules.moves([max(dark, light)], SINGLE):
                yield self.made("single", [max(dark, light)], blacks + whites)

    def next_overlap(self) -> Step | None:
        for fresh in (False, True):
            if fresh:
                self.pairs.extend(self.rules.moves(self.clues, OVERLAP))
                self.note_round("overlap", len(self.pairs))
            while self.pairs:
                pair = self.pairs.popleft()[:2]
                for dark, light, blacks, whites, _ in self.rules.moves([min(pair)], OVERLAP):
                    if {dark, light} == set(pair):
                        return self.made("overlap", [dark, light], blacks + whites)
        return None

    def next_supposition(self) -> Step | None:
        for fresh in (False, True):
            if fresh:
                chains = {cell: self.chain(cell) for cell in self.rules.open_cells()}
                refuted = [cell for cell, chain in chains.items() if chain]
                self.suspects.extend(sorted(refuted, key=lambda cell: len(chains[cell])))
                self.note_round("suppose", len(refuted))
            while self.suspects:
                if chain := self.chain(cell := self.suspects.popleft()):
                    step = self.made("suppose", [], [cell])
                    clues = dict.fromkeys(link.clues[0] for link in chain)
                    return step._replace(clues=tuple(clues), chain=chain)
        return None

    def chain(self, cell: int) -> tuple[Step, ...]:
        """The moves from a cell's wrong colour that the contradiction rests on."""
        links: list[Step] = []
        wanted: set[Cell] = set()
        for dark, light, blacks, whites, possible in reversed(self.rules.refutation(cell)):
            black = tuple(c for c in self.cells(blacks) if c in wanted)
            white = tuple(c for c in self.cells(whites) if c in wanted)
            if black or white or not possible:
                clues = self.cells([max(dark, light)])
                rule = "single" if possible else "too few" if dark >= 0 else "too many"
                links.append(Step(rule, clues, black, white))
                wanted.update(self.puzzle.block(clues[0]))
        return tuple(reversed(links))

    def linked_clues(self, place: int) -> list[int]:
        """The clues that a chain of unsettled cells links to this one."""
        unsettled = set(self.cells(self.rules.open_cells()))
        queue, clues = [divmod(place, self.width)], set()
        for cell in queue:
            for clue in self.puzzle.block(cell):
                if clue in self.puzzle.clues and clue not in clues:
                    clues.add(clue)
                    fresh = unsettled.intersection(self.puzzle.block(clue))
                    unsettled -= fresh
                    queue += fresh
        return sorted(r * self.width + c for r, c in clues)

    def cells(self, places: Iterable[int]) -> tuple[Cell, ...]:
        return tuple([divmod(place, self.width) for place in places])

    def made(self, rule: str, clues: list[int], places: list[int]) -> Step:
        self.touched += self.rules.settle(places)
        self.unsettled -= len(places)
        black = self.cells(place for place in places if self.answer[place])
        white = self.cells(place for place in places if not self.answer[place])
        return Step(rule, self.cells(clues), black, white)
