"""The editor's screen: what it shows, and what each key and click means. No terminal here."""

from dataclasses import replace
from math import dist

from ...puzzles.basics.plain_text import capital, visible
from ...puzzles.board.board import GridPuzzle
from ...puzzles.board.glyphs import Drawing, Figure, Glyph
from ...puzzles.board.places import Place, is_cell
from ...puzzles.setting.findings import choices, place_name, sentences, shared_glyphs, verdict
from ...solvers.errors import InputError
from ...solvers.states import Status
from ..games.actions import DIRECTIONS, WASD, Refused
from ..games.faces import (
    BARE,
    Accent,
    Face,
    Ground,
    Line,
    Look,
    add_edges,
    board_edges,
    faces_of,
    outlined,
)
from ..terminal.prose import button, flowed, key_at, key_lines, paragraph, side_by_side, stacked
from ..terminal.scene import Scene
from ..terminal.tiler import Tiler
from ..terminal.view import SIDEBAR, View, fitted, scrolled
from .drafts import DraftFile
from .tools import Lining, Painting, Tool, tools_for
from .watching import Watch

KEYS = ("Tab tool", "u undo", "y redo", "! survey", "^S save", "q save and quit")
LOOK_SECONDS, MOST_NAMED, WIDEST_SIDEBAR, LINES_BELOW = 0.05, 4, 56, 5


