"""What a game's `STUDIES` holds for each of its built-in studies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from simcore.game import Plain
from simcore.setup import Setup
from tablesim.experiments.reports.content import Report
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.studies.ladder import Ladder, Sizes
from tablesim.experiments.studies.runs import Runs
from tablesim.experiments.studies.tables import Rows, Tables


@dataclass(frozen=True)
class Builtin:
    measure: Callable[[Runs, Ladder], Rows]
    report: Callable[[Wording, Ladder, Tables], Report]
    main_tables: Sequence[str]
    """Those that answer its question."""
    sizes: Sizes
    quick_sizes: Sizes
    margin: float
    """Within which two rungs of the ladder agree."""
    variations: Sequence[Plain] = ()
    """The options that it sets itself, so that a user cannot."""
    check: Callable[[Setup], None] = lambda setup: None
    """Refuses other options that it cannot honour."""
