"""BANG!'s own studies, trainers and benchmarks."""

from collections.abc import Mapping

EXPLOIT_DEALS = 800


def remark_on(totals: Mapping[str, int]) -> str:
    """A line of what `simulate` prints."""
    checks, explosions = totals["nuke_checks"], totals["nuke_explosions"]
    share = f" ({explosions / checks:.2%})" if checks else ""
    return f"Nuke: {checks:,} checks, {explosions:,} explosions{share}"
