import copy
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bangsim.content.random_rows import random_designs
from simcore.features import highs_of
from simcore.inputs.errors import InputError
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.games import game_named
from tests.battery.audit import audit, auditor
from tests.battery.long_run import long_run
from tests.battery.strategies import setups
from tests.support import every_game

pytestmark = pytest.mark.filterwarnings("ignore:the option .* does nothing")

SEEDS = st.integers(0, 2**63 - 1)


@every_game
def test_a_short_audit_finds_no_violation_and_sees_everything_take_effect(game):
    counts, effects = long_run(game, 8000, branching=4)
    assert counts["games"] == 8000
    assert len(effects) == {"bang": 42 + 34 + 10, "drako": 25 + 10 + 2, "leduc": 7}[game]


@every_game
def test_the_audit_notices_a_card_in_two_places(game):
    match = Match(Setup(game_named(game), {}), 0)
    places = {
        "bang": lambda table: table.piles,
        "drako": lambda table: table.sides[0].deck,
        "leduc": lambda table: table.table.cards,
    }
    deck = places[game](match.table)
    deck[0] = next(card for card in deck if card != deck[0])
    with pytest.raises(AssertionError, match="exactly one place"):
        auditor(match.game).check(match.table)


def test_the_audit_gives_its_twin_no_action_that_the_twin_lacks():
    """Without `loyalty` a diamond is one again, and `master_asia` may be its only target."""
    options = {
        "num_players": 4,
        "ruleset": "full",
        "event_counts": {"loyalty": 8},
        "characters": [None, "master_asia"],
        "new_cards": {"extra": {"like": "supply_2", "copies": 12}},
    }
    assert audit(Setup(game_named("bang"), options), 0, games=2000)["event loyalty"] > 0


@pytest.mark.parametrize("most", [1, 8])
def test_invariants_hold_at_tables_where_everybody_has_drawn_abilities(most):
    for seed in range(25):
        designs = random_designs(np.random.default_rng(seed), rows=4, most=most)
        table = {"ruleset": "full", "character_pool": [*designs["new_characters"], "loran"]}
        assert audit(Setup(game_named("bang"), designs | table), seed, games=10)["games"] == 10


@every_game
@settings(max_examples=150)
@given(data=st.data(), seed=SEEDS)
def test_invariants_hold_after_every_legal_action(game, data, seed):
    assert audit(data.draw(setups(game)), seed, games=10)["games"] == 10


@every_game
@settings(max_examples=25)
@given(data=st.data(), seed=SEEDS)
def test_the_mask_is_what_is_accepted_and_observations_keep_their_bounds(game, data, seed):
    match, rng = Match(data.draw(setups(game)), seed), random.Random(seed)
    highs, state_highs = (
        highs_of(match.game.encoding.observation),
        highs_of(match.game.encoding.full_state),
    )
    while not match.over:
        assert all(
            (match.observe(s)["observation"] <= highs).all() for s in range(match.core.seats)
        )
        assert (match.full_state() <= state_highs).all()
        mask, before = match.observe(match.decider)["action_mask"], bytes(match.table)
        assert list(mask.nonzero()[0]) == match.legal
        for action in range(-1, len(mask) + 1) if rng.random() < 0.05 else ():
            if action not in match.legal:
                with pytest.raises(InputError):
                    match.step(action)
        assert bytes(match.table) == before
        match.step(rng.choice(match.legal))


@settings(max_examples=25)
@given(data=st.data(), seed=SEEDS)
def test_a_position_at_rest_loads_as_the_same_table(game, data, seed):
    match, rng = Match(data.draw(setups(game)), seed), random.Random(seed)
    while not match.over:
        if rng.random() < 0.1 and "pending" not in (position := match.position()):
            twin = Match(match.setup.starting_from(position), 1)
            assert twin.position() == position
            assert twin.legal == match.legal
            for seat in range(match.core.seats):
                assert (
                    twin.observe(seat)["observation"] == match.observe(seat)["observation"]
                ).all()
        match.step(rng.choice(match.legal))


JUNK = [None, True, -1, 0, 1, 3, 9, 255, 256, 2**70, 1.5, "", "x", "bang", "\n", b"x", [], {}]
JUNK += [[None], [[]], [255] * 300, ["nuke"] * 3, ["shield"] * 200, {"x": 1}, {1: 1}, [2, 2]]


def places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 8)):
            yield value, key
            yield from places_in(value[key])


def test_junk_anywhere_in_the_options_or_a_position_is_refused_in_a_line_or_is_harmless(
    game, options
):
    rng, match = random.Random(0), Match(Setup(game_named(game), options), 0)
    while len(match.actions) < 60 or "pending" in match.position():
        match.step(rng.choice(match.legal))
    clean = {"options": match.setup.options.plain(), "position": match.position()}
    accepted = 0
    for _ in range(1500):
        spoiled = copy.deepcopy(clean)
        holder, key = rng.choice(list(places_in(spoiled))[1:])
        holder[key] = rng.choice(JUNK)
        try:
            setup = Setup(match.game, spoiled["options"], spoiled["position"])
        except InputError as error:
            message = str(error)
        else:
            message, accepted = "", accepted + audit(setup, 0, games=1)["games"]
        assert "\n" not in message
        assert len(message) < 900
    assert 0 < accepted < 500
