"""Tables of different options, saved slots, and agents' actions."""

import copy
import pickle

import numpy as np
import pytest

import bangsim
import drakosim
from tablesim import InputError
from tablesim.agents import batched
from tablesim.experiments.runs.play.job import Job

TABLES = [{"num_players": 4}, {"num_players": 6, "ruleset": "full"}]


def counting(observation, mask, memory, rng, view):
    memory["asked"] = memory.get("asked", 0) + 1
    return np.flatnonzero(mask)[(memory["asked"] + len(view.log()) + rng.integers(3)) % mask.sum()]


def first_games(envs, agents, seed, games):
    """The names of the actions of each game numbered below `games`."""
    steps, played = envs.reset(seed=seed), [[] for _ in range(games)]
    while steps.numbers.min() < games:
        actions = envs.actions_of(agents)
        assert (envs.actions_of(agents) == actions).all()
        for slot in np.flatnonzero(steps.numbers < games):
            played[steps.numbers[slot]].append(envs.action_names_of(slot)[actions[slot]])
        steps = envs.step(actions)
    return played


@pytest.mark.parametrize("agents", ["scripted", "random", {"default": "scripted", 1: counting}])
def test_actions_of_are_the_runners(game, package, agents):
    job, envs = Job.of(game, agents, 7, {}), package.vector_env(2, history=1)
    assert first_games(envs, agents, 7, 3) == [job.replay(number).actions for number in range(3)]


def test_each_slot_plays_the_games_of_its_own_table():
    played = first_games(bangsim.vector_env(2, tables=TABLES, bounty=1), "scripted", 3, 4)
    jobs = [Job.of("bang", "scripted", 3, table | {"bounty": 1}) for table in TABLES]
    assert played == [jobs[number % 2].replay(number).actions for number in range(4)]


def test_rewards_have_a_column_for_each_seat_of_the_largest_table():
    envs, paid = bangsim.vector_env(3, tables=TABLES), set()
    envs.reset(seed=0)
    assert envs.num_seats.tolist() == [4, 6, 4]
    while len(paid) < 3:
        steps = envs.step(envs.sample())
        for slot, seats in enumerate(envs.num_seats):
            ended = int(steps.terminated[slot])
            assert abs(steps.rewards[slot]).tolist() == [ended] * seats + [0] * (6 - seats)
        paid |= set(np.flatnonzero(steps.terminated))


def course(envs, steps, slot, choose):
    """What the slot shows until its game ends."""
    rows = []
    while not rows or not steps.terminated[slot]:
        rows.append([array[slot].tolist() for array in steps if array is not None])
        steps = envs.step(choose(envs))
    return rows, steps.rewards[slot].tolist()


@pytest.mark.parametrize(
    "choose",
    [
        lambda envs: envs.sample(),
        lambda envs: envs.actions_of("random"),
        lambda envs: envs.actions_of(counting),
    ],
)
def test_a_restored_game_goes_on_alike_in_any_slot_env_or_copy(choose):
    envs, other = (drakosim.vector_env(2, states=True, history=4) for _ in range(2))
    envs.reset(seed=1)
    for _ in range(40):
        steps = envs.step(choose(envs))
    saved, twin = pickle.loads(pickle.dumps(envs.save(0))), copy.deepcopy(envs)
    shown = copy.deepcopy(steps)
    usual = course(envs, steps, 0, choose)
    assert course(twin, shown, 0, choose) == usual
    before = steps.observations[0].copy()
    assert (envs.restore(1, saved).observations[0] == before).all()
    assert course(envs, steps, 1, choose) == usual
    assert steps.numbers[1] % 2 == 1
    other.reset(seed=1)
    assert course(other, other.restore(1, saved), 1, choose) == usual


def test_mistakes_are_refused():
    envs, logged = (
        bangsim.vector_env(2, tables=TABLES),
        bangsim.vector_env(1, history=1, **TABLES[0]),
    )
    with pytest.raises(InputError, match="call reset"):
        envs.actions_of("random")
    envs.reset(seed=0)
    logged.reset(seed=0)
    for mistake, message in (
        (lambda: envs.restore(1, envs.save(0)), "slot 1 has other options"),
        (lambda: logged.restore(0, envs.save(0)), "saved without one"),
        (lambda: envs.restore(0, b""), "what save"),
        (lambda: envs.save(2), "the slot must be"),
        (lambda: envs.actions_of(counting), "counting reads the log.*history=1"),
        (
            lambda: envs.actions_of(batched(lambda o, masks: masks.argmin(1))),
            "slot 0: .*not a legal",
        ),
        (lambda: envs.actions_of(lambda o, mask: 1 / 0), "slot 0: it raised ZeroDivisionError"),
        (lambda: bangsim.vector_env(1, tables=TABLES), "number of tables"),
        (lambda: bangsim.vector_env(2, tables=TABLES[0]), "a list of dicts"),
    ):
        with pytest.raises(InputError, match=message):
            mistake()
    envs.restore(0, logged.save(0))
    envs.step(envs.actions_of("scripted"))
