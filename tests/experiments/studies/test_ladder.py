"""The ladder: who checks a study, and what its report says of that."""

import json

import numpy as np
import pytest

from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.experiments import simulate, study
from tablesim.experiments.reports.content import columns
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import paired_difference, rate, unpaired_difference
from tablesim.experiments.studies import ladder as ladders
from tablesim.experiments.studies import ladder_report
from tablesim.experiments.studies.names import learn_names
from tablesim.experiments.studies.plan import BuiltinPlan, resolved
from tablesim.experiments.studies.tables import only, tables_of
from tablesim.experiments.studies.tables import tested as judged
from tablesim.games import game_named
from tests.support import SAMPLES

pytestmark = pytest.mark.usefixtures("no_charts")
CHECKPOINT = str(SAMPLES / "drako-checkpoint-v2.npz")


@pytest.mark.parametrize(
    ("flags", "rungs", "steps"),
    [
        ({"agents": "neural"}, "neural 900, search:25 50", [(0, 1)]),
        ({"agents": "Scripted"}, "scripted 900, neural 500", [(0, 1)]),
        ({"agents": CHECKPOINT}, f"{CHECKPOINT} 900, neural 500", [(0, 1)]),
        ({"agents": "search"}, "neural 500, search 900", [(0, 1)]),
        ({"agents": "neural_v3", "stronger_games": 70}, "neural_v3 900, search:25 70", [(0, 1)]),
        ({"agents": "neural_v2"}, "neural_v2 900, neural 500", [(0, 1)]),
        ({"agents": "neural", "stronger": "neural_v2"}, "neural_v2 500, neural 900", []),
        ({"agents": "neural", "stronger": []}, "neural 900", []),
        ({"agents": "neural", "stronger": "scripted"}, "scripted 500, neural 900", []),
        (
            {"agents": "random", "stronger": ["search", "search:9", "neural"]},
            "random 900, neural 500, search:9 50, search 50",
            [(0, 1), (1, 3)],
        ),
        (
            {"agents": "neural", "skill": True},
            "random 900, scripted 900, neural:temperature=1 500, neural:temperature=0.5 500, "
            "neural 900, search:25 50, search 50",
            [(4, 6)],
        ),
    ],
)
def test_who_checks_whom(monkeypatch, flags, rungs, steps):
    monkeypatch.setattr(ladders.Seating, "lineup", lambda _: None)  # which would compile them
    plan = resolved(BuiltinPlan(), flags | {"games": 900}, {})
    ladder = ladders.Ladder([Setup(game_named("drako"), {})], plan, ladders.Sizes(500, 50), 0.05)
    assert ", ".join(f"{agents} {games}" for agents, games in ladder.rungs) == rungs
    assert [tuple(map(ladder.rungs.index, step)) for step in ladder.steps] == steps


def test_a_weak_agents_answer_is_reversed_in_the_first_sentence():
    result = study("drako", agents="random", games=150, threads=1)
    assert result.answer[0].startswith(
        "The dwarves are ahead between stronger players (neural), which reverses the answer of "
        "random players."
    )
    assert "the win rate of the dragon is still falling" in result.answer[0]
    assert result.tables["settled"].rows() == [("drako", "dragon", "falling")]
    assert result.tables["leads"].select("outcome", "verdict").rows() == [
        ("dragon", "leads"),
        ("dwarves", "leads"),
    ]
    strong = simulate("drako", games=150, agents="neural").outcomes["dragon"]["rate"]
    assert only(result.tables["ladder"], agents="neural")["rate"] == strong


