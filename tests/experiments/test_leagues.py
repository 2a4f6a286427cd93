"""Named agents, stored arenas and ratings."""

import itertools
import json
import math
import shutil

import numpy as np
import pytest
from scipy.special import expit, logit

from simcore.inputs.errors import InputError
from tablesim.experiments import arena, load_run
from tablesim.experiments.leagues import api
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.runs.store.replays import replay_of
from tablesim.experiments.stats.ratings import League
from tests.experiments.runs.test_tables import Diarist
from tests.support import SAMPLES

TWO = {"any": "random", "rules": "scripted"}
ELO = 400 / math.log(10)


def first(observation, mask):
    return mask.argmax()


@pytest.fixture
def seatings(monkeypatch):
    """Those that play from now on."""
    names, fill = set(), Job.fill
    monkeypatch.setattr(
        Job, "fill", lambda job, *more: names.add(job.seating.name) or fill(job, *more)
    )
    return names


@pytest.mark.parametrize("agents", [TWO, "any=random, rules = scripted"])
def test_agents_go_by_their_names(agents):
    standings = arena("drako", agents, deals=5)
    assert standings.table().select("challenger", "field").rows() == [
        ("any", "rules"),
        ("rules", "any"),
    ]
    assert standings.ratings().columns == ["agent", "rating", "low", "high"]
    assert standings.ratings()["agent"].to_list() == ["rules", "any"]
    assert standings.to_dict()["ratings"] == standings.ratings().to_dicts()


@pytest.mark.parametrize("against", ["rules", "scripted_v1"])
def test_a_field_that_is_an_entrant_is_rated_once(against):
    assert len(arena("drako", TWO, against=against, deals=2).ratings()) == 2


def test_agents_of_one_name_are_rated_apart():
    standings = arena("drako", "random,random", deals=20)
    ratings = standings.ratings()
    assert standings.table()["challenger"].to_list() == ["random_v1", "random_v1 #2"]
    assert sorted(ratings["agent"]) == ["random_v1", "random_v1 #2"]
    assert ratings["rating"].to_list() == pytest.approx([0, 0])
    assert all(ratings["high"] > 1)


@pytest.mark.parametrize(
    "agents", [{}, {3: "random"}, {"": "random"}, {"\x1b[2J": "random"}, "a=random,a=scripted"]
)
def test_bad_names_are_refused(agents):
    with pytest.raises(InputError, match=r"name|at least one"):
        arena("drako", agents, deals=1)


def test_a_stored_arena_is_the_same_and_plays_only_what_it_lacks(
    tmp_path, game, seatings, monkeypatch
):
    given = {"deals": 7, "first_game": 3} | (
        {"num_players": 4, "max_decisions": 80} if game == "bang" else {}
    )
    three = {"first": first} | TWO
    whole = arena(game, three, **given)
    arena(game, TWO, out=tmp_path, **given)
    seatings.clear()
    monkeypatch.setattr(api, "_BLOCK", 3)
    grown = arena(game, three, out=tmp_path, **given)
    assert seatings
    assert all("first" in name for name in seatings)
    for ours, theirs in zip(grown.matchups, whole.matchups, strict=True):
        assert ours.truncated == theirs.truncated
        for role, score in theirs.scores.items():
            assert ours.scores[role].difference == pytest.approx(score.difference)
    assert grown.ratings().drop("agent").to_numpy() == pytest.approx(
        whole.ratings().drop("agent").to_numpy()
    )
    next(tmp_path.glob("runs/any-*/games/*")).unlink()
    seatings.clear()
    assert arena(game, three, out=tmp_path, **given) == grown
    assert len(seatings) == 1
    assert json.loads((tmp_path / "result.json").read_text()) == grown.to_dict()


