"""Drako's solver, against a search of the whole tree."""

import itertools
import random

import numpy as np
import pytest

from drakosim.actions import Action
from drakosim.game import GAME
from simcore.native import NOBODY, Word, members
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents import make_agent
from tablesim.agents.drako.endgame import find_win, settle, solve
from tablesim.agents.neural.evaluator import Scores

DRAGON = ["bite3", "bite1+move2", "move1+shield", "shield", "fire2"]
DWARVES = ["axe2", "axe1+move1", "two_axe1", "crossbow1+axe1", "net+shield", "move1+shield"]


def endgame(seed, cards=2, deck=0):
    rng = random.Random(seed)
    dragon, *places = rng.sample([[0, 0], [1, 0], [0, 1], [-1, 1], [1, -1], [0, 2]], 3)
    life = {"armour": rng.randint(0, 1), "legs": 1, "fire": rng.randint(0, 1), "wings": 0}
    dwarves = {
        id: {"hex": place, "life": rng.randint(1, 3)}
        for id, place in zip(("berserker", "archer"), places, strict=True)
    }
    position = {
        "dragon": {"hex": dragon, "life": life, "hand": rng.sample(DRAGON, cards), "deck": []},
        "dwarves": dwarves
        | {"hunter": {"life": 0}, "hand": rng.sample(DWARVES, cards + 1), "deck": []},
        "turn": rng.choice(["dragon", "dwarves"]),
    }
    for side, kinds in (("dragon", DRAGON), ("dwarves", DWARVES)):
        position[side]["deck"] = rng.sample(sorted({*kinds} - {*position[side]["hand"]}), deck)
    return Match(Setup(GAME, {}, position), 0)


def after(table, action):
    child = table.copy()
    child.log = 0
    GAME.step(child, action)
    return child


def winner_of(table):
    if table.core.over:
        return table.core.outcome
    side = table.core.decider
    wins = any(
        winner_of(after(table, action)) == side for action in members(table.core.legal.words)
    )
    return side if wins else 1 - side


def solved(match, nodes, first=None, solver=solve):
    view, scores = match.view(match.decider), Scores()
    if first is not None:
        scores.of[first] = 1
    candidates = view.core.legal.copy()
    return solver(view, GAME.step.address, nodes, scores, candidates), members(candidates.words)


@pytest.mark.parametrize("solver", [solve, find_win])
def test_it_agrees_with_brute_force_on_every_action(solver):
    verdicts = []
    for seed in range(25):
        match, rng = endgame(seed), random.Random(seed)
        for _ in range(4):
            for action in match.legal:
                wins = winner_of(after(match.table, action)) == match.decider
                assert (solved(match, 10**7, action, solver)[0] == action) == wins
                verdicts.append(wins)
            if not match.over:
                match.step(rng.choice(match.legal))
    assert 0.2 < sum(verdicts) / len(verdicts) < 0.8


@pytest.mark.extras
def test_tables_with_few_cards_are_settled_as_by_brute_force_from_one_memory():
    memory = np.zeros(2**16, np.int64)

    def settled(table, nodes=10**7):
        return settle(table, GAME.step.address, Word(nodes), memory.ctypes.data, len(memory))

    tables = [endgame(seed, cards=1, deck=1 + seed % 3).table.copy() for seed in range(20)]
    assert NOBODY in [settled(table, 3) for table in tables]
    winners = [*map(winner_of, tables)]
    assert ([*map(settled, tables)], set(winners)) == (winners, {0, 1})
    assert settled(Match(Setup(GAME, {}), 0).table) == NOBODY


def test_with_a_small_budget_it_claims_nothing_false():
    gave_up = 0
    for seed in range(25):
        match = endgame(seed)
        winning = [a for a in match.legal if winner_of(after(match.table, a)) == match.decider]
        action, candidates = solved(match, 12)
        assert action in (NOBODY, *winning)
        assert set(winning) <= set(candidates) != set()
        gave_up += action == NOBODY and bool(winning)
    assert gave_up


def test_it_keeps_out_while_a_deck_has_cards():
    match = Match(Setup(GAME, {}), 0)
    assert solved(match, 10**6) == (NOBODY, match.legal)


@pytest.mark.parametrize("seed", range(12))
def test_search_wins_every_endgame_that_can_be_won(seed):
    match, search = endgame(seed), make_agent("search_v2:100")
    winner = winner_of(match.table)
    while not match.over:
        match.step(search.decide(match))
    assert match.core.outcome == winner


def wins_this_turn(table, side):
    if table.core.over or table.turn != side:
        return table.core.outcome == side
    is_luck = table.sides[side].deck_size > 2
    answers = [
        each for each in members(table.core.legal.words) if each != Action.DRAW or not is_luck
    ]
    ends = (wins_this_turn(after(table, action), side) for action in answers)
    return any(ends) if table.core.decider == side else all(ends)


def test_a_win_within_the_turn_is_found_just_if_it_holds_against_every_hand():
    verdicts = []
    for seed in range(60):
        position, rng = endgame(seed).position(), random.Random(seed)
        side = GAME.roles.index(position["turn"])
        own, other = GAME.roles[side], GAME.roles[1 - side]
        cards = rng.sample((DWARVES, DRAGON)[side], 3)
        position[own]["deck"] = [("bite2+move1", "axe1+move1")[side]] * (1 + seed % 3)
        for dwarf in ("berserker", "archer"):
            position["dwarves"][dwarf]["life"] = 1
        certain = True
        for held, *deck in itertools.permutations(cards):
            position[other] |= {"hand": [held], "deck": deck}
            match = Match(Setup(GAME, {}, position), 0)
            certain = certain and wins_this_turn(match.table, side)
        view = match.view(side)
        candidates = view.core.legal.copy()
        found = find_win(view, GAME.step.address, 10**7, Scores(), candidates)
        assert (found != NOBODY, members(candidates.words)) == (certain, match.legal)
        verdicts.append(certain)
    assert 5 < sum(verdicts) < 55
