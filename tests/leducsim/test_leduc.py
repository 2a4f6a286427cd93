"""Leduc hold'em's answers are known, and all that it gets comes from shared code."""

import itertools
import json
from collections import Counter
from fractions import Fraction

import pytest

import leducsim
from leducsim.game import GAME
from leducsim.rules import BOARD, CARDS
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim import InputError
from tablesim.experiments import arena, exploit, load_run, simulate, train
from tablesim.viewer import show
from tests.support import tablesim

INFORMATION_STATES = 936
FIRST_GAIN = Fraction(-5, 64)


def endings(match, board, chance, seen):
    """Each way to finish a game with this shared card, with its chance under random play."""
    if match.over:
        yield match, chance
        return
    seen.add(match.observe(match.decider)["observation"].tobytes())
    for action in match.legal:
        after = match.clone()
        after.step(action)
        if after.table.table.round:
            after.table.table.cards[BOARD] = board
        yield from endings(after, board, chance / len(match.legal), seen)


@pytest.fixture(scope="module")
def exact():
    """The count of information states, and the chance of each gain of the first seat."""
    seen, gains, deals = set(), Counter(), list(itertools.permutations(range(len(CARDS)), 3))
    for *hands, board in deals:
        match = Match(Setup(GAME, {}), 0)
        match.table.table.cards[:BOARD] = hands
        for end, chance in endings(match, board, Fraction(1, len(deals)), seen):
            gain = end.table.tally.first_gain
            assert end.winners == ([0] if gain > 0 else [1] if gain < 0 else [0, 1])
            gains[gain] += chance
    return len(seen), gains


def test_it_has_the_known_information_states_and_return(exact):
    states, gains = exact
    assert states == INFORMATION_STATES
    assert sum(gain * chance for gain, chance in gains.items()) == FIRST_GAIN


@pytest.mark.extras
def test_openspiel_has_the_same_information_states_and_chance_of_each_return(exact):
    import pyspiel

    seen, gains = set(), Counter()

    def walk(state, chance):
        if state.is_terminal():
            gains[state.returns()[0]] += chance
            return
        if not state.is_chance_node():
            seen.add(state.information_state_string())
        for action in state.legal_actions():
            walk(state.child(action), chance / len(state.legal_actions()))

    walk(pyspiel.load_game("leduc_poker").new_initial_state(), Fraction(1))
    assert (len(seen), gains) == exact


def test_the_runner_deals_fairly(exact):
    result, (_, gains) = simulate("leduc", games=400_000), exact
    assert result.agents == "random_v1"
    for outcome, sign in (("first", 1), ("second", -1), ("split", 0)):
        chance = sum(p for gain, p in gains.items() if (gain > 0) - (gain < 0) == sign)
        assert result.outcomes[outcome]["rate"] == pytest.approx(chance, abs=0.003)
    assert result.totals["first_gain"] / result.games == pytest.approx(FIRST_GAIN, abs=0.03)


def test_search_beats_random_from_both_seats():
    (matchup,) = arena("leduc", "search:50", deals=300).matchups
    assert matchup.field == "random_v1"
    assert all(score.difference.low > 0.1 for score in matchup.scores.values())


def test_a_stored_game_replays(tmp_path):
    simulate("leduc", games=20, out=tmp_path, decisions=True)
    run = load_run(tmp_path)
    assert run.scan("decisions").collect().height == run.games["decisions"].sum()
    assert f"The pot: {run.games['outcome'][7]}." in show(tmp_path, game=7).html


def test_the_commands_take_it():
    done = tablesim("simulate", "leduc", "--games", 10, "--json")
    assert json.loads(done.stdout)["env"] == "leduc_v0"
    assert "Game length" in tablesim("simulate", "leduc", "--games", 10).stdout
    assert "Second is dealt a card." in tablesim("replay", "leduc", "--game", 1, "--seat", 0).stdout


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda out: simulate("leduc", agents="scripted"), "leduc has no script"),
        (lambda out: simulate("leduc", agents="neural"), "leduc has no network"),
        (lambda out: simulate("leduc", agents="search:rollout=scripted"), "leduc has no script"),
        (lambda out: simulate("leduc", position={}), "cannot start from a position"),
        (lambda out: exploit("leduc", "random"), "leduc has no network"),
        (lambda out: train("leduc", out=out), "leduc has no"),
        (lambda out: leducsim.env(encoding="v1"), "unknown encoding of leduc"),
    ],
)
def test_what_it_lacks_is_refused_in_a_line(tmp_path, use, message):
    with pytest.raises(InputError, match=message) as refusal:
        use(tmp_path)
    assert "\n" not in str(refusal.value)


def test_a_network_without_weights_counts_as_none(monkeypatch):
    monkeypatch.setattr("tablesim.games.part_in", lambda _, path: path == "leduc:NETWORK" or None)
    assert simulate("leduc", games=2).agents == "random_v1"
    first, latest = (simulate("leduc", games=2, agents=a) for a in ("search_v1:5", "search:5"))
    assert first.digest == latest.digest
    with pytest.raises(InputError, match="leduc has no network"):
        simulate("leduc", agents="neural")
