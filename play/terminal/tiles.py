"""The characters and styles of one cell, edge or corner. Few differ, so each is worked out once."""

from functools import lru_cache
from typing import NamedTuple

from ...puzzles.board.glyphs import Figure, Ruling
from ..games.faces import SOLID, Accent, Edge, Face, Ground, Piece

# By the arms that a corner has: up 1, right 2, down 4, left 8.
HEAVY, LIGHT = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
# The same with no arms doubled, those up and down, those across, and all.
CAGE_CORNERS = LIGHT, " ║─╙║║╓╟─╜─╨╖╢╥╫", " │═╘││╒╞═╛═╧╕╡╤╪", " ║═╚║║╔╠═╝═╩╗╣╦╬"
# By the solid cells at a corner: upper left 1, upper right 2, lower left 4, lower right 8.
QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
SMALL = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
TO_ASCII = (
    str.maketrans(
        "█▒·•◉◆◇△×÷○●♣★↑↓→←▲▼◀▶…⁰¹²³⁴⁵⁶⁷⁸⁹" + "━┃═║╌╎╍╏─│" + "╹╺┗╻┏┣╸┛┻┓┫┳╋" + "╵╶└╷┌├╴┘┴┐┤┬┼",
        "##.+@@+^x/o@T*^v><^v<>~0123456789" + "-|=H.:~!  " + "|-+|++-++++++" + "." * 13,
    )
    | str.maketrans(dict.fromkeys(QUARTERS[1:-1], " "))
    | str.maketrans(dict.fromkeys("╙╓╟╜╨╖╢╥╫╘╒╞╛╧╕╡╤╪╚╔╠╝╩╗╣╦╬", "+"))
    | str.maketrans("↖↗↙↘░−◌", "`',.:-o")
)
BRACKETS = {Accent.BROKEN: "!!", Accent.WANTED: "??", Accent.CITED: "()"}
FLAGS = {Accent.BROKEN: "!", Accent.WANTED: "?", Accent.CITED: "*"}
# What crosses each side of a cell: up, right, down and left.
Arms = tuple[Figure | None, ...]
Pieces = tuple[Piece, ...]
remembered = lru_cache(8192)


class Pattern(NamedTuple):
    """What all the tiles of a board have in common."""

    wide: int
    high: int
    ruling: Ruling
    has_cages: bool
    paper: str

    def named(self, ground: str) -> str:
        """Black is lighter where walls must show on it."""
        return f"{ground}.room" if self.ruling == Ruling.ROOMS else ground


def bits(flags: tuple[object, ...]) -> int:
    return sum(1 << at for at, flag in enumerate(flags) if flag)


def stroke(figure: Figure | None, is_upright: bool, otherwise: str = "") -> str:
    return figure.symbol[is_upright] if figure else otherwise


# Cells


def fill_of(face: Face, pattern: Pattern) -> str:
    if face.ground == Ground.WALL and pattern.ruling == Ruling.ROOMS:
        return "▒"
    return "█" if face.ground in SOLID and not face.is_split else " "


def core_of(face: Face, arms: Arms, pattern: Pattern) -> str:
    if face.text:
        return face.text
    for link in filter(None, arms):
        if link.symbol != Figure.LINE.symbol:
            return link.symbol[2:] or link.symbol[link in arms[::2]]
    if any(arms):
        return HEAVY[bits(arms)]
    return "·" if face.ground == Ground.WHITE else fill_of(face, pattern)


def inked(text: str, face: Face, pattern: Pattern, is_selected: bool, ink: str = "") -> Pieces:
    name, pieces = pattern.named(face.ground), list[Piece]()
    accent = "class:selection" if is_selected else f"class:{face.accent}.{face.ground}"
    ink = "" if is_selected or face.accent in FLAGS else ink
    for mark in text:
        own = "class:line" if mark in HEAVY[1:] + "═║" else "class:dot" if mark == "·" else ""
        # A solid block takes the colour that text has behind it.
        style = f"class:solid.{name}" if mark == "█" else f"{own} {accent} {ink}"
        pieces.append((f"class:{name} {style}", mark))
    return tuple(pieces)


def note_lines(notes: tuple[str, ...], wide: int, high: int) -> list[str]:
    """Each digit keeps a place of its own where there is room for nine."""
    if high >= 3 and set(notes) <= set("123456789"):
        rows = (" ".join(n if n in notes else " " for n in row) for row in ("123", "456", "789"))
        return [row.translate(SMALL).center(wide) for row in rows]
    joint, lines = " " if any(len(note) > 1 for note in notes) else "", [""]
    for note in notes:
        if len(lines[-1] + joint + note) > wide and lines[-1]:
            lines.append("")
        lines[-1] = (lines[-1] + joint + note).strip()
    if lines[high:]:
        last = lines[high - 1]
        if len(last) >= wide:
            last = last.rpartition(" ")[0] if joint else last[:-1]
        lines[high - 1] = last + "+"
    return [line[:wide].translate(SMALL) for line in lines[:high]]


