import gc
import pickle
import random
import types

import gymnasium
import numpy as np
import pytest

import bangsim
import drakosim
from simcore.game import Game
from simcore.log import CAPACITY
from simcore.play.batch import Batch
from simcore.play.history import last_events
from simcore.play.match import Match
from tablesim import InputError
from tablesim.agents import AgentError, batched, make_agent, seat_agents
from tablesim.agents.seating import Seating
from tablesim.experiments import arena, simulate
from tests.support import finish, python

ROLES = ["colony", "federation", "cima", "zeon", "federation"]


def watcher(views):
    def watch(observation, mask, rng, view):
        views.append(view)
        return rng.choice(np.flatnonzero(mask))

    return watch


def view_of(env):
    views = []
    make_agent(watcher(views)).act(env)
    return views[0]


def told(views):
    return [(view.seat, view.position(), view.log()) for view in views]


def test_the_runner_gives_the_views_that_the_env_shows(game, package, options):
    in_run, on_env, shown = [], [], []
    simulate(
        game,
        games=1,
        first_game=2,
        seed=5,
        agents={"default": "random", 1: watcher(in_run)},
        **options,
    )
    env = package.env(**options)
    env.reset(seed=5, options={"game": 2})
    players = seat_agents(env, {"default": "random", 1: watcher(on_env)})

    def choose(env):
        if env.match.decider == 1:
            shown.append((1, env.position(env.agent_selection), env.log(env.agent_selection)))
        return players.act(env)

    finish(env, choose)
    assert len(shown) > 3
    assert told(in_run) == told(on_env) == shown


def test_a_resampled_env_is_at_the_same_decision_and_plays_to_its_end(package, options):
    env, rng = package.env(**options), random.Random(1)
    env.reset(seed=3)
    for _ in range(30):
        env.step(rng.choice(env.match.legal))
    agent, view = env.agent_selection, view_of(env)
    worlds = [view.resample(seed) for seed in (0, 0, 1)]
    assert worlds[0].position() == worlds[1].position() == env.resample(0).position()
    assert worlds[0].position() != worlds[2].position()
    for world in worlds:
        assert (world.agent_selection, world.log(agent)) == (agent, env.log(agent))
        for key, array in env.observe(agent).items():
            assert (world.last()[0][key] == array).all()
        assert 1 in finish(world, lambda world: rng.choice(world.match.legal)).values()
    assert view.log() == env.log(agent)


def colonys_view(**options):
    env = bangsim.env(**{"num_players": 5, "roles": ROLES} | options)
    env.reset(seed=0)
    return view_of(env)


def roles_in(env):
    return [seat["role"] for seat in env.position()["seats"]]


def test_roles_are_as_given_and_the_others_at_random():
    view, other = colonys_view(), ["colony", "cima", "zeon", "federation", "federation"]
    assert roles_in(view.resample(0, other)) == other
    dealt = [roles_in(view.resample(seed, {"player_1": "zeon", 0: "colony"})) for seed in range(20)]
    assert {roles[1] for roles in dealt} == {"zeon"}
    assert {roles.index("cima") for roles in dealt} == {2, 3, 4}


@pytest.mark.parametrize(
    ("roles", "reason"),
    [
        ({0: "cima"}, "player_0 is known to be colony"),
        ({1: "colony"}, "2 seats would be colony"),
        ({1: "cima", 2: "cima"}, "2 seats would be cima, but the game has 1"),
        ({1: "cima", "player_1": "zeon"}, "two for player_1"),
        ({5: "cima"}, "a seat must be"),
        ({1: "sheriff"}, "unknown role"),
        (["colony"], "a list of 5"),
    ],
)
def test_roles_that_contradict_the_seats_knowledge_are_refused(roles, reason):
    with pytest.raises(InputError, match=reason):
        colonys_view().resample(0, roles)


def test_a_seat_that_knows_its_team_cannot_imagine_another():
    with pytest.raises(InputError, match="would be zeon"):
        colonys_view(reveal_roles="team").resample(0, {1: "zeon"})


