"""Drawing a `Chart`. Nothing here touches pyplot or a user's Matplotlib settings."""

import io
import itertools
import math
import warnings
from typing import Any, NamedTuple

import matplotlib.style
import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator
from rich.cells import cell_len

from tablesim.experiments.reports.content import ESTABLISHED, Chart, Unit, with_verdicts
from tablesim.experiments.reports.wording import HEADING, Wording, wrapped

MOST_ROWS = 64


class Layout(NamedTuple):
    """A page shows a chart at about its own size, so that its text stays readable."""

    inches: float
    font_size: float
    most_panels: int
    """Side by side."""
    line_cells: int
    """A letter takes one cell, and a Chinese character two."""
    label_cells: int


WIDE = Layout(inches=9, font_size=10, most_panels=4, line_cells=84, label_cells=40)
NARROW = Layout(inches=3.7, font_size=9, most_panels=1, line_cells=38, label_cells=20)
_MOST_LINES = 4
_INK, _GREY = "#1f2933", "#8a949e"
_PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "osD^vPX"
_STYLE: dict[str, Any] = {
    "svg.fonttype": "none",  # the browser draws the text, in any script
    "svg.hashsalt": "tablesim",
    "text.parse_math": False,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.color": _INK,
    "axes.titlesize": "medium",
    "axes.edgecolor": _GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "figure.labelsize": "medium",
    "grid.color": "#e6e9ec",
    "legend.frameon": False,
    "lines.markersize": 5,
    "lines.linewidth": 1.3,
}