def middle_line(face: Face, arms: Arms, pattern: Pattern, is_selected: bool) -> str:
    wide, fill, core = pattern.wide, fill_of(face, pattern), core_of(face, arms, pattern)
    left, right = stroke(arms[3], False, fill), stroke(arms[1], False, fill)
    marks = "[]" if is_selected else BRACKETS.get(face.accent, "")
    core = core.strip("()") if marks else core
    spare = wide - len(core)
    line = left * (spare - spare // 2) + core + right * (spare // 2)
    if marks and spare > 0:
        return marks[0] + line[1:-1] + marks[1] if spare > 1 else marks[0].replace("[", ">") + core
    if face.ground == Ground.WHITE and face.text and spare > 0:
        return line[: spare - spare // 2 - 1] + "·" + line[spare - spare // 2 :]
    return line[:wide]


@remembered
def cell_tile(face: Face, arms: Arms, pattern: Pattern, is_selected: bool) -> tuple[Pieces, ...]:
    wide, high, fill = pattern.wide, pattern.high, fill_of(face, pattern)
    if face.is_split:
        return split_tile(face, pattern, is_selected)
    if face.badge:
        return badged_tile(face, arms, pattern, is_selected)
    top = bool(face.small) and high > 1
    middle = high // 2 if top else (high - 1) // 2
    texts = [stroke(arms[0], True, fill).center(wide, fill)] * middle
    texts += [middle_line(face, arms, pattern, is_selected)]
    texts += [stroke(arms[2], True, fill).center(wide, fill)] * (high - middle - 1)
    lines = [inked(text, face, pattern, is_selected) for text in texts]
    if face.notes:
        notes = note_lines(face.notes, wide - (is_selected and high < 3), high - top)
        first = top + (high - top - len(notes)) // 2
        for at, text in enumerate(notes, first):
            if is_selected and at == first and len(text.rstrip()) < wide:
                text = ">" + text.removeprefix(" ")
            lines[at] = inked(text.ljust(wide)[:wide], face, pattern, is_selected, "class:note")
    if top:
        lines[0] = inked(face.small.ljust(wide), face, pattern, is_selected, small_ink(face))
    return tuple(lines)


def badged_tile(face: Face, arms: Arms, pattern: Pattern, is_selected: bool) -> tuple[Pieces, ...]:
    """The badge is at the lower right. The rest of the cell makes way for it."""
    narrow = pattern._replace(wide=pattern.wide - len(face.badge))
    lines = cell_tile(face._replace(badge=""), arms, narrow, is_selected)
    fill = fill_of(face, pattern) * len(face.badge)
    ends = [*[fill] * (len(lines) - 1), face.badge]
    return tuple(
        line + inked(end, face, pattern, is_selected) for line, end in zip(lines, ends, strict=True)
    )


def small_ink(face: Face) -> str:
    return f"class:small.{face.ground} " + (
        f"class:done.{face.ground}" if face.is_small_done else ""
    )


def split_tile(face: Face, pattern: Pattern, is_selected: bool) -> tuple[Pieces, ...]:
    """With one line, the sum for down goes on the border below."""
    wide, high, lines = pattern.wide, pattern.high, []
    if high == 1:
        text = ((">" if is_selected else "") + (face.text and face.text + "→")).rjust(wide)[:wide]
        return (inked(text, face, pattern, is_selected),)
    for n in range(high):
        line = (" " * ((2 * n + 1) * wide // (2 * high)) + "\\").ljust(wide)
        if n == 0:
            line = ">" + line[1:] if is_selected else line
            line = line[: wide - len(face.text)] + face.text
        is_down = n == high - 1
        line = face.small + line[len(face.small) :] if is_down else line
        part = face._replace(accent=Accent.NONE) if n and face.accent == Accent.DONE else face
        lines.append(inked(line, part, pattern, is_selected, small_ink(face) if is_down else ""))
    return tuple(lines)


@remembered
def compact_tile(
    face: Face,
    arms: Arms,
    pattern: Pattern,
    is_selected: bool,
    walls: tuple[bool, bool],
    shade: str,
) -> Pieces:
    """`walls` are those left of it and below it. The second is an underline."""
    has_side = pattern.ruling == Ruling.ROOMS
    core, wide = core_of(face, arms, pattern), pattern.wide + 1 - has_side - len(face.badge)
    fill = stroke(arms[3], False, fill_of(face, pattern))
    if core == "●" and (arms[0] or arms[2]):
        core = "▲" if arms[0] else "▼"
    core = "".join(note_lines(face.notes, wide - 1, 1)) or core
    dot = "·" if face.ground == Ground.WHITE and face.text else ""
    flag = ">" if is_selected else FLAGS.get(face.accent, dot)
    side = fill if arms[3] or not walls[0] else "┃"
    text = (side if has_side else "") + (flag + core)[-wide:].rjust(wide, fill) + face.badge
    if walls[0] and not has_side and text[0] in " █":
        text = "┃" + text[1:]
    if walls[1]:
        text = text.replace(" ", "_").replace("█", "_")
    pieces = inked(text, face, pattern, is_selected)
    shade = "" if is_selected or face.accent in FLAGS else shade
    styled = []
    for n, (style, mark) in enumerate(pieces):
        is_wall = mark == "_" or (n == 0 and walls[0] and mark == "┃")
        rule = "class:rooms" if is_wall else "underline" if walls[1] else ""
        styled.append((f"{style} {shade} {rule}", mark))
    return tuple(styled)


# Borders


def backdrop(grounds: tuple[str, ...], pattern: Pattern, is_walled: bool) -> tuple[str, str]:
    """The style among four cells in reading order, and the block that fills out any solid ones.

    A wall takes a whole character, so a solid cell runs on behind it rather than shrink to a bar.
    """
    dark = max((ground for ground in grounds if ground in SOLID), key=grounds.count, default=None)
    others = set(grounds) - SOLID - {Ground.MARGIN}
    light = others.pop() if len(others) == 1 else pattern.paper
    is_outer = is_walled or Ground.MARGIN in grounds
    if light in (Ground.LEGAL, Ground.LOOSE) or (is_outer and light != Ground.WHITE):
        light = pattern.paper
    if not dark:
        return f"class:{light}", ""
    if is_walled:
        return f"class:{pattern.named(dark)}", ""
    solid = bits(tuple(ground in SOLID for ground in grounds))
    if dark == Ground.WALL and pattern.ruling == Ruling.ROOMS and solid == 15:
        return f"class:{pattern.named(dark)}", "▒"
    behind = pattern.named(dark) if solid == 15 else light
    return f"class:{behind} class:solid.{pattern.named(dark)}", QUARTERS[solid]


def ink_of(along: Figure | None) -> str:
    return "class:rooms" if along == Figure.WALL else "class:line"


@remembered
def edge_tile(edge: Edge, one: str, other: str, is_upright: bool, pattern: Pattern) -> Pieces:
    """Between two grounds. An upright edge has a piece for each line; any other is one line."""
    grounds = (one, other) * 2 if is_upright else (one, one, other, other)
    style, block = backdrop(grounds, pattern, bool(edge.along or edge.is_caged))
    if edge.along:
        ink, mark = ink_of(edge.along), edge.along.symbol[is_upright]
        if pattern.has_cages and edge.along == Figure.WALL:
            mark = ("═║" if edge.is_caged else "·:")[is_upright]
    elif edge.is_caged:
        ink, mark = "class:rooms", "─│"[is_upright]
    elif block:
        ink, mark = "", block
    else:
        is_bare = pattern.has_cages or one == other == Ground.MARGIN
        is_ruled = pattern.ruling in (Ruling.CELLS, Ruling.ROOMS) and not is_bare
        ink, mark = "class:grid", "─│"[is_upright] if is_ruled else " "
    accent = f" class:{edge.accent}" if edge.accent in FLAGS else ""
    plain = middle = (f"{style} {ink}" + (accent if edge.along else ""), mark)
    if edge.across and not edge.sign:
        middle = f"{style} class:line{accent}", stroke(edge.across, not is_upright)
    elif edge.sign or (accent and (not edge.along or edge.accent == Accent.WANTED)):
        sign_ink = "class:cross" if edge.sign == "×" else "class:rooms"
        middle = f"{style} {sign_ink}{accent}", edge.sign or FLAGS[edge.accent]
    size = pattern.high if is_upright else pattern.wide
    at = (size - 1) // 2 if is_upright else size // 2
    return (*[plain] * at, middle, *[plain] * (size - at - 1))


def cage_corner(cages: int, doubled: int) -> str:
    """A cage's border is an unbroken line, which is double along a box."""
    upright, level = bool(doubled & 0b0101), bool(doubled & 0b1010)
    return CAGE_CORNERS[upright + 2 * level][cages]


@remembered
def corner_tile(
    corner: Edge,
    arms: tuple[Edge, ...],
    grounds: tuple[str, ...],
    pattern: Pattern,
    is_selected: bool,
) -> Piece:
    """The arms are the edges up, right, down and left of it."""
    walls, cages = bits(tuple(arm.along for arm in arms)), bits(tuple(arm.is_caged for arm in arms))
    style, block = backdrop(grounds, pattern, bool(walls or cages))
    accent = f" class:{corner.accent}" if corner.accent in FLAGS else ""
    if is_selected:
        return f"{style} class:selection", "◆"
    if corner.sign or accent:
        return f"{style} class:rooms{accent}", corner.sign or FLAGS[corner.accent]
    if pattern.has_cages and all(arm.along in (None, Figure.WALL) for arm in arms):
        return f"{style} class:rooms", cage_corner(cages, walls & cages) if cages else " ·"[
            bool(walls)
        ]
    if walls:
        is_own = any(arm.along not in (None, Figure.WALL) for arm in arms)
        return f"{style} {ink_of(None if is_own else Figure.WALL)}", HEAVY[walls]
    if block:
        return style, block
    if pattern.ruling in (Ruling.CORNERS, Ruling.NONE):
        return f"{style} class:cage", "•" if pattern.ruling == Ruling.CORNERS else " "
    a, b, c, d = (ground != Ground.MARGIN for ground in grounds)
    return f"{style} class:grid", LIGHT[bits((a or b, b or d, c or d, a or c))]