def reachable(thing):
    """By attribute, item or closure. Code, and the game's definition, are the same in all games."""
    seen, waiting = {}, [thing]
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, type | types.ModuleType | Game):
            seen[id(each)] = each
            is_code = isinstance(each, types.FunctionType)
            waiting += (each.__closure__ or ()) if is_code else gc.get_referents(each)
    return list(seen.values())


def test_no_game_and_no_seed_can_be_reached_from_a_view(game):
    views, seed = [], 0x1234_5678_9ABC_DEF
    simulate(game, games=1, seed=seed, agents={"default": "random", 0: watcher(views)})
    things = reachable(views[-1])
    assert any(isinstance(each, bytes) for each in things)
    assert not [each for each in things if isinstance(each, Match | Batch | types.CellType)]
    assert seed not in [each for each in things if isinstance(each, int)]
    for thing in (views[-1], views[-1].resample(0)):
        assert seed.to_bytes(8, "little") not in pickle.dumps(thing)


def test_a_view_is_the_same_to_the_byte_whatever_is_hidden(package, options):
    env, rng, changed = package.env(**options), random.Random(0), 0
    env.reset(seed=11)
    while not env.match.over:
        if len(env.match.actions) % 5 == 0:
            twin = env.resample(1)
            changed += twin.position() != env.position()
            assert pickle.dumps(view_of(twin)) == pickle.dumps(view_of(env))
        env.step(rng.choice(env.match.legal))
    assert changed > 10


def test_a_view_tells_nothing_of_fixed_roles_or_of_a_position():
    pickles = []
    for roles, card in ((ROLES, "missed"), ([ROLES[0], *ROLES[:0:-1]], "repair")):
        env = bangsim.env(num_players=5, roles=roles)
        seats = [{"character": "none", "hand": [held]} for held in ("bang", *[card] * 4)]
        env.reset(seed=len(card), options={"position": {"seats": seats, "phase": "play"}})
        pickles.append(pickle.dumps(view_of(env)))
        assert view_of(env).resample(0).options["roles"] is None
    assert pickles[0] == pickles[1]


def test_events_are_the_vector_envs_in_the_runner_and_on_an_env(game, package, options):
    given = []

    @batched(history=7)
    def remember(observations, masks, events, views):
        assert events.shape == (len(views), 7, 6)
        given.append(events[0].copy())
        return masks.argmax(axis=1)

    simulate(game, games=1, seed=4, agents=remember, **options)
    in_run, env = given[:30], package.env(**options)
    envs = package.vector_env(1, history=7, **options)
    steps = envs.reset(seed=4)
    env.reset(seed=4)
    for events in in_run:
        env.step(remember.act(env))
        assert events.dtype == steps.events.dtype
        assert events.tolist() == given[-1].tolist() == steps.events[0].tolist()
        steps = envs.step(steps.masks.argmax(axis=1))
    assert len(in_run) == 30


def test_only_agents_that_ask_make_games_keep_logs():
    setup = bangsim.env().setup
    assert not Seating(setup, lambda observation, mask, memory: 0).lineup().logs
    assert not Seating(setup, batched(lambda observations, masks, rngs: 0)).lineup().logs
    assert Seating(setup, watcher([])).lineup().logs


def test_a_log_is_whole_although_the_batch_holds_only_its_end():
    last = []

    def idle(observation, mask, view):
        last[:] = [view]
        return np.flatnonzero(mask)[-1]

    simulate("bang", games=1, agents=idle, num_players=4, max_decisions=1600)
    log = last[0].log()
    rounds = [event["amount"] for event in log if event["event"] == "round"]
    assert len(log) > CAPACITY
    assert rounds == list(range(1, len(rounds) + 1))


def test_events_that_the_batch_has_lost_are_played_again(monkeypatch):
    usual, again = [], []
    simulate("drako", games=1, agents=["random", watcher(usual)])
    monkeypatch.setattr("tablesim.agents.python.answering.CAPACITY", 2)
    monkeypatch.setattr(
        "tablesim.agents.python.answering.last_events",
        lambda log, count: last_events(log, min(count, 2)),
    )
    simulate("drako", games=1, agents=["random", watcher(again)])
    assert told(again) == told(usual)


