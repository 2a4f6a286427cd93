"""`tablesim analyse`. No test depends on how well the shipped networks play."""

import copy
import json
from pathlib import Path

import numpy as np
import pytest

import bangsim
import drakosim
from simcore.inputs.errors import InputError
from tablesim.analysis import analyse
from tablesim.analysis.sources import Place, decision_in
from tablesim.analyst.halving import halve
from tests.tablesim.viewer.support import (
    SHOOT,
    bang_position,
    drako_position,
    last_chance,
    played,
    random_moments,
    skirmish,
)


def known(**changes):
    """What the Colony knows in a game of five. `seat_1={...}` changes that seat."""
    seats = [{"character": "none", "hand": 2} for _ in range(5)]
    seats[0] |= {"role": "colony", "hand": ["bang", "missed"]}
    for index, seat in enumerate(seats):
        seat |= changes.pop(f"seat_{index}", {})
    return {"seats": seats, "phase": "play"} | changes


def quickly(source, **keywords):
    return analyse(source, **{"budget": 24} | keywords)


def views_in(game, position, **options):
    match, guess = decision_in(game, Place(position, options, *[None] * 6))
    return match.setup, [guess(seed) for seed in range(24)] if guess else [
        match.view(match.decider)
    ]


def test_the_command_finds_a_sure_win(cli):
    Path("a.json").write_text(json.dumps(last_chance()))
    answer = json.loads(
        cli("analyse", "bang", "--position", "a.json", "--budget", 60, "--json").out
    )
    best, *others = answer["moves"]
    assert (best["actions"], best["win_chance"], best["high"]) == (list(SHOOT), 1, 1)
    assert [move["actions"] for move in others] == [["pass"], ["card:bang", "seat:0"]]
    assert others[-1]["win_chance"] == 0
    assert all(move["low"] <= move["win_chance"] <= move["high"] for move in answer["moves"])
    assert answer["roles"][1] == {"colony": 0, "federation": 1, "cima": 0}
    text = cli("analyse", "bang", "--position", "a.json", "--budget", 60, "--lang", "zh-TW").out
    assert "打出[BANG! ♠5]，目標是玩家1。" in text.partition(" 1.  100.0%")[2].splitlines()[0]


def test_a_target_that_nobody_is_asked_for_is_named():
    position = last_chance(["duel:C3"])
    position["seats"][0]["hand"] = ["rob:SK"]
    assert "Play Rob ♠K, at player_1. You take a card from player_1.\n" in str(
        quickly("bang", position=position)
    )


def test_a_drako_endgame_is_proven():
    position = drako_position(deck=[], life={"armour": 0, "legs": 1, "fire": 0, "wings": 0})
    position["dwarves"] |= {"deck": [], "hand": ["axe1", "axe2"], "fury": False}
    position["dwarves"] |= {"archer": {"life": 0}, "hunter": {"life": 0}}
    position["dwarves"]["berserker"]["life"] = 3
    moves = quickly("drako", position=position | {"actions": 1}).moves
    assert moves[0] == (["card:bite3"], 1, 1, 1)
    assert {move[1:] for move in moves[1:]} == {(0, 0, 0)}


def test_hidden_cards_and_roles_in_the_file_change_nothing():
    whole = known(
        seat_1={"role": "zeon", "hand": ["bang", "missed:H7"]},
        seat_4={"role": "cima", "hand": ["duel:SA", "repair"]},
        deck=["bang", "bang"],
    )
    assert quickly("bang", position=whole) == quickly("bang", position=known())
    assert quickly("bang", position=known(), seed=1) != quickly("bang", position=known())


def test_drakos_hidden_hand_and_the_order_of_the_decks_change_nothing():
    one, other = drako_position(["axe1"]), drako_position(["net"])
    other["dwarves"]["deck"] = ["axe1"]
    assert quickly("drako", position=one) == quickly("drako", position=other)
    del one["dwarves"]["deck"]
    other["dwarves"] = one["dwarves"] | {"hand": 1}
    assert quickly("drako", position=one) == quickly("drako", position=other)


def test_a_card_that_he_has_seen_counts():
    def shot(seen):
        position = last_chance(["missed:H7"])
        position["seats"][1]["seen"] = seen
        setup, (view,) = views_in("bang", position)
        return setup.position_of(view)["seats"][1]["hand"]

    assert (shot([]), shot([["missed:H7", [0]]])) == ([None], ["missed:H7"])


def test_roles_are_read_from_harm():
    position = known(seat_2={"harmed": [3]})
    roles = quickly("bang", position=position, agent="scripted").roles
    assert roles[0] == {"colony": 1, "zeon": 0, "federation": 0, "cima": 0}
    assert roles[2]["federation"] > max(0.5, roles[3]["federation"])
    assert [sum(row.values()) for row in roles] == pytest.approx([1] * 5)
    assert sum(row["federation"] for row in roles) == pytest.approx(2)


