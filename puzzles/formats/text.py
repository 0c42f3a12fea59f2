"""Parts a text file into puzzles: at kind lines, headings, links and game IDs."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ...solvers.errors import InputError
from ..added import ADDED
from ..board.entry import Entry
from ..board.rows import Line, LineError
from ..catalogue import BUILT_IN, EVERYDAY, NUMBERS_IN_NAMES, bare
from ..family import Family
from ..guessing.sheet import (
    LONGEST_LINE,
    MOST_LINES,
    PADDING,
    RULER,
    Options,
    Sheet,
    is_empty,
    is_heading,
    is_prose,
    without_comment,
)
from ..guessing.strict import own_table
from ..kinds import SUDOKU, built_in, family_named
from .naming import entries_from, entry, titled_kind, titles_in
from .one_liners import FPUZZLES, LINK, one_liners_in

# Only a line with a word, or with a sign of a game ID, can part two puzzles.
NOTABLE = re.compile(r"[a-zA-Z:#](?:(?<=[:#])\S|[a-zA-Z_]|[0-9]+$).*", re.MULTILINE)
KIND_LINE = re.compile(r"([a-z][a-z_0-9]*(?:\+[a-z][a-z_0-9]*)*)((?:[ \t,;]+[0-9]{1,6}){0,30})")
OWN_BLOCK = re.compile(
    rf"(?P<kind>[a-z].{{0,300}})\n(?P<rows>(?:.{{1,{LONGEST_LINE}}}+(?:\n|\Z)){{1,{MOST_LINES}}}+)"
    r"(?:\n+|\Z)"
)
HEADING = re.compile(r"""[ \t"'\[]*([a-z]+)""")
CLUE_NEXT = re.compile(
    r"(?i)\W+(?:(?:[a-z]+\W+)?(?:[0-9]+\W+){0,9}r[0-9]+c[0-9]|rising|falling|all\b)"
)
SECTION = re.compile(r'(?im)\n[ \t"]*(\[[a-z]+\]|solution|answer|problem|areas|rooms)[ \t:,;"]*$')
BOARD_SECTIONS = ("problem", "puzzle", "grid", "board", "clues", "areas", "rooms")
# What programs save beside a puzzle. The rows of any other section may be rules that we lack.
SPARE_SECTION = re.compile(r"solution|answer|solved|state|moves|pencil|notes|colou?rs|end")
ROWS_NEXT = re.compile(r"\s*\n[^\n=:]*[0-9][^\n=:]*$", re.MULTILINE)
# An answer ends at a blank line or a heading, unless its own heading is in brackets.
END_OF_ANSWER = re.compile(
    r"(?<=[^\n])\n(?=\n|[A-Z][a-z]{2}|(?i:puzzle)|[^\W\d]{3,} #?[0-9]+\W*\n)"
)
# Rows that look like words: a Sudoku on a line with its name, or the rows of one in letters.
WORDLIKE_ROWS = re.compile(r"[-0-9._*xX?]{81}|(?m:^[-.\w]{256}$|(^[-.\w ]{16,19}\n+){15})")


def text_entries(text: str, asked: Family | None, options: Options) -> Iterator[Entry]:
    """`asked` is the family that the user named, if any."""
    unnamed = asked or claimant(text)
    sheet, named, at = Sheet(0, options=options), None, 0
    for line, start, end in notable_lines(text):
        after = text[end : end + 200]
        if is_a_block(line, after, named or unnamed):
            continue
        kind, numbers = (None, ()) if is_a_title(line, after) else kind_on(line)
        games = [] if kind else one_liners_in(line)
        if not (kind or games or titles_in(line.text[:100], r"\A")):
            continue
        before, title = without_sections(sheet, text[at:start]), ""
        if not (kind or games):
            if not has_grid(before):
                continue
            end = start
        if named or not is_preamble(before):
            yield from entries_from(before, named or unnamed, asked)
        else:
            title = next((t.strip(PADDING) for _, t in filter(is_prose, before.each_line())), "")
        sheet = Sheet(0, first=line.number, options=options)
        for game in games:
            yield one_liner(game, Sheet(line.number, title=title), asked)
        if kind:
            sheet = replace(sheet, line=line.number, is_named=True, numbers=numbers, title=title)
        named, at = kind, end
    last = without_sections(sheet, text[at:])
    if named or has_grid(last) or (unnamed and not at and last.text.strip()):
        yield from entries_from(last, named or unnamed, asked)


def is_a_title(line: Line, after: str) -> bool:
    """An everyday word names a kind as we write it, or above a size line; but not above a kind."""
    if bare(line.text[:40]) not in EVERYDAY:
        return False
    following = after.strip().partition("\n")[0].strip()
    if kind_on(Line(line.number + 1, following))[0]:
        return True
    return line.text.strip() not in BUILT_IN and not re.fullmatch(r"\d+[ ,x]+\d+", following)


def notable_lines(text: str) -> Iterator[tuple[Line, int, int]]:
    """Each with where it starts and ends."""
    number, counted = 1, 0
    for found in NOTABLE.finditer(text):
        start = text.rfind("\n", 0, found.start()) + 1
        number, counted = number + text.count("\n", counted, start), start
        yield Line(number, text[start : found.end()]), start, found.end()


