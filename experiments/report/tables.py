"""The report's tables, and their HTML, Markdown and LaTeX forms."""

import re
from html import escape

from ..results import Family
from ..standings import Table, duration, summary_table
from .ratios import FEWEST_INSTANCES, Ratio

LATEX_ESCAPES = {mark: f"\\{mark}" for mark in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "×": r"$\times$",
}


def times(factor: float) -> str:
    return f"{factor:,.0f}×" if factor >= 99.5 else f"{factor:.3g}×"


def standings_table(family: Family, timeout: float) -> Table:
    header, rows = summary_table(family, timeout)
    for row in rows[:-1]:
        row += [duration(family.build_seconds[row[0]]), f"{family.peak_mb[row[0]]:.0f} MB"]
    rows[-1] += ["", ""]
    return Table([*header, "of total, building", "peak memory"], rows)


def verdict(ratio: Ratio) -> str:
    if ratio.instances < FEWEST_INSTANCES:
        return "too few instances to tell"
    word = "within noise" if ratio.within_noise else "slower" if ratio.mean > 1 else "faster"
    return word + "; unfinished runs count as the limit" * ratio.censored


def ratios_table(leader: str, ratios: list[Ratio]) -> Table:
    header = ["backend", f"time over {leader}", "95% interval", "instances", "verdict"]
    rows = [
        [
            r.backend,
            times(r.mean),
            f"{times(r.low)} to {times(r.high)}",
            str(r.instances),
            verdict(r),
        ]
        for r in ratios
    ]
    return Table(header, rows)


def as_html(table: Table) -> str:
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in table.header)
    body = "".join(
        "<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in table.rows
    )
    inner = f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>"
    return f'<div class="wide"><table>{inner}</table></div>'


def as_markdown(table: Table) -> str:
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(re.sub(r"([\\|*_`<>\[\]&$~])", r"\\\1", c) for c in cells) + " |"

    rule = "|:--" + "|--:" * (len(table.header) - 1) + "|"
    return "\n".join([line(table.header), rule, *map(line, table.rows), ""])


def as_latex(table: Table) -> str:
    def line(cells: list[str]) -> str:
        return " & ".join("".join(LATEX_ESCAPES.get(m, m) for m in c) for c in cells) + r" \\"

    opening = r"\begin{tabular}{l" + "r" * (len(table.header) - 1) + "}"
    rows = [line(table.header), r"\hline", *map(line, table.rows)]
    return "\n".join([opening, r"\hline", *rows, r"\hline", r"\end{tabular}", ""])
