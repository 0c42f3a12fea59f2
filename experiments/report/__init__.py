"""Builds the report from stored results alone."""

import io
import json
import warnings
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from math import inf, isnan
from pathlib import Path
from string import Template

import matplotlib

from ...puzzles.files import replacing
from ...puzzles.plain_text import plural, visible
from ..export import export
from ..results import Family, Results, collect
from ..standings import Table, agreement, standings
from ..store import opened
from .figures import Plot, plots
from .ratios import Ratio, ratio
from .tables import as_html, as_latex, as_markdown, ratios_table, standings_table, times

LISTED = 50
# Fixed identifiers make a rebuilt report the same file.
PLOT_SETTINGS = {"svg.hashsalt": "gridwright", "pdf.fonttype": 42}


def write_report(folder: Path) -> Path:
    with opened(folder, writing=False) as store:
        results = collect(store)
    parts = folder / "report"
    parts.mkdir(exist_ok=True)
    for stale in (*parts.glob("mosaic-*"), *parts.glob("path-*")):
        stale.unlink()
    findings: list[str] = []
    sections: list[str] = []
    with matplotlib.rc_context(PLOT_SETTINGS), warnings.catch_warnings(action="ignore"):  # type: ignore[arg-type]
        for family in results.families:
            ranked = [row.backend for row in standings(family, results.timeout)[:-1]]
            ratios = [ratio(family, other, ranked[0], results.timeout) for other in ranked[1:]]
            known = [each for each in ratios if each]
            findings.append(finding(family, ranked[0], known))
            sections += section(family, ranked, known, results.timeout, parts)
    headline = f"{'; '.join(findings) or 'no run has finished yet'}."
    headline = headline[0].upper() + headline[1:]
    if results.disagreements:
        headline = f"{agreement(results)} Until that is explained, trust no figure here."
    page = Template(Path(__file__).with_name("page.html").read_text("utf-8")).substitute(
        title=escape(visible(results.description["name"])),
        question=escape(visible(results.description["question"])),
        finding=escape(headline),
        checks="".join(checks(results)),
        sections="\n".join(sections),
        method=as_html(method(results)),
    )
    for form in ("csv", "jsonl"):
        with replacing(parts / f"runs.{form}") as file:
            text = io.TextIOWrapper(file, "utf-8", newline="")
            export(folder, form, False, text)
            text.detach()
    with replacing(folder / "report.html") as file:
        file.write(page.encode())
    return folder / "report.html"


def finding(family: Family, leader: str, ratios: list[Ratio]) -> str:
    solved, total = family.endings[leader]["ok"], len(family.instances)
    where = "on Mosaic" if family.name == "mosaic" else "on paths"
    if not solved:
        return f"{where}, no backend finished any instance"
    text = f"{where}, {leader} finished {solved:,} of {total:,}"
    if not ratios:
        return text
    rival = min(ratios, key=lambda each: each.mean)
    if rival.within_noise:
        return f"{text}, and its difference from {rival.backend} is within noise"
    if rival.mean < 1:
        lead = times(1 / rival.mean)
        return f"{text} with the best PAR-2, though {rival.backend} was typically {lead} as fast"
    return f"{text} and was typically {times(rival.mean)} as fast as the next, {rival.backend}"


def checks(results: Results) -> Iterator[str]:
    yield f"<p>{escape(agreement(results))}</p>"
    if results.runs < results.planned:
        yield f"<p><strong>Unfinished: {results.runs:,} of {results.planned:,} runs.</strong></p>"
    disputes = [f"{each.name}: {each.answers}" for each in results.disagreements]
    for noun, lines in (("disagreement", disputes), ("failed run", results.failures)):
        if lines:
            items = "".join(f"<li>{escape(visible(line))}</li>" for line in lines[:LISTED])
            summary = f"<summary>{plural(len(lines), noun)}</summary>"
            yield f"<details>{summary}<ul>{items}</ul></details>"


def section(
    family: Family, ranked: list[str], ratios: list[Ratio], timeout: float, parts: Path
) -> Iterator[str]:
    yield f"<h2>{escape(family.title)}</h2>"
    tables = {"standings": standings_table(family, timeout)}
    if ratios:
        tables["ratios"] = ratios_table(ranked[0], ratios)
    for name, table in tables.items():
        (parts / f"{family.name}-{name}.md").write_text(as_markdown(table), "utf-8")
        (parts / f"{family.name}-{name}.tex").write_text(as_latex(table), "utf-8")
        yield as_html(table)
    for plot in plots(family, ranked, timeout):
        yield saved_figure(plot, parts / f"{family.name}-{plot.name}")
    rows = [
        [name, answer[:60], *(cell(family.seconds[backend][at]) for backend in ranked)]
        for at, (name, answer) in enumerate(zip(family.instances, family.answers, strict=True))
    ]
    data = json.dumps(
        {"header": ["instance", "answer", *ranked], "rows": rows}, separators=(",", ":")
    )
    data = data.replace("<", "\\u003c")
    yield "<h3>Instances, in ms</h3>"
    yield f'<script type="application/json" class="instances">{data}</script>'


def cell(seconds: float) -> float | str:
    if isnan(seconds):
        return "not run"
    return "unfinished" if seconds == inf else round(1000 * seconds, 3)


def saved_figure(plot: Plot, stem: Path) -> str:
    plot.figure.savefig(f"{stem}.svg", metadata={"Date": None}, dpi=150)
    plot.figure.set_layout_engine("none")
    plot.figure.savefig(f"{stem}.pdf", metadata={"CreationDate": None}, dpi=300)
    source = f"data:image/svg+xml;base64,{b64encode(Path(f'{stem}.svg').read_bytes()).decode()}"
    caption = escape(plot.caption)
    return (
        f'<figure><img src="{source}" alt="{caption}"><figcaption>{caption}</figcaption></figure>'
    )


def method(results: Results) -> Table:
    def pairs(text: str) -> str:
        return ", ".join(f"{key} {value}" for key, value in json.loads(text).items() if value)

    given, first = results.description, results.setups[0]
    rows = [
        ["task", given["task"] + (f", up to {given['limit']:,}" if given["limit"] else "")],
        [
            "limits",
            f"{results.timeout:g} s, {given['memory']:,} MB, {plural(given['threads'], 'thread')}",
        ],
        ["repetitions", str(given["repetitions"])],
        ["runs at once", str(given["jobs"] or "as the cluster allows")],
        ["machine", pairs(first["machine"]) if given["jobs"] else "a Dask cluster: see runs.csv"],
        *([setup["backend"], pairs(setup["software"])] for setup in results.setups),
    ]
    return Table(["setting", "value"], rows)
