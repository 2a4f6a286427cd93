"""The progress bar of every long task. It goes to standard error."""

from typing import Any

from tqdm import tqdm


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
        leave=part is None,
        disable=not shown,
    )
