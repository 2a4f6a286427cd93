import contextlib
import copy
import io
import pickle
import random
import warnings
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import bangsim
import drakosim
import leducsim
from simcore.inputs.errors import InputError
from simcore.play.memories import Memories, Owner
from tablesim.agents import make_agent
from tablesim.games import game_named
from tests.support import every_game, finish

TABLES = [(drakosim, {}), (bangsim, {"ruleset": "full"})]
TABLES += [(bangsim, {"num_players": players}) for players in range(4, 9)]
DICT_WARNINGS = {
    "Observation is not a NumPy array",
    "Observation space for each agent probably should be gymnasium.spaces.box or "
    "gymnasium.spaces.discrete",
}


@pytest.mark.parametrize(("package", "options"), [*TABLES, (leducsim, {})])
def test_pettingzoos_own_tests_pass(package, options):
    def make(**more):
        return package.env(**options, **more)

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        api_test(make(), num_cycles=300)
        seed_test(make, num_cycles=50)
        render_test(make)
    assert {str(warning.message) for warning in caught} <= DICT_WARNINGS


@every_game
def test_it_is_registered_under_its_versioned_id(game, package):
    env = pettingzoo.make("aec", f"tablesim/{game_named(game).env_id}", illegal="lose")
    assert (str(env), env.illegal) == (f"{game}_v0", "lose")


def test_the_spaces_are_the_same_for_every_agent_and_option():
    for one, other in [
        (bangsim.env(num_players=4), bangsim.env(num_players=8, ruleset="full")),
        (drakosim.env(), drakosim.env(dragon_deck={"fire3+fly": 19})),
    ]:
        first, last = one.possible_agents[0], other.possible_agents[-1]
        assert one.observation_space(first) == other.observation_space(last)
        assert one.action_space(first) == other.action_space(last)
        assert len(set(other.action_names)) == other.action_space(last).n


def test_a_mask_is_sampled_just_as_gymnasium_would():
    ours = drakosim.env().action_space("dragon_0")
    theirs = gymnasium.spaces.Discrete(ours.n)
    ours.seed(1), theirs.seed(1)
    for mask in (np.random.default_rng(0).random((200, ours.n)) < 0.03).astype(np.int8):
        assert ours.sample(mask) == theirs.sample(mask)
    with pytest.raises((AssertionError, ValueError)):
        ours.sample(np.full(ours.n, 2, np.int8))


@every_game
def test_all_seats_are_paid_in_one_step(package, options):
    env = package.env(**options)
    env.reset(seed=1)
    assert (env.winner, env.winners) == (None, [])
    rewards = finish(env, make_agent("random").act)
    assert env.winners
    assert rewards == {agent: 1 if agent in env.winners else -1 for agent in env.possible_agents}


def test_a_truncated_game_pays_nobody():
    env = bangsim.env(max_decisions=3)
    env.reset(seed=1)
    for _ in range(3):
        env.step(env.match.legal[0])
    assert all(env.truncations.values())
    assert not any(env.terminations.values())
    assert set(finish(env, None).values()) == {0}
    assert env.winner is None


@pytest.mark.parametrize(
    "duplicate",
    [lambda env: env.clone(), copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))],
)
def test_a_copy_in_mid_game_is_independent_and_continues_identically(package, options, duplicate):
    env, agent = package.env(**options), make_agent("random")
    env.reset(seed=4)
    for _ in range(25):
        env.step(agent.act(env))
    twin, before = duplicate(env), env.position()
    rewards = finish(twin, agent.act)
    assert env.position() == before
    assert finish(env, agent.act) == rewards
    assert env.log() == twin.log()


@every_game
def test_a_reset_without_a_seed_deals_the_next_game_of_the_seed(package):
    one, other = package.env(), package.env()
    one.reset(seed=9), one.reset()
    other.reset(seed=9, options={"game": 1})
    assert one.position() == other.position()
    other.reset(seed=9)
    assert one.position() != other.position()


@every_game
def test_the_layouts_name_every_byte(package):
    env = package.env()
    env.reset(seed=0)
    for layout, array in (
        (env.observation_layout, env.last()[0]["observation"]),
        (env.state_layout, env.state()),
    ):
        assert [i for where in layout.values() for i in range(where.start, where.stop)] == list(
            range(len(array))
        )


def test_the_observation_counts_seats_from_the_observer():
    seats = [
        {"role": role, "life": life, "character": "none"}
        for life, role in enumerate(["federation", "colony", "cima", "federation"], 1)
    ]
    env = bangsim.env(num_players=4)
    env.reset(seed=0, options={"position": {"seats": seats, "phase": "play"}})
    seen, where = env.observe("player_2")["observation"], env.observation_layout
    assert [seen[where[f"seats[{k}].life"]][0] for k in range(5)] == [3, 4, 1, 2, 0]
    assert [seen[where[f"seats[{k}].role"]].tolist() for k in (0, 1, 3)] == [
        [0, 0, 0, 1],
        [0] * 4,
        [1, 0, 0, 0],
    ]
    assert env.state()[env.state_layout["table.seats[3].role"]].tolist() == [0, 0, 1, 0]


@pytest.mark.parametrize("bad", [None, -1, 10**30, 1.0, True, "pas", [1], np.zeros(2, int), "hand"])
def test_a_bad_action_is_named_beside_the_legal_ones_and_changes_nothing(bad):
    env = bangsim.env(characters=["none"] * 7)
    env.reset(seed=0)
    before = env.position(), env.log()
    with pytest.raises(InputError, match="pass"):
        env.step(bad)
    assert (env.position(), env.log()) == before


