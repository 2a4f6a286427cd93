"""A user's own agent, in its three forms."""

import copy
import pickle

import numpy as np
import pytest

import drakosim
from simcore.inputs.errors import InputError
from simcore.play.replay import Replay
from tablesim.agents import Agent, AgentError, batched, below, compiled, make_agent, seat_agents
from tablesim.experiments import simulate
from tablesim.games import game_named
from tests.support import finish


def counting(observation, mask, memory):
    """Depends on the observation, and on how often this seat was asked in this game."""
    memory["asked"] = memory.get("asked", 0) + 1
    legal = np.flatnonzero(mask)
    return legal[(memory["asked"] + int(observation.sum())) % len(legal)]


@batched
def counting_batched(observations, masks, memories):
    return np.array([counting(*row) for row in zip(observations, masks, memories, strict=True)])


@compiled(memory=1)
def counting_compiled(observation, mask, memory, stream):
    memory[0] += 1
    legal = np.nonzero(mask)[0]
    return legal[(int(memory[0]) + int(observation.sum())) % len(legal)]


class Counting:
    def act(self, observation, mask, memory):
        return counting(observation, mask, memory)


class CountingAgent(Agent):
    def act(self, observation, mask, memory):
        return counting(observation, mask, memory)


def gambling(observation, mask, rng):
    return rng.choice(np.flatnonzero(mask))


@batched
def gambling_batched(observations, masks, rngs):
    return [gambling(None, mask, rng) for mask, rng in zip(masks, rngs, strict=True)]


@compiled
def gambling_compiled(observation, mask, memory, stream):
    skip = below(stream, mask.sum())
    for action in range(len(mask)):
        skip -= mask[action]
        if skip < 0:
            return action
    return -1


def digest(game, agent, games=6, **more):
    roles = game_named(game).roles
    agents = {"default": agent, roles[1]: "random"}
    return simulate(game, games=games, agents=agents, seed=2, **more).digest


def test_every_form_plays_the_same_games_with_memory_for_each_game_and_seat(game):
    forms = [
        counting,
        counting_batched,
        counting_compiled,
        Counting,
        Counting(),
        CountingAgent,
        CountingAgent(),
        f"{__name__}:CountingAgent",
        f"{__name__}:counting",
    ]
    assert len({digest(game, form) for form in forms}) == 1


def test_each_seat_has_its_own_seeded_stream_whatever_the_batch(game):
    assert digest(game, gambling) == digest(game, gambling_batched, chunk_size=4)
    assert digest(game, gambling_compiled, threads=2) == digest(game, "random")


@pytest.mark.parametrize("agent", [counting, gambling_batched, counting_compiled])
def test_on_an_env_it_plays_the_batchs_game(agent):
    env = drakosim.env()
    env.reset(seed=2, options={"game": 3})
    finish(env, seat_agents(env, {"dragon": agent, "dwarves": "random"}).act)
    result = simulate("drako", games=1, seed=2, first_game=3, agents=[agent, "random"])
    assert (result.decisions, result.totals["turns"]) == (
        len(env.match.actions),
        sum(event["event"] == "turn" for event in env.log()),
    )


def test_an_agent_is_found_in_a_file_or_in_the_working_directory(tmp_path, monkeypatch):
    (tmp_path / "my_bot.py").write_text("def first(observation, mask):\n    return mask.argmax()\n")
    monkeypatch.chdir(tmp_path)
    expected = digest("drako", lambda observation, mask: mask.argmax())
    assert (
        digest("drako", "my_bot:first")
        == digest("drako", f"{tmp_path}/my_bot.py:first")
        == expected
    )
    with pytest.raises(InputError, match="did you mean 'first'"):
        make_agent("my_bot:frist")


NETTED = drakosim.env().observation_layout["netted"].start


def raises_when_netted(observation, mask):
    if observation[NETTED]:
        raise KeyError("netted")
    return mask.argmax()


@compiled
def compiled_raises(observation, mask, memory, stream):
    return mask.argmax() + mask[1000 * observation[NETTED]] * 0


@compiled
def compiled_cheats(observation, mask, memory, stream):
    return 10**6 if observation[NETTED] else mask.argmax()


@pytest.mark.parametrize(
    ("agent", "problem"),
    [
        (raises_when_netted, r"KeyError\('netted'\)"),
        (batched(lambda obs, masks: list(map(raises_when_netted, obs, masks))), "KeyError"),
        (lambda obs, mask: "fury" if obs[NETTED] else mask.argmax(), r"\(fury\) is illegal"),
        (lambda obs, mask: None if obs[NETTED] else mask.argmax(), "None is not an action"),
        (compiled_raises, "IndexError"),
        (compiled_cheats, "1000000 is not an action"),
    ],
)
def test_a_failing_agent_stops_the_run_with_the_game_the_seat_and_a_replay(agent, problem):
    with pytest.raises(AgentError, match=problem) as caught:
        simulate("drako", games=50, first_game=10, agents={"dragon": agent, "dwarves": "random"})
    error, replay = caught.value, Replay.load(caught.value.replay)
    error.replay.unlink()
    assert f"game {error.game_number}, seat 0 (dragon_0)" in str(error)
    assert replay.number == error.game_number >= 10
    *_, match = replay.steps(game_named("drako"))
    assert match.decider == error.seat == 0
    assert match.position()["dragon"]["netted"]


