"""Which moves a review marks. No test depends on how well the shipped networks play."""

import re

import pytest

import bangsim
import drakosim
from simcore.display.language import Language
from simcore.play.replay import Replay
from simcore.setup import Setup
from tablesim.agents import make_agent
from tablesim.analysis import analyse
from tablesim.analyst.analyst import Analyst
from tablesim.analyst.mistakes import Decision, Verdict
from tablesim.analyst.review import reviews
from tablesim.games import game_named
from tablesim.viewer.recording import Recording
from tablesim.viewer.reviewing import _mistake
from tests.tablesim.viewer.support import SHOOT, last_chance, played


def marks_in(replay, seat, agent="search"):
    """Each as the events before it, the move that was played, and its loss."""
    game = game_named(replay.game)
    analyst = Analyst(make_agent(agent), Setup(game, replay.options, replay.position))
    names = analyst.setup.action_names
    return [
        (decision.events, [names[action] for action in decision.played], loss)
        for decision, _, _, loss, _ in reviews(analyst, replay.steps(game), [seat], False)[seat][1]
    ]


def marked(hand, *actions, table=(), agent="search"):
    """Seat 0 wins by a shot, unless a Cover turns the heart that lies on the deck."""
    position = last_chance()
    position["seats"][0]["hand"] = hand
    position["seats"][1]["table"], position["deck"] = list(table), ["hangar:H2"]
    env = played(bangsim, position, *actions)
    return [move for _, move, _ in marks_in(Replay.of(env.match), 0, agent)]


@pytest.mark.extras
def test_a_move_is_not_blamed_for_the_reviewers_slips_after_it():
    """A random player who has laid the Cover seldom goes on to shoot."""
    hand = ["bang:S5", "cover:H3"]
    assert marked(hand, "card:cover", *SHOOT, agent="random") == []
    assert marked(hand, "card:cover", "pass", agent="random") == [["pass"]]


def test_a_turn_has_one_mark_at_the_move_that_lost_it():
    hand = ["bang:S5", "cover:H3", "sensor:H6"]
    assert marked(hand, "card:cover", "card:sensor", "pass") == [["pass"]]


def test_the_same_cards_in_another_order_are_no_mistake():
    hand, cover = ["bang:S5", "rob:SK"], ["cover:H3"]
    assert marked(hand, *SHOOT, "card:rob", table=cover) == []
    assert marked(hand, *SHOOT, "pass", table=cover) != []


def test_a_needless_move_is_marked_although_the_better_one_follows_it():
    """He shoots himself, survives, and then ends his turn as he should have at once."""
    position = last_chance()
    position["seats"][0] |= {"life": 2, "hand": ["bang:S5"]}
    position["seats"][1] |= {"table": ["terrain"], "life": 2}
    env = played(bangsim, position, "card:bang", "pass")
    assert [move for _, move, _ in marks_in(Replay.of(env.match), 0)] == [["card:bang"]]


def test_a_better_move_that_seems_to_harm_its_player_is_told_with_its_sequel():
    position = last_chance()
    position["seats"][0]["hand"] = ["gun_2:H2", "bang:S5"]
    position["seats"][0]["table"] = ["gun_3:H3"]
    match = played(bangsim, position).match
    analyst, worse_gun = (
        Analyst(make_agent("search"), match.setup),
        match.action_number("card:gun_2"),
    )
    mark = Verdict(Decision(match.num_events, match.view(0), (match.legal[-1],)), (worse_gun,))
    told = _mistake(Recording(Replay.of(match)), analyst, mark, Language.ENGLISH)["better"]["words"]
    assert told.endswith("It may go on so: Play BANG! ♠5, at player_1.")


@pytest.mark.extras
def test_a_few_cards_are_searched_although_a_deck_holds_two_draws():
    """With 4 of its 10 hands, the netted dragon wins by escaping, which the network overlooks."""
    life = {"armour": 0, "legs": 1, "fire": 1, "wings": 0}
    dragon = {"life": life, "hand": ["bite3", "bite2+move1"], "deck": ["bite3", "fire2", "fly"]}
    dwarves = {"berserker": {"life": 0}, "archer": {"life": 0}, "fury": False}
    dwarves |= {"hunter": {"hex": [1, 0], "life": 2}, "deck": ["axe1", "two_move1"]}
    dwarves["hand"] = ["axe2", "move1+shield", "net"]
    env = played(drakosim, {"dragon": dragon, "dwarves": dwarves, "turn": "dwarves"}, "card:net")
    away = ["card:move1+shield", "hex:1,1"]
    assert next(move.high for move in analyse(env).moves if move.actions == away) < 0.8
    for action in away:
        env.step(action)
    assert [move for _, move, _ in marks_in(Replay.of(env.match), 1)] == [away]


@pytest.mark.extras
def test_a_kill_that_was_thrown_away_is_marked_once(cli):
    options = "--players", 8, "--set", "ruleset=full", "--agents", "neural_v2"
    cli("replay", "bang", "--game", 4, *options, "--save", "a.json")
    replay = Replay.load("a.json")
    turns = [at for at, event in enumerate(replay.log) if event["event"] == "turn"]
    marks = marks_in(replay, 3)
    ((events, move, loss),) = (mark for mark in marks if mark[1][0] == "card:nuke_reload")
    begins, ends = max(t for t in turns if t < events), min(t for t in turns if t >= events)
    assert [mark[1] for mark in marks if begins < mark[0] <= ends] == [move]
    assert loss > 0.1


@pytest.mark.extras
def test_a_move_that_keeps_a_forced_win_is_a_win(cli):
    cli("replay", "drako", "--game", 2, "--agents", "neural_v2", "--save", "a.json")
    analysis = analyse("a.json", step=149)
    chances = {move.actions[0]: move.win_chance for move in analysis.moves}
    assert (chances["card:two_axe1"] > 0.9, chances["card:shield"] < 0.1) == (True, True)
    intervals = re.findall(r"([\d.]+)% to ([\d.]+)%", str(analysis))
    assert len(intervals) == 10
    assert all(low != high for low, high in intervals)
    replay = Replay.load("a.json")
    last_turns = [at for at, event in enumerate(replay.log) if event["event"] == "turn"][-6:]
    assert [mark for mark in marks_in(replay, 1) if mark[0] > last_turns[0]] == []
