import random

import pytest

from simcore.inputs.errors import InputError
from tablesim.experiments import arena, simulate

pytestmark = pytest.mark.extras


@pytest.fixture
def pyspiel():
    import pyspiel

    import tablesim.agents.openspiel  # noqa: F401

    return pyspiel


@pytest.mark.parametrize(
    "name", ["tablesim_drako", "tablesim_bang", "tablesim_bang(ruleset=full,num_players=4)"]
)
def test_random_sim_test_passes(pyspiel, name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=2, serialize=True, verbose=False)


def test_table_talk_is_refused_since_no_state_can_speak(pyspiel):
    with pytest.raises(pyspiel.SpielError, match="table_talk"):
        pyspiel.load_game("tablesim_bang(table_talk=True)")


def test_a_resampled_state_is_in_the_same_information_set(pyspiel, game):
    state = pyspiel.load_game(f"tablesim_{game}").new_initial_state()
    for _ in range(12):
        state.apply_action(state.legal_actions()[0])
    twin = state.resample_from_infostate(state.current_player(), lambda: 0.5)
    assert twin.information_state_string() == state.information_state_string()
    assert str(twin) != str(state)


def test_its_ismcts_bot_is_a_reproducible_opponent_in_the_arena():
    agents = "random,dragon=openspiel_ismcts:4"
    assert len({simulate("drako", games=1, agents=agents).digest for _ in range(2)}) == 1
    matchup = arena("drako", "openspiel_ismcts:2", against="random", deals=2).matchups[0]
    assert (matchup.challenger, matchup.games) == ("openspiel_ismcts_v1:2", 4)


def test_the_types_are_true(pyspiel):
    drako, bang = (pyspiel.load_game(f"tablesim_{game}") for game in ("drako", "bang"))
    types = [game.get_type() for game in (drako, bang)]
    assert [(each.min_num_players, each.max_num_players) for each in types] == [(2, 2), (4, 8)]
    assert [each.utility.name for each in types] == ["ZERO_SUM", "GENERAL_SUM"]
    assert drako.utility_sum() == 0
    assert pyspiel.load_game("tablesim_leduc").get_type().utility.name == "GENERAL_SUM"


@pytest.mark.parametrize("recall", [False, True])
@pytest.mark.parametrize(
    ("public", "private"), [(True, "NONE"), (True, "ALL_PLAYERS"), (False, "SINGLE_PLAYER")]
)
def test_a_kind_of_observer_that_is_not_served_is_refused(pyspiel, recall, public, private):
    kind = pyspiel.IIGObservationType(
        public_info=public,
        perfect_recall=recall,
        private_info=getattr(pyspiel.PrivateInfoType, private),
    )
    with pytest.raises(InputError, match=f"private_info={private}"):
        pyspiel.load_game("tablesim_drako").make_py_observer(kind)


def test_an_observer_refuses_parameters_and_recall_has_no_tensor(pyspiel):
    from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

    game = pyspiel.load_game("tablesim_drako")
    assert make_observation(game, INFO_STATE_OBS_TYPE).tensor is None
    assert make_observation(game).tensor.shape == (game.observation_tensor_size(),)
    assert game.make_observer({}) is not None
    with pytest.raises(InputError, match="no parameters"):
        make_observation(game, params={"size": 1})


@pytest.mark.parametrize("name", ["tablesim_drako", "tablesim_bang(ruleset=full,num_players=4)"])
def test_a_seat_recalls_its_own_choices(pyspiel, name):
    """Two choices in either order often lead to one table, but never to one information state."""
    state, rng = pyspiel.load_game(name).new_initial_state(), random.Random(0)
    while not state.is_terminal():
        if not state.is_chance_node():
            seat, children = state.current_player(), map(state.child, state.legal_actions()[:4])
            later = [
                child.child(action) if child.current_player() == seat else child
                for child in children
                for action in (child.legal_actions()[:4] if child.current_player() == seat else [0])
            ]
            known = [each.information_state_string(seat) for each in [state, *later]]
            assert len(set(known)) == len(known)
        state.apply_action(rng.choice(state.legal_actions()))


def test_a_seat_does_not_learn_of_anothers_unfinished_choice(pyspiel):
    state, rng = pyspiel.load_game("tablesim_drako").new_initial_state(), random.Random(0)
    silent = 0
    while not state.is_terminal():
        child = state.child(rng.choice(state.legal_actions()))
        if state.is_player_node() and child.events == state.events:
            other, silent = 1 - state.current_player(), silent + 1
            if child.current_player() != other:
                assert child.information_state_string(other) == state.information_state_string(
                    other
                )
        state = child
    assert silent > 5


def test_the_missing_information_state_tensor_is_refused(pyspiel, game):
    from open_spiel.python.pytorch.deep_cfr import DeepCFRSolver

    loaded = pyspiel.load_game(f"tablesim_{game}")
    state = loaded.new_initial_state()
    while state.is_chance_node():
        state.apply_action(0)
    assert not loaded.get_type().provides_information_state_tensor
    calls = state.information_state_tensor, loaded.information_state_tensor_size
    for call in (*calls, loaded.information_state_tensor_shape, lambda: DeepCFRSolver(loaded)):
        with pytest.raises(InputError, match="use observation_tensor"):
            call()


def test_dqn_learns_from_the_observation(pyspiel):
    """In Leduc only the pot counts, so it learns never to fold."""
    import torch
    from open_spiel.python.pytorch.dqn import DQN
    from open_spiel.python.rl_environment import Environment

    torch.manual_seed(0)
    env, luck = Environment("tablesim_leduc"), random.Random(0)
    env.seed(0)
    sizes = env.observation_spec()["info_state"][0], env.action_spec()["num_actions"]
    settings = {"batch_size": 32, "min_buffer_size_to_learn": 100, "learn_every": 4}
    settings |= {"optimizer_str": "adam", "update_target_network_every": 100}
    dqn = DQN(0, *sizes, hidden_layers_sizes=[32], epsilon_start=1, epsilon_end=1, **settings)

    def mean_return(games, **mode):
        total = 0
        for _ in range(games):
            step = env.reset()
            while not step.last():
                if step.current_player() == 0:
                    assert any(step.observations["info_state"][0])
                    step = env.step([dqn.step(step, **mode).action])
                else:
                    step = env.step([luck.choice(env.get_state.legal_actions())])
            dqn.step(step, **mode)
            total += step.rewards[0]
        return total / games

    assert mean_return(1000) + 0.2 < mean_return(500, is_evaluation=True)