def svg(chart: Chart, say: Wording, layout: Layout = WIDE) -> str:
    style = _STYLE | {"font.size": layout.font_size}
    with matplotlib.style.context(["default", style]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        text = io.StringIO()
        figure = _Drawing(chart, say, layout).figure() if len(chart.shown) else _blank(say, layout)
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _blank(say: Wording, layout: Layout) -> Figure:
    figure = Figure((layout.inches, 0.5))
    figure.suptitle(say("There are too few games for this chart.", "局數太少，無法作圖。"))
    return figure


class _Drawing:
    def __init__(self, chart: Chart, say: Wording, layout: Layout) -> None:
        self.chart, self.say, self.layout = chart, say, layout
        self.unit = Unit.of(chart.value)
        frame, is_tested = chart.shown, self.unit == Unit.POINTS or chart.value.endswith("_gained")
        frame = with_verdicts(frame) if is_tested else frame
        self.as_lines = frame.schema[chart.by].is_numeric()
        self.rows = frame[chart.by].unique(maintain_order=True).to_list()
        if not self.as_lines:
            self.rows = self.rows[:MOST_ROWS]
        self.frame = frame.filter(pl.col(chart.by).is_in(self.rows))
        self.labels = [_wrapped(say.name(chart.by, row), layout.label_cells) for row in self.rows]
        colours, markers = itertools.cycle(_PALETTE), itertools.cycle(_MARKERS)
        self.styles: dict[str, dict[str, Any]] = {
            id: {"color": _GREY if id == "random" else next(colours), "marker": next(markers)}
            for id in _groups(self.frame, chart.series)
        }

    def figure(self) -> Figure:
        chart, layout = self.chart, self.layout
        panels, keys = _groups(self.frame, chart.panel), self._keys()
        across = min(len(panels), layout.most_panels)
        down = math.ceil(len(panels) / across)
        title = _wrapped(chart.title, layout.line_cells - 6)
        longest = max((cell_len(str(key.get_label())) for key in keys), default=0)
        key_columns = max(1, min(len(keys), layout.line_cells // (longest + 5)))
        lines = title.count("\n") + math.ceil(len(keys) / key_columns)
        height = 0.5 + 0.22 * lines + down * self._panel_height()
        figure = Figure((layout.inches, height), layout="constrained")
        grid = figure.subplots(down, across, sharex=True, sharey=True, squeeze=False).ravel()
        for axes, (id, panel) in zip(grid, panels.items(), strict=False):
            room = layout.line_cells // across if across > 1 else layout.label_cells
            axes.set_title(_wrapped(self.say.name(chart.panel or "", id), room))
            self._plot(axes, panel)
            self._label(axes, across)
        for unused in grid[len(panels) :]:
            unused.remove()
        figure.suptitle(title, x=0.01, ha="left", fontsize="large", fontweight="bold")
        if keys:
            figure.legend(handles=keys, loc="outside lower center", ncols=key_columns)
        return figure

    def _panel_height(self) -> float:
        if self.as_lines:
            return 3.1 if self.layout is WIDE else 2.5
        lines = max((label.count("\n") + 1 for label in self.labels), default=1)
        return 1.1 + len(self.rows) * (0.08 + max(0.16 * lines, 0.1 * len(self.styles)))

    def _keys(self) -> list[Line2D]:
        chart, say = self.chart, self.say
        named = [(say.name(chart.series or "", id), style) for id, style in self.styles.items()]
        keys = named if chart.series else []
        keys += [(label, style) for label, _, style in self._marks()]
        if chart.beside:
            keys.append((say.name(HEADING, chart.beside), self._beside_style()))
        if ESTABLISHED in self.frame.columns:
            dot = {"color": _INK, "marker": "o", "linestyle": "none"}
            keys.append((say("filled: beyond chance", "實心：超出誤差"), dot))
            keys.append((say("hollow: within chance", "空心：在誤差內"), dot | {"mfc": "white"}))
        room = self.layout.line_cells - 4
        return [Line2D([], [], label=_wrapped(label, room), **style) for label, style in keys]

    def _marks(self) -> list[tuple[str, float, dict[str, Any]]]:
        marks = zip(self.chart.marks.items(), itertools.cycle(("--", ":")))
        return [
            (label, value, {"color": _INK, "linewidth": 1, "linestyle": dashes})
            for (label, value), dashes in marks
        ]

    def _beside_style(self) -> dict[str, Any]:
        shape = {"linestyle": "--"} if self.as_lines else {"marker": "x", "linestyle": "none"}
        return {"color": _INK, "linewidth": 1, **shape}

    def _places(self, part: pl.DataFrame) -> Any:
        by = part[self.chart.by]
        return by.to_numpy() if self.as_lines else np.array([self.rows.index(row) for row in by])

    def _in_order(self, places: Any, values: Any) -> tuple[Any, Any]:
        """As x and y."""
        return (places, values) if self.as_lines else (values, places)

    def _plot(self, axes: Axes, panel: pl.DataFrame) -> None:
        chart = self.chart
        panel = panel.sort(chart.by) if self.as_lines else panel
        room = 0.7
        if f"{chart.by}_low" in panel.columns:  # a measured place must stay where it is
            room = 0
        elif self.as_lines and len(self.rows) > 1:
            room = 0.45 * np.diff(sorted(self.rows)).min()
        for id, part in _groups(panel, chart.series).items():
            # Each series stands a little aside, so that no bar covers another.
            aside = (list(self.styles).index(id) + 0.5) / len(self.styles) - 0.5
            self._series(axes, part, self._places(part) + room * aside, self.styles[id])
        mark = axes.axhline if self.as_lines else axes.axvline
        if self.unit == Unit.POINTS:
            mark(0, color=_INK, linewidth=0.8)
        for _, value, style in self._marks():
            mark(value, **style)
        if chart.beside:
            exact = panel.unique(chart.by, maintain_order=True)
            line = self._in_order(self._places(exact), exact[chart.beside].to_numpy())
            axes.plot(*line, **self._beside_style())

    def _series(self, axes: Axes, part: pl.DataFrame, places: Any, style: dict[str, Any]) -> None:
        name = self.chart.value
        values, low, high = (part[name + end].to_numpy() for end in ("", "_low", "_high"))
        bars = axes.vlines if self.as_lines else axes.hlines
        bars(places, low, high, color=style["color"])
        if f"{self.chart.by}_low" in part.columns:
            left, right = (part[self.chart.by + end] for end in ("_low", "_high"))
            axes.hlines(values, left, right, color=style["color"])
        if self.as_lines:
            axes.plot(places, values, color=style["color"], linewidth=1, alpha=0.6)
        is_filled = np.ones(len(part), bool)
        if ESTABLISHED in part.columns:
            is_filled = part[ESTABLISHED].fill_null(False).to_numpy()
        for chosen, face in ((is_filled, style["color"]), (~is_filled, "white")):
            dots = self._in_order(places[chosen], values[chosen])
            axes.plot(*dots, linestyle="none", markerfacecolor=face, **style)

    def _label(self, axes: Axes, across: int) -> None:
        value_axis = axes.yaxis if self.as_lines else axes.xaxis
        ticks = 6 if self.as_lines or (across == 1 and self.layout is WIDE) else 3
        value_axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 2.5, 5, 10]))
        if self.unit == Unit.PERCENT:
            value_axis.set_major_formatter(FuncFormatter(_percent))
        elif self.unit == Unit.POINTS:
            value_axis.set_major_formatter(FuncFormatter(_signed))
        axes.tick_params(labelbottom=True)
        if self.as_lines:
            by = self.say.name(HEADING, self.chart.by)
            axes.set_xlabel(_wrapped(by, (self.layout.line_cells - 6) // across))
            axes.xaxis.set_major_locator(MaxNLocator(7, integer=True))
            if Unit.of(self.chart.by) == Unit.PERCENT:
                axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
                axes.xaxis.set_major_formatter(FuncFormatter(_percent))
            if axes.get_subplotspec().is_first_col():  # type: ignore[union-attr]
                axes.set_ylabel(_wrapped(self.chart.label, 26))
        else:
            room = self.layout.line_cells - self.layout.label_cells + 4
            axes.set_xlabel(_wrapped(self.chart.label, max(16, room // across)))
            axes.set_yticks(range(len(self.rows)), self.labels)
            axes.set_ylim(len(self.rows) - 0.5, -0.5)


def _groups(frame: pl.DataFrame, column: str | None) -> dict[str, pl.DataFrame]:
    if column is None:
        return {"": frame}
    parts = frame.partition_by(column, as_dict=True, maintain_order=True)
    return {str(key): part for (key,), part in parts.items()}


def _wrapped(text: str, cells: int) -> str:
    lines = wrapped(text, cells)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 2 : -1] = ["…"]
    return "\n".join(lines)


def _percent(value: float, _: int) -> str:
    return f"{100 * value:z.4g}%"


def _signed(value: float, _: int) -> str:
    return f"{100 * value:+.4g}" if abs(value) > 1e-12 else "0"
