"""The progress bar of every long task. It goes to standard error."""

import sys
from typing import Any

from tqdm import tqdm

_SECONDS_ON_A_TERMINAL = 0.1
_SECONDS_IN_A_FILE = 10  # which keeps every update, where a terminal overwrites the last


def progress_bar(
    total: int, unit: str, shown: bool, *, done: int = 0, part: str | None = None
) -> "tqdm[Any]":
    """The bar of one `part` of a larger task has that name, and goes when the part is done."""
    return tqdm(
        desc=part,
        total=total,
        initial=min(done, total),
        unit=f" {unit}",
        unit_scale=total >= 10_000,  # or one game of 900 would read "1.00"
        mininterval=_SECONDS_ON_A_TERMINAL if sys.stderr.isatty() else _SECONDS_IN_A_FILE,
        leave=part is None,
        disable=not shown,
    )
