"""Collecting games and crediting decisions, which need no PyTorch."""

import shlex
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from simcore.features import layout_of
from simcore.inputs.errors import InputError
from simcore.play.match import Match
from simcore.state import MAX_SEATS
from tablesim.agents import make_agent
from tablesim.cli.common import game_options
from tablesim.experiments import train
from tablesim.experiments.training.ppo.experience import FROZEN, RIVAL, Experience, Tables, play
from tablesim.experiments.training.ppo.opponents import tables_for
from tablesim.experiments.training.ppo.recording import LEARNER
from tablesim.experiments.training.settings import Settings
from tests.agents.neural.support import columns_of, random_checkpoint, scores_of
from tests.support import SAMPLES


def settings_of(game, also=(), seed=0, against=None, options=None, **given):
    return Settings.of(
        game,
        options or {},
        also=also,
        seed=seed,
        against=against,
        method="ppo",
        from_agent=None,
        knobs=given,
    )


def played(tables, rival="random", teacher=None):
    game = tables[0].setup.game
    weights = random_checkpoint(game.id)
    into = Experience(
        sum(group.games for group in tables), len(columns_of(weights)), game.encoding.num_actions
    )
    rival = make_agent(rival)
    play(tables, 5, 100, learner=weights, rival=rival, frozen=[weights], into=into, teacher=teacher)
    return into, weights