@pytest.mark.parametrize("foul", ["fury", 0, 999, -1, 10**30, np.int64(999), np.array(999)])
def test_with_illegal_lose_the_offender_alone_pays(foul):
    env = drakosim.env(illegal="lose")
    env.reset(seed=0)
    env.step(foul)
    assert finish(env, None) == {"dragon_0": -1, "dwarves_0": 0}


@pytest.mark.parametrize("mistake", [None, "furry", 1.0, True])
def test_with_illegal_lose_what_is_no_action_at_all_is_still_a_mistake(mistake):
    env = drakosim.env(illegal="lose")
    env.reset(seed=0)
    with pytest.raises(InputError):
        env.step(mistake)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": -1}, "seed must be a whole number"),
        ({"seed": 2**63}, "seed must be a whole number"),
        ({"seed": "1"}, "seed must be a whole number"),
        ({"options": {"game": -1}}, "game number"),
        ({"options": {"position": {"trun": 0}}}, "did you mean 'turn'"),
        ({"options": {"position": []}}, "position: expected keys and values"),
        ({"options": 3}, "must be a dict"),
    ],
)
def test_a_bad_reset_keeps_the_game_in_progress(package, arguments, message):
    env = package.env()
    env.reset(seed=0)
    before = env.position()
    with pytest.raises(InputError, match=message):
        env.reset(**arguments)
    assert env.position() == before


def test_a_near_miss_of_position_is_warned_of(package):
    with pytest.warns(UserWarning, match="did you mean 'position'"):
        package.env().reset(options={"postion": {}})


@every_game
def test_calls_out_of_order_say_what_to_do(package):
    env = package.env()
    calls = [env.last, env.agent_iter, env.state, env.position, env.log, env.clone]
    calls += [lambda: env.step(0), lambda: env.observe(env.possible_agents[0])]
    names = ("agents", "num_agents", "agent_selection", "rewards", "terminations", "infos")
    for call in (*calls, *(lambda name=name: getattr(env, name) for name in names)):
        with pytest.raises(InputError, match=r"call reset\(\) first"):
            call()
    assert not hasattr(env, "agents")
    env.reset(seed=0)
    with pytest.raises(InputError, match=r"call step\(\) before"):
        list(env.agent_iter())
    while not env.match.over:
        env.step(random.Random(0).choice(env.match.legal))
    with pytest.raises(InputError, match=r"call step\(None\)"):
        env.step(0)
    finish(env, None)
    for call in (env.last, lambda: env.step(None)):
        with pytest.raises(InputError, match=r"call reset\(\)"):
            call()


@every_game
def test_the_global_generators_are_left_alone(package):
    before = random.getstate(), np.random.get_state()[1].tobytes()
    env = package.env()
    env.reset()
    finish(env, make_agent("random").act)
    assert (random.getstate(), np.random.get_state()[1].tobytes()) == before


def test_a_state_is_small():
    assert game_named("bang").state_size <= 3072
    assert game_named("drako").state_size <= 512


def test_an_option_of_the_game_in_a_reset_is_warned_of():
    with pytest.warns(UserWarning, match="ignores 'num_players'; give it when the env is made"):
        bangsim.env().reset(options={"num_players": 4})


@every_game
def test_the_spaces_pickle_as_gymnasiums_own(package):
    env = package.env()
    agent = env.possible_agents[0]
    ours = env.action_space(agent)
    ours.seed(3)
    assert b"simcore" not in pickle.dumps([ours, env.observation_space(agent), env.state_space])
    loaded = pickle.loads(pickle.dumps(ours))
    assert (type(loaded), loaded) == (gymnasium.spaces.Discrete, ours)
    assert [loaded.sample() for _ in range(9)] == [ours.sample() for _ in range(9)]


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_human_mode_prints_in_any_encoding(package, encoding, lang):
    output = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    with contextlib.redirect_stdout(output):
        env = package.env(render_mode="human", lang=lang, render_view="spectator")
        env.reset(seed=0)
        for _ in range(10):
            env.step(env.match.legal[-1])
    printed = output.buffer.getvalue()
    assert len(printed) > 1000
    assert b"\\u" not in printed
    assert (b"?" in printed) == (lang != "en")


def test_two_threads_that_step_one_env_play_one_legal_game():
    env, twin = bangsim.env(), bangsim.env()
    env.reset(seed=0), twin.reset(seed=0)
    match = env.match

    def keep_stepping(_):
        while legal := match.legal or (not match.over and [0]):
            with contextlib.suppress(InputError):  # the other thread was first
                match.step(legal[-1])

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(keep_stepping, range(2)))
    for action in match.actions:
        twin.step(action)
    assert twin.log() == env.log()


def test_two_agents_of_one_name_keep_their_own_memories_in_a_copy():
    def counter(memories, thing):
        return memories.of(Owner("same", (thing,)), 0, list)

    memories, one, other = Memories(), object(), object()
    counter(memories, one).append(1), counter(memories, other).append(2)
    for twin in (memories.clone(), copy.deepcopy(memories), pickle.loads(pickle.dumps(memories))):
        assert (counter(twin, other), counter(twin, one)) == ([2], [1])
    assert counter(memories.clone(), object()) == []
    with pytest.raises(InputError, match="2 agents named same"):
        counter(copy.deepcopy(memories), object())
