import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

import bangsim
from simcore.inputs.errors import InputError
from simcore.log import CAPACITY
from simcore.play.replay import Replay
from tablesim.agents import AgentError, batched, make_agent
from tablesim.games import game_named
from tests.support import finish


def make(game, **settings):
    return gymnasium.make(f"tablesim/{game.title()}-v0", **{"opponents": "random"} | settings)


def make_vec(game, n, **settings):
    return gymnasium.make_vec(
        f"tablesim/{game.title()}-v0", n, **{"opponents": "random"} | settings
    )


def last_legal(observation, mask):
    return int(np.flatnonzero(mask)[-1])


@pytest.mark.filterwarnings("error")
def test_check_env_passes(game):
    check_env(make(game, illegal="lose").unwrapped)


def test_the_ids_carry_the_games_version(game, package):
    assert make(game).spec.version == game_named(game).version


@pytest.mark.parametrize("opponents", ["random", last_legal])
def test_the_learner_gets_its_seats_reward_even_if_it_died_early(opponents):
    env, twin = make("bang", role="federation", opponents=opponents), bangsim.env()
    others, rng, won_dead = make_agent(opponents), np.random.default_rng(0), 0
    for episode in range(40 if opponents == "random" else 2):
        observation, info = env.reset(seed=1 if episode == 0 else None)
        twin.reset(seed=1, options={"game": info["game"]})
        me, done = f"player_{info['seat']}", False
        assert twin.position()["seats"][info["seat"]]["role"] == "federation"
        while True:
            while not twin.match.over and twin.agent_selection != me:
                twin.step(others.act(twin))
            assert (observation == twin.observe(me)["observation"]).all()
            if done:
                break
            action = rng.choice(np.flatnonzero(env.unwrapped.action_masks()))
            observation, reward, terminated, truncated, info = env.step(action)
            twin.step(action)
            done = terminated or truncated
        assert reward == twin.rewards[me]
        won_dead += reward == 1 and twin.position()["seats"][info["seat"]]["life"] == 0
    assert won_dead or opponents != "random"


def test_the_vector_env_is_native_and_resets_in_the_same_step(game):
    envs, single = make_vec(game, 4), make(game)
    assert envs.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.SAME_STEP
    assert type(envs).__name__ == "LearnerVectorEnv"
    observations, info = envs.reset(seed=3)
    observation, first = single.reset(seed=3)
    assert first["game"] == info["game"][0]
    terminated = [False]
    while not terminated[0]:
        assert (observations[0] == observation).all()
        assert observations in envs.observation_space
        actions = envs.action_masks().argmax(axis=1)
        observations, rewards, terminated, _, info = envs.step(actions)
        observation, reward, *_ = single.step(actions[0])
        assert rewards[0] == reward
    assert (info["final_obs"][0] == observation).all()
    assert info["game"][0] > first["game"]
    assert info["action_mask"][0].any()


def test_a_dealt_side_varies_and_a_fixed_one_does_not():
    assert set(make_vec("drako", 32).reset(seed=0)[1]["seat"]) == {0, 1}
    assert set(make_vec("drako", 32, role="dwarves").reset(seed=0)[1]["seat"]) == {1}


def test_an_illegal_action_raises_or_loses():
    env = make("drako", role="dragon")
    env.reset(seed=0)
    fury = env.unwrapped.action_names.index("fury")
    with pytest.raises(InputError, match="illegal"):
        env.step(fury)
    env = make("drako", role="dragon", illegal="lose")
    env.reset(seed=0)
    assert env.step(fury)[1:3] == (-1.0, True)
    with pytest.raises(InputError, match="reset"):
        env.step(fury)


def test_a_role_that_is_not_in_play_is_refused():
    with pytest.raises(InputError, match="nobody has the role zeon"):
        make("bang", role="zeon", num_players=4).reset(seed=0)


def test_a_failing_opponent_stops_the_env():
    env = make("drako", role="dragon", opponents=lambda observation, mask: -1)
    env.reset(seed=0)
    with pytest.raises(AgentError, match="game 0, seat 1"):
        env.step(env.unwrapped.action_names.index("draw"))


