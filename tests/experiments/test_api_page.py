"""docs/api.md lists all that the results have, and nothing else."""

import re

import pytest

from tablesim.experiments import Result
from tablesim.experiments.bench.scoring import Scores
from tablesim.experiments.leagues.exploiting import Exploitation, RoleGain
from tablesim.experiments.leagues.standings import Matchup, Score, Standings
from tablesim.experiments.runs.store.reader import Run
from tablesim.experiments.studies.api import StudyResult
from tablesim.experiments.training.api import Training
from tests.support import ROOT

ROWS = {
    "`simulate`": Result,
    "`arena`": Standings,
    "one of its `matchups`": Matchup,
    "one of those `scores`": Score,
    "`exploit`": Exploitation,
    "one of its `roles`": RoleGain,
    "`study`": StudyResult,
    "`load_run`": Run({}, []),
    "`train`": Training,
    "`suite`": Scores,
}


@pytest.mark.parametrize("row", ROWS)
def test_a_result_has_the_listed_attributes(row):
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    (listed,) = re.findall(rf"^\| {row} \|(.*)", page, re.MULTILINE)
    names = {*dir(ROWS[row]), *getattr(ROWS[row], "__dataclass_fields__", ())}
    assert set(re.findall(r"`(\w+)[`(]", listed)) == {name for name in names if name[0] != "_"}
