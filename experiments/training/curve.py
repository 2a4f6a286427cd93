"""The learning curve: a row at each checkpoint, as a table and as a picture."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from typing_extensions import TypedDict

from simcore.inputs.files import replacing, write_text


class Point(TypedDict):
    steps: int
    """Those of the imitation too."""
    phase: str
    games: int
    cpu_seconds: float
    win_rate: float
    low: float
    high: float
    entropy: float | None
    """None for a method that has no policy network."""
    value_loss: float


def write_table(path: Path, curve: Sequence[Point]) -> None:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(Point.__annotations__), lineterminator="\n")
    writer.writeheader()
    writer.writerows(curve)
    write_text(path, text.getvalue())


def plot(axes: Any, curves: Mapping[str, Sequence[Point]]) -> None:
    """Draw curves, by label, on Matplotlib axes. Imitation's points are hollow."""
    for label, curve in curves.items():
        steps = [point["steps"] / 1e6 for point in curve]
        rates = [100 * point["win_rate"] for point in curve]
        (line,) = axes.plot(steps, rates, label=label)
        colour, imitated = line.get_color(), sum(point["phase"] == "imitation" for point in curve)
        axes.plot(steps[:imitated], rates[:imitated], "o", color=colour, mfc="white", ms=4)
        lows, highs = ([100 * point[end] for point in curve] for end in ("low", "high"))
        axes.fill_between(steps, lows, highs, color=colour, alpha=0.15, linewidth=0)
    axes.set(xlabel="million steps", ylabel="win rate, % (95% interval)")
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right").set_in_layout(False)  # a long label would squeeze the plot


def write_picture(path: Path, curve: Sequence[Point], label: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    plot(figure.subplots(), {label: curve})
    with replacing(path) as draft:
        figure.savefig(draft, format="png", dpi=120)