def last_of(masks):
    """Each row's last legal action, or any action where there is none."""
    return masks.shape[-1] - 1 - masks[..., ::-1].argmax(axis=-1)


def play(envs, steps):
    return [envs.step(last_of(envs.unwrapped.action_masks())) for _ in range(steps)]


@pytest.mark.parametrize("foul", [999, -1, 2**63, 10**30, np.int64(999)])
def test_with_illegal_lose_a_number_that_is_no_action_loses(foul):
    env = make("drako", illegal="lose")
    env.reset(seed=0)
    assert env.step(foul)[1:3] == (-1.0, True)


def test_a_reset_deals_the_game_that_it_is_asked_for_and_goes_on_from_there():
    env, envs = make("drako"), make_vec("drako", 3)
    observation, info = env.reset(seed=4, options={"game": 7, "unknown": 1})
    assert (info["game"], env.reset()[1]["game"]) == (7, 8)
    assert (env.reset(options={"game": 7})[0] == observation).all()
    observations, info = envs.reset(seed=4, options={"game": 6})
    assert info["game"].tolist() == [6, 7, 8]
    assert (observations[1] == observation).all()
    assert env.reset(options={"game": 2**63 - 1})[1]["game"] == 2**63 - 1
    assert env.reset()[1]["game"] == 0


def test_a_game_in_which_the_learner_is_never_asked_is_skipped_with_a_warning():
    env = make("bang", max_decisions=6)
    dealt = {env.reset(seed=None if index else 0)[1]["game"] for index in range(5)}
    skipped = min(set(range(max(dealt))) - dealt)
    with pytest.warns(UserWarning, match=f"game {skipped} ends before the learner is asked"):
        assert env.reset(options={"game": skipped})[1]["game"] > skipped


def test_a_position_holds_for_one_reset():
    position = {"dragon": {"netted": True}}
    env = make("drako", role="dragon")
    expected = make("drako", role="dragon", position=position).reset(seed=0)[0]
    plain = env.reset(seed=0)[0]
    assert (env.reset(seed=0, options={"position": position})[0] == expected).all()
    assert (env.reset(seed=0)[0] == plain).all()
    assert (plain != expected).any()


@pytest.mark.parametrize("options", [3, {"game": -1}, {"position": {"trun": 0}}])
def test_a_bad_reset_keeps_the_games_in_progress(options):
    envs, twin = make_vec("drako", 2), make_vec("drako", 2)
    envs.reset(seed=0), twin.reset(seed=0)
    with pytest.raises(InputError):
        envs.reset(seed=1, options=options)
    assert data_equivalence(play(envs, 100), play(twin, 100))


@pytest.mark.parametrize("mode", [AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP])
@pytest.mark.parametrize("illegal", ["raise", "lose"])
def test_the_vector_env_steps_as_gymnasiums_own_does(mode, illegal):
    ours = make_vec("drako", 1, autoreset_mode=mode, illegal=illegal)
    theirs = gymnasium.vector.SyncVectorEnv(
        [lambda: make("drako", illegal=illegal)], autoreset_mode=mode
    )
    assert data_equivalence(ours.reset(seed=1), theirs.reset(seed=1))
    ends = 0
    for step in range(300):
        is_foul = illegal == "lose" and step % 100 > 90
        actions = np.array([999]) if is_foul else last_of(ours.action_masks())
        outcome = ours.step(actions)
        assert data_equivalence(outcome, theirs.step(actions))
        ends += outcome[2][0]
    assert ends > 1


@pytest.mark.parametrize("mode", ["SameStep", "NextStep"])
def test_episode_statistics_are_each_games_own(mode):
    envs = wrappers.RecordEpisodeStatistics(make_vec("drako", 3, autoreset_mode=mode))
    envs.reset(seed=2)
    single, checked = make("drako"), 0
    for *_, info in play(envs, 250):
        for slot in np.flatnonzero(info.get("_episode", [])):
            single.reset(seed=2, options={"game": info.get("final_info", info)["game"][slot]})
            length, over = 0, False
            while not over:
                ((_, reward, over, *_),), length = play(single, 1), length + 1
            assert (info["episode"]["r"][slot], info["episode"]["l"][slot]) == (reward, length)
            checked += 1
    assert checked > 6