@pytest.mark.extras
@pytest.mark.filterwarnings("error")
def test_what_a_seat_writes_between_moves_loads_as_the_same_table(game, package, options):
    env, loaded = package.env(**options), 0
    for match in random_moments(env, seed=3):
        if match.over or len(match.actions) % 9:
            continue
        if "pending" not in (position := match.position(match.decider)):
            setup, views = views_in(game, position, **options)
            assert setup.position_of(views[-1]) == position
            assert list(views[-1].core.legal.words) == list(match.core.legal.words)
            loaded += 1
    assert loaded > 3


def test_cards_that_drakos_position_does_not_account_for_are_guessed():
    position = drako_position(deck=3)
    assert len({bytes(view) for view in views_in("drako", position)[1]}) > 10
    assert len(views_in("drako", drako_position())[1]) == 1


def test_a_dragon_without_cards_leaves_the_decision_to_the_dwarves():
    position = drako_position(hand=[], deck=0)
    position["dwarves"]["deck"] = 2
    assert views_in("drako", position)[1][0].core.decider == 1


def test_moves_are_whole_and_differ():
    position = drako_position(["two_move1+net", "axe1"]) | {"turn": "dwarves"}
    moves, tables = quickly("drako", position=position).moves, set()
    for move in moves:
        env = played(drakosim, position, *move.actions)
        assert not env.setup.display.is_mid_move(env.position(), [])
        tables.add(str(env.position()))
    assert len(tables) == len(moves) == 40
    assert {move.actions[0] for move in moves} == {
        "card:two_move1+net",
        "card:axe1",
        "draw",
        "fury",
    }
    assert [m.win_chance for m in moves] == sorted((m.win_chance for m in moves), reverse=True)


def test_an_env_and_a_replay_give_the_middle_of_a_card(tmp_path):
    skirmish().save_replay(path := tmp_path / "a.json")
    hands = ["bang:S5", "cover:H2", "duel:C3"], ["missed:H7", "jail:D4"], ["hangar:C9"]
    env = played(bangsim, bang_position(*hands, deck=["rob:SK", "repair:DQ"]), *SHOOT)
    before = env.position()
    analysis = quickly(env)
    assert env.position() == before
    assert (analysis.seat, sorted(m.actions for m in analysis.moves)) == (
        1,
        [["card:missed"], ["pass"]],
    )
    assert quickly(path, step=2) == quickly(path, after=2) == analysis
    assert "player_0 attacks you with BANG! ♠5. Dodge?" in str(analysis)
    for keywords, message in [
        ({"step": 6}, "the step must be a whole number from 1 to 5"),
        ({"step": 1, "after": 1}, "not both"),
        ({"step": 1, "seat": 2}, "player_2 does not decide there"),
        ({"position": {}}, "position does not go with a replay"),
        ({"ruleset": "full"}, "the option 'ruleset' does not go with a replay"),
    ]:
        with pytest.raises(InputError, match=message):
            quickly(path, **keywords)


@pytest.mark.parametrize(
    ("position", "keywords", "message"),
    [
        (known(seat_1={"hand": 90}), {}, "it has 96 unknown cards, but"),
        (known(deck=[None] * 3), {}, "it has 11 unknown cards, but"),
        (known(deck=[None, "bang"]), {}, "must lie above"),
        (known(seat_1={"hand": -1}), {}, "seats.1.hand: a number of cards must be"),
        (known(seat_1={"hand": True}), {}, "seats.1.hand: a number of cards must be"),
        (known(seat_1={"hand": "three"}), {}, "seats.1.hand"),
        (known(seat_0={"hand": 2}), {}, "seat 0's turn, so name every card"),
        (known(seat_0={"role": "zeon"}), {}, "everybody knows the colony"),
        (known(seat_1={"hand": []}, turn=1), {}, "knows seat 1's role"),
        (known(), {"reveal_roles": "all"}, "knows seat 1's role"),
        (known(seat_1={"role": "cima"}, seat_2={"role": "cima"}), {}, "2 seats have the role cima"),
        (known(seat_1={"role": "cima", "life": 0}), {}, "seat 1 is dead, but has cards"),
        (known(phase="discard"), {}, "the next decision is not seat 0's"),
        (known(discard=5), {}, "discard: only a hand or the deck may have unknown"),
        (known(seat_1={"table": [None]}), {}, "seats.1.table: only a hand or the deck"),
        (known(seat_1={"hand": "2"}), {}, "seats.1.hand: it must be a list of cards or a number"),
        (known(seat_1={"character": None}), {}, "seats.1.character: everybody sees the char"),
        ({"seats": [known()["seats"][0], {}, {}, {}]}, {}, "seats.1.character, seats.2.char"),
        (known(phase="start"), {}, "phase: cards would be drawn at random"),
        (known(phase="draw", deck=["bang"]), {}, "phase: cards would be drawn at random"),
        (known(seat_1={"life": None}), {}, "seats.1.life: it is null"),
        (known(seat_1={"hand": None}), {}, "seats.1.hand"),
        (known(turn=None), {}, "turn: it is null"),
        (known(events_left=None), {}, "events_left: it is null"),
        (drako_position(hex=None), {}, "dragon.hex: it is null"),
        (drako_position(deck=None), {}, "dragon.deck: it is null"),
        ({"dragon": {}, "dwarves": {"archer": {"life": None}}}, {}, "archer.life: it is null"),
        ({"dragon": {}, "dwarves": {"fury": None, "hand": 2}}, {}, "dwarves.fury: it is null"),
        (known(phase="start", event="titans"), {}, "pending.character: it would be dealt at"),
        (known(pending={}), {}, "in the middle of a card"),
        ({}, {}, "it needs seats"),
        ([], {}, "expected keys and values"),
        (None, {}, "needs a position"),
        (known(), {"step": 3}, "step does not go with a position"),
        (known(), {"agents": "random"}, "agents does not go with a position"),
        (known(), {"budget": 0}, "the budget must be"),
        (known(), {"agent": "search:5"}, "the budget is given twice"),
        (known(), {"agent": lambda observation, mask: 0}, "cannot analyse"),
        (known(), {"agent": "neural_v1"}, "neural_v1 cannot analyse"),
        (drako_position(hand=2), {}, "the dragon must decide, so name every card"),
        (drako_position(deck=99), {}, "it has 99 unknown cards, but only"),
        (drako_position(hand=["net"], deck=3), {}, "net"),
    ],
)
def test_what_cannot_be_analysed_is_refused_with_the_reason(position, keywords, message):
    given = copy.deepcopy(position)
    with pytest.raises(InputError, match=message):
        quickly("drako" if "dragon" in (position or ()) else "bang", position=position, **keywords)
    assert position == given


