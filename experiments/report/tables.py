"""The report's tables, and their HTML and Markdown forms."""

import re
from html import escape

from ..results import Group
from ..standings import Table, duration, summary_table


def standings_table(group: Group, timeout: float) -> Table:
    header, rows = summary_table(group, timeout)
    for row in rows[:-1]:
        tally = group.tallies[row[0]]
        row += [duration(tally.build_seconds), f"{tally.peak_mb:.0f} MB"]
    rows[-1] += ["", ""]
    return Table([*header, "of total, building", "peak memory"], rows)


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
