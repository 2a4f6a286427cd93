"""BANG!'s tactical network: the moves that it leaves out, its search for a kill, and its inputs."""

import dataclasses

import numpy as np
import pytest

import bangsim
from bangsim.actions import ACTION_NAMES
from bangsim.game import GAME
from simcore.inputs.errors import InputError
from simcore.native import NOBODY, at
from simcore.setup import Setup
from tablesim.agents.bang.neural import model
from tablesim.agents.bang.neural.network import Description
from tablesim.agents.neural.agent import NetworkAgent, shipped
from tablesim.agents.neural.checkpoint import Architecture, Checkpoint
from tablesim.agents.neural.evaluator import Scores
from tablesim.experiments import simulate
from tablesim.experiments.bang.designs import with_random_designs
from tests.agents.test_blindness import check_blindness
from tests.bangsim.table import DEAD, EMPTY, seat, table

pytestmark = pytest.mark.extras
TACTICAL = Architecture.TACTICAL_POLICY


def tactical(change):
    plain = shipped(GAME, 2).arranged(model.INPUT_NAMES[TACTICAL], model.OUTPUT_NAMES)
    about = dataclasses.replace(plain.about, architecture=TACTICAL)
    arrays = {name: change(array).astype(np.float32) for name, array in plain.arrays.items()}
    return NetworkAgent(Checkpoint(about, arrays), "mine")


NOISE = np.random.default_rng(0)
AGENT = tactical(lambda array: array + NOISE.normal(0, 0.01, array.shape))
"""`neural_v2`, with small random weights for the further inputs."""


def pacifist():
    """Its network would pass whenever it may, and has no other opinion."""
    agent = tactical(np.zeros_like)
    arrays, names = agent.checkpoint.arrays, model.INPUTS[TACTICAL]["choice"]
    arrays["policy.choice.matrix"][[name.startswith("action:pass") for name in names], 0] = 1
    arrays["policy.score.matrix"][0] = 1
    return agent


def model_of(agent, match):
    return at(model.BangModel, agent.evaluator(match.setup).model)


def left_out(game):
    match, scores = game.env.unwrapped.match, Scores()
    model.prior(match.view(match.decider), model_of(AGENT, match), scores)
    return [game._answer(ACTION_NAMES[each]) for each in match.legal if scores.of[each] < -1000]


FAR = seat(table="terrain")


@pytest.mark.parametrize(
    ("own", "others", "answers", "idle"),
    [
        (seat(hand="bang"), [FAR, EMPTY, EMPTY, FAR], "", ["bang"]),
        (seat(hand="bang"), [], "", []),
        (seat(hand="bang"), [], "bang", ["@0"]),
        (seat("mora", hand="bang"), [], "bang", []),
        (seat("mora", hand="bang", life=1), [], "bang", ["@0"]),
        (seat("mora", hand="bang", table="cover"), [], "bang", ["@0"]),
        (seat("aina", hand="bang missed"), [], "bang", ["@0"]),
        (seat("nina", hand="bang", life=1), [], "bang", ["@0"]),
        (seat("nina", hand="missed", table="maintenance"), [], "", ["table:maintenance"]),
        (seat("monsha", hand="bang"), [], "bang", ["@0"]),
        (seat("shiro", hand="bang"), [], "bang", []),
        (seat(hand="bang:D4"), [seat("master_asia"), EMPTY, EMPTY, FAR], "", ["bang"]),
        (seat(hand="bang:D4 bang:S2"), [seat("master_asia"), EMPTY, EMPTY, FAR], "", []),
        (seat("nina", hand="bang"), [FAR, EMPTY, EMPTY, FAR], "", []),
        (seat("nina", hand="bang missed"), [FAR, EMPTY, EMPTY, FAR], "", ["bang"]),
        (seat(hand="beam_saber"), [FAR, EMPTY, EMPTY, FAR], "", []),
        (seat(hand="gun_2 gun_4", table="gun_3"), [], "", ["gun_2"]),
        (seat("lockon", hand="gun_2", table="gun_3"), [], "", []),
        (seat(hand="repair hangar"), [], "", ["hangar", "repair"]),
        (seat(hand="repair hangar"), [seat(life=2)], "", ["repair"]),
        (seat(hand="repair"), [seat("setsuna")], "", []),
        (seat(hand="destroy", table="cover"), [], "", ["destroy"]),
        (seat(hand="destroy", table="nuke"), [], "", []),
    ],
)
def test_it_leaves_out_only_idle_moves(own, others, answers, idle):
    assert sorted(left_out(table(own, *others).do(answers))) == idle


