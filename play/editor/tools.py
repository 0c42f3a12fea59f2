"""A tool for each layer of a board. Each turns keys into a new board, or raises Refused."""

from collections.abc import Sequence
from typing import Any

from ...puzzles.answers.digits import Digits
from ...puzzles.board.board import NUMBER, WALLS, Board, GridPuzzle, Site
from ...puzzles.board.floods import NO_ROOM, rooms_from
from ...puzzles.board.glyphs import Figure
from ...puzzles.board.layers import Clue, Layer, Rooms
from ...puzzles.board.layout import joined
from ...puzzles.board.places import Cell, Place, cells_at, cells_of
from ...puzzles.rules.variants.forms import Form
from ...puzzles.rules.variants.listing import Listing
from ..games.actions import Refused

CLEARING, LONGEST = ("backspace", "delete"), 12


class Tool:
    """`typed` is what has been typed at the selection so far."""

    name = help = typed = ""
    # The cells of a clue that is not yet finished.
    pending: Sequence[Cell] = ()

    def places(self, board: GridPuzzle) -> Sequence[Place]:
        return cells_of(board.width, board.height)

    def press(self, board: Any, at: Place, key: str) -> GridPuzzle:
        raise NotImplementedError

    def drag(self, board: Any, source: Place, at: Place) -> GridPuzzle:
        return board  # type: ignore[no-any-return]

    def leave(self) -> None:
        """The selection has moved."""
        self.typed = ""


class Typing(Tool):
    """A clue is typed as the text has it, and stands as soon as it is one."""

    def __init__(self, layer: Layer) -> None:
        self.layer, self.name = layer, layer.name.capitalize()
        self.takes_spaces = getattr(layer, "takes_lines", False)
        self.help = f"Type {layer.token.expected}. Backspace clears."
        self.help += " A ? is a clue that is not told." * ("?" in layer.token.expected)

    def places(self, board: GridPuzzle) -> Sequence[Place]:
        return board.family.layout.places(board.width, board.height)[self.layer.name]

    def press(self, board: Board, at: Place, key: str) -> Board:
        if key in (*CLEARING, "enter") or (key == " " and not self.takes_spaces):
            self.typed, nothing = "", self.layer.meaning("0") if self.takes_spaces else None
            return board if key == "enter" else self.with_clue(board, at, nothing)
        if (clue := self.layer.token.read((typed := self.typed + key).strip())) is None:
            # The beginning of a clue, such as the 2 of 2e, waits for the rest.
            is_fresh = self.typed and self.layer.token.read(key) is not None
            if not is_fresh or (key.isdigit() and self.typed.isdigit()):
                self.typed = typed[-LONGEST:]
                raise Refused(f"{self.typed} is no clue yet. {self.help}")
        self.typed = typed if clue is not None and self.could_hold(board, clue) else key
        if (clue := self.layer.token.read(self.typed.strip())) is None:
            raise Refused(self.help)
        return self.with_clue(board, at, clue)

    def could_hold(self, board: Board, clue: object) -> bool:
        """A second digit lengthens a number only where there are such numbers."""
        answer = board.family.answer
        if not isinstance(clue, int):
            return True
        if self.layer.name == "givens" and isinstance(answer, Digits) and answer.fills_cells:
            return clue in answer.values(board)
        return not (board.family.layout.is_packed and clue > 9)

    def with_clue(self, board: Board, at: Place, clue: object) -> Board:
        return board.with_changes({Site(self.layer.name, at): clue})


class Painting(Tool):
    """Walls follow from the rooms, so none is ever left loose."""

    def __init__(self, layer: Rooms) -> None:
        self.layer, self.name = layer, "Cages" if layer.figure == Figure.CAGE else "Walls"
        room = "cage" if layer.figure == Figure.CAGE else "room"
        self.help = (
            f"Space walls off a new {room}. Shift and an arrow, wasd or a drag takes it on to the "
            "next cell." + " # makes a hole." * bool(layer.holes)
        )

    def press(self, board: Board, at: Place, key: str) -> Board:
        if key in (" ", "enter") or (key in ("#", "@") and self.layer.holes):
            return self.labelled(board, at, len(board.cells) if key in (" ", "enter") else NO_ROOM)
        raise Refused(self.help)

    def drag(self, board: Board, source: Place, at: Place) -> Board:
        return self.labelled(board, at, board.layers[self.layer.name][board.variable(source) - 1])

    def labelled(self, board: Board, at: Place, label: int) -> Board:
        """A room that is cut in two becomes two. Others that lie in pieces stay as they are."""
        labels = [None if room == NO_ROOM else room for room in board.layers[self.layer.name]]
        number = board.variable(at) - 1
        cut, labels[number] = labels[number], None if label == NO_ROOM else label
        rooms = joined(rooms_from(labels, board.width), labels, set(labels) - {cut, None})
        layers: dict[str, tuple[object, ...]] = {self.layer.name: rooms}
        if board.inner_walls:
            changed = board.with_layers(**layers)
            layers[WALLS] = tuple(edge for edge in board.inner_walls if is_inside(changed, edge))
        return board.with_layers(**layers)


