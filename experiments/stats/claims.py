"""The one test of each kind of claim. Every sentence and verdict of a report comes from these.

A row has an estimate `x` with `x_low` and `x_high`. If it was tested it has `p`, and `p_holm`,
which allows for all the other tests of its report. A row that can show nothing has a `note`.
"""

import math
from collections.abc import Iterable, Sequence

from scipy.special import ndtr, ndtri

from simcore.game import Plain
from tablesim.experiments.stats.estimates import LEVEL, POWER, Difference, holm
from tablesim.experiments.stats.intervals import Interval, Z

TOO_FEW, UNFINISHED, UNDECIDED = "too few games", "unfinished games", "undecided"
LEADS, EVEN = "leads", "even"
SETTLED, RISING, FALLING = "settled", "rising", "falling"
ON_TARGET, OFF_TARGET = "on target", "off target"

MAIN_SHARE, OTHER_SHARE = 0.5, 0.25
"""Of the 5% risk of a false report: for its main question; for its ladder, and for all the rest."""
MOST_UNFINISHED = 0.01
"""Of a row's games. Fewer count against whatever is claimed."""
EVEN_MARGIN = 0.06
"""Between two sides: 53% against 47%."""
SMALL_EFFECT = 0.02
LEVEL_CHARACTER = 0.03
_FEWEST_FOR_A_HINT = 200  # games; from fewer, a rate that is off by chance is wildly so


def correct(family: Iterable[Plain], share: float) -> None:
    """Give `p_holm` to the tested rows, which together have this share of the report's risk."""
    rows = [row for row in family if "p" in row]
    for row, p in zip(rows, holm([row["p"] for row in rows]), strict=True):
        row["p_holm"] = None if p is None else min(1.0, p / share)


def allowing_for(difference: Difference, unfinished: float) -> Difference:
    """What holds whoever would have won that share of the games."""
    (value, low, high), p = difference
    if unfinished and p is not None:
        score = max(0.0, abs(value) - unfinished) / _error(low, high)
        p = max(p, 2 * float(ndtr(-score)))
    return Difference(Interval(value, low - unfinished, high + unfinished), p)


def _error(low: float, high: float) -> float:
    return (high - low) / 2 / Z


def is_established(row: Plain) -> bool:
    """That the row's effect is not zero."""
    return row.get("p_holm") is not None and row["p_holm"] < LEVEL


def is_hinted(row: Plain) -> bool:
    """That it would be established if it were the report's only test. That is no claim."""
    return row.get("p") is not None and row["p"] < LEVEL and row["games"] >= _FEWEST_FOR_A_HINT


def established(rows: Iterable[Plain], column: str) -> list[Plain]:
    """The largest first."""
    return sorted(filter(is_established, rows), key=lambda row: -abs(row[column]))


def could_hide(rows: Iterable[Plain], column: str) -> float:
    """The largest effect that any of these intervals allows."""
    return float(max(max(-row[f"{column}_low"], row[f"{column}_high"]) for row in rows))


def is_within(rows: Sequence[Plain], column: str, margin: float) -> bool:
    """That no effect exceeds the margin."""
    return not any(row.get("note") for row in rows) and could_hide(rows, column) <= margin


def lead(row: Plain) -> str:
    """`difference` is between the two outcomes that came most often."""
    if is_within([row], "difference", EVEN_MARGIN):
        return EVEN
    return row.get("note") or (LEADS if is_established(row) else UNDECIDED)


def games_to_tell(row: Plain) -> int:
    """About how many games would show the lead, or that there is none, if the estimate is right."""
    gap = max(row["difference"], EVEN_MARGIN - row["difference"])
    errors = float(ndtri(1 - LEVEL * MAIN_SHARE / 4) + ndtri(POWER))
    error = _error(row["difference_low"], row["difference_high"])
    return int(float(f"{row['games'] * max(2, (errors * error / gap) ** 2):.1g}"))


def top_group(rows: Sequence[Plain], column: str, sign: int) -> list[Plain]:
    """Those that no other is shown to beat, from the best; or from the worst, if `sign` is -1.

    Every pair is a test. The group is empty unless some effect on that side of zero is established.
    """
    if not any(sign * row[column] > 0 for row in established(rows, column)):
        return []
    rows = [row for row in rows if math.isfinite(row[column])]
    errors = float(ndtri(1 - LEVEL * OTHER_SHARE / 2 / max(1, math.comb(len(rows), 2))))

    def beats(one: Plain, other: Plain) -> bool:
        each = (_error(row[f"{column}_low"], row[f"{column}_high"]) for row in (one, other))
        is_ahead = sign * (one[column] - other[column]) > errors * math.hypot(*each)
        return is_ahead and not one.get("note")

    group = [row for row in rows if not any(beats(other, row) for other in rows)]
    return sorted(group, key=lambda row: -sign * row[column])


def trend(row: Plain, margin: float, sign: int = 1) -> str:
    """`sign` times `difference` is what stronger players do to a figure."""
    if is_within([row], "difference", margin):
        return SETTLED
    if is_established(row):
        return RISING if sign * row["difference"] > 0 else FALLING
    return row.get("note") or UNDECIDED


def against_band(row: Plain, low: float, high: float) -> str:
    """The whole interval of `rate` must lie inside the band, or outside it."""
    least, most = row["rate_low"], row["rate_high"] + row.get("truncated", 0) / row["games"]
    if row.get("note"):
        return str(row["note"])
    if low <= least and min(1, most) <= high:
        return ON_TARGET
    return OFF_TARGET if most < low or least > high else UNDECIDED
