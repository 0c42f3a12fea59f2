"""Knows a named format by its ending or its signature, so that its reader loads only then."""

import re
from collections.abc import Iterator

from ..basics.files import unpacked_name
from ..board.entry import Entry
from ..family import Family
from ..kinds import SUDOKU, built_in

NON_BLOCK = r"(?im)^[ \t]*{}[ \t:=0-9]*\n\s*[0-9]"
NON_FIELD = r"(?im)^[ \t]*(width|height|rows|columns)\b"
# Lists of runs that nothing but a Nonogram's could be taken for, once the kind is known.
UNMARKED = {
    "mk": r"\s*[0-9]+ +[0-9]+ *\n[0-9 \n]*\n#\s[0-9\s]*",
    "cwd": r"\s*[0-9]+ *\n[0-9]+ *\n([0-9 ]++\n)++\n[0-9\s]+",
}
# What qqwing prints beside its puzzles. The first of these is its signature.
QQWING = r"Number of (?:Givens|Singles): [0-9]+|[0-9]+ puzzles? (?:generated|solved) in .*"
QQWING_REPORT = (
    rf"(?m)^({QQWING}|(Number of .*|Difficulty|Time): .*|[0-9]+\. Round: .*|The.* solution.*)$"
)
FORMULAS = {
    "cnf": re.compile(r"(?i)\s*(?:c[^\n]*\n\s*)*+p[ \t]+w?cnf\b"),
    "opb": re.compile(
        r"\s*(?:\*\s*#variable=|(?:\*[^\n]*\n\s*)*+(?:min:\s*)?[-+]?[0-9]+ +~?x[0-9][^;]*;)"
    ),
}


def ending_of(file_name: str) -> str:
    return unpacked_name(file_name.lower()).rpartition(".")[2]


def formula_kind(text: str, file_name: str, asked: str | Family | None) -> str | None:
    """Whether it is no puzzle, but DIMACS CNF or OPB."""
    if asked:
        return asked if isinstance(asked, str) and asked in FORMULAS else None
    ending = ending_of(file_name) if "." in file_name else ""
    for kind, signature in FORMULAS.items():
        if signature.match(text):
            return kind
    return ending if ending in FORMULAS else None


def named_entries(text: str, file_name: str, asked: Family | None) -> Iterator[Entry] | None:
    """None if the text is in no named format."""
    ending = ending_of(file_name)
    top = text[:100_000].lstrip()
    if top.startswith("SAVEFILE"):
        from .tatham import save_entries

        return save_entries(text)
    if top[:6].lower() == "pzprv3":
        from .puzzlink import file_entries

        return file_entries(text, asked)
    if top.startswith("<") and re.search(r"<(puzzleset|clues)\b", top):
        from .webpbn import xml_entries

        return xml_entries(text)
    if re.search(rf"(?m)^({QQWING})$", top):
        from .text import text_entries

        return text_entries(re.sub(QQWING_REPORT, "", text), asked or built_in(SUDOKU), {})
    if is_non(top, ending):
        from .nonograms import non_entries

        return non_entries(text)
    if asked and asked.name == "nonogram":
        ending = next((each for each in UNMARKED if re.fullmatch(UNMARKED[each], top)), ending)
    if ending in ("nin", "cwd", "mk") and top[:1].isdigit():
        from .nonograms import listed_entries

        return listed_entries(text, ending)
    return None


def is_non(top: str, ending: str) -> bool:
    if top.startswith(("{", "[")) or not re.search("rows|Rows|ROWS|olumns|OLUMNS", top):
        return False
    if ending in ("non", "nonpack"):
        return bool(re.search(NON_FIELD, top))
    return all(re.search(NON_BLOCK.format(key), top) for key in ("rows", "col(umn)?s"))
