"""Exit statuses, remarks and progress."""

import sys
from collections.abc import Iterable
from time import monotonic

from ..puzzles.plain_text import visible

DONE, NO, BAD_INPUT, OUT_OF_TIME, INTERRUPTED = 0, 1, 2, 3, 130


def worst(statuses: Iterable[int]) -> int:
    return max(statuses, key=(DONE, NO, OUT_OF_TIME, BAD_INPUT).index, default=DONE)


def remark(text: object) -> None:
    sys.stdout.flush()
    clear = "\r\x1b[K" if sys.stderr.isatty() else ""
    print(clear + visible(str(text)), file=sys.stderr)


def complain(cause: object) -> None:
    remark(f"gridwright: {cause}")


class Progress:
    """A counter on stderr: redrawn in a terminal, and a line now and then in a log."""

    def __init__(self, noun: str) -> None:
        self.noun = noun
        self.live = sys.stderr.isatty()
        self.interval = 0.1 if self.live else 10.0
        self.shown_at = monotonic()

    def __call__(self, done: int, total: int) -> None:
        if done == total:
            print("\r\x1b[K" if self.live else "", end="", file=sys.stderr, flush=True)
        elif monotonic() - self.shown_at >= self.interval:
            self.shown_at = monotonic()
            text = f"{done:,} of {total:,} {self.noun}"
            print(text, end="\r" if self.live else "\n", file=sys.stderr, flush=True)
