"""Knows a link or a game ID by sight, so that their readers load only when there is one."""

import re

from ..board.rows import Line, LineError

LINK = re.compile(r"(?:^\W*|/)p(?:\.html)?\?((?:\w+=\w*&)*[\w.-]+/[^\s\"'<>)\],;|]*)")
HEADING = r"(?P<width>[0-9]{1,9})(?:x(?P<height>[0-9]{1,9}))?(?P<options>[a-zL][a-zA-Z0-9.]*)?"
GAME_ID = re.compile(
    rf"(?:(?:\S*\W)?(?P<game>\w*+)\.html#|(?i:game id): *)?{HEADING}(?P<sign>[:#])(?P<text>\S.*)"
)
# After a label, what follows the size must be more than a word, as it is not in "Level 5x5:easy".
LABELLED_ID = re.compile(r"\s([0-9]+x[0-9]+\w*:(?:\S*[0-9]\S*|\S{12,}))$")
FPUZZLES = re.compile(
    r"(?:(?i:f-puzzles\.com/\S*?[?&]load=|/fpuzzles|puzzleid=fpuzzles)|^\W*(?:\?load=|fpuzzles(?=N4I)))"
    r"((?:[\w+/=%]| (?=[\w+/=% ]))*)"
)
SUDOKU_SITES = re.compile(
    r"(?:https?://)?[\w.]*(?:sudokupad\.\w+|f-puzzles\.com|crackingthecryptic\.com)/\S"
)
PENPA = re.compile(r"https?://\S*?penpa")
SHORT = "is a short one, which only its server can open"
# A cell in an ID of Unequal, and in one of Dominosa.
BY_CELL, HALF = "[0-9]+[URDL]*,", r"[0-9]|\[[0-9]+\]"
# Bare IDs that have no heading like those of our games.
OTHER_GAMES = {
    "Untangle": r"[0-9]+:0-[0-9]+(?:,[0-9]+-[0-9]+)+",
    "Cube": r"[tcoi][0-9]+x[0-9]+:[0-9A-F]+,[0-9]+",
    "Black Box": r"w[0-9]+h[0-9]+m[0-9]+M[0-9]+:[0-9a-f]+",
    "Guess": r"c[0-9]+p[0-9]+g[0-9]+[bB][mM]:[0-9a-f]+",
}


def one_liners_in(line: Line) -> list[re.Match[str]]:
    """Raises LineError at a link or an ID of a program that we do not read."""
    if links := {link[1]: link for link in FPUZZLES.finditer(line.text)}:
        return list(links.values())
    if game_id := game_id_in(line.text):
        return [game_id]
    # A link may stand twice, as in Markdown.
    if links := {link[1]: link for link in LINK.finditer(line.text)}:
        return list(links.values())
    text = line.text.strip(" \t\"'")
    if SUDOKU_SITES.match(text.lower()):
        is_long = re.search(r"[/=](scl|ctc)\S{100}", text)
        cause = "is in SudokuPad's own form, which has drawings and no rules" if is_long else SHORT
        raise LineError(line.number, f"this link {cause}; we read those with fpuzzles or ?load=")
    if PENPA.match(text.lower()):
        raise LineError(line.number, "we read puzz.link's links, and not penpa's")
    for game, pattern in OTHER_GAMES.items() if ":" in text else ():
        if re.fullmatch(rf"(?:\S*#|(?i:game id): *)?{pattern}", text):
            raise LineError(line.number, f"this is an ID of Tatham's {game}, a kind we lack")
    return []


def game_id_in(text: str) -> re.Match[str] | None:
    text = text.strip(" \t\"'")
    if "#" in text:
        from urllib.parse import unquote

        text = unquote(re.split(r"\s#", text, maxsplit=1)[0].rstrip())
    match = GAME_ID.fullmatch(text)
    if not match and not text.startswith("#") and (labelled := LABELLED_ID.search(text)):
        return GAME_ID.fullmatch(labelled[1])
    if match and not match["height"] and not match.start("width"):
        # With one side it looks like a row parted by colons, or a row with a label.
        body, side = match["text"], int(match["width"])
        fills = len(body) == side**2 > 1 or body.strip("0123456789x")
        plain = re.fullmatch(r"[0-9a-zA-Z]+|[\w/]*(/|[a-z_]\w*,[a-z_])[\w/,]*", body)
        is_listed = re.fullmatch(rf"({BY_CELL}){{{side**2}}}", body) if 2 < side < 100 else None
        is_set = side > 1 and len(re.findall(HALF, body)) == (side + 1) * (side + 2)
        is_set = is_set and not re.sub(HALF, "", body)
        return (
            match if match["sign"] == ":" and ((plain and fills) or is_listed or is_set) else None
        )
    return match
