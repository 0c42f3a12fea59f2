"""Writes genres.md with its pictures, and the README's picture: python docs/gallery.py"""

from collections.abc import Sequence
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import fill

import gridwright
from gridwright.puzzles.board.figures.shapes import Box, Label, Page
from gridwright.puzzles.board.glyphs import Drawing
from gridwright.puzzles.catalogue import aliases_of, bare, in_sections
from gridwright.puzzles.family import Family
from gridwright.puzzles.kinds import built_in_families
from gridwright.puzzles.printing.cards import centred, example_of, worked
from gridwright.puzzles.printing.png import painted
from PIL import Image, ImageChops

DOCS = Path(__file__).parent
SECTIONS = in_sections(built_in_families())
# The README's picture: each kind with its size.
SHOWN = {
    "killer": 6, "masyu": 8, "nonogram": 10, "hashi": 9, "akari": 8, "galaxies": 7,
    "slitherlink": 7, "tents": 7, "kakuro": 7, "lits": 8, "yajilin": 8, "tilt": 6,
}  # fmt: skip
CAT = """
#.......#.
##.....##.
#########.
##.###.##.
#########.
.###.###..
..#####..#
.#######.#
.#######.#
..#######.
"""
OPENING = """# Genres

Every kind, with its rules and a small example: bare on the left, and solved in blue on the right.
The word in brackets is the one that commands take, as in `gridwright generate masyu`.
Its other names work too. The well-known kinds head each section.
`gridwright kinds WORD` searches them and gives their options.
[formats.md](formats.md) has the text.
`python docs/gallery.py` writes this page from the families themselves.
"""
# In pixels: between two boards, for a title, and the drawing's scale before it is averaged down.
GAP, TITLE, FINER = 10, 22, 3


def item(family: Family) -> str:
    others = f"; also {', '.join(names)}" if (names := aliases_of(family.name)) else ""
    text = f"- **{family.title}** (`{family.name}`){others}. {family.rule_card()}"
    return fill(text, 100, subsequent_indent="  ", break_on_hyphens=False) + "\n"


def text() -> str:
    links = (f"[{name}](#{name.lower().replace(' ', '-')})" for name in SECTIONS)
    blocks = [OPENING, ",\n".join(links) + ".\n"]
    for name, families in SECTIONS.items():
        blocks.append(f"## {name}\n")
        if any(map(example_of, families)):
            blocks.append(f"![{name}: an example of each](genres/{bare(name)}.png)\n")
        blocks.append("".join(map(item, families)))
    return "\n".join(blocks)


def tiles(boards: dict[str, Sequence[Drawing]], side: int, columns: int) -> Image.Image:
    """Under each title, its boards side by side."""
    width, height = max(map(len, boards.values())) * (side + GAP) + GAP, TITLE + side + GAP
    page = Page(min(columns, len(boards)) * width, ceil(len(boards) / columns) * height + 4, [])
    for at, (title, drawings) in enumerate(boards.items()):
        left, top = at % columns * width, at // columns * height
        page.shapes.append(Label(left + width / 2, top + 17, title, 13, is_bold=True))
        for n, drawing in enumerate(drawings):
            area = Box(left + GAP + n * (side + GAP), top + TITLE, side, side, 0)
            page.shapes.extend(centred(drawing, area))
    return painted(page, FINER).reduce(FINER)


def save(
    boards: dict[str, Sequence[Sequence[Drawing]]], side: int, columns: int, name: str
) -> None:
    """Each board is given bare and as it is to be shown. What is added is coloured blue."""
    empty, shown = (
        tiles(
            {title: [pair[n] for pair in pairs] for title, pairs in boards.items()}, side, columns
        )
        for n in (0, 1)
    )
    lighter = ImageChops.lighter(empty, shown)
    colours = [Image.blend(shown, lighter, share) for share in (0, 0.3, 0.7)]
    Image.merge("RGB", colours).quantize(32).save(DOCS / name, optimize=True)


def main() -> None:
    (DOCS / "genres.md").write_text(text(), "utf-8")
    for name, families in SECTIONS.items():
        examples = {each.title: pair for each in families if (pair := example_of(each))}
        boards = {
            title: [(empty, empty), (empty, solved)] for title, (empty, solved) in examples.items()
        }
        if boards:
            save(dict(boards), 124, 3, f"genres/{bare(name)}.png")
    with TemporaryDirectory() as folder:
        (cat := Path(folder, "cat.txt")).write_text(CAT.lstrip())
        own = {"nonogram": {"picture": cat}}
        made = [
            gridwright.generate(kind, size=(n, n), seed="gallery", **own.get(kind, {}))
            for kind, n in SHOWN.items()
        ]
    pairs = {
        e.puzzle.family.title: [(e.puzzle.family.drawing(e.puzzle), worked(e.puzzle, e.solution))]
        for e in made
    }
    save(dict(pairs), 194, 6, "games.png")


if __name__ == "__main__":
    main()
