import json

import numpy as np
import pytest
from scipy import stats

from tablesim.agents import Agent
from tablesim.experiments import arena, simulate
from tablesim.experiments.stats.paired import Moments


def scores(game, agent, field, deals, **options):
    return arena(game, agent, against=field, deals=deals, seed=11, **options).matchups[0].scores


def test_an_agent_does_not_differ_from_itself(game):
    for score in scores(game, "random", "random", 50).values():
        assert score.difference.estimate == 0
        assert -0.06 < score.difference.low < 0 < score.difference.high < 0.06


def test_a_difference_has_a_width_although_every_deal_gave_the_same():
    standings = arena("drako", "random", against="scripted_v1", deals=100, seed=3)
    for score in standings.matchups[0].scores.values():
        assert all(high - low > 0.02 for _, low, high in vars(score).values())


def test_in_drako_the_sides_are_swapped_on_the_same_deals():
    by_role = scores("drako", "scripted", "random", 300)
    for side in ("dragon", "dwarves"):
        alone = simulate("drako", games=300, seed=11, agents=f"random,{side}=scripted")
        assert by_role[side].win_rate.estimate == pytest.approx(alone.outcomes[side]["rate"])
    assert by_role["all"].baseline.estimate == 0.5


def test_in_bang_a_roles_score_is_that_of_the_seats_that_have_it():
    by_role = scores("bang", "scripted", "random", 200, num_players=4)
    alone = simulate("bang", games=200, seed=11, agents="random,cima=scripted", num_players=4)
    assert list(by_role) == ["colony", "federation", "cima", "all"]
    assert by_role["cima"].win_rate.estimate == pytest.approx(alone.outcomes["cima"]["rate"])
    gains = [
        by_role[role].difference.estimate for role in ("colony", "federation", "federation", "cima")
    ]
    assert by_role["all"].difference.estimate == pytest.approx(np.mean(gains))


def test_several_agents_meet_one_another():
    matchups = arena("drako", "random,scripted", deals=5).matchups
    assert [(m.challenger, m.field, m.games) for m in matchups] == [
        ("random_v1", "scripted_v1", 10),
        ("scripted_v1", "random_v1", 10),
    ]


def test_with_a_wide_spread_the_interval_of_a_mean_is_students():
    values = np.random.default_rng(0).integers(1000, size=30)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert Moments().add(values).count_interval()[1:] == pytest.approx(tuple(expected))


@pytest.mark.parametrize("spread", [0.3, 5.0])
def test_a_shares_interval_covers_when_seats_of_a_deal_are_correlated(spread):
    rng, covered = np.random.default_rng(0), 0
    for _ in range(1500):
        luck = rng.beta(0.3 * spread, 0.7 * spread, 200)
        _, low, high = Moments().add(rng.binomial(7, luck) / 7).share_interval()
        covered += low <= 0.3 <= high
    assert 0.93 < covered / 1500 < 0.97


def test_no_verdict_rests_on_truncated_games():
    given = {"against": "random", "deals": 30, "num_players": 4}
    none = arena("bang", "scripted", max_decisions=10, **given)
    (matchup,) = none.matchups
    assert (none.truncated, matchup.truncated, matchup.field_truncated) == (150, 120, 30)
    assert (matchup.scores["all"].difference, len(none.ratings())) == ((0, -1, 1), 0)
    some, whole = (arena("bang", "scripted", max_decisions=n, **given) for n in (150, 10_000))
    assert whole.truncated == 0 < some.truncated < 150
    for role, score in some.matchups[0].scores.items():
        for name, (_, low, high) in vars(score).items():
            assert low <= getattr(whole.matchups[0].scores[role], name).estimate <= high


def test_a_call_with_other_agents_overwrites_no_result(tmp_path):
    first = arena("drako", "random", against="scripted", deals=2, out=tmp_path)
    second = arena("drako", "scripted", against="random", deals=2, out=tmp_path)
    stored = [
        json.loads((tmp_path / name).read_text()) for name in ("result.json", "result-2.json")
    ]
    assert stored == [first.to_dict(), second.to_dict()]


def test_a_users_agent_is_not_taken_for_the_field_whose_name_it_has():
    class Namesake(Agent):
        name = "random_v1"

        def act(self, observation, mask):
            return mask.argmax()

    assert len(arena("drako", Namesake(), against="random", deals=2).ratings()) == 2
