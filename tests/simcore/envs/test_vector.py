import contextlib
import copy
import multiprocessing
import pickle
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import bangsim
import drakosim
from bangsim.content.cards import Card
from simcore.inputs.errors import InputError
from simcore.play.batch import bytes_per_game
from tablesim.experiments import simulate
from tests.support import every_game, python


@every_game
def test_it_matches_the_aec_env_step_for_step(package, options):
    n = 3
    envs = package.vector_env(n, states=True, **options)
    steps, twins, ended = envs.reset(seed=5), [package.env(**options) for _ in range(n)], 0
    for slot, twin in enumerate(twins):
        twin.reset(seed=5, options={"game": slot})
    while ended < 6:
        for slot, twin in enumerate(twins):
            seen = twin.last()[0]
            assert twin.agent_selection == envs.possible_agents[steps.seats[slot]]
            assert (steps.observations[slot] == seen["observation"]).all()
            assert (steps.masks[slot] == seen["action_mask"]).all()
            assert (steps.states[slot] == twin.state()).all()
        actions, numbers = envs.sample(), steps.numbers.copy()
        steps = envs.step(actions)
        for slot, twin in enumerate(twins):
            twin.step(actions[slot])
            assert list(steps.rewards[slot]) == list(twin.rewards.values())
            assert steps.terminated[slot] == all(twin.terminations.values())
            if steps.terminated[slot]:
                ended += 1
                assert steps.numbers[slot] == numbers[slot] + n
                twin.reset(seed=5, options={"game": steps.numbers[slot]})


@every_game
def test_sample_plays_the_random_agents_games(package, game):
    envs, lengths = package.vector_env(5), {}
    envs.reset(seed=3)
    for step in range(1, 5000):
        for slot in np.flatnonzero(envs.step(envs.sample()).terminated):
            lengths.setdefault(slot, step)
    for slot in range(5):
        alone = simulate(game, games=1, first_game=slot, seed=3, agents="random")
        assert lengths[slot] == alone.decisions


def checksum(threads, n=300):
    envs = drakosim.vector_env(n, threads=threads)
    envs.reset(seed=1)
    return [hash(tuple(envs.step(envs.sample()).observations.sum(0))) for _ in range(200)]


def test_threads_do_not_change_the_games():
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(checksum, [2, 2])) == [checksum(1)] * 2


@pytest.mark.filterwarnings("ignore:.*fork")
def test_it_works_after_a_fork():
    expected = checksum(2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(checksum, [2]).get(120) == expected


@pytest.mark.parametrize("bad", [-1, -2, 0, 93, 128, 2**40])
def test_an_illegal_action_names_its_slot_and_changes_no_game(bad):
    envs, twin = (drakosim.vector_env(4, position={}) for _ in range(2))
    envs.reset(seed=0), twin.reset(seed=0)
    draw = envs.action_names.index("draw")
    with pytest.raises(InputError, match=r"slot 2; legal: 48 \(draw\)"):
        envs.step([draw, draw, bad, draw])
    assert (envs.step([draw] * 4).observations == twin.step([draw] * 4).observations).all()


@pytest.mark.parametrize("bad", [None, [48], [48.0, 48.0], "ab", [[1], [2, 3]], [True, True]])
def test_actions_of_the_wrong_shape_or_type_are_refused(bad):
    envs = drakosim.vector_env(2)
    envs.reset(seed=0)
    with pytest.raises(InputError, match="2 whole numbers"):
        envs.step(bad)


def test_scribbling_on_the_mask_does_not_make_an_action_legal():
    envs = drakosim.vector_env(1)
    envs.reset(seed=0).masks[:] = 1
    with pytest.raises(InputError, match="illegal"):
        envs.step([envs.action_names.index("escape")])


def test_a_truncated_game_pays_nothing():
    envs = bangsim.vector_env(2, max_decisions=1)
    envs.reset(seed=0)
    steps = envs.step(envs.sample())
    assert steps.truncated.all()
    assert not steps.terminated.any()
    assert not steps.rewards.any()


def test_events_are_the_end_of_the_acting_seats_log():
    envs, twin = bangsim.vector_env(1, history=100, ruleset="full"), bangsim.env(ruleset="full")
    steps = envs.reset(seed=2)
    twin.reset(seed=2)
    assert (steps.events[0, 0] == -1).all()
    while not steps.terminated[0]:
        log, me = twin.log(twin.agent_selection)[-100:], steps.seats[0]
        for event, (kind, seat, _, subject, *_) in zip(
            log, steps.events[0, -len(log) :], strict=True
        ):
            assert envs.event_names[kind] == event["event"]
            assert seat == ((event["seat"] - me) % 7 if "seat" in event else -1)
            if "card" in event:
                assert subject == (Card.of(event["card"].split(":")[0]) if event["card"] else -1)
        actions = envs.sample()
        steps = envs.step(actions)
        twin.step(actions[0])


def test_games_without_a_decision_are_refused():
    seats = [
        {"role": role, "character": "none", "life": 1}
        for role in ("colony", "cima", "zeon", "zeon")
    ]
    envs = bangsim.vector_env(1, position={"seats": seats, "event": "solar_system"})
    with pytest.raises(InputError, match="before anybody"):
        envs.reset(seed=0)


def test_it_refuses_to_step_before_reset():
    envs = drakosim.vector_env(1)
    with pytest.raises(InputError, match="reset"):
        envs.step(np.zeros(1, int))


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))]
)
@every_game
def test_a_copy_is_independent_and_continues_identically(package, options, duplicate):
    def go_on(envs):
        steps = [copy.deepcopy(envs.step(envs.sample())) for _ in range(400)]
        assert any(step.terminated.any() for step in steps)
        return [array.tobytes() for step in [*steps, envs.reset()] for array in step]

    envs = package.vector_env(4, states=True, history=8, **options)
    envs.reset()
    for _ in range(20):
        envs.step(envs.sample())
    twin = duplicate(envs)
    assert go_on(twin) == go_on(envs)


