import numpy as np
import pytest

from tablesim import InputError
from tablesim.experiments import advantages, arena
from tests.support import ROOT, python


def by_definition(values, seats, rewards, ended, gamma, gae_lambda):
    """Of one slot: for each decision, the discounted sum of its seat's later errors."""

    def error_and_next(step):
        seat, earned = seats[step], 0
        for later in range(step, len(seats)):
            if later > step and seats[later] == seat:
                return earned + gamma * values[later] - values[step], later
            earned += rewards[later, seat]
            if ended[later]:
                return earned - values[step], None
        return None, None

    def advantage(step):
        error, later = error_and_next(step)
        return (error or 0) + (gamma * gae_lambda * advantage(later) if later else 0)

    known = [seat >= 0 and error_and_next(step)[0] is not None for step, seat in enumerate(seats)]
    return [advantage(step) if known[step] else 0 for step in range(len(seats))], known


@pytest.mark.parametrize(("gamma", "gae_lambda"), [(1, 1), (1, 0), (0.9, 0.8)])
def test_credit_runs_along_each_seats_own_decisions(gamma, gae_lambda):
    rng, shape = np.random.default_rng(0), (30, 6)
    given = [rng.normal(size=shape), rng.integers(-1, 3, shape), rng.normal(size=(*shape, 3))]
    given.append(rng.random(shape) < 0.1)
    found, known = advantages(*given, gamma=gamma, gae_lambda=gae_lambda)
    for slot in range(shape[1]):
        expected = by_definition(*(each[:, slot] for each in given), gamma, gae_lambda)
        assert found[:, slot] == pytest.approx(expected[0], abs=1e-4)
        assert known[:, slot].tolist() == expected[1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rewards": [[0.0]]}, "rewards .steps, slots, seats."),
        ({"ended": [False]}, "must have the shape"),
        ({"seats": [[2]]}, "from -1 to 1"),
        ({"seats": [[0.0]]}, "whole numbers"),
        ({"values": [["high"]]}, "takes arrays"),
        ({"gamma": 1.5}, "gamma must be a number from 0 to 1"),
    ],
)
def test_bad_input_is_refused(change, message):
    fine = {"values": [[0.0]], "seats": [[0]], "rewards": [[[1, -1]]], "ended": [[True]]}
    with pytest.raises(InputError, match=message):
        advantages(**fine | change)


@pytest.mark.extras
def test_the_baseline_learns_and_leaves_an_agent(tmp_path):
    command = ROOT / "experiments" / "selfplay_ppo.py", "bang", "--out", tmp_path / "ppo"
    done = python(*command, "--steps", 300_000, "--deals", 10)
    assert "among scripted" in done.stdout, done.stderr
    found = arena("bang", [f"{tmp_path}/ppo/agent.py:agent"], against="random", deals=100, seed=1)
    assert found.matchups[0].scores["all"].difference.low > 0.1
    with pytest.raises(InputError, match=r"has the agent .*agent\.py:agent"):
        arena("bang", tmp_path / "ppo")
    assert "is in use; name a new folder" in python(*command).stderr
