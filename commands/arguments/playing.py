"""The flags of the games."""

from .flags import Commands, Flags, positive


def play(flags: Flags) -> None:
    flags.add(
        "game", nargs="?", metavar="KIND|FILE", help="a kind, a file or a link (default: a menu)"
    )
    flags.dealing()
    flags.usual("--kind")
    flags.add("--plain", action="store_true", help="one command a line, answered in words")
    flags.add("--view", choices=("grid", "compact"), help="default: the grid, if it fits")
    flags.add("--timer", action="store_true", help="show the time; t does so too")
    flags.add("--number", type=positive, metavar="N", help="begin at this puzzle of the file")
    flags.add("--checker", action="store_true", help="the built-in 4x4 Mosaic")
    flags.add("--resume", action="store_true", help="go on with the last unfinished game")
    flags.add(
        "--daily", nargs="?", const="today", metavar="DATE", help="everyone's board for a date"
    )


COMMANDS: Commands = {
    "play": ("playing", "play in the terminal", play),
    "scores": ("playing", "list your best scores", "--json"),
}