def test_a_log_that_cannot_be_played_again_is_refused_and_not_cut_short(monkeypatch):
    monkeypatch.setattr("tablesim.agents.python.answering.CAPACITY", 2)
    envs, views = drakosim.vector_env(1, history=1), []
    envs.reset(seed=0)
    envs.actions_of(watcher(views))
    with pytest.raises(InputError, match="log is lost"):
        views[0].log()


def views_of_late_opponents(**settings):
    env = gymnasium.make("tablesim/Drako-v0", opponents="random", role="dragon", **settings)
    views, (_, info) = [], env.reset(seed=1)
    for step in range(24):
        if step == 10:
            env.unwrapped.opponents = watcher(views)
        *_, info = env.step(info["action_mask"].argmax())
    return views


def test_gymnasium_opponents_that_take_over_in_mid_game_see_the_whole_log():
    views, logged_all_along = views_of_late_opponents(), views_of_late_opponents(render_mode="ansi")
    assert len(views) > 2
    assert told(views) == told(logged_all_along)


def test_the_arena_takes_an_agent_with_a_view():
    views = []
    arena("drako", watcher(views), against="random", deals=1)
    assert {view.seat for view in views} == {0, 1}


def test_a_first_argument_may_still_be_called_view():
    assert simulate("drako", games=1, agents=lambda view, mask: mask.argmax()).games == 1


def misspelt(observation, mask, veiw):
    return 0


def singular(observations, masks, view):
    return 0


def eventful(observations, masks, events):
    return 0


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: make_agent(misspelt), "agent misspelt .* rng and view; it takes .*veiw"),
        (lambda: batched(singular), "agent singular .* and views; it takes"),
        (lambda: batched(eventful), r"agent eventful .* needs @batched\(history=K\)"),
        (
            lambda: batched(history=4)(lambda o, m: 0),
            "<lambda> has a history, so it must take events",
        ),
        (lambda: batched(history=513)(eventful), "history must be a whole number from 0 to 512"),
    ],
)
def test_a_wrong_argument_is_one_line(make, message):
    with pytest.raises(InputError, match=message) as refusal:
        make()
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "agent",
    [
        batched(lambda observations, masks: masks),
        batched(lambda observations, masks: masks.argmax()),
        batched(lambda observations, masks: masks.argmax(axis=0)),
        batched(lambda observations, masks: masks.argmax(axis=1, keepdims=True)),
        make_agent(lambda observation, mask: mask),
        make_agent(lambda observation, mask: None),
    ],
)
def test_a_wrong_shape_of_answer_is_one_line_that_names_the_agent(agent):
    env, envs = drakosim.env(), drakosim.vector_env(2)
    env.reset(seed=0)
    envs.reset(seed=0)
    for kind, play in (
        (AgentError, lambda: simulate("drako", games=2, agents=agent)),
        (InputError, lambda: agent.act(env)),
        (InputError, lambda: envs.actions_of(agent)),
    ):
        with pytest.raises(kind, match=r"^the agent \S+<lambda> failed[^\n]+\Z"):
            play()


@pytest.mark.extras
def test_a_pickled_env_with_an_opponent_from_a_file_goes_on_in_another_process(
    tmp_path, monkeypatch
):
    (tmp_path / "beside.py").write_text("class Count:\n    n = 0\n")
    (tmp_path / "mine.py").write_text(
        "from beside import Count\n"
        "def agent(observation, mask, memory, view):\n"
        "    memory.setdefault('count', Count()).n += len(view.log())\n"
        "    return mask.nonzero()[0][memory['count'].n % int(mask.sum())]\n"
    )
    monkeypatch.chdir(tmp_path)
    env = gymnasium.make("tablesim/Drako-v0", opponents="mine.py:agent", role="dwarves")
    env.reset(seed=0)
    (tmp_path / "env.pickle").write_bytes(pickle.dumps(env))
    play = "[int(env.step(env.unwrapped.action_masks().argmax())[0].sum()) for _ in range(12)]"
    load = f"import pickle; env = pickle.load(open({str(tmp_path / 'env.pickle')!r}, 'rb'))"
    done = python("-c", f"{load}; print({play})", cwd=tmp_path.parent)
    assert done.stdout == f"{eval(play, {'env': env})}\n", done.stderr
