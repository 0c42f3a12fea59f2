"""Graphs in the DIMACS and TSPLIB formats."""

import re
from collections.abc import Iterator

from ....solvers.errors import InputError
from ...formats.sheet import Line, LineError, Sheet, is_prose
from . import MOST_EDGES, Graph, numbered_graph, require_size

WORDS = re.compile(r'[^\s,;"]+')
SETTING = re.compile(r"\s*([A-Za-z_]+)\s*(?::\s*(.*?))?[\s,;]*")
TSPLIB = ("NAME", "TYPE", "COMMENT", "DIMENSION", "EDGE_DATA_FORMAT", "EDGE_DATA_SECTION")
Edges = list[tuple[int, int]]


def graph_in(sheet: Sheet) -> Graph:
    lines = [line for line in sheet.lines if WORDS.search(line.text)]
    if not lines:
        raise LineError(sheet.line, "no graph follows")
    tsplib = any(line.text.strip().upper().startswith(TSPLIB[1::2]) for line in lines[:100])
    size, edges, start = from_tsplib(lines) if tsplib else from_dimacs(lines)
    start = sheet.options.get("start", start)
    if start is not None and not 1 <= start <= size:
        raise LineError(lines[0].number, f"the start is {start}, but the vertices are 1 to {size}")
    graph = numbered_graph(size, edges, start)
    if len(graph._pairs) > MOST_EDGES:
        sized(lines[0], size, 3 * MOST_EDGES)
    return graph


def sized(line: Line, vertices: int, edges: int) -> int:
    try:
        require_size(vertices, edges)
    except InputError as error:
        raise LineError(line.number, str(error)) from None
    return vertices


def whole(line: Line, word: str) -> int:
    if not re.fullmatch("-?[0-9]{1,12}", word):
        raise LineError(line.number, f"{word[:20]!r} is not a whole number")
    return int(word)


def vertex(line: Line, word: str, size: int) -> int:
    number = int(word) if len(word) < 9 and word.isascii() and word.isdigit() else whole(line, word)
    if not 1 <= number <= size:
        raise LineError(line.number, f"there is no vertex {number}: they count from 1 to {size}")
    return number


def from_dimacs(lines: list[Line]) -> tuple[int, Edges, int | None]:
    size, promised, start, header = 0, 0, None, lines[0]
    edges: Edges = []
    for line in lines:
        letter, *words = WORDS.findall(re.split("#|%|//", line.text)[0].lower()) or ["c"]
        if letter == "e" and size and len(words) in (2, 3):  # A third number is a weight.
            edges.append((vertex(line, words[0], size), vertex(line, words[1], size)))
        elif letter == "p" and not size and len(words) in (2, 3):
            if words[:-2] not in ([], ["edge"], ["edges"], ["col"]):
                raise LineError(line.number, f"this is a {words[0][:20]!r} problem, not a graph")
            promised, header = whole(line, words[-1]), line
            size = sized(line, max(whole(line, words[-2]), 0), promised)
        elif letter == "s" and size and len(words) == 1 and start is None:
            start = vertex(line, words[0], size)
        elif letter == "p" and size:
            raise LineError(line.number, "a second p line; begin each graph with the line `cycle`")
        elif letter != "c" and (size or not is_prose(line)):
            wanted = "`e A B`" if size else "`p edge VERTICES EDGES`"
            raise LineError(line.number, f"expected {wanted}, or a comment that begins with c")
    if not size:
        raise LineError(header.number, "the graph has no line `p edge VERTICES EDGES`")
    distinct = (
        len({(min(edge), max(edge)) for edge in edges}) if promised != len(edges) else promised
    )
    if promised not in (distinct, 2 * distinct):
        raise LineError(header.number, f"this promises {promised} edges, but {distinct} follow")
    return size, edges, start


def from_tsplib(lines: list[Line]) -> tuple[int, Edges, None]:
    settings: dict[str, tuple[Line, str]] = {}
    rest = iter(lines)
    for line in rest:
        if setting := SETTING.fullmatch(line.text):
            settings[setting[1].upper()] = line, (setting[2] or "").strip()
            if setting[1].upper().endswith("_SECTION"):
                break
    where, kind = settings.get("TYPE", (lines[0], "HCP"))
    if kind.upper() != "HCP":
        raise LineError(where.number, f"the TYPE is {kind[:20]}, and only HCP is a graph to solve")
    for needed in ("DIMENSION", "EDGE_DATA_SECTION"):
        if needed not in settings:
            raise LineError(line.number, f"there is no {needed} before this line")
    size = sized(settings["DIMENSION"][0], max(whole(*settings["DIMENSION"]), 0), 0)
    where, form = settings.get("EDGE_DATA_FORMAT", (line, "EDGE_LIST"))
    if form.upper() not in ("EDGE_LIST", "ADJ_LIST"):
        raise LineError(where.number, "the EDGE_DATA_FORMAT is EDGE_LIST or ADJ_LIST")
    words = ((each, word) for each in rest for word in WORDS.findall(each.text))
    edges = list(edge_data(words, size, form.upper() == "ADJ_LIST", lines[-1]))
    for line, word in words:
        if word.upper() not in ("EOF", "-1"):
            raise LineError(line.number, f"{word[:24]!r} follows the edges, and cannot be used")
    sized(lines[-1], size, len(edges))
    return size, edges, None


def edge_data(
    words: Iterator[tuple[Line, str]], size: int, as_lists: bool, last: Line
) -> Iterator[tuple[int, int]]:
    tail = 0
    for line, word in words:
        if word == "-1" and as_lists and tail:
            tail = 0
        elif word.upper() in ("-1", "EOF"):
            if tail:
                raise LineError(line.number, f"the edges from vertex {tail} are not finished")
            return
        elif tail:
            yield tail, vertex(line, word, size)
            tail *= as_lists
        else:
            tail = vertex(line, word, size)
    raise LineError(last.number, "the edges do not end with -1, so the file may be cut short")
