"""Writes vocabulary.md from the docstrings of `gridwright.parts`: python docs/vocabulary.py"""

import ast
import inspect
from enum import Enum
from functools import partial
from pathlib import Path
from textwrap import dedent, fill

from gridwright import parts

OPENING = """# The vocabulary

Everything in `gridwright.parts`, from which [a genre is put together](families.md).
`python docs/vocabulary.py` writes this page from the code.

Each ready rule also takes `sentence=`, to put it in your genre's words, and `name=`, which it needs
if another rule of the genre has the same. A rule's encodings are the ways in which it can be stated
to a solver. The first is the default. `Differ(ROW).using("pairs")` picks another, and so can
[a backend's options](solving.md#encodings).
"""
# Each section, with the modules or folders of `puzzles` whose parts it has.
SECTIONS = {
    "Answers": ["answers"],
    "What is counted": ["rules.counts.subjects"],
    "Scopes": ["rules.scopes"],
    "Rules that count": ["rules.counts", "rules.general", "rules.reaching"],
    "Rules of digits": ["rules.digits", "rules.variants.grids"],
    "Rules of symbols": ["rules.symbols"],
    "Rules of shading, and of things placed": ["rules.shading", "rules.things", "rules.distinct"],
    "Rules of lines": ["rules.lines"],
    "Rules of regions": ["rules.regions"],
    "Generators": ["setting"],
    "Bases for a rule of your own": [
        "board.rule",
        "reasoning",
        "rules.clues",
        "rules.clauses",
        "rules.spreading",
        "rules.variants",
        "solvers",
    ],
    "Layers": ["board.layers"],
    "Tokens": ["board.tokens"],
    "Figures": ["board.figures", "board.glyphs", "board.emblems"],
    "Boards and places": ["family", "board"],
    "Pieces of links and of Tatham's IDs": ["codecs"],
}
# Plain values have no docstring of their own.
VALUES = {
    "LATIN": "`Differ(ROW), Differ(COLUMN)`.",
    "AS_TOLD": "For `Digits(most=...)`: the number that follows the kind.",
    "EVEN_AREA": "For a family's `measures`: an even number of cells.",
    "EVEN_SIDES": "For a family's `measures`: even sides.",
    "WHOLE_SET": "For a family's `measures`: room for just a whole set of dominoes.",
    "INK": "Black, for a shape.",
    "PAPER": "White, for a shape.",
}


def homes() -> dict[str, str]:
    """Each part's module, in the order of parts.pyi."""
    stub = ast.parse(Path(parts.__file__).with_suffix(".pyi").read_text("utf-8"))
    imports = (node for node in stub.body if isinstance(node, ast.ImportFrom))
    return {
        alias.name: str(node.module).removeprefix("puzzles.")
        for node in imports
        for alias in node.names
    }


def section_of(home: str) -> str:
    return next(
        title
        for title, modules in SECTIONS.items()
        if any(f"{home}.".startswith(f"{module}.") for module in modules)
    )


def heading(name: str, part: object) -> str:
    """Its name, with the parameters that a genre passes."""
    if isinstance(part, type) and issubclass(part, (parts.Sketch, parts.Family, parts.Board, Enum)):
        return name
    if name in VALUES:
        return name
    if fields := [*getattr(part, "_fields", ()), *getattr(part, "__dataclass_fields__", ())]:
        taken = inspect.signature(part).parameters
        return f"{name}({', '.join(field for field in fields if field in taken)})"
    maker = part.__init__ if isinstance(part, type) else part
    if not inspect.isfunction(maker):
        return name
    listed = ast.parse(dedent(inspect.getsource(maker))).body[0].args
    for each in filter(None, (*listed.args, *listed.kwonlyargs, listed.vararg)):
        each.annotation = None
    passed = ast.unparse(listed).split(", ")
    shown = ", ".join(each for each in passed if each not in ("self", "sentence=''", "name=''"))
    return f"{name}({shown.removesuffix(', *')})".replace("'", '"') if shown else name


def entry(name: str) -> str:
    part = getattr(parts, name)
    if not (words := VALUES.get(name) or part.__doc__):
        raise ValueError(f"{name} has no docstring")
    words = f"**`{heading(name, part)}`** {words.partition('>>>')[0].strip()}".replace("``", "`")
    is_rule = isinstance(part, type) and issubclass(part, parts.Rule)
    if is_rule and len(encodings := part.encodings) > 1:
        words += f" Encodings: {', '.join(f'`{each}`' for each in encodings)}."
    paragraphs = [" ".join(paragraph.split()) for paragraph in words.split("\n\n")]
    indented = partial(fill, width=100, initial_indent="  ", subsequent_indent="  ")
    blocks = paragraphs if paragraphs[2:] else [" ".join(paragraphs)]
    return "-" + "\n\n".join(map(indented, blocks))[1:] + "\n"


def text() -> str:
    entries = dict.fromkeys(SECTIONS, "")
    for name, home in homes().items():
        entries[section_of(home)] += entry(name)
    return "\n".join([OPENING, *(f"## {title}\n\n{items}" for title, items in entries.items())])


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(text(), "utf-8")