def is_inside(board: Board, edge: Place) -> bool:
    one, other = cells_at(edge)
    return other in board.room_at(one)


class Lining(Tool):
    """For the lines, cages and dots of an added rule."""

    def __init__(self, rule: Any) -> None:
        self.rule, self.name, self.word = rule, rule.name.capitalize(), rule.sorts[0]
        words = " / changes its word." * bool(rule.sorts[1:])
        numbers = " Type its number." * bool(rule.numbers[1])
        self.help = (
            f"Space, Shift and an arrow, or a drag takes cells in turn.{numbers}{words} "
            "Enter places it, and Escape drops it. Backspace removes the one here."
        )

    def places(self, board: GridPuzzle) -> Sequence[Place]:
        outside = self.rule.form in (Form.MARGIN, Form.SLOPE)
        rows, columns = (range(-outside, side + outside) for side in (board.height, board.width))
        return [(r, c) for r in rows for c in columns]

    @property
    def clue(self) -> Clue:
        return Clue(
            tuple(self.pending), self.word, tuple(map(int, self.typed.replace(",", " ").split()))
        )

    def leave(self) -> None:
        pass

    def drag(self, board: Board, source: Place, at: Place) -> Board:
        before = [*self.pending] or [source]
        self.pending = before[:-1] if before[-2:] == [at, source] else [*before, at]
        return board

    def press(self, board: Board, at: Place, key: str) -> Board:
        name, sorts = self.rule.layer.name, self.rule.sorts
        if key == " ":
            self.pending = (
                [cell for cell in self.pending if cell != at]
                if at in self.pending
                else [*self.pending, at]
            )
        elif key == "/":
            self.word = sorts[(sorts.index(self.word) + 1) % len(sorts)]
        elif key in (*"0123456789,",) and len(self.typed) < 20:
            self.typed += key
        elif key in (*CLEARING, "escape") and (self.pending or self.typed or key == "escape"):
            self.pending, self.typed = (), ""
        elif key in CLEARING:
            gone = [clue for clue in board.layers[name] if at in clue.cells][-1:]
            return board.with_layers(
                **{name: tuple(c for c in board.layers[name] if c not in gone)}
            )
        elif key == "enter":
            clues = self.rule.parted(self.clue._replace(cells=tuple(self.pending) or (at,)))
            if flaw := next(filter(None, (self.rule.flaw(board, clue) for clue in clues)), None):
                raise Refused(f"Not placed: {flaw}.")
            self.pending, self.typed = (), ""
            return board.with_layers(**{name: tuple(dict.fromkeys([*board.layers[name], *clues]))})
        else:
            raise Refused(self.help)
        return board


class Numbering(Tool):
    name, help = "Number", "Type what follows the kind, with a space between numbers."

    def press(self, board: Board, at: Place, key: str) -> Board:
        after = board.family.layout.after_kind
        assert after
        typed = self.typed + key if key in (*"0123456789 ",) else ""
        numbers = tuple(map(int, typed.split()))
        if len(numbers) > after.most or max(numbers, default=0) > len(board.cells):
            typed, numbers = key, tuple(map(int, key.split()))
        self.typed = typed
        if not any(numbers) and after.sample:
            raise Refused(self.help)
        return board.with_layers(**{NUMBER: numbers or after.usual})


class Walling(Tool):
    """For a path board."""

    name, help = "Walls", "Space puts a wall, or takes it away. S moves the start here."

    def press(self, board: Any, at: Place, key: str) -> GridPuzzle:
        (r, c), own = at, board.rows[at[0]][at[1]]
        if key not in (" ", "#", "s", "S", *CLEARING) or own == "S":
            raise Refused(self.help)
        mark = "S" if key in ("s", "S") else "." if own == "#" or key in CLEARING else "#"
        rows = [row.replace("S", ".") if mark == "S" else row for row in board.rows]
        rows[r] = rows[r][:c] + mark + rows[r][c + 1 :]
        return board.with_rows(rows)  # type: ignore[no-any-return]


def tools_for(puzzle: GridPuzzle) -> list[Tool]:
    if not isinstance(puzzle, Board):
        return [Walling()]
    layout = puzzle.family.layout
    tools: list[Tool] = [Typing(layer) for layer in layout.layers if layer.has_clues]
    tools.sort(key=lambda tool: len(tool.places(puzzle)) != len(puzzle.cells))
    tools += (Painting(layer) for layer in layout.layers if isinstance(layer, Rooms))
    tools += map(Lining, puzzle.family.rules_of(Listing))
    return [*tools, Numbering()] if layout.after_kind else tools