def test_another_arena_or_another_agent_under_a_name_is_refused_before_any_game(tmp_path, seatings):
    arena("drako", TWO, deals=2, out=tmp_path)
    seatings.clear()
    with pytest.raises(InputError, match=r"different arena \(its deals is 2, not 3"):
        arena("drako", TWO, deals=3, out=tmp_path)
    with pytest.raises(InputError, match="its agents is"):
        arena("drako", {"new": first} | TWO | {"any": "neural_v1"}, deals=2, out=tmp_path)
    assert not seatings


def test_two_functions_of_one_name_meet_in_a_stored_arena(tmp_path):
    agents = {
        "low": lambda observation, mask: mask.argmax(),
        "high": lambda observation, mask: mask.nonzero()[0][-1],
    }
    assert arena("drako", agents, deals=2, out=tmp_path) == arena("drako", agents, deals=2)
    with pytest.raises(InputError, match="has changed"):
        arena("drako", {"low": agents["high"], "high": agents["low"]}, deals=2, out=tmp_path)


def test_the_sample_of_an_arena_is_read_resumed_and_replayed(tmp_path, seatings):
    out = shutil.copytree(SAMPLES / "arena_v1", tmp_path / "arena")
    recorded = json.loads((out / "result.json").read_text())
    found = arena("drako", {"any": "random"}, deals=3, out=out).to_dict()
    assert found["matchups"][0]["scores"]["all"]["win_rate"] == pytest.approx(
        recorded["matchups"][0]["scores"]["all"]["win_rate"]
    )
    assert not seatings
    assert len(load_run(out).games) == 9
    variant = "scripted_v1,dwarves_0=any"
    assert len(replay_of(out, 1, variant).actions) == load_run(out, variant).games["decisions"][1]


def test_a_challengers_counts_are_in_its_matchup(tmp_path):
    (matchup,) = arena("drako", Diarist(), against="random", deals=3, out=tmp_path).matchups
    assert matchup.totals == {"calls": len(load_run(tmp_path).scan("diary").collect())}
    assert load_run(tmp_path).games["calls"].sum() == matchup.totals["calls"]
    assert arena("drako", Diarist(), against="random", deals=3).matchups == [matchup]


def rated(won, alone):
    league = League("abcd"[: 1 + max(max(pair) for pair in won)], list(won))
    league.add(won, alone)
    return sorted(league.ratings())


@pytest.mark.parametrize(("usual", "wins"), [(0.5, 0.75), (0.4, 2 / 3)])
def test_three_times_the_fields_odds_is_191_points(usual, wins):
    a, b = rated({(0, 1): np.full(10**5, wins)}, {1: np.full(10**5, usual)})
    assert (a.rating, b.rating) == pytest.approx((95.42, -95.42), abs=0.02)


@pytest.mark.parametrize("deals", [1, 100, 10**5])
def test_a_clean_sweep_has_a_finite_rating_and_a_width(deals):
    even = np.full(deals, 0.5)
    a, b = rated({(0, 1): np.ones(deals), (1, 0): np.zeros(deals)}, {0: even, 1: even})
    assert a.rating - b.rating == pytest.approx(ELO * math.log(2 * deals + 1))
    assert a.low + 100 < a.rating < a.high - 100 < math.inf


@pytest.mark.parametrize("luck", [0.0, 0.9])
def test_the_intervals_cover_although_all_matchups_share_their_deals(luck):
    rng, truth, usual = np.random.default_rng(0), np.array([0.5, 0.1, -0.6]), [0.3, 0.4, 0.45]
    covered = 0
    for _ in range(400):
        shared = rng.random((300, 1))

        def shares(chance, shared=shared):
            draws = np.where(rng.random((300, 5)) < luck, shared, rng.random((300, 5)))
            return (draws < chance).mean(axis=1)

        won = {
            (i, j): shares(expit(truth[i] - truth[j] + logit(usual[j])))
            for i, j in itertools.permutations(range(3), 2)
        }
        ratings = rated(won, {j: shares(usual[j]) for j in range(3)})
        covered += sum(r.low <= ELO * t <= r.high for r, t in zip(ratings, truth, strict=True))
    assert 0.93 < covered / 1200 < 0.985
