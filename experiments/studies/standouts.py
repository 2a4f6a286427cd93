"""Which of many cards or characters stand out, told only as far as that is established."""

import polars as pl

from simcore.game import Plain
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.studies.variants import established


def best_and_worst(effects: pl.DataFrame) -> tuple[Plain | None, Plain | None]:
    """The largest established gain, and the largest established loss."""
    rows = established(effects, "effect")
    return (
        next((row for row in rows if row["effect"] > 0), None),
        next((row for row in rows if row["effect"] < 0), None),
    )


def standouts(say: Wording, effects: pl.DataFrame, column: str) -> str:
    """Empty if nothing is established. `column` names the rows."""
    if not (rows := established(effects, "effect")):
        return ""
    best = ("The best is {name}, {effect}.", "最好的是{name}，{effect}。")
    worst = ("The worst is {name}, {effect}.", "最差的是{name}，{effect}。")
    extremes = [
        say(*words, name=say.named(row, column), effect=say.figure(row, "effect"))
        for row, words in zip(best_and_worst(effects), (best, worst), strict=True)
        if row
    ]
    count = say(
        "an effect is established for {some} of the {all}.",
        "{all}個之中有{some}個的影響已確立。",
        some=len(rows),
        all=len(effects),
    )
    return say.sentences(count, *extremes)
