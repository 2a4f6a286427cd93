import pytest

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
