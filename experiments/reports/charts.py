"""Drawing a `Chart`. Nothing here touches pyplot or a user's Matplotlib settings."""

import io
import itertools
import warnings
from typing import Any

import matplotlib.style
import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from tablesim.experiments.reports.content import Chart, Unit

MOST_ROWS = 40
_INK, _GREY = "#1f2933", "#8a949e"
_PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "osD^vP"
_STYLE: dict[str, Any] = {
    "svg.fonttype": "none",  # the browser draws the text, in any script
    "svg.hashsalt": "tablesim",
    "text.parse_math": False,
    "font.size": 10,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.color": _INK,
    "axes.titlesize": 10,
    "axes.edgecolor": _GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e9ec",
    "legend.frameon": False,
}


def svg(chart: Chart) -> str:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        text = io.StringIO()
        _figure(chart).savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _figure(chart: Chart) -> Figure:
    panels, series = _groups(chart.frame, chart.panel), _groups(chart.frame, chart.series)
    as_lines = chart.frame.schema[chart.by].is_numeric()
    rows = chart.frame[chart.by].unique(maintain_order=True).to_list()[:MOST_ROWS]
    height = 3.9 if as_lines else 1.7 + len(rows) * (0.14 + 0.09 * len(series))
    figure = Figure((9, height), layout="constrained")
    all_axes = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)[0]
    for axes, (title, panel) in zip(all_axes, panels.items(), strict=True):
        axes.set_title(_words(title))
        for index, (name, style) in enumerate(_styles(list(series)).items()):
            part = _groups(panel, chart.series).get(name, panel.clear())
            if as_lines:
                _line(axes, chart, part, style)
            else:
                offset = (index - (len(series) - 1) / 2) * 0.6 / len(series)
                _dots(axes, chart, part.filter(pl.col(chart.by).is_in(rows)), rows, offset, style)
        _finish(axes, chart, panel, as_lines)
    label_values = figure.supylabel if as_lines else figure.supxlabel
    label_values(chart.label, fontsize=10)
    figure.suptitle(chart.title, x=0.01, ha="left", fontsize=12, fontweight="bold")
    handles, labels = all_axes[0].get_legend_handles_labels()
    if labels:
        figure.legend(handles, labels, loc="outside right center")
    return figure


def _groups(frame: pl.DataFrame, column: str | None) -> dict[str, pl.DataFrame]:
    if column is None:
        return {"": frame}
    parts = frame.partition_by(column, as_dict=True, maintain_order=True)
    return {str(key): part for (key,), part in parts.items()}


def _styles(names: list[str]) -> dict[str, dict[str, Any]]:
    colours, markers = itertools.cycle(_PALETTE), itertools.cycle(_MARKERS)
    return {
        name: {
            "label": _words(name),
            "color": _GREY if name == "random" else next(colours),
            "marker": next(markers),
            "markersize": 4.5,
            "linewidth": 1.4,
        }
        for name in names
    }


def _words(text: str) -> str:
    return text if len(text) <= 48 else f"{text[:23]}…{text[-24:]}"


def _signed(value: float) -> str:
    return f"{100 * value:+.4g}" if abs(value) > 1e-12 else "0"


def _values(chart: Chart, part: pl.DataFrame) -> tuple[Any, Any]:
    value, low, high = (part[chart.value + end].to_numpy() for end in ("", "_low", "_high"))
    return value, np.abs([value - low, high - value])


def _line(axes: Axes, chart: Chart, part: pl.DataFrame, style: dict[str, Any]) -> None:
    values, errors = _values(chart, part.sort(chart.by))
    axes.errorbar(part[chart.by].sort(), values, yerr=errors, capsize=2, **style)


def _dots(
    axes: Axes,
    chart: Chart,
    part: pl.DataFrame,
    rows: list[str],
    offset: float,
    style: dict[str, Any],
) -> None:
    values, errors = _values(chart, part)
    heights = [rows.index(row) + offset for row in part[chart.by]]
    axes.errorbar(values, heights, xerr=errors, linestyle="none", **style)
    axes.set_yticks(range(len(rows)), [_words(row) for row in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)


def _finish(axes: Axes, chart: Chart, panel: pl.DataFrame, as_lines: bool) -> None:
    unit, value_axis = Unit.of(chart.value), axes.yaxis if as_lines else axes.xaxis
    mark = axes.axhline if as_lines else axes.axvline
    axes.grid(True)
    value_axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    if unit == Unit.PERCENT:
        value_axis.set_major_formatter(FuncFormatter(lambda value, _: f"{100 * value:z.4g}%"))
    elif unit == Unit.POINTS:
        value_axis.set_major_formatter(FuncFormatter(lambda value, _: _signed(value)))
        mark(0, color=_INK, linewidth=0.8)
    for (label, value), dashes in zip(chart.marks.items(), itertools.cycle(("--", ":"))):
        mark(value, color=_INK, linewidth=1, linestyle=dashes, label=label)
    if chart.beside:
        exact = panel.unique(chart.by, maintain_order=True)
        style: dict[str, Any] = {
            "color": _INK,
            "linewidth": 1,
            "label": chart.beside.replace("_", " "),
        }
        if as_lines:
            axes.plot(exact[chart.by], exact[chart.beside], "--", **style)
        else:
            axes.plot(exact[chart.beside], range(len(exact)), "x", **style)
    if as_lines:
        axes.set_xlabel(chart.by.replace("_", " "))
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