def test_the_rows_are_the_learners_own_decisions_as_it_saw_them():
    settings = settings_of("bang", also=[{"num_players": 4}])
    tables = [
        Tables(settings.setup, [LEARNER, RIVAL, RIVAL, LEARNER, RIVAL, RIVAL, RIVAL], 2),
        Tables(settings.others[0], [RIVAL, RIVAL, LEARNER, RIVAL], 2),
    ]
    into, weights = played(tables)
    owners, rival = into.owners[: len(into)], make_agent("random")
    for game, group in enumerate([tables[0], tables[0], tables[1], tables[1]]):
        match, rows = Match(group.setup, 5, 100 + game), np.flatnonzero(owners // MAX_SEATS == game)
        rows = rows.tolist()
        while not match.over:
            seen = match.observe(match.decider)
            legal = np.flatnonzero(seen["action_mask"])
            if group.players[match.decider] == RIVAL:
                match.step(rival.decide(match))
            elif len(legal) == 1:
                match.step(int(legal[0]))
            else:
                row, scores = rows.pop(0), scores_of(weights, seen["observation"])
                assert owners[row] % MAX_SEATS == match.decider
                assert (into.inputs[row] == seen["observation"][columns_of(weights)]).all()
                assert (into.masks[row] == seen["action_mask"]).all()
                expected = scores[into.actions[row]] - np.logaddexp.reduce(scores[legal])
                assert into.log_probs[row] == pytest.approx(expected, abs=1e-3)
                match.step(int(into.actions[row]))
        assert rows == []
        for seat in range(len(group.players)):
            won = match.core.winners >> seat & 1
            assert into.rewards[game * MAX_SEATS + seat] == (1 if won else -1)


def test_actions_are_sampled_from_the_softmax():
    """Then the mean of their surprise is the mean entropy."""
    into, weights = played([Tables(settings_of("drako").setup, [LEARNER, LEARNER], 40)])
    observation, entropies = np.zeros(columns_of(weights).max() + 1), []
    for row in range(len(into)):
        observation[columns_of(weights)] = into.inputs[row]
        scores = scores_of(weights, observation)[into.masks[row]]
        logs = scores - np.logaddexp.reduce(scores)
        entropies.append(-np.exp(logs) @ logs)
    surprises = -into.log_probs[: len(into)]
    assert surprises.mean() == pytest.approx(np.mean(entropies), rel=0.06)


def test_only_the_critic_sees_every_role():
    setup = settings_of("bang").setup
    into, weights = played([Tables(setup, [LEARNER] * 7, 3)])
    layout = layout_of(setup.game.encoding.observation)
    roles = np.r_[tuple(layout[f"seats[{seat}].role"] for seat in range(1, 7))]
    columns = np.isin(columns_of(weights), roles)
    assert (into.critic_inputs[: len(into), columns].sum(1) == 6).all()
    assert (into.inputs[: into.rounds[1], columns].sum(1) <= 1).all()


def test_a_truncated_game_pays_nothing():
    setup = settings_of("bang", options={"max_decisions": 5}).setup
    into, _ = played([Tables(setup, [LEARNER] * 7, 3)])
    assert len(into) > 0
    assert not into.rewards.any()


def test_each_seat_is_credited_along_its_own_decisions():
    into = Experience(1, 1, 1)
    into.owners[:4], into.rounds, into.rewards[:2] = [0, 1, 0, 0], [0, 1, 2, 3, 4], [1, -1]
    values = np.array([0.0, 0.25, 0.5, -1.0], np.float32)
    last = 1 - -1.0
    middle = -1.0 - 0.5 + last / 2
    assert into.advantages(values, 0.5).tolist() == [0.5 + middle / 2, -1.25, middle, last]


def test_a_python_rival_answers_and_its_faults_are_named():
    tables = [Tables(settings_of("drako").setup, [LEARNER, RIVAL], 4)]
    into, _ = played(tables, lambda observation, mask: mask.argmax())
    assert set(into.owners[: len(into)].tolist()) == {0, 8, 16, 24}
    assert np.abs(into.rewards[::MAX_SEATS]).tolist() == [1] * 4
    with pytest.raises(InputError, match=r"failed in game 10\d of seed 5: it answered 'jump'"):
        played(tables, lambda observation, mask: "jump")
    with pytest.raises(InputError, match="it raised ZeroDivisionError"):
        played(tables, lambda observation, mask: 1 / 0)


def test_the_games_are_shared_among_seats_tables_and_opponents():
    settings = settings_of("drako", also=[{"fury": False}, {"mulligan": True}], self_play=0.25)
    games = Counter()
    for group in tables_for(settings, update=1, has_pool=True):
        games[group.setup, *group.players] += group.games / settings.knobs.games
    assert games == {
        (setup, *players): table_share * share / 2
        for setup, table_share in [(settings.setup, 0.75), (settings.others[1], 0.25)]
        for other, share in [(RIVAL, 0.75), (FROZEN, 0.25)]
        for players in [(LEARNER, other), (other, LEARNER)]
    }


def test_a_best_response_meets_only_its_rival():
    tables = tables_for(settings_of("drako", against="random"), update=1, has_pool=True)
    assert {player for group in tables if group.games for player in group.players} == {
        LEARNER,
        RIVAL,
    }


def test_training_deals_only_from_the_upper_seeds():
    seeds = {settings_of("drako", seed=seed).dealing_seed for seed in [*range(50), 2**63 - 1]}
    assert len(seeds) == 51
    assert all(2**62 <= seed < 2**63 for seed in seeds)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"steps": -1}, "steps must be a whole number from 0"),
        ({"steps": 0, "imitate": 0}, "steps must be a whole number from 1"),
        ({"imitate": 1.5}, "imitate: the value must be a whole number"),
        ({"seed": "x"}, "seed must be"),
        ({"self_play": 2}, "self_play: the value must be a number from 0 to 1"),
        ({"learning_rate": float("nan")}, "learning_rate: the value must be a number"),
        ({"method": "ppo", "entropy": "much"}, "entropy: the value must be a number"),
        ({"also": "fury=false"}, "also must be a list"),
        ({"also": [{"furry": False}]}, "did you mean 'fury'"),
        ({"against": "scriptd"}, "did you mean 'scripted'"),
        ({"threads": 0}, "threads must be"),
        ({"out": ""}, "out must be given as a path"),
        ({"method": "pop"}, "unknown method 'pop'"),
        (
            {"method": "policy_iteration"},
            "unknown method 'policy_iteration'; allowed: td_v3, td, ppo",
        ),
        ({"method": "td", "entropy": 0.1}, "unknown key 'entropy'"),
        ({"method": "td", "against": lambda observation, mask: 0}, "only against compiled agents"),
        ({"method": "ppo", "from_agent": "neural_v2"}, "cannot train neural_v2; allowed: td"),
        ({"from_agent": "scripted"}, "only a neural agent or a checkpoint"),
        ({"from_agent": "neural:temperature=1"}, "without a temperature"),
        ({"from_agent": SAMPLES / "bang-checkpoint.npz"}, "cannot play drako"),
        ({"from_agent": "neural_v2", "knobs": {"hidden": 3}}, "which fine-tuning cannot change"),
        ({"from_agent": "neural", "knobs": {"hidden": 3}}, "which fine-tuning cannot lower"),
        ({"knobs": {"hiden": 3}}, "did you mean 'hidden'"),
        ({"method": "ppo", "knobs": {"code": 64}}, "code may be at most 53"),
        ({"knobs": {"entropy": 0.1}, "entropy": 0.1}, "entropy is given twice"),
        ({"knobs": "hidden=3"}, "knobs must be a dict"),
        ({"step": 5}, "unknown key 'step'"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(tmp_path, given, message):
    with pytest.raises(InputError, match=message):
        train("drako", **{"out": tmp_path / "run"} | given)
    assert not (tmp_path / "run").exists()


def test_the_command_of_a_run_gives_its_designers_content_again():
    card = {"like": "supply_2", "amount": 4, "name": "Big Supply"}
    options = {"table_talk": True, "new_characters": {"tough": {"like": "uraki", "life": 5}}}
    also = [{"table_talk": False, "new_cards": {"big": card}}]
    settings = settings_of("bang", also, options=options)
    words = list(pairwise(shlex.split(settings.command(1))))
    typed = game_options("bang", None, [value for flag, value in words if flag == "--set"])
    other = game_options("bang", None, dict(words)["--also"].split())
    assert settings_of("bang", [other], options=typed).plain() == settings.plain()