def test_the_observation_wrappers_work_with_next_step():
    envs = make_vec("drako", 2, autoreset_mode=AutoresetMode.NEXT_STEP)
    envs = wrappers.NormalizeObservation(wrappers.FlattenObservation(envs))
    envs.reset(seed=0)
    steps = play(envs, 150)
    assert any(terminated.any() for _, _, terminated, *_ in steps)
    assert steps[-1][0].dtype == np.float32
    assert make_vec("drako", 2).metadata["autoreset_mode"] == AutoresetMode.SAME_STEP


def test_an_autoreset_mode_that_is_not_offered_is_refused():
    with pytest.raises(InputError, match="SameStep, NextStep"):
        make_vec("drako", 2, autoreset_mode=AutoresetMode.DISABLED)


@pytest.mark.parametrize("view", ["selected", "spectator"])
def test_it_renders_what_the_pettingzoo_env_does(game, package, view):
    settings = {"render_mode": "ansi", "render_view": view, "lang": "zh-TW"}
    env, twin, others = make(game, **settings), package.env(**settings), make_agent("random")
    _, info = env.reset(seed=0)
    twin.reset(seed=0, options={"game": info["game"]})
    while True:
        while twin.match.decider != info["seat"]:
            twin.step(others.act(twin))
        assert env.render() == twin.render()
        action = last_of(env.unwrapped.action_masks())
        twin.step(action)
        if env.step(action)[2]:
            break


def test_a_log_that_has_wrapped_round_is_read_in_order():
    def passive(observation, mask):
        return passing if mask[passing] else mask.argmax()

    settings = {"num_players": 4, "characters": ["none"] * 4, "max_decisions": 1200}
    env, twin = (
        make("bang", render_mode="ansi", opponents=passive, **settings),
        bangsim.env(**settings),
    )
    passing = twin.action_names.index("pass")
    twin.reset(seed=0, options={"game": env.reset(seed=0)[1]["game"]})
    while not any(env.step(passive(None, env.unwrapped.action_masks()))[2:4]):
        pass
    finish(twin, make_agent(passive).act)
    assert len(twin.log()) > CAPACITY
    assert env.unwrapped._tables.batch.match(0).log() == twin.log()[-CAPACITY:]


def test_each_render_mode_works_and_a_vector_env_renders_each_game(capsys):
    envs = make_vec("drako", 2, render_mode="rgb_array")
    with pytest.raises(InputError, match="reset"):
        envs.render()
    envs.reset(seed=0)
    first, second = envs.render()
    assert (first.shape, first.dtype) == ((720, 1140, 3), np.uint8)
    assert (first != second).any()
    text, human = make("drako", render_mode="ansi"), make("drako", render_mode="human")
    text.reset(seed=0), human.reset(seed=0)
    assert capsys.readouterr().out == text.render() + "\n\n"
    play(text, 1), play(human, 1)
    assert capsys.readouterr().out == text.render() + "\n\n"


@batched
def remembering(observations, masks, memories, rngs):
    for memory, rng in zip(memories, rngs, strict=True):
        memory["sum"] = memory.get("sum", 0) + rng.integers(100)
    legal = map(np.flatnonzero, masks)
    return [each[memory["sum"] % len(each)] for each, memory in zip(legal, memories, strict=True)]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("opponents", ["scripted", remembering])
