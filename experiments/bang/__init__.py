"""BANG!'s own studies, trainers and benchmarks."""

from collections.abc import Mapping
from typing import Any

EXPLOIT_DEALS = 800


def remark_on(totals: Mapping[str, int]) -> str:
    """A line of what `simulate` prints."""
    checks, explosions = totals["nuke_checks"], totals["nuke_explosions"]
    share = f" ({explosions / checks:.2%})" if checks else ""
    return f"Nuke: {checks:,} checks, {explosions:,} explosions{share}"


def effects_in(options: Any, tallies: Any) -> dict[str, Any]:
    """Views of how often each of a designer's cards and abilities took effect, by column."""
    counts = tallies["designs"]["took_effect"]
    return {f"took_effect:{label}": counts[:, i] for i, label in enumerate(options.counted)}
