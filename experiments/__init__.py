"""Questions asked of many games. A name is imported when it is first used."""

import pkgutil
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tablesim.experiments.bench.scoring import suite
    from tablesim.experiments.leagues.api import arena
    from tablesim.experiments.leagues.exploiting import exploit
    from tablesim.experiments.runs.play.summary import Result
    from tablesim.experiments.runs.store.reader import load_run
    from tablesim.experiments.simulation import simulate
    from tablesim.experiments.studies.api import study
    from tablesim.experiments.training.api import train
    from tablesim.experiments.training.credit import advantages

_HOMES = {
    "advantages": "training.credit",
    "arena": "leagues.api",
    "exploit": "leagues.exploiting",
    "Result": "runs.play.summary",
    "simulate": "simulation",
    "study": "studies.api",
    "load_run": "runs.store.reader",
    "suite": "bench.scoring",
    "train": "training.api",
}
__all__ = [
    "Result",
    "advantages",
    "arena",
    "exploit",
    "load_run",
    "simulate",
    "study",
    "suite",
    "train",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return pkgutil.resolve_name(f"{__name__}.{_HOMES[name]}:{name}")
