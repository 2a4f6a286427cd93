"""Tables of different options, saved slots, and agents' actions."""

import copy
import pickle

import numpy as np
import pytest

import bangsim
import drakosim
from tablesim import InputError
from tablesim.agents import batched, make_agent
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


class Striding:
    def __init__(self, stride):
        self.stride = stride

    def act(self, observation, mask, memory):
        memory["sum"] = memory.get("sum", 0) + self.stride
        return np.flatnonzero(mask)[memory["sum"] % mask.sum()]


def answers_of(envs, *agents):
    """By agent, over some steps of `random`."""
    answers = {agent: [] for agent in agents}
    for _ in range(15):
        for agent in agents:
            answers[agent].append(int(envs.actions_of(agent)[0]))
        envs.step(envs.sample())
    return answers


def begun():
    envs = drakosim.vector_env(1)
    envs.reset(seed=1)
    return envs


def test_two_objects_of_one_class_stay_apart_in_a_restored_or_copied_game():
    envs, one, other = begun(), Striding(1), Striding(2)
    answers_of(envs, one, other)
    saved, twin = envs.save(0), pickle.loads(pickle.dumps(envs))
    usual = answers_of(envs, one, other)
    assert usual[one] != usual[other]
    assert answers_of(twin, other, one) == usual
    for into in (envs, begun()):
        for game in (saved, pickle.loads(pickle.dumps(saved))):
            into.restore(0, game)
            assert answers_of(into, other, one) == usual


def test_an_object_does_not_get_the_memory_of_another_of_its_class():
    envs, elsewhere, one, other = begun(), begun(), Striding(1), Striding(2)
    answers_of(envs, one)
    elsewhere.restore(0, envs.save(0))
    assert answers_of(elsewhere, other, one) == answers_of(envs, other, one)


def test_copies_of_agents_that_remember_need_different_names():
    def copied(*agents):
        answers_of(envs := begun(), *agents)
        twin, copies = copy.deepcopy((envs, agents))
        return [*answers_of(envs, *agents).values()], [*answers_of(twin, *copies[::-1]).values()]

    class Forgetful(Striding):
        def act(self, observation, mask):
            return np.flatnonzero(mask)[self.stride % mask.sum()]

    with pytest.raises(InputError, match=r"2 agents named .*Striding"):
        copied(Striding(1), Striding(2))
    named = [make_agent(Striding(1)), make_agent(Striding(2))]
    named[1].name = "other"
    for agents in (named, (Forgetful(1), Forgetful(2))):
        usual, again = copied(*agents)
        assert again[::-1] == usual


def test_a_missing_plug_in_says_to_reinstall(monkeypatch):
    monkeypatch.setattr("simcore.envs.vector.entry_points", lambda **_: ())
    with pytest.raises(InputError, match="reinstall tablesim"):
        begun().actions_of("random")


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