def test_what_leaves_nothing_to_chance_is_taken():
    setup, (view,) = views_in("bang", known(phase="start", deck=["duel:C3", "rob:SK"]))
    assert {"duel:C3", "rob:SK"} < {*setup.position_of(view)["seats"][0]["hand"]}
    nobody = known(seat_1={"character": None})
    assert len(views_in("bang", nobody, character_pool=["none"])[1]) == 1


def test_shuffled_faces_are_guessed_anew_in_each_world():
    assert len({bytes(view) for view in views_in("bang", known(), shuffle_faces=True)[1]}) == 24


@pytest.mark.extras
def test_an_interval_covers_the_variation_between_seeds():
    """Whether the dragon wins depends on which three of its cards are left."""
    life = {"armour": 0, "legs": 1, "fire": 1, "wings": 0}
    position = drako_position(hand=["fly"], deck=3, life=life)
    position["dwarves"] |= {"hand": 2, "deck": 8, "archer": {"life": 0}, "hunter": {"life": 0}}
    position["dwarves"]["berserker"]["life"] = 1
    settings = {"position": position, "agent": "scripted", "budget": 1000}
    found = [analyse("drako", seed=seed, **settings) for seed in range(20)]
    draws = [next(move for move in each.moves if move.actions == ["draw"]) for each in found]
    mean = np.mean([move.win_chance for move in draws])
    assert 0.1 < mean < 0.9
    assert sum(move.low <= mean <= move.high for move in draws) >= 17


def test_a_race_finds_the_best_move_and_its_intervals_cover_the_truth():
    truth, luck = np.linspace(0.3, 0.6, 12), np.random.default_rng(0)
    spent, covered, found = [], [], 0

    def play_out(running, worlds):
        spent[-1] += worlds * len(running)
        shared = luck.uniform(-0.2, 0.2, (worlds, 1))
        return truth[running] + shared + luck.uniform(-0.1, 0.1, (worlds, len(running)))

    for _ in range(40):
        spent.append(0)
        chances = halve(play_out, range(len(truth)), 900)
        found += max(chances) == chances[-1]
        covered += [
            low <= true <= high for (_, low, high), true in zip(chances, truth, strict=True)
        ]
    assert 850 < min(spent) <= max(spent) <= 900
    assert found >= 39
    assert 0.9 < np.mean(covered) < 0.995


@pytest.mark.parametrize("chance", [0, 0.801, 1])
def test_playouts_that_agree_prove_nothing(chance):
    ((mean, low, high),) = halve(lambda _, worlds: np.full((worlds, 1), chance), ["a move"], 100)
    assert (mean, high - low) == pytest.approx((chance, 0.037), abs=0.001)
    assert low <= mean <= high


@pytest.mark.extras
@pytest.mark.parametrize("agent", ["neural", "search_v1", "scripted", "random"])
def test_other_agents_can_analyse(agent):
    analysis = quickly("bang", position=last_chance(), agent=agent)
    chances = {tuple(move.actions): move.win_chance for move in analysis.moves}
    assert (chances[SHOOT], chances["card:bang", "seat:0"]) == (1, 0)
    assert quickly("drako", position=drako_position(), agent=agent).roles[1]["dwarves"] == 1
