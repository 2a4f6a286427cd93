"""Writing a report: one HTML page that needs no other file, and its tables and charts."""

import base64
import csv
import io
import math
from importlib import resources
from pathlib import Path
from typing import Any

import jinja2
import polars as pl

from simcore.inputs.files import write_text
from tablesim.experiments.reports.charts import NARROW, WIDE, Layout, svg
from tablesim.experiments.reports.content import ESTABLISHED, Report, Table, Unit, with_verdicts
from tablesim.experiments.reports.wording import HEADING, Wording, exactly, with_interval
from tablesim.experiments.stats.claims import TOO_FEW
from tablesim.experiments.stats.estimates import LEVEL

PAGE, TABLES, CHARTS = "report.html", "tables", "charts"
_MOST_ROWS = 400
_FORMULA_STARTS = ("=", "+", "-", "@")


def draw_charts(report: Report, say: Wording, layout: Layout = WIDE) -> dict[str, str]:
    """As SVG, by name."""
    charts = (chart for section in report.sections for chart in section.charts)
    return {chart.name: svg(chart, say, layout) for chart in charts}


def write_report(report: Report, say: Wording, folder: Path) -> tuple[Path, dict[str, str]]:
    """Returns the page and the wide charts. Those in a second language lie beside the first's."""
    charts, path, language = draw_charts(report, say), folder / PAGE, say.language.value
    is_second = path.is_file() and f'<html lang="{language}">'.encode() not in path.read_bytes()
    suffix = f".{language}" * is_second
    for name, text in charts.items():
        write_text(folder / f"{CHARTS}{suffix}" / f"{name}.svg", text)
    for table in (table for section in report.sections for table in section.tables):
        write_text(folder / TABLES / f"{table.name}.csv", csv_text(table.frame))
    template = resources.files(__package__).joinpath("report.html.j2").read_text("utf-8")
    page = jinja2.Environment(autoescape=True, trim_blocks=True).from_string(template)
    wide, narrow = _addresses(charts), _addresses(draw_charts(report, say, NARROW))
    text = page.render(report=report, say=say, wide=wide, narrow=narrow, grid=_grid)
    path = path.with_stem(path.stem + suffix)
    write_text(path, text)
    return path, charts


def _addresses(charts: dict[str, str]) -> dict[str, str]:
    return {
        name: f"data:image/svg+xml;base64,{base64.b64encode(text.encode()).decode()}"
        for name, text in charts.items()
    }


def csv_text(frame: pl.DataFrame) -> str:
    text = io.StringIO()
    rows = (frame.columns, *frame.iter_rows())
    csv.writer(text, lineterminator="\n").writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue()


def _csv_cell(value: Any) -> Any:
    """A spreadsheet would run text that begins like a formula."""
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _grid(table: Table, say: Wording) -> dict[str, Any]:
    """The table for reading: it has names for ids, and a value and its interval share a cell."""
    frame = with_verdicts(table.frame.head(_MOST_ROWS).drop(table.hidden))
    names = [name for name in frame.columns if not name.endswith(("_low", "_high"))]
    names = [name for name in names if name not in ("p", "p_holm")]  # `with_verdicts` tells them
    if "agents" in names and frame["agents"].n_unique() == 1:
        names.remove("agents")
    if "verdict" in names:
        names = [name for name in names if name not in (ESTABLISHED, "note")]
    if "truncated" in names and not frame["truncated"].sum():
        names.remove("truncated")
    return {
        "head": [(_heading(table, name, say), frame.schema[name].is_numeric()) for name in names],
        "rows": [[_cell(row, name, say) for name in names] for row in frame.to_dicts()],
        "has_near_miss": ESTABLISHED in names and any(map(_is_near_miss, frame.to_dicts())),
        "left_out": max(0, len(table.frame) - _MOST_ROWS),
    }


def _is_near_miss(row: dict[str, Any]) -> bool:
    """That it would be established, but for the report's other tests."""
    return row[ESTABLISHED] is False and (row.get("p") or 1) < LEVEL


def _heading(table: Table, name: str, say: Wording) -> str:
    words = say.name(HEADING, table.headed_as.get(name, name))
    in_points = say("{words}, in points", "{words}（百分點）", words=words)
    return in_points if Unit.of(name) == Unit.POINTS else words


def _cell(row: dict[str, Any], name: str, say: Wording) -> tuple[str, str]:
    value = row[name]
    if isinstance(value, bool):
        no = say("within chance", "在誤差內") if name == ESTABLISHED else say("no", "否")
        return say("yes", "是") if value else no, ""
    if isinstance(value, str):
        return say.name(name, value), ""
    if isinstance(value, int):
        return str(value) if name == "seed" else f"{value:,}", ""
    if (
        value is None
        or not math.isfinite(value)
        or (row.get("note") == TOO_FEW and name != "target")
    ):
        return "", ""
    if f"{name}_low" not in row:
        return exactly(name, value).lstrip("+"), ""
    text, low, high = with_interval(row, name)
    return text, say.span(low, high)
