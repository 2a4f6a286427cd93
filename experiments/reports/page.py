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
from tablesim.experiments.reports.charts import svg
from tablesim.experiments.reports.content import Report, Table, Unit, percent, points

PAGE, TABLES, CHARTS = "report.html", "tables", "charts"
MOST_ROWS = 400
_FORMULA_STARTS = ("=", "+", "-", "@")


def write_report(report: Report, folder: Path) -> dict[str, str]:
    """Returns the charts as SVG, by name."""
    charts = {chart.name: svg(chart) for part in report.sections for chart in part.charts}
    for name, text in charts.items():
        write_text(folder / CHARTS / f"{name}.svg", text)
    for table in (table for section in report.sections for table in section.tables):
        write_text(folder / TABLES / f"{table.name}.csv", csv_text(table.frame))
    template = resources.files(__package__).joinpath("report.html.j2").read_text("utf-8")
    page = jinja2.Environment(autoescape=True, trim_blocks=True).from_string(template)
    images = {name: base64.b64encode(text.encode()).decode() for name, text in charts.items()}
    write_text(folder / PAGE, page.render(report=report, images=images, grid=_grid))
    return charts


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


def _grid(table: Table) -> dict[str, Any]:
    """The table for reading: a value and its interval share a cell."""
    frame = table.frame
    names = [name for name in frame.columns if not name.endswith(("_low", "_high"))]
    return {
        "head": [(_heading(name), frame.schema[name].is_numeric()) for name in names],
        "rows": [
            [_cell(row, name) for name in names]
            for row in frame.head(MOST_ROWS).iter_rows(named=True)
        ],
        "left_out": max(0, len(frame) - MOST_ROWS),
    }


def _heading(name: str) -> str:
    words = "p (Holm)" if name == "p_holm" else name.replace("_", " ")
    return f"{words}, points" if Unit.of(name) == Unit.POINTS else words


def _cell(row: dict[str, Any], name: str) -> tuple[str, str]:
    value, low, high = row[name], row.get(f"{name}_low"), row.get(f"{name}_high")
    interval = "" if low is None else f"{_text(name, low)} to {_text(name, high)}"
    return _text(name, value), interval if _text(name, value) else ""


def _text(name: str, value: Any) -> str:
    if not isinstance(value, float):
        is_count = type(value) is int and name != "seed"
        return f"{value:,}" if is_count else "" if value is None else str(value)
    if not math.isfinite(value):
        return ""
    match Unit.of(name):
        case Unit.PERCENT:
            return percent(value, 2)
        case Unit.POINTS:
            is_size = name in ("distance", "detectable")
            return points(value, 2).lstrip("+" if is_size else "")
        case Unit.P_VALUE:
            return "< 0.001" if value < 0.001 else f"{value:.3f}"
        case Unit.NUMBER:
            return f"{value:,.2f}"
