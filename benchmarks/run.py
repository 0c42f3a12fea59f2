"""Measures each speed target beside its peer, and prints a Markdown table."""

import argparse
from importlib import import_module
from pathlib import Path

PARTS = (
    "published",
    "genres",
    "variants",
    "hundred",
    "solving",
    "generating",
    "drafting",
    "scaling",
    "counting",
    "planning",
    "playing",
    "harness",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument(
        "--data",
        type=Path,
        help="a folder of published puzzles; see docs/benchmarks.md (default: generate boards)",
    )
    parser.add_argument("--baselines", type=Path, help="a folder with the peers' programs")
    args = parser.parse_args()
    print("| Job | Gridwright | Beside it | Ratio | Target |\n|:--|--:|:--|--:|:--|")
    for part in args.parts or PARTS:
        import_module(part).measure(args)
