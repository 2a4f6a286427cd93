import itertools
import json
import random

import pytest

from drakosim.content.board import NUM_HEXES, reachable
from drakosim.content.cards import Figure
from drakosim.game import GAME
from drakosim.rules.combat import archer_can_shoot
from drakosim.state import State
from simcore.native import has, mask_of
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim import InputError
from tablesim.agents.drako.script import SCRIPT
from tablesim.agents.drako.script.geometry import line_of_sight, widened
from tablesim.agents.drako.script.weights import OF_HEXES
from tablesim.agents.registry import make_agent
from tablesim.experiments import simulate
from tests.support import small_decks, tablesim

DEAD = {"life": 0}
ODD_OPTIONS = [
    {"mulligan": True, "free_setup": True, "crossbow_blocked": True},
    {"hand_limit": 4, "starting_hand": 0, "opening_actions": 3, "fury": False},
    {"hand_limit": 12, "dragon_life": {"armour": 0, "legs": 0}, "dwarf_life": {"hunter": 30}},
    {
        "dragon_deck": {"move3+fire3": 20, "fly+bite3": 20, "shield+fire1": 10},
        "dwarf_deck": {"two_move3+two_axe3": 20, "crossbow3+move3": 20, "net+axe3": 10},
    },
]


def table(turn, dragon, dwarves, actions=2, **options):
    """Decks are empty unless they are named, but for cards that keep the dwarves in the game."""
    position = {
        "dragon": {"hex": [0, 0], "deck": []} | dragon,
        "dwarves": {"deck": ["shield"] * 3, "fury": False} | dwarves,
        "turn": turn,
        "actions": actions,
    }
    return Match(Setup(GAME, options, position), 0)


def play(match, decisions):
    agent, names = make_agent("scripted"), []
    for _ in range(decisions):
        names.append(match.setup.action_names[agent.decide(match)])
        match.step(names[-1])
    return names


def test_the_dragon_bites_the_dwarf_it_can_kill():
    dwarves = {"berserker": {"hex": [1, 0], "life": 2}, "hunter": {"hex": [0, 1]}}
    match = table("dragon", {"hand": ["bite2+move2"], "netted": True}, dwarves, actions=1)
    assert play(match, 2) == ["card:bite2+move2", "dwarf:berserker"]


def test_fire_goes_down_the_line_with_two_dwarves():
    dwarves = {"berserker": {"hex": [0, -2]}, "archer": {"hex": [1, 0]}, "hunter": {"hex": [2, 0]}}
    assert play(table("dragon", {"hand": ["fire2"]}, dwarves), 2) == ["card:fire2", "direction:se"]


def test_a_surrounded_dragon_flies_clear():
    dwarves = {"berserker": {"hex": [1, 0]}, "archer": {"hex": [0, 1]}, "hunter": {"hex": [1, -1]}}
    match = table("dragon", {"hand": ["fly", "bite1+move2"]}, dwarves, actions=1)
    match.step("card:fly")
    assert play(match, 1)[0].startswith("hex:-2,")


def test_the_dragon_shields_against_a_fatal_blow():
    dragon = {"hand": ["shield"], "life": {"armour": 0, "legs": 1, "fire": 0, "wings": 0}}
    match = table("dwarves", dragon, {"berserker": {"hex": [1, 0]}, "hand": ["axe1"]})
    assert play(match, 2) == ["card:axe1", "card:shield"]


def test_the_dwarves_do_not_shield_with_their_last_card():
    dwarves = {"hunter": {"hex": [1, 0], "life": 1}, "hand": ["shield"], "deck": []}
    assert play(table("dragon", {"hand": ["bite3"]}, dwarves), 2) == ["card:bite3", "pass"]


def test_a_dwarf_steps_up_and_then_strikes():
    match = table("dwarves", {"hand": ["fly"]}, {"hand": ["axe2", "move1+shield"], "deck": []})
    names = play(match, 4)
    assert (names[0], names[-1]) == ("card:move1+shield", "card:axe2")
    assert match.position()["dragon"]["life"]["armour"] == 2


def test_the_net_is_cast_on_a_dragon_that_is_within_reach():
    dwarves = {"berserker": {"hex": [1, 0]}, "hunter": {"hex": [0, 1]}, "hand": ["net", "shield"]}
    assert play(table("dwarves", {"hand": ["fly"]}, dwarves, actions=1), 1) == ["card:net"]


@pytest.mark.parametrize(("hand", "rages"), [(["axe2", "axe2"], True), (["shield"], False)])
def test_fury_waits_for_blows_to_deal(hand, rages):
    dwarves = {"berserker": {"hex": [1, 0]}, "hand": hand, "fury": True}
    match = table("dwarves", {"hand": ["fly"], "netted": True}, dwarves, actions=1)
    assert (play(match, 1) == ["fury"]) == rages


