import numpy as np
import pytest

import bangsim
import drakosim
import leducsim
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim import InputError
from tablesim.agents import make_agent
from tablesim.agents.bang.beliefs import beliefs_of
from tablesim.agents.neural.agent import shipped
from tablesim.experiments import load_run, simulate
from tablesim.games import game_named
from tests.agents.neural.support import scores_of

LOOKS_AHEAD = "neural_v3"
pytestmark = pytest.mark.extras


def played(envs, agent, length, seed=0):
    steps = envs.reset(seed=seed)
    for _ in range(length):
        yield steps
        steps = envs.step(envs.actions_of(agent))


@pytest.mark.parametrize(
    ("package", "agent"),
    [
        *((each, agent) for each in (bangsim, drakosim) for agent in ("neural", "neural_v1")),
        (drakosim, "search:8"),
        (drakosim, LOOKS_AHEAD),
    ],
)
def test_the_agents_own_choice_is_the_likeliest_and_asking_changes_no_game(package, agent):
    asked, left_alone = package.vector_env(3), package.vector_env(3)
    for steps, same in zip(played(asked, agent, 180), played(left_alone, agent, 180), strict=True):
        probabilities = asked.evaluate(agent, worlds=1).probabilities
        assert (steps.observations == same.observations).all()
        assert (probabilities.argmax(1) == left_alone.actions_of(agent)).all()
        assert probabilities.sum(1) == pytest.approx(1, abs=1e-5)
        assert not probabilities[steps.masks == 0].any()


def test_a_look_ahead_overrules_the_prior():
    envs, overruled = drakosim.vector_env(6), 0
    for _ in played(envs, "neural_v2", 100):
        prior, searched = (envs.evaluate(a).probabilities for a in ("neural_v2", "search_v2:30"))
        for slot in np.flatnonzero(prior.argmax(1) != searched.argmax(1)):
            overruled += 1
            assert searched[slot].max() == pytest.approx(2 * searched[slot, prior[slot].argmax()])
    assert overruled


def test_a_network_without_a_value_gives_its_softmax_alone(game, package):
    envs, checkpoint = package.vector_env(3), shipped(game_named(game), 1)
    steps = envs.reset(seed=1)
    probabilities, values, roles = envs.evaluate("neural_v1")
    assert values is roles is None
    for slot in range(3):
        odds = np.exp(scores_of(checkpoint, steps.observations[slot])) * steps.masks[slot]
        assert probabilities[slot] == pytest.approx(odds / odds.sum(), abs=1e-3)


def test_with_a_temperature_they_are_the_chances_of_its_play():
    position = {"dragon": {"hand": ["fly", "move2"]}, "turn": "dragon"}
    envs, agent = drakosim.vector_env(4000, position=position), "neural_v2:temperature=20"
    envs.reset(seed=0)
    expected = envs.evaluate(agent).probabilities.mean(0)
    assert np.bincount(envs.actions_of(agent), minlength=len(expected)) / 4000 == pytest.approx(
        expected, abs=0.025
    )
    assert expected.max() < 0.8


def test_the_values_are_calibrated_at_any_decision(package):
    envs, seen = package.vector_env(300), []
    results = np.zeros((300, len(envs.possible_agents)))
    for step, steps in enumerate(played(envs, "neural_v2", 700 if package is bangsim else 250)):
        results += steps.rewards * (steps.numbers // 300 == 1)[:, None]
        if step % 20 == 10 and step < 160:
            going = np.flatnonzero(steps.numbers < 300)
            seen.append((going, steps.seats[going], envs.evaluate("neural_v2").values[going]))
    slots, seats, values = map(np.concatenate, zip(*seen, strict=True))
    won = results[slots, seats] > 0
    for third in np.array_split(np.argsort(values), 3):
        assert values[third].mean() == pytest.approx(won[third].mean(), abs=0.05)
    assert np.mean((values - won) ** 2) < 0.85 * won.var()


def test_nothing_depends_on_what_the_seat_cannot_see(game, package, options):
    envs, script = package.vector_env(1, **options), make_agent("scripted")
    match, hidden_differs = Match(Setup(game_named(game), options), 3), 0
    size = match.game.state_size
    for turn in range(40):
        twins, found = [match.resample(turn), match.resample(turn + 100)], []
        hidden_differs += twins[0].position() != twins[1].position()
        for twin in twins:
            envs.reset(seed=0)
            envs._batch.slots.tables[0, :size] = list(bytes(twin.table)[:size])
            found.append(envs.evaluate("neural"))
        assert all(np.array_equal(*pair) for pair in zip(*found, strict=True))
        match.step(script.decide(match))
    assert hidden_differs > 30


def test_roles_are_the_networks_beliefs_counted_from_the_acting_seat():
    tables = [{"num_players": 4}, {"num_players": 6}]
    envs, agent = bangsim.vector_env(2, tables=tables), make_agent("neural")
    matches = [Match(Setup(game_named("bang"), table), 5, i) for i, table in enumerate(tables)]
    for _ in played(envs, agent, 30, seed=5):
        found = envs.evaluate(agent, worlds=0)
        assert found.values is None
        for match, roles, action in zip(matches, found.roles, envs.actions_of(agent), strict=True):
            beliefs = beliefs_of(agent, match.setup)(match.view(match.decider))
            assert roles[: len(beliefs)] == pytest.approx(np.roll(beliefs, -match.decider, 0))
            assert envs.role_names[roles[0].argmax()] == match.role(match.decider)
            assert not roles[len(beliefs) :].any()
            match.step(action)


def test_threads_change_nothing(package):
    one, two = (package.vector_env(256, threads=threads) for threads in (1, 2))
    one.reset(seed=0), two.reset(seed=0)
    assert all(map(np.array_equal, one.evaluate("neural"), two.evaluate("neural")))


@pytest.mark.parametrize(
    ("package", "agent"), [(bangsim, "neural"), (drakosim, "neural_v1"), (drakosim, LOOKS_AHEAD)]
)
def test_stored_decisions_have_the_envs_opinions(package, agent, tmp_path):
    game, envs = package.__name__.removesuffix("sim"), package.vector_env(1)
    given = {"games": 2, "seed": 6, "agents": "scripted", "out": tmp_path, "decisions": True}
    simulate(game, evaluate=agent, **given)
    envs.reset(seed=6)
    for row in load_run(tmp_path).scan("decisions").collect().iter_rows(named=True):
        for name, array in envs.evaluate(agent)._asdict().items():
            assert row.get(name) == (array if array is None else array[0].tolist())
        envs.step([row["action"]])
    with pytest.raises(InputError, match="it was begun with evaluate"):
        simulate(game, **given)


@pytest.mark.parametrize(
    ("package", "agent", "worlds", "message"),
    [
        (drakosim, "scripted", 1, "scripted_v1 has no single network"),
        (drakosim, "neural,dragon=random", 1, "has no single network"),
        (drakosim, "neural", -1, "worlds must be"),
        (leducsim, "search", 1, "leduc has no network"),
    ],
)
def test_what_cannot_evaluate_is_refused(package, agent, worlds, message):
    envs = package.vector_env(1)
    with pytest.raises(InputError, match="call reset"):
        envs.evaluate(agent)
    envs.reset(seed=0)
    with pytest.raises(InputError, match=message):
        envs.evaluate(agent, worlds=worlds)


def test_opinions_are_stored_only_with_decisions(tmp_path):
    with pytest.raises(InputError, match="needs --decisions"):
        simulate("drako", games=1, evaluate="neural", out=tmp_path)