def without_sections(sheet: Sheet, text: str) -> Sheet:
    """The sheet with this text, in which headings and spare sections are left as blank lines."""
    kept, *sections = SECTION.split("\n" + text)
    for heading, rows in zip(sections[::2], sections[1::2], strict=True):
        name = heading.strip("[]").lower()
        if name in BOARD_SECTIONS or not has_grid(Sheet(0, kept)):
            kept += "\n" + rows
        elif SPARE_SECTION.match(name) or not ROWS_NEXT.match(rows):
            end = None if heading.startswith("[") else END_OF_ANSWER.search(rows)
            at = end.start() if end else len(rows)
            kept += "\n" * (1 + rows.count("\n", 0, at)) + rows[at:]
        else:
            raise LineError(
                sheet.first + kept.count("\n"),
                f"we do not know what the rows under [{name}] mean; "
                "delete them if they are no part of the puzzle",
            )
    return replace(sheet, text=kept[1:])


def own_entries(text: str, asked: Family | None) -> list[Entry] | None:
    """Puzzles just as we write them, by the shortest way: reading takes as long as solving."""
    entries, line, at = [], 1, 0
    while block := OWN_BLOCK.match(text, at):
        family, numbers = kind_on(Line(line, block["kind"]), is_strict=True)
        if not family or type(family).read is not Family.read:
            return None
        sheet, lines = Sheet(line, numbers=numbers), block["rows"].rstrip("\n").split("\n")
        try:
            if not (table := own_table(lines, line + 1, family.layout)):
                return None
            entries.append(entry(family.from_table(table, sheet), sheet, asked, True))
        except LineError:
            return None
        line, at = line + block[0].count("\n"), block.end()
    return entries if at == len(text) else None


def one_liner(match: re.Match[str], sheet: Sheet, asked: Family | None) -> Entry:
    if match.re is FPUZZLES:
        from .fpuzzles.reading import link_entry

        found = link_entry(match[1], sheet.line, asked)
        return replace(found, title=found.title or sheet.title)
    if match.re is LINK:
        from .puzzlink import from_link

        return entry(from_link(match[1], sheet.line, asked, sheet.remarks), sheet, asked, True)
    from .tatham import from_game_id

    return entry(from_game_id(match, sheet.line, asked, sheet.remarks), sheet, asked, True)


def claimant(text: str) -> Family | None:
    for kind, known in BUILT_IN.items():
        if known.signature and re.search(known.signature, text[:100_000]):
            return built_in(kind)
    return None


def is_a_block(line: Line, after: str, family: Family | None) -> bool:
    """The clues of a rule that the kind lacks must not pass for a note, so those are refused."""
    heading = HEADING.match(line.text.lower())
    if not (heading and CLUE_NEXT.match(line.text[heading.end() :] + after)):
        return False
    if family and any(layer.heading == heading[1] for layer in family.layout.listed):
        return True
    if heading[1] in ADDED:
        kind = f"{family.name if family else SUDOKU}+{heading[1]}"
        raise LineError(line.number, f"to have these clues, the first line must say {kind}")
    if family and family.layout.listed and not re.search("[0-9]", line.text):
        from difflib import get_close_matches

        headings = [layer.heading for layer in family.layout.listed]
        for near in get_close_matches(line.text.lower().strip(PADDING + ":"), headings, 1, 0.7):
            raise LineError(line.number, f"{line.text[:30]!r} is no rule; did you mean {near}?")
    return False


def kind_on(line: Line, is_strict: bool = False) -> tuple[Family | None, tuple[int, ...]]:
    word = line.text if is_strict else line.text.strip(PADDING + "\xa0:").lower()
    try:
        return kind_named(re.sub(r" *\+ *", "+", word) if "+" in word else word)
    except InputError as error:
        if "+" not in word:
            raise
        raise LineError(line.number, str(error)) from None


def kind_named(word: str) -> tuple[Family | None, tuple[int, ...]]:
    if not (match := KIND_LINE.fullmatch(word)) or len(match[1]) < 2 or not match[1].strip("sx"):
        return None, ()
    numbers = tuple(map(int, re.findall("[0-9]+", match[2])))
    if not (family := family_named(match[1], look_outside=not numbers)):
        return None, ()
    after = family.layout.after_kind
    # A row of letters may spell abc, which as a kind has a number.
    if len(numbers) > (after.most if after else 0) or (after and after.sample and not numbers):
        return None, ()
    return family, numbers or NUMBERS_IN_NAMES.get(match[1], ())


def is_preamble(sheet: Sheet) -> bool:
    """Words above a kind line are a title, with at most a date or an underline among them."""
    lines = (without_comment(line) for line in sheet.each_line() if not RULER.fullmatch(line.text))
    some = list(islice(lines, MOST_LINES))
    return all(is_prose(line) or is_empty(line) for line in some) or is_heading(some)


def has_grid(sheet: Sheet) -> bool:
    lines = (line for line in sheet.each_line() if line.text.strip())
    if any(not (is_prose(without_comment(line)) or RULER.fullmatch(line.text)) for line in lines):
        return True
    if WORDLIKE_ROWS.search(sheet.text, 0, 100_000):
        return True
    # Packed letters look like words, so they count only under a heading that names their kind.
    lengths = [len(text) for _, text in islice(sheet.each_line(), 1, 6) if " " not in text.strip()]
    return len(lengths) > 1 and lengths[0] == lengths[1] and titled_kind(sheet) is not None
