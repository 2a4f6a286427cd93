"""95% confidence intervals."""

import math
from statistics import NormalDist
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


def wilson(successes: float, trials: float) -> Interval:
    """For a rate over independent trials."""
    if trials == 0:
        return Interval(math.nan, 0.0, 1.0)
    rate, spread = successes / trials, Z * Z / trials
    centre = (rate + spread / 2) / (1 + spread)
    half = Z * math.sqrt((rate * (1 - rate) + spread / 4) / trials) / (1 + spread)
    low = 0.0 if successes == 0 else centre - half
    return Interval(rate, low, 1.0 if successes == trials else centre + half)