@pytest.mark.parametrize(
    ("hand", "life", "idle"), [("missed", 1, ["pass"]), ("missed", 2, []), ("missed repair", 1, [])]
)
def test_the_colony_does_not_let_himself_die(hand, life, idle):
    game = table(seat(hand=hand, life=life), seat(hand="bang"), turn=1).do("bang @0")
    assert left_out(game) == idle


def wins_the_turn(game, agent):
    match = game.env.unwrapped.match
    player = match.decider
    while not match.over and match.table.turn == player:
        defends = match.decider != player
        match.step(match.legal[0] if defends else agent.decide(match))
    return player in match.winners


def siege(colony, own, between=EMPTY, seed=0, **more):
    """A Federation player's turn, two seats from the Colony."""
    others = {"deck": "missed " * 3 + "bang " * 3}
    return table(colony, between, own, turn=2, seed=seed, **others | more)


CERTAIN = {
    "a gun first": (seat(life=1), seat(hand="bang gun_2")),
    "a sensor and point blank": (seat(life=3), seat(hand="bang bang bang sensor point_blank")),
    "his card first": (seat(life=1, hand="missed"), seat(hand="bang destroy", table="gun_2")),
    "his terrain": (seat(life=1, table="terrain gun_3"), seat(hand="bang destroy", table="gun_2")),
    "his shield": (seat(life=1, table="shield sensor"), seat(hand="bang destroy", table="gun_2")),
    "a neighbour's gun": (seat(life=1), seat(hand="bang rob"), seat(table="gun_2 cover")),
    "a neighbour's death": (seat(life=1), seat(hand="bang melee"), seat(life=1)),
    "the right price": (seat(life=2), seat(hand="bang snipe jail", table="gun_2")),
    "a missed as a bang": (seat(life=1), seat("haman", hand="missed", table="gun_2")),
    "more than he can stop": (
        seat(life=1, hand="missed missed"),
        seat("bete", hand="bang bang bang gun_2"),
    ),
    "a duel and an approach": (seat(life=2, table="cover"), seat(hand="duel colony_approach")),
    "no rescue of his own": (seat(life=1), seat(hand="bang gun_2 rescue")),
    "lockon's shield": (seat(life=1, table="shield"), seat("lockon", hand="bang shield gun_2")),
    "lockon's cover": (seat(life=1, table="cover"), seat("lockon", hand="bang cover gun_2")),
}


@pytest.mark.parametrize("name", CERTAIN)
def test_it_takes_a_certain_win_that_its_network_would_pass_over(name):
    more = {"deck": "missed:H2 " * 30} if name == "lockon's cover" else {}
    assert all(wins_the_turn(siege(*CERTAIN[name], seed=n, **more), pacifist()) for n in range(3))


def test_it_takes_a_likely_win_and_leaves_an_unlikely_one_to_its_network():
    def attacks(missed, others):
        colony, own = seat(life=1, hand="jail"), seat(hand="bang gun_2")
        game = siege(colony, own, deck="missed " * missed, filler=others)
        return pacifist().decide(game.env.unwrapped.match) != ACTION_NAMES.index("pass")

    assert attacks(missed=1, others=30)
    assert not attacks(missed=30, others=8)


def test_cima_kills_the_colony_last():
    cima = seat(hand="bang melee", table="gun_2")
    game = table(seat(life=1), DEAD, DEAD, cima, seat(life=1), turn=3)
    assert wins_the_turn(game, pacifist())


def test_it_robs_a_third_player_of_the_card_that_wins():
    third = seat(hand="duel") | {"seen": [["duel", [2]]]}
    assert wins_the_turn(siege(seat(life=1), seat(hand="rob"), third), pacifist())