@pytest.mark.parametrize(
    ("wins", "lead", "check"),
    [
        (80, "the dwarves are ahead", "the win rate of the dragon is still falling"),
        (
            146,
            "the dwarves are ahead, though perhaps not between stronger players",
            "the dragon was about 50% in place of 42%, but that may be chance.",
        ),
        (
            135,
            "the dwarves are ahead, though perhaps not between stronger players",
            "the win rate of the dragon could differ by up to 9 points for them.",
        ),
    ],
)
def test_a_lead_holds_for_the_game_only_if_the_top_rung_shows_it(monkeypatch, wins, lead, check):
    monkeypatch.setattr(ladders.Seating, "lineup", lambda _: None)
    setups, say = [Setup(game_named("drako"), {})], Wording()
    plan = resolved(BuiltinPlan(), {"agents": "neural"}, {})
    ladder = ladders.Ladder(setups, plan, ladders.Sizes(8000, 300), 0.05)
    usual, rows = np.arange(8000) < 3360, {"leads": [], "ladder": []}
    for rung, won in zip(ladder.rungs, (usual, np.arange(300) < wins), strict=True):
        keys = {"agents": rung.agents, "outcome": "dwarves", "runner_up": "dragon"}
        rows["leads"].append(keys | judged("difference", paired_difference(~won, won), len(won)))
        change = judged("difference", unpaired_difference(rate(won), rate(usual), 300), 300)
        rows["ladder"].append(
            keys | {"claim": "dragon", "games": len(won)} | columns("rate", rate(won)) | change
        )
    learn_names(say, setups)
    tables = tables_of(rows, ["leads"])
    assert ladder_report.who_leads(say, ladder, tables) == lead
    assert check in ladder_report.holds_for(say, ladder, tables)


def test_an_old_folder_is_not_checked_if_its_file_says_so(tmp_path):
    """Format 1 did not record the `stronger` of a comparison."""
    plan = {"game": "drako", "agents": "random", "games": 30, "stronger": []}
    study(plan, out=tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_text("utf-8"))
    for key in ("skill", "quick", "defaults"):
        del manifest[key]
    old = manifest | {"format_version": 1, "stronger": None, "target": None}
    (tmp_path / "manifest.json").write_text(json.dumps(old), "utf-8")
    assert set(study(plan, out=tmp_path).tables["runs"]["agents"]) == {"random_v1"}


def test_a_study_file_is_checked_too():
    plan = {"game": "drako", "agents": "random", "games": 100, "options": {"fury": False}}
    result = study(plan, threads=1)
    assert "which reverses the answer of random players" in result.answer[0]
    row = only(result.tables["ladder"], agents="random")
    change = only(result.tables["outcomes"], variant="changed", outcome="dragon")["difference"]
    assert (row["claim"], row["effect"]) == ("changed/dragon", change)


def test_a_game_without_a_script_or_a_network_is_studied_with_its_default_agent():
    result = study({"game": "leduc", "games": 20})
    assert set(result.tables["runs"]["agents"]) == {"random_v1"}
    with pytest.raises(InputError, match="leduc has no ladder"):
        study({"game": "leduc"}, skill=True)


def test_a_few_dear_games_against_many_on_the_same_deals_give_an_unbiased_change():
    """A deal's luck is shared, and the dear players win 6 points more often."""
    rng, changes = np.random.default_rng(0), []
    for _ in range(1000):
        luck = rng.uniform(0.05, 0.55, 2000)
        many, few = rng.random(2000) < luck, rng.random(200) < luck[:200] + 0.06
        changes.append(unpaired_difference(rate(few), rate(many), 200))
    assert np.mean([each.interval.estimate for each in changes]) == pytest.approx(0.06, abs=0.003)
    assert (
        0.94 < np.mean([each.interval.low < 0.06 < each.interval.high for each in changes]) < 0.98
    )
    assert all(
        (each.p < 0.05) == (each.interval.low > 0 or each.interval.high < 0) for each in changes
    )


def test_skill_measures_each_rungs_strength_and_its_worth_to_each_side():
    result = study({"game": "drako", "agents": "scripted", "games": 150}, skill=True, stronger=[])
    ladder, uneven = result.tables["ladder"], result.tables["uneven"]
    as_dragon, as_dwarves = (
        simulate("drako", games=150, agents=f"scripted,{side}=random").outcomes[side]["rate"]
        for side in ("dragon", "dwarves")
    )
    weak, script = ladder.to_dicts()
    assert weak["strength"] == pytest.approx((as_dragon + as_dwarves) / 2)
    assert (script["strength"], weak["difference"]) == (
        0.5,
        pytest.approx(weak["rate"] - script["rate"]),
    )
    row = only(uneven, agents="random", side="not dragon")
    assert row["difference"] == pytest.approx(as_dwarves - (1 - script["rate"]))
