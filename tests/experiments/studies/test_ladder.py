"""The skill ladder."""

import numpy as np
import pytest

from tablesim.agents import registry
from tablesim.experiments import load_run, simulate, study
from tablesim.experiments.stats.estimates import rate, unpaired_difference
from tablesim.experiments.studies.ladder import verdict
from tablesim.experiments.studies.variants import only

pytestmark = pytest.mark.usefixtures("no_charts")


def change(low, high, p_holm):
    ends = {"difference_low": low, "difference_high": high}
    return {"difference": (low + high) / 2, "p": p_holm, "p_holm": p_holm, **ends}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([(-0.02, 0.03, 1), (0.01, 0.05, 0.01)], "settled"),
        ([(-0.02, 0.03, 1), (0.02, 0.08, 0.01)], "rising"),
        ([(0.01, 0.04, 0.01), (-0.09, -0.02, 0.01)], "falling"),
        ([(-0.02, 0.03, 1), (0.001, 0.08, 0.09)], "cannot be told"),
        ([(-0.01, 0.01, None)], "too few games"),
    ],
)
def test_a_figure_settles_within_the_margin_or_moves_beyond_chance(changes, expected):
    assert verdict([change(*each) for each in changes], margin=0.05) == expected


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


@pytest.mark.extras
def test_agents_of_your_own_choice_are_ordered_by_their_measured_strength():
    stronger = {"stronger": ["scripted_v1", "random_v1"], "stronger_games": 150}
    result = study("drako", games=150, threads=1, **stronger)
    ladder, uneven = result.tables["ladder"], result.tables["uneven"]
    assert ladder["agents"].to_list() == ["random", "random_v1", "scripted", "scripted_v1"]
    as_dragon, as_dwarves = (
        simulate("drako", games=150, agents=f"scripted,{side}=random").outcomes[side]["rate"]
        for side in ("dragon", "dwarves")
    )
    assert only(ladder, agents="random")["strength"] == pytest.approx((as_dragon + as_dwarves) / 2)
    weak, strong = (only(ladder, agents=agents) for agents in ("random_v1", "scripted_v1"))
    assert strong["strength"] == 0.5
    assert strong["difference"] == pytest.approx(strong["estimate"] - weak["estimate"])
    row = only(uneven, agents="random", side="not dragon")
    assert row["difference"] == pytest.approx(as_dwarves - (1 - strong["estimate"]))
    assert result.tables["settled"].rows() == [("drako", "dragon", "falling")]
    assert any("the win rate of the dragon is still falling" in line for line in result.answer)


@pytest.mark.extras
def test_the_usual_ladder_has_seven_rungs_on_shared_deals(tmp_path):
    result = study("drako", games=4, skill=True, stronger_games=2, out=tmp_path)
    played = result.tables["runs"]
    top = {"neural_v2:temperature=0.5", "neural_v2:temperature=1", "neural_v2", "search_v2:50"}
    assert top | {"search_v2"} <= set(played["agents"])
    assert set(played["seed"]) == {0}
    compared = result.tables["ladder"].drop_nulls("difference")["agents"].to_list()
    assert (len(result.tables["ladder"]), compared) == (7, ["search:50", "search"])
    assert set(result.tables["skill"]["agents"]) == {"random", "scripted", "neural", "search"}
    assert len(result.tables["sides"]) == 16
    assert load_run(tmp_path).manifest["stronger"]["agents"][-1] == "search"


@pytest.mark.extras
def test_a_folder_that_skill_began_before_the_ladder_goes_on_with_its_agents(tmp_path, monkeypatch):
    monkeypatch.setitem(registry._LATEST, "search", "random_v1")  # the real one is dear
    sizes = {"games": 4, "stronger_games": 2, "out": tmp_path}
    begun = study("drako", stronger=["search", "neural"], **sizes)
    assert study("drako", skill=True, **sizes).tables["runs"].equals(begun.tables["runs"])


@pytest.mark.extras
def test_the_cards_of_each_game_are_set_against_strength_in_that_game():
    decks = {"dragon_deck": {"bite3": 6, "move1": 6}, "dwarf_deck": {"axe2": 9, "move1": 9}}
    result = study("cards", games=12, stronger="random_v1", stronger_games=12, **decks)
    ladder = result.tables["ladder"].filter(agents="random")
    assert ladder["game"].to_list() == ["bang", "bang", "drako", "drako"]
    runs = dict(result.tables["runs"].select("variant", "env").iter_rows())
    played = [runs[f"{prefix}sides/random-against-scripted"] for prefix in ("", "drako/")]
    assert played == ["bang_v0", "drako_v0"]