def test_two_threads_that_step_one_env_take_turns():
    envs, twin, played = bangsim.vector_env(256, threads=2), bangsim.vector_env(256), []
    envs.reset(seed=0), twin.reset(seed=0)
    advance = envs._advance
    envs._advance = lambda: (played.append(envs._batch.actions.copy()), advance())[1]

    def keep_stepping(_):
        for _ in range(200):
            with contextlib.suppress(InputError):  # the other thread came between the two calls
                envs.step(envs.sample())

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(keep_stepping, range(2)))
    assert len(played) >= 100
    for actions in played:
        steps = twin.step(actions)
    assert (steps.observations == envs._steps.observations).all()


@pytest.mark.extras
@pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")
def test_too_little_memory_is_one_line_with_the_request_and_its_size():
    script = """
import resource, bangsim, gymnasium, tablesim.agents
bangsim.vector_env(1, history=1, states=True)
gymnasium.make("tablesim/Bang-v0", opponents="random")
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**28, used + 2**28))
for make in (
    lambda: bangsim.vector_env(262144, history=512, states=True),
    lambda: gymnasium.make_vec("tablesim/Bang-v0", 262144, opponents="random"),
):
    try:
        make()
    except tablesim.InputError as error:
        print(error)
"""
    native, learner = python("-c", script).stdout.splitlines()
    assert re.search(r"vector_env\(262144, states=True, history=512\).* \d,\d{3} MB", native)
    assert re.search(r"num_envs=262144.* MB", learner)


def test_the_size_in_that_error_is_about_what_a_batch_takes(package):
    batch = package.vector_env(100, history=1)._batch
    taken = sum(array.nbytes for array in batch.saved().arrays.values())
    assert 100 * bytes_per_game(batch.setup.game, batch.lineup, True) == pytest.approx(taken, 0.02)


def test_batches_play_the_same_games_interpreted():
    script = """
import drakosim, gymnasium, tablesim.agents
from tablesim.experiments import simulate
envs = drakosim.vector_env(2)
learner = gymnasium.make_vec("tablesim/Drako-v0", 2, opponents="random")
envs.reset(seed=0), learner.reset(seed=0)
for _ in range(200):
    print(envs.step(envs.sample()).observations.sum())
    print(learner.step(learner.action_masks().argmax(1))[0].sum())
print(simulate("drako", games=2, agents=lambda observation, mask: mask.argmax()).digest)
"""
    runs = [python("-c", script, env={"NUMBA_DISABLE_JIT": switch}) for switch in "01"]
    assert runs[1].returncode == 0, runs[1].stderr
    assert runs[0].stdout == runs[1].stdout
