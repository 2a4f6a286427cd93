import json
import math

import numpy as np
import pytest

from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.agents import batched, make_agent
from tablesim.cli.commands.bench import bench
from tablesim.experiments.bang import roles
from tablesim.experiments.bench import suite
from tablesim.games import game_named

ROLES = ("colony", "zeon", "federation", "cima")
LAYOUT = "seats[{}].role"


def scores(*entrants):
    setup = Setup(game_named("bang"), {"ruleset": "full"})
    agents = [make_agent(entrant) for entrant in entrants]
    return roles.score_roles(agents, setup, "scripted_v1", suite.SEED, 6, False)


def from_view(observation, mask, view):
    known = [seat["role"] for seat in view.position()["seats"]]
    left = {
        role: count - known.count(role) for role, count in zip(ROLES, (1, 2, 3, 1), strict=True)
    }
    chances = {role: count / known.count(None) for role, count in left.items()}
    return {seat: chances for seat, role in enumerate(known) if role is None}


def test_the_prior_may_be_given_by_seat_or_in_the_observations_order():
    import bangsim

    layout = bangsim.env().unwrapped.observation_layout

    def from_observation(observation, mask):
        known = np.array([observation[layout[LAYOUT.format(k)]] for k in range(7)])
        left = [1, 2, 3, 1] - known.sum(axis=0)
        return np.where(known.any(axis=1)[:, None], known, left / left.sum())

    at_once = batched(lambda observations, masks: np.full((len(masks), 7, 4), 0.25))
    prior, by_seat, in_order, even = scores(from_view, from_observation, at_once)
    assert by_seat.log_loss == pytest.approx(prior.log_loss)
    assert in_order.log_loss == pytest.approx(prior.log_loss)
    assert even.log_loss.estimate == pytest.approx(math.log(4))
    assert even.gain.high < 0


def test_the_moments_and_the_scores_never_change():
    prior, script = scores("scripted_v1")
    assert (prior.moments, prior.log_loss.estimate, script.log_loss.estimate) == pytest.approx(
        (35, 0.9572484, 0.2766989)
    )


def test_a_confident_mistake_costs_a_finite_loss():
    _, wrong = scores(lambda observation, mask: [{"colony": 1}] * 7)
    assert wrong.log_loss.estimate == pytest.approx(math.log(1e6))


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        (3, "shape"),
        (None, "shape"),
        ("zeon", "shape"),
        ({}, "each hidden seat"),
        (np.full((8, 4), 0.25), r"shape \(7, 4\)"),
        (np.ones((7, 4)), "add up to 1"),
        (np.full((7, 4), np.nan), "add up to 1"),
        ([[2, -1, 0, 0]] * 7, "0 or more"),
        ([{"sheriff": 1}] * 7, "unknown role"),
    ],
)
def test_a_bad_answer_is_one_line_that_names_the_entrant(answer, problem):
    with pytest.raises(InputError, match=f"^the entrant .*lambda.* in game 0, .*{problem}.*$"):
        scores(lambda observation, mask: answer)


def test_the_command_scores_an_entrant_beside_the_built_in_beliefs(capsys, monkeypatch):
    short = {name: task._replace(deals=3) for name, task in suite.ROLE_TASKS.items()}
    monkeypatch.setattr(suite, "ROLE_TASKS", short)
    entrant = f"{__name__}:from_view"
    bench(agent=[entrant], task=["roles-v2"], as_json=True)
    report = json.loads(capsys.readouterr().out)
    assert [(score["task"], score["entrant"]) for score in report["role_scores"]] == [
        (task, name) for task in short for name in ("prior", *suite.BELIEVERS, entrant)
    ]
    bench(task=["bang-roles-scripted-v2"])
    assert "gain on the prior" in capsys.readouterr().out