def test_a_batch_of_the_wrong_length_is_a_failure():
    with pytest.raises(AgentError, match="one a row"):
        simulate("drako", games=4, agents=batched(lambda observations, masks: []))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: lambda observation: 0, "must take an observation and a mask"),
        (lambda: compiled(lambda observation, mask: 0), "must take"),
        (lambda: compiled(lambda observation, mask, memory, stream: object()), "cannot compile"),
        (lambda: compiled(lambda observation, mask, memory, stream: 0.5), "cannot compile"),
        (lambda: "no_such_module:agent", "No module named"),
        (lambda: "serch:20", "did you mean 'search'"),
    ],
)
def test_an_agent_of_the_wrong_form_is_refused_before_any_game(make, message):
    with pytest.raises(InputError, match=message):
        simulate("drako", games=1, agents=make())


def test_an_agent_that_exits_is_a_failure_with_its_line(tmp_path):
    (tmp_path / "a.py").write_text("def go():\n raise SystemExit(0)\ndef act(a, b):\n go()\n")
    with pytest.raises(AgentError, match=r"SystemExit\(0\) at .*a\.py:2;"):
        simulate("drako", games=1, agents=f"{tmp_path}/a.py:act")
    (tmp_path / "b.py").write_text("raise SystemExit\n")
    with pytest.raises(InputError, match=r"cannot import .*SystemExit"):
        make_agent(f"{tmp_path}/b.py:act")


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: batched(None),
        lambda: seat_agents(None, "random"),
        lambda: make_agent("random").act(None),
        lambda: drakosim.env().action_space(None),
    ],
)
def test_none_in_place_of_an_object_is_named(mistake):
    with pytest.raises(InputError, match="None"):
        mistake()


def actions_of(choose):
    env = drakosim.env()
    env.reset(seed=2)
    finish(env, choose)
    return env.match.actions


def test_a_subclass_of_agent_plays_on_an_env_and_may_have_a_name():
    class Named(CountingAgent):
        name = "mine"

    assert actions_of(make_agent(CountingAgent()).act) == actions_of(make_agent(counting).act)
    assert make_agent(Named).name == "mine"
    assert make_agent(CountingAgent()).name == f"{__name__}:CountingAgent"


def test_a_subclass_without_act_is_refused():
    with pytest.raises(InputError, match=r"Idle must define act\(observation, mask\)"):
        make_agent(type("Idle", (Agent,), {}))


def closure():
    return lambda observation, mask, memory: counting(observation, mask, memory)


@pytest.mark.parametrize(
    ("player", "adviser"),
    [
        (counting, counting_batched),
        (closure(), closure()),
        (Counting(), Counting()),
        (gambling, gambling_batched),
        (counting_compiled, counting),
        (counting, "scripted"),
        ("random", gambling_compiled),
    ],
)
def test_asking_another_agent_for_the_same_seat_changes_nothing(player, adviser):
    player, adviser = make_agent(player), make_agent(adviser)
    advised = actions_of(lambda env: [adviser.act(env), player.act(env)][1])
    assert advised == actions_of(player.act)


@pytest.mark.parametrize("spec", [counting, Counting, Counting(), f"{__name__}:Counting", "random"])
def test_an_agent_that_is_made_anew_for_each_move_keeps_its_memory(spec):
    assert actions_of(lambda env: make_agent(spec).act(env)) == actions_of(make_agent(spec).act)


@pytest.mark.parametrize(
    "duplicate",
    [
        lambda env, agent: (env.clone(), agent),
        lambda env, agent: (pickle.loads(pickle.dumps(env)), agent),
        lambda *both: copy.deepcopy(both),
        lambda *both: pickle.loads(pickle.dumps(both)),
    ],
)
def test_a_copy_of_an_env_has_a_copy_of_each_memory(duplicate):
    env, agent = drakosim.env(), make_agent(Counting())
    env.reset(seed=2)
    for _ in range(21):
        env.step(agent.act(env))
    twin, its_agent = duplicate(env, agent)
    finish(twin, its_agent.act), finish(env, agent.act)
    assert twin.match.actions == env.match.actions


def test_a_newcomer_on_a_clone_starts_with_no_memory():
    env, seen = drakosim.env(), []
    first, second = (
        make_agent(
            lambda _, mask, memory: seen.append(dict(memory)) or counting(mask, mask, memory)
        )
        for _ in range(2)
    )
    env.reset(seed=0)
    first.act(env), second.act(env.clone()), first.act(env.clone())
    assert seen == [{}, {}, {"asked": 1}]