class Bench(Scene):
    def __init__(self, puzzle: GridPuzzle, file: DraftFile) -> None:
        self.puzzle, self.file, self.watch = puzzle, file, Watch(puzzle)
        self.past, self.future = list[GridPuzzle](), list[GridPuzzle]()
        self.tools = tools_for(puzzle)
        self.tool, self.cursor = self.tools[0], self.tools[0].places(puzzle)[0]
        self.news, self.shows_survey, self.was_busy, self.has_typed = "", True, True, False
        self.view, self.shown = View(self.look(), 1, 4), list[Line]()

    # Changes

    def adopt(self, puzzle: GridPuzzle) -> None:
        self.watch.stop()
        self.puzzle, self.watch = puzzle, Watch(puzzle)

    def change(self, puzzle: GridPuzzle, continues: bool = False) -> None:
        if puzzle != self.puzzle:
            self.past += [] if continues else [self.puzzle]
            self.future = []
            self.adopt(puzzle)

    def travel(self, source: list[GridPuzzle], target: list[GridPuzzle], verb: str) -> None:
        self.tool.typed = ""
        if source:
            target.append(self.puzzle)
            self.adopt(source.pop())
        else:
            self.news = f"There is nothing to {verb}."

    def save(self) -> bool:
        try:
            self.file.save(self.puzzle)
        except InputError as error:
            self.news = f"Not saved: {error}."
            return False
        self.news = f"Saved to {self.file.path}."
        return True

    # Keys and the mouse

    def press(self, key: str) -> None:
        self.news, way = "", key.removeprefix("s-")
        if self.tool.pending and (way in ("tab", "q", "c-s") or key.startswith("tool:")):
            # What looks drawn must not be left behind.
            self.type("enter")
            if self.tool.pending:
                self.news += " Escape drops it."
                return
        if isinstance(self.tool, Painting) and key in WASD:
            key, way = "s-", WASD[key]
        if way in DIRECTIONS:
            self.select(self.towards(DIRECTIONS[way]), is_drag=key.startswith("s-"))
        elif way == "tab" or key.startswith("tool:"):
            step = self.tools.index(self.tool) + (1 if key == "tab" else -1)
            self.take(self.tools[(step if way == "tab" else int(key[5:])) % len(self.tools)])
        elif key == "u":
            self.travel(self.past, self.future, "undo")
        elif key == "y":
            self.travel(self.future, self.past, "redo")
        elif key == "!":
            self.shows_survey = not self.shows_survey
        elif key == "c-s":
            self.save()
        elif key == "q":
            self.closed = True
        elif (
            len(key) == 1
            or key in ("enter", "backspace", "delete")
            or isinstance(self.tool, Lining)
        ):
            self.type(key)
        else:
            self.tool.leave()

    def type(self, key: str) -> None:
        """The keys of one clue are one move."""
        typed, before = self.tool.typed, self.puzzle
        try:
            puzzle = self.tool.press(before, self.cursor, key)
        except Refused as refusal:
            self.news, self.has_typed = str(refusal), bool(typed) and self.has_typed
            return
        goes_on = bool(typed) and self.tool.typed == typed + key and self.has_typed
        self.change(puzzle, goes_on)
        self.has_typed = goes_on or self.puzzle is not before

    def take(self, tool: Tool) -> None:
        self.tool.leave()
        self.tool, self.cursor = tool, self.nearest(tool, self.cursor)

    def nearest(self, tool: Tool, point: Place) -> Place:
        return min(tool.places(self.puzzle), key=lambda place: dist(place, point))

    def towards(self, way: Place) -> Place:
        """The nearest of the tool's places that way, and straight ahead if there is one."""
        (r, c), (down, across) = self.cursor, way
        places = self.tool.places(self.puzzle)
        ahead = [at for at in places if (at[0] - r) * down + (at[1] - c) * across > 0]
        return min(
            ahead, key=lambda at: dist(at, (r + down / 2, c + across / 2)), default=self.cursor
        )

    def select(self, place: Place, is_drag: bool = False) -> None:
        if place != self.cursor:
            if is_drag:
                self.change(self.tool.drag(self.puzzle, self.cursor, place))
            self.cursor = place
            self.tool.leave()

    def click(self, x: int, y: int, left: bool) -> None:
        self.news = ""
        if key := key_at(self.shown, x, y):
            self.press(key)
        elif x <= self.view.size(len(self.view.rows), len(self.view.columns))[0]:
            self.select(self.nearest(self.tool, self.view.point_at(x, y - 1)))
            if not left:
                self.type(" " if isinstance(self.tool, Painting) else "delete")

    def drag(self, x: int, y: int) -> None:
        point = self.view.point_at(x, y - 1)
        if dist(place := self.nearest(self.tool, point), point) < 0.45:
            self.select(place, is_drag=dist(place, self.cursor) < 1.5)

    # Drawing

    @property
    def wait(self) -> float | None:
        return LOOK_SECONDS if self.was_busy else None

    def doubted(self) -> list[Place]:
        """Where answers differ, unless candidates show that, or they share nothing at all."""
        found = self.watch.survey
        return found.ambiguous if found.shared and not found.candidates else []

    def legend(self) -> str:
        found = self.watch.survey
        meanings = {
            "Small digits are the true candidates.": choices(found),
            "? marks where answers differ.": self.doubted(),
            "The answers share nothing yet.": found.count and not found.shared,
            "! marks what clashes.": found.diagnosis and found.diagnosis.places,
            "A clue that could go fades.": found.spare,
        }
        return " ".join(words for words, is_shown in meanings.items() if is_shown)

    def look(self) -> Look:
        drawing, found = self.puzzle.family.drawing(self.puzzle), self.watch.survey
        own = shared_glyphs(found) if self.shows_survey else []
        faces, blank = faces_of([*drawing.glyphs, *own], Ground.PAPER), Face("", Ground.PAPER)
        edges = outlined(add_edges(dict(board_edges(drawing)), own), set(self.tool.pending))
        accents = dict.fromkeys((glyph.at for glyph in own if is_cell(glyph.at)), Accent.OWN)
        notes = choices(found) if self.shows_survey else {}
        if self.shows_survey:
            accents |= dict.fromkeys(found.spare, Accent.DONE)
            accents |= dict.fromkeys(self.doubted(), Accent.WANTED)
        clash = found.diagnosis.places if found.diagnosis else self.watch.places
        accents |= dict.fromkeys(clash, Accent.BROKEN)
        for place, accent in accents.items():
            if float in map(type, place):
                edges[place] = edges.get(place, BARE)._replace(accent=accent)
        for place in faces.keys() | accents.keys() | notes.keys():
            face = faces.get(place, blank)
            faces[place] = face._replace(
                accent=accents.get(place, face.accent), notes=tuple(notes.get(place, ()))
            )
        if not is_cell(self.cursor) and not (self.cursor[0] % 1 and self.cursor[1] % 1):
            edge = edges.get(self.cursor, BARE)
            edges[self.cursor] = edge._replace(sign=edge.sign or "◆", accent=Accent.CITED)
        digits = max([1, *(len(face.text) for at, face in faces.items() if drawing.has(at))])
        drawing = with_margins(
            drawing, [at for tool in self.tools for at in tool.places(self.puzzle)]
        )
        return Look(
            drawing,
            digits,
            lambda at: faces.get(at, blank),
            edges,
            is_ruled=True,
            paper=Ground.PAPER,
        )

    def words(self, width: int) -> list[list[Line]]:
        found, watch, tool = self.watch.survey, self.watch, self.tool
        status = f"Not a puzzle yet: {watch.trouble}." if watch.trouble else verdict(found)
        status += " Surveying..." if self.was_busy else ""
        is_bad = watch.trouble or found.status == Status.UNSOLVABLE
        tabs = [
            (
                button("class:selection" if each is tool else "class:keypad", f"tool:{n}"),
                f"{'>' if each is tool else ' '}{each.name} ",
            )
            for n, each in enumerate(self.tools)
        ]
        here = [capital(place_name(self.puzzle, self.cursor))]
        here += [f"may be {' '.join(some)}" for some in [choices(found).get(self.cursor)] if some]
        here += [f"so far {tool.clue}"] if isinstance(tool, Lining) and str(tool.clue) else []
        findings = list(sentences(found, MOST_NAMED))[bool(found.ambiguous) :]
        if found.questions and not (self.was_busy or watch.trouble):
            findings.append(f"Not settled in time: {'; '.join(found.unsettled)}.")
        return [
            paragraph("class:alarm" if is_bad else "class:title", status, width),
            [*flowed(tabs, width, 1), *paragraph("", self.news or tool.help, width)],
            paragraph("", f"{', '.join(here)}.", width),
            paragraph("", " ".join(findings) if self.shows_survey else "", width),
            paragraph("class:quiet", self.legend() if self.shows_survey else "", width),
        ]

    def lines(self, width: int, height: int) -> list[Line]:
        self.was_busy = self.watch.is_busy
        view = fitted(self.look(), width, height - 1, False)
        across, state = view.whole[0], "saved" if self.file.has(self.puzzle) else "not saved"
        title = f" {self.puzzle.family.title} {self.puzzle.width}x{self.puzzle.height}"
        top: Line = [("class:title", title), ("", visible(f"   {self.file.path}, {state}"))]
        if width - across > SIDEBAR and height >= 12:
            room = min(width - across - 1, WIDEST_SIDEBAR)
            keys = key_lines(KEYS, room)
            words = [*stacked(self.words(room)), *[[]] * height][: height - 1 - len(keys)]
            body = side_by_side(self.board(view, across, height - 1), across + 1, [*words, *keys])
        else:
            board = self.board(view, width, height - 1 - LINES_BELOW)
            below = [line for block in self.words(width) for line in block]
            del below[max(height - 2 - len(board), 0) :]
            body = [*board, *below, *key_lines(KEYS, width)]
        self.shown = [top, *body]
        return self.shown

    def board(self, view: View, width: int, height: int) -> list[Line]:
        (rows, columns), puzzle = view.room_for(width, height), self.puzzle
        focus = int(self.cursor[0]), int(self.cursor[1])
        self.view = view._replace(
            rows=scrolled(self.view.rows.start, focus[0], rows, puzzle.height),
            columns=scrolled(self.view.columns.start, focus[1], columns, puzzle.width),
        )
        is_on_edge = bool(self.cursor[0] % 1) != bool(self.cursor[1] % 1)
        return list(Tiler(self.view, None if is_on_edge else self.cursor, focus).lines())


def with_margins(drawing: Drawing, places: list[Place]) -> Drawing:
    """A margin is shown even while it has no clue."""
    outside = {at for at in places if is_cell(at) and not drawing.has(at)} - drawing.at.keys()
    return replace(drawing, glyphs=[*drawing.glyphs, *(Glyph(Figure.NUMBER, at) for at in outside)])