def test_a_copy_is_independent_and_continues_identically(game, opponents, duplicate):
    def go_on(env):
        steps = [play(env, 1), env.render()]
        return [steps, env.reset(), env.render(), env.action_space.sample()]

    env = make(game, opponents=opponents, render_mode="ansi")
    envs = make_vec(game, 2, opponents=opponents, autoreset_mode="NextStep")
    env.reset(seed=0), env.action_space.seed(0), envs.reset(seed=0), play(envs, 5)
    assert data_equivalence(go_on(duplicate(env)), go_on(env))
    assert data_equivalence(play(duplicate(envs), 80), play(envs, 80))


@pytest.mark.parametrize("new", ["scripted", last_legal])
def test_new_opponents_take_over_the_game_in_progress(package, game, new):
    env, twin = make(game), package.env()
    observation, info = env.reset(seed=1)
    twin.reset(seed=1, options={"game": info["game"]})
    me, others = twin.possible_agents[info["seat"]], make_agent("random")
    for step in range(1000):
        while not twin.match.over and twin.agent_selection != me:
            twin.step(others.act(twin))
        assert (observation == twin.observe(me)["observation"]).all()
        if twin.match.over:
            break
        if step == 2:
            env.set_wrapper_attr("opponents", new)
            others = make_agent(new)
        action = last_of(env.unwrapped.action_masks())
        observation, *_ = env.step(action)
        twin.step(action)
    assert step > 2
    assert env.get_wrapper_attr("opponents") == new


def test_a_new_opponent_that_fails_is_named_and_its_replay_is_the_game():
    def failing(observation, mask):
        raise KeyError("lost")

    env = make("drako", role="dragon")
    env.reset(seed=0, options={"position": {"dragon": {"netted": True}}})
    play(env, 12)
    env.unwrapped.opponents = failing
    with pytest.raises(AgentError, match=r"failing failed .*KeyError") as caught:
        play(env, 12)
    *_, match = Replay.load(caught.value.replay).steps(game_named("drako"))
    caught.value.replay.unlink()
    assert (match.observe(1)["observation"] == env.unwrapped._tables.batch.observations[0]).all()


def test_a_setting_takes_effect_or_is_refused():
    envs = make_vec("drako", 8, role="dragon")
    envs.role, envs.illegal = "dwarves", "lose"
    assert set(envs.reset(seed=0)[1]["seat"]) == {1}
    assert envs.step([999] * 8)[2].all()
    for name in ("opponents", "role", "illegal", "fury", "position", "threads", "render_mode"):
        with pytest.raises(InputError):
            setattr(envs, name, "nonsense")
    assert (envs.opponents, envs.role, envs.illegal) == ("random", "dwarves", "lose")


def test_two_threads_that_step_one_env_take_turns():
    envs = make_vec("bang", 64)
    envs.reset(seed=0)

    def keep_stepping(_):
        for _ in range(100):
            try:
                play(envs, 1)
            except InputError as error:  # the other thread came between the mask and the step
                problems.add("illegal in slot" in str(error))

    problems = set()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(keep_stepping, range(2)))
    assert False not in problems
    assert play(envs, 1)[0][0] in envs.observation_space


@pytest.mark.extras
def test_record_video_writes_a_film(tmp_path):
    pytest.importorskip("moviepy")
    env = gymnasium.wrappers.RecordVideo(make("drako", render_mode="rgb_array"), tmp_path / "films")
    env.reset(seed=0), play(env, 3), env.close()
    (film,) = (tmp_path / "films").iterdir()
    assert film.stat().st_size > 10_000


@pytest.mark.parametrize("maker", [gymnasium.make, gymnasium.make_vec])
def test_masks_before_a_reset_are_refused(maker):
    with pytest.raises(InputError, match=r"call reset\(\) first"):
        maker("tablesim/Drako-v0", opponents="random").unwrapped.action_masks()


@pytest.mark.parametrize(("name", "opponents"), [("Drako", "scripted"), ("Leduc", "random")])
def test_an_id_keeps_its_opponents(name, opponents):
    env = gymnasium.make(f"tablesim/{name}-v0").unwrapped
    env.reset(seed=0)
    assert env.opponents == opponents
    while not any((step := env.step(env.action_masks().argmax()))[2:4]):
        pass
    assert abs(step[1]) == 1