def test_it_picks_the_copy_that_wins():
    long = {"long": {"like": "bang", "aim": "anybody", "copies": 2}}
    assert wins_the_turn(siege(seat(life=1), seat(hand="bang long"), new_cards=long), pacifist())


def hothead():
    """Its network would rather do anything than pass."""
    agent = pacifist()
    agent.checkpoint.arrays["policy.score.matrix"][0] = -1
    return agent


@pytest.mark.parametrize(("life", "move"), [(1, "pass"), (3, "card:duel")])
def test_it_plays_no_card_that_surely_loses_at_once(life, move):
    foe = seat(life=1, hand="bang") | {"seen": [["bang", [0]]]}
    match = table(seat(life=life, hand="duel"), DEAD, foe, DEAD, DEAD).env.unwrapped.match
    assert ACTION_NAMES[hothead().decide(match)] == move


@pytest.mark.parametrize(("ally", "move"), [(DEAD, "card:missed"), (EMPTY, "pass")])
def test_the_last_of_a_side_does_not_let_himself_be_shot(ally, move):
    game = table(seat(hand="bang"), seat(life=1, hand="missed"), ally, DEAD, EMPTY).do("bang @1")
    assert ACTION_NAMES[pacifist().decide(game.env.unwrapped.match)] == move


def test_it_wins_by_a_designers_row():
    sniper = {"life": 4, "ability": [{"pay": "card", "do": "damage", "target": "anybody"}]}
    own = seat("sniper", hand="missed missed")
    game = siege(seat(life=2), own, new_characters={"sniper": sniper})
    assert wins_the_turn(game, pacifist())


def seat_inputs(match, seat):
    description, view = Description(), match.view(match.decider)
    weights = model_of(AGENT, match).engine.script_weights
    model.describe_decision(view, weights, view.core.legal, NOBODY, True, description)
    bag, names = description.seats[seat].bag, model.INPUTS[TACTICAL]["seat"]
    terms = description.terms.items[bag.first : bag.first + bag.size]
    return {names[term.row]: term.value for term in terms}


def test_it_reads_a_designers_ability_by_what_it_does():
    ability = [{"when": "loses_life", "do": "draw", "amount": 2}, {"change": "range", "by": 1}]
    new = {"new_characters": {"ace": {"life": 4, "ability": ability}}}
    read = seat_inputs(table(seat(hand="bang"), seat("ace"), **new).env.unwrapped.match, 1)
    assert {name: value for name, value in read.items() if name.startswith("row")} == {
        "row fires:loses_life:draw:himself": 2,
        "row does:when:draw:self": 2,
        "row changes:range:up": 1,
    }


@pytest.mark.parametrize(("victim", "chance"), [(seat(life=1), 1), (seat(life=2), None)])
def test_it_reads_whom_it_can_kill(victim, chance):
    read = seat_inputs(table(seat(hand="bang gun_2"), EMPTY, victim).env.unwrapped.match, 2)
    assert read.get("decider's chance to kill:equipped") == chance
    assert "decider's chance to kill:now" not in read


def test_it_sees_nothing_hidden():
    check_blindness(bangsim.env(ruleset="full"), AGENT, games=4)


@pytest.mark.parametrize("number", range(6))
def test_games_with_drawn_designs_end_alike_on_any_number_of_threads(number):
    setup = with_random_designs(Setup(GAME, {"ruleset": "full"}), np.random.default_rng(number))
    one, two = (
        simulate("bang", games=40, agents=AGENT, threads=threads, **setup.options.plain())
        for threads in (1, 2)
    )
    assert (one.digest, one.truncated) == (two.digest, 0)


def test_options_that_no_drawn_designs_fit_are_refused():
    own = {"new_characters": {"ace": {"life": 4, "like": "mora"}}, "characters": {0: "ace"}}
    with pytest.raises(InputError, match=r"drawn designs replace your own.*ace"):
        with_random_designs(Setup(GAME, own), np.random.default_rng(0))
