"""The flags of booklets and conversions."""

from .flags import PRINTING, SOLVING, Commands, Flags, positive


def booklet(flags: Flags) -> None:
    flags.add(
        "parts",
        nargs="*",
        metavar="KIND[:SIZES][:GRADES][:OPTIONS]|FILE",
        help="such as hitori, mosaic:8x8,12x12:easy,hard, starbattle:10x10:stars=2, all:easy, "
        "or your file (default: a mix of well-known kinds)",
    )
    flags.add(
        "--count", type=positive, metavar="N", help="puzzles of each size and grade (default: 1)"
    )
    flags.add(
        "--pages", type=positive, metavar="N", help="exactly this many; with no --count, fill them"
    )
    flags.add("--no-cover", dest="cover", action="store_false", help="no cover and no contents")
    flags.add(
        "--order",
        choices=("grade", "effort", "kind", "given"),
        default="grade",
        help="rising by grade and stars (the default); by effort; each kind in a section, which "
        "rises; or as you list them",
    )
    flags.add(
        "--symmetry",
        metavar="HOW",
        help="rotate, mirror or none, for the kinds that have it but the path boards",
    )
    flags.usual(f"--seed --kind --backend --timeout --jobs {PRINTING}")


def convert(flags: Flags) -> None:
    flags.usual(f"{SOLVING} {PRINTING}")
    flags.add(
        "--to",
        metavar="FORMAT",
        help="txt, json, tatham, puzzlink, pzpr, fpuzzles, fpuzzles-json, html, pdf, svg, png; "
        "or for solvers dimacs, opb, "
        "lp, asp, smtlib, xcsp3, flatzinc or minizinc. Several of those go to --out FOLDER",
    )
    flags.add("--encoding", default="seqcounter", help="of cardinalities in DIMACS")
    flags.add("--lower", action="store_true", help="export counts, and no higher constraint")


COMMANDS: Commands = {
    "booklet": ("booklets", "make a mixed booklet that gets harder as it goes", booklet),
    "convert": ("printing", "print or re-encode puzzles", convert),
}
