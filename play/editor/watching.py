"""Surveys the draft on a thread of its own, so that no key waits for a solver."""

from threading import Thread

from ...puzzles.basics.plain_text import plural
from ...puzzles.board.board import Board, GridPuzzle
from ...puzzles.board.layers import RoomPer
from ...puzzles.board.places import Place
from ...puzzles.reasoning.coach import coach_of
from ...puzzles.setting.surveying import SURVEY_SECONDS, Survey
from ...solvers.registry import own_backend
from ...solvers.run import Run


def lacking_rooms(puzzle: GridPuzzle) -> str | None:
    rooms = puzzle.family.layout.rooms
    if (
        isinstance(puzzle, Board)
        and rooms
        and rooms.one_per == RoomPer.ROW
        and not rooms.fit(puzzle)
    ):
        return f"it has {plural(len(puzzle.rooms), 'room')}, and needs {puzzle.height}"
    return None


class Watch:
    """`trouble` says why the draft is no puzzle yet, if it is not, and `places` where."""

    def __init__(self, puzzle: GridPuzzle) -> None:
        self.run = Run(SURVEY_SECONDS)
        self.survey = Survey(coach_of(puzzle, own_backend("propagation"), self.run))
        self.trouble, self.places = "", list[Place]()
        self.thread = Thread(target=self.work, args=(puzzle,), daemon=True)
        self.thread.start()

    def work(self, puzzle: GridPuzzle) -> None:
        try:
            misprints = list(puzzle.family.misprints(puzzle)) if isinstance(puzzle, Board) else []
            if misprints:
                self.trouble, self.places = misprints[0][1], [place for place, _ in misprints]
            elif lacking := lacking_rooms(puzzle):
                self.trouble = lacking
            else:
                self.survey.make()
        except Exception as error:  # Whatever befalls the survey, the draft must not be lost.
            self.trouble = str(error) or type(error).__name__

    @property
    def is_busy(self) -> bool:
        return self.thread.is_alive()

    def stop(self) -> None:
        self.run.deadline = 0
