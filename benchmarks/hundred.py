"""The published puzzles of the further genres, by `auto` and beside puzzlekit."""

import json
from functools import partial
from importlib.util import find_spec
from statistics import geometric_mean
from time import perf_counter

import gridwright
from gridwright.puzzles.catalogue import kind_called
from published import RIVAL_SETTINGS, ROUNDS, by_puzzlekit
from timing import alone, in_turns, row, shown, skipped

LIMIT, CUT_OFF, SAMPLE = 2, 10, 8
# puzzlekit's names for the genres whose text it takes as it is.
SHARED = """
    aqre balance_loop bricks canal_view castle_wall cave country_road creek double_back fobidoshi
    geradeweg hakyuu juosan kakurasu koburin kurotto linesweeper minesweeper nanro nawabari norinori
    nurimisaki paint_area patchwork putteria regional_yajilin renban shimaguni shugaku suguru
    tile_paint usoone yin_yang
""".split()


def proved(text):
    """With the seconds, reading included."""
    began = perf_counter()
    result = gridwright.check(gridwright.parse(text), timeout=CUT_OFF)
    return result, perf_counter() - began


def in_their_text(record, name):
    """Its size line has the numbers that follow our kind."""
    heading, size, rest = record["puzzle"].split("\n", 2)
    return {"kind": name, "puzzle": f"\n{' '.join([size, *heading.split()[1:]])}\n{rest}"}


def is_taken(record, name):
    """It spells some marks otherwise, such as a number that is not told."""
    return name == "nurimisaki" or not set("?#") & set(record["puzzle"])


def both_times(sample, name):
    """Ours and puzzlekit's, in rounds: one garbage collection can outlast a whole sample."""
    texts = [in_their_text(record, name) for record in sample]

    def own():
        return sum(proved(record["puzzle"])[1] for record in sample)

    def rival(settings):
        return by_puzzlekit(texts, settings)[0]

    ours, *theirs = in_turns(own, *(partial(rival, each) for each in RIVAL_SETTINGS), rounds=ROUNDS)
    return ours, min(theirs)


def beside_puzzlekit(genres):
    ours, theirs = {}, {}
    for name in SHARED:
        if sample := [r for r in genres[kind_called(name)] if is_taken(r, name)][::SAMPLE]:
            ours[name], theirs[name] = both_times(sample, name)
    means = (geometric_mean(times.values()) for times in (ours, theirs))
    job = f"Every {SAMPLE}th of a genre, as a geometric mean of {len(ours)}"
    row(job, next(means), "puzzlekit", next(means), faster=10)
    for name in sorted(ours, key=lambda name: theirs[name] / ours[name])[:3]:
        row(f"Among the closest: `{name}`", ours[name], "puzzlekit", theirs[name])


def measure(args):
    if not args.data:
        skipped("The further genres", "give --data")
        return
    paths = sorted((args.data / "more-genres").glob("*.jsonl"))
    genres = {path.stem: list(map(json.loads, path.open(encoding="utf-8"))) for path in paths}
    records = [record for some in genres.values() for record in some]
    times = []
    for record in records:
        result, took = proved(record["puzzle"])
        times.append(took)
        assert not gridwright.fault(gridwright.parse(record["puzzle"]), record["solution"])
        if result.status != "unique" or took > LIMIT:
            job = f"`{record['kind']}` {record['name']}, {result.status}"
            row(job, took, "the limit", LIMIT, within=1)
    alone(f"Solve and prove {len(records):,}", shown(sum(times), "s"))
    alone("One of them, as a geometric mean", shown(geometric_mean(times), "s"))
    alone(f"The slowest within {LIMIT} s", shown(max(t for t in times if t <= LIMIT), "s"))
    links = [proved(json.loads(line)["link"]) for line in (args.data / "links.jsonl").open()]
    unique = sum(result.status == "unique" for result, _ in links)
    slowest = max(seconds for _, seconds in links)
    row(
        f"The slowest of {len(links)} links, {unique} unique", slowest, "the limit", LIMIT, within=1
    )
    if find_spec("puzzlekit"):
        beside_puzzlekit(genres)
    else:
        skipped("Beside puzzlekit", "install puzzlekit")