def test_the_last_dwarf_does_not_die_of_fury():
    dwarves = {"berserker": {"hex": [1, 0], "life": 1}, "archer": DEAD, "hunter": DEAD}
    match = table("dwarves", {}, dwarves | {"hand": ["axe2", "axe2"], "fury": True}, actions=1)
    assert play(match, 1) == ["card:axe2"]


@pytest.mark.parametrize(("card", "part"), [("fly", "wings"), ("fire2", "fire"), ("move2", "legs")])
def test_wounds_go_to_the_part_that_the_dragons_cards_need(card, part):
    dragon = {"life": {"armour": 0}, "deck": [card] * 2}
    match = table("dwarves", dragon, {"berserker": {"hex": [1, 0]}, "hand": ["axe1"]})
    match.step("card:axe1")
    assert play(match, 1) == [f"wound:{part}"]


def test_a_card_for_a_lost_part_is_discarded_first():
    dragon = {"life": {"wings": 0}, "hand": ["shield", "fly"], "deck": ["shield"]}
    match = table("dragon", dragon, {}, hand_limit=2, starting_hand=2)
    match.step("draw")
    assert play(match, 1) == ["card:fly"]


def test_only_a_poor_hand_is_drawn_again():
    options = {"mulligan": True, "starting_hand": 1} | small_decks(
        dragon_deck={"move1": 1, "shield": 1}
    )
    matches = [Match(Setup(GAME, options), 0, number) for number in range(20)]
    answers = {(match.position()["dragon"]["hand"][0], *play(match, 1)) for match in matches}
    assert answers == {("move1", "mulligan"), ("shield", "pass")}


@pytest.mark.parametrize("blocked", [False, True])
def test_lines_of_sight_are_those_of_the_rules(blocked):
    game = State()
    game.rules.crossbow_blocked = blocked
    for hexes in random.Random(0).sample(list(itertools.permutations(range(NUM_HEXES), 4)), 2000):
        game.hexes[:] = hexes
        archer, shoots = hexes[Figure.ARCHER], archer_can_shoot(game)
        assert has(line_of_sight(game, archer), game.dragon) == shoots
        assert has(line_of_sight(game, game.dragon), archer) == shoots


def test_walks_are_those_of_the_rules():
    rng = random.Random(0)
    for _ in range(500):
        start, *others = rng.sample(range(NUM_HEXES), 4)
        reach, blocked = 1 << start, mask_of(others)
        for steps in (1, 2, 3):
            reach = widened(reach, blocked)
            assert reach == reachable(start, steps, blocked)


@pytest.mark.parametrize("side", ["dragon", "dwarves"])
def test_it_beats_random_in_99_percent_of_games(side):
    result = simulate("drako", games=4000, agents=f"random,{side}=scripted", threads=1)
    assert result.outcomes[side]["low"] > 0.99


@pytest.mark.parametrize("options", ODD_OPTIONS)
@pytest.mark.parametrize("side", ["dragon", "dwarves"])
def test_it_beats_random_under_other_options(side, options):
    before, after = (
        simulate("drako", games=1000, agents=agents, threads=1, **options).outcomes[side]
        for agents in ("random", f"random,{side}=scripted")
    )
    assert after["low"] > before["high"]


@pytest.mark.parametrize("size", [0, 1, 1e6])
def test_any_weights_give_legal_play(size):
    rng = random.Random(size)
    for options in ODD_OPTIONS:
        sizes = {name: min(size, 100) if name in OF_HEXES else size for name in SCRIPT.defaults}
        weights = ":".join(f"{name}={rng.uniform(-most, most)}" for name, most in sizes.items())
        result = simulate("drako", games=100, agents=f"scripted:{weights}", threads=1, **options)
        assert sum(outcome["count"] for outcome in result.outcomes.values()) == 100


def test_a_weight_that_could_overflow_a_hexs_score_is_refused():
    with pytest.raises(InputError, match="dragon_near must be within ±100"):
        simulate("drako", games=1, agents="scripted:dragon_near=-101")


def test_version_1_plays_as_it_was_released_compiled_or_not():
    arguments = ["simulate", "drako", "--games", 10, "--agents", "scripted_v1", "--json"]
    interpreted = json.loads(tablesim(*arguments, env={"NUMBA_DISABLE_JIT": "1"}).stdout)
    compiled = simulate("drako", games=10, agents="scripted_v1")
    assert interpreted["digest"] == compiled.digest == "55958f33727959d1"
