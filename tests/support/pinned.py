"""Prints a digest of what each seed gives. With --uncompiled, the extensions are passed over."""

import sys
from contextlib import chdir
from hashlib import sha256
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from pathlib import Path
from tempfile import TemporaryDirectory

REQUESTS = [
    *(
        ("mosaic", {"size": size, "difficulty": grade})
        for size in ("10x10", "5x14")
        for grade in ("easy", "medium", "hard", "expert")
    ),
    ("mosaic", {"size": "21x17", "density": "airy"}),
    ("mosaic", {"picture": "stripes.txt", "difficulty": "easy"}),
    ("mosaic", {"picture": "blank.txt", "difficulty": "hard"}),
    *(
        (kind, options)
        for kind in ("paint", "knight")
        for options in (
            {},
            {"difficulty": "gentle"},
            {"unique": True},
            {"size": "4x3", "walls": 1},
            {"size": "12x9"},
            {"size": "8x7", "difficulty": "steady"},
            {"size": "8x8", "unique": True},
        )
    ),
]
DRAFTED = ("hitori", "heyawake", "lits", "stitches")
REQUESTS += [(kind, {"size": "6x5"}) for kind in DRAFTED]
# Their medium puzzles are built by sweeps.
SWEPT = ("kenken", "fillomino", "akari", "tents", "slitherlink", "masyu", "hashi")
REQUESTS += [(kind, {"size": "6x6"}) for kind in SWEPT]
# Uncompiled, these take minutes.
SLOW_REQUESTS = [
    *(
        (kind, {"size": "7x7", "difficulty": grade})
        for kind in DRAFTED
        for grade in ("easy", "hard", "expert")
    ),
    *((kind, {"size": "15x10"}) for kind in ("heyawake", "lits")),
    *((kind, {"size": "8x6", "symmetry": "rotate"}) for kind in ("mosaic", "paint", *DRAFTED[1:])),
    ("mosaic", {"steps": 3}),
    *((kind, {"size": "6x6", "unique": True, "logic": "medium"}) for kind in ("paint", "knight")),
]


class SourceOnly:
    @staticmethod
    def find_spec(name, path, target=None):
        if name.startswith("gridwright."):
            return FileFinder(path[0], (SourceFileLoader, SOURCE_SUFFIXES)).find_spec(name)


def main():
    if "--uncompiled" in sys.argv:
        sys.meta_path.insert(0, SourceOnly)
    import gridwright
    from gridwright.solvers.registry import find_backend

    print(find_backend("propagation").form(), find_backend("frontier").form())
    Path("stripes.txt").write_text("#.#.#\n" * 5)
    Path("blank.txt").write_text("......\n" * 6)

    def show(requests, seeds):
        for kind, options in requests:
            made = [gridwright.generate(kind, seed=seed, **options) for seed in seeds]
            text = "".join(f"{entry.puzzle}{entry.difficulty}" for entry in made)
            print(sha256(text.encode()).hexdigest()[:16], kind, options)

    show(REQUESTS, ("tea", "猫/2"))
    tall = gridwright.PathPuzzle(["S...", *["...."] * 79])
    sparse = gridwright.Mosaic(["....", ".4.."] * 20)
    print([gridwright.count(puzzle, "frontier").count for puzzle in (tall, sparse)])
    if find_backend("propagation").form() == "compiled":
        show(SLOW_REQUESTS, ["tea"])


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):  # For the pictures that it writes.
        main()
