"""Drako's tactical network: its integers, its inputs, its moves and its looking ahead."""

import dataclasses
import functools
import random

import numpy as np
import pytest

import drakosim
from drakosim.actions import Action
from drakosim.content.board import HEXES
from drakosim.content.cards import Symbol
from drakosim.game import GAME
from drakosim.state import Step
from simcore.inputs.errors import InputError
from simcore.native import Entry, at
from simcore.native.integer_vectors import LISTED, add_positive_pairs, exchange_rows
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents.drako.neural import afterstates, nodes, tactics
from tablesim.agents.drako.neural.network import INPUT_NAMES, ONE, OUTPUT_NAMES, DrakoModel, reset
from tablesim.agents.drako.neural.nodes import appraise, extend
from tablesim.agents.neural.agent import NetworkAgent, shipped
from tablesim.agents.neural.checkpoint import Architecture, Checkpoint
from tablesim.experiments import simulate
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.training.variants import random_variant
from tests.agents.test_blindness import check_blindness
from tests.agents.test_endgame import endgame, winner_of
from tests.drakosim.board import DEAD, board

SETUP = Setup(GAME, {})


def tactical(effort=1.0, **arrays):
    """`neural_v2`, rounded, with small random weights for the further inputs."""
    architecture, rng = Architecture.TACTICAL_VALUE, np.random.default_rng(0)
    plain = shipped(GAME, 2).arranged(INPUT_NAMES[architecture], OUTPUT_NAMES)
    rounded = {
        name: (ONE * array).round().astype(np.int16) + rng.integers(-2, 3, array.shape, np.int16)
        for name, array in plain.arrays.items()
    }
    about = dataclasses.replace(plain.about, architecture=architecture)
    return NetworkAgent(
        Checkpoint(about, rounded | {"effort": np.array([effort])} | arrays), "mine"
    )


AGENT = tactical()
MODEL = at(DrakoModel, AGENT.policy(SETUP).parameters.model)


def afterstate(view, choose):
    """The node that an action leaves, and its log-odds from sums that begin afresh."""
    survey, part, side = nodes.Survey(), 0, view.core.decider
    nodes.begin(MODEL, view, survey.nodes[0])
    while True:
        node, after = survey.nodes[part], survey.nodes[part + 1]
        if _extend(MODEL, node, choose(part, node.table), after):
            break
        part += 1
    _appraise(MODEL, after, side, survey)
    return after, survey.best


@Entry
def _extend(model: DrakoModel, parent: nodes.Node, action: int, node: nodes.Node) -> int:
    return int(extend(model, parent, action, node))


@Entry
def _appraise(model: DrakoModel, node: nodes.Node, side: int, survey: nodes.Survey) -> None:
    reset(model, side, survey.accumulator)
    survey.best = appraise(model, node, side, survey.accumulator)


def rows_of(node):
    return [row for row in (*node.features.rows, *node.features.tactics) if row >= 0]


@Entry
def exchange(out: int, matrix: int, width: int, old: int, new: int) -> None:
    exchange_rows(out, matrix, width, old, new)


@Entry
def multiply(out: int, matrix: int, width: int, inputs: int, count: int) -> None:
    add_positive_pairs(out, matrix, width, inputs, count)


@pytest.mark.parametrize("interpreted", [False, True])
@pytest.mark.parametrize(("inputs", "outputs"), [(128, 32), (256, 64), (384, 32), (512, 96)])
def test_the_loops_give_numpys_sums_even_where_they_wrap(interpreted, inputs, outputs):
    rng = np.random.default_rng(inputs)
    first, second = (
        rng.integers(-(2**15), 2**15, shape, np.int16) for shape in ((9, inputs), (inputs, outputs))
    )
    old, new = rng.integers(9, size=(2, LISTED), dtype=np.int16)
    sums, out = first[old].sum(0, np.int16), np.full(outputs, 7, np.int32)
    paired = second.reshape(-1, 2, outputs).swapaxes(1, 2).copy()
    one, other = (each._interpret if interpreted else each for each in (exchange, multiply))
    one(sums.ctypes.data, first.ctypes.data, inputs, old.ctypes.data, new.ctypes.data)
    other(out.ctypes.data, paired.ctypes.data, outputs, sums.ctypes.data, inputs)
    assert (old.tolist(), sums.tolist()) == (new.tolist(), first[new].sum(0, np.int16).tolist())
    assert out.tolist() == (7 + sums.clip(0).astype(np.int32) @ second).tolist()


def test_each_candidate_is_worth_what_numpy_gives_the_table_that_its_parts_leave():
    arrays, pairs = {name: array / ONE for name, array in AGENT.checkpoint.arrays.items()}, 0
    for number in range(3):
        match = Match(SETUP, 0, number)
        while not match.over:
            view, survey = match.view(match.decider), nodes.Survey(ranks=True)
            afterstates.survey_afterstates(view, MODEL, survey)
            for path in [path for path in survey.candidates if abs(path.log_odds) < nodes.CERTAIN]:
                after, log_odds = afterstate(view, functools.partial(nodes.part_of, path))
                side = GAME.roles[match.decider]
                units = arrays[f"{side}.first.matrix"][rows_of(after)].sum(0)
                units += arrays[f"{side}.first.bias"]
                for layer in (f"{side}.second", f"{side}.last"):
                    units = units.clip(0) @ arrays[f"{layer}.matrix"] + arrays[f"{layer}.bias"]
                assert path.log_odds == log_odds == units[0]
                pairs += np.not_equal(after.table.hexes, view.hexes).sum() == 2
            match.step(AGENT.decide(match))
    assert pairs > 10


def inputs_after(game, *answers):
    match = game.env.unwrapped.match
    after, _ = afterstate(
        match.view(match.decider), lambda part, _: match.action_number(answers[part])
    )
    return {tactics.INPUTS.names[row] for row in rows_of(after)}


def test_it_sees_what_a_blow_leaves_and_whether_a_shield_is_certain():
    game = board("dragon", "bite3", "shield", hex=(0, 0), archer={"hex": (0, 1), "life": 4})
    assert {
        "attacked, chance of a shield, life after:archer:3:1",
        "sevenths of a chance that the other holds:shield:7",
        "sevenths of a chance that the other holds:attack:0",
    } <= inputs_after(game, "card:bite3")


def test_it_sees_who_can_reach_whom():
    figures = {"hex": (0, -2), "berserker": (0, 0), "archer": (1, 0), "hunter": DEAD}
    game = board("dragon", "move1 bite3", "axe2", **figures)
    assert {
        "steps to bite, life:berserker:1:5",
        "steps to bite, life:archer:2:5",
        "dwarves in contact after 0, 1 and 2 steps:0:1:2",
        "refuge by 1 step, 2 steps, flight:out of the archer's line:out of the archer's line:none",
        "own actions, damage after a move:1:3",
    } <= inputs_after(game, "draw")


def test_no_input_changes_when_the_board_is_turned_or_mirrored():
    rng = random.Random(0)
    for _ in range(10):
        places, seen = rng.sample(HEXES, 4), []
        for turn in (lambda q, r: (q, r), lambda q, r: (-r, q + r), lambda q, r: (r, q)):
            figures = zip(("hex", "berserker", "archer", "hunter"), places, strict=True)
            figures = {name: turn(*place) for name, place in figures}
            game = board("dwarves", "fly move2 fire1", "move2+shield crossbow1 axe2", **figures)
            seen.append(inputs_after(game, "draw"))
        assert seen[0] == seen[1] == seen[2]


@pytest.mark.parametrize(("dragon", "nets"), [("bite3", False), ("fly", True)])
def test_it_never_tries_to_net_a_dragon_that_will_not_move(dragon, nets):
    match = board("dwarves", dragon, "two_move1+net").do("two_move1+net").env.unwrapped.match
    survey = nodes.Survey()
    afterstates.survey_afterstates(match.view(1), MODEL, survey)
    assert (survey.scores.of[Action.USE + Symbol.NET] > nodes.UNSEEN) == nets


@pytest.mark.parametrize(("hand", "plays"), [("shield", False), ("shield" + " fly" * 4, True)])
def test_it_tries_a_card_without_effect_only_if_a_draw_would_cost_a_discard(hand, plays):
    match = board("dragon", hand, dragon_pile="bite3 bite3").env.unwrapped.match
    survey = nodes.Survey()
    afterstates.survey_afterstates(match.view(0), MODEL, survey)
    assert (survey.scores.of[match.action_number("card:shield")] > nodes.UNSEEN) == plays


def test_it_finishes_a_move_as_it_meant_to_however_often_it_is_asked():
    agent, checked = tactical(effort=0.0), 0
    match = Match(SETUP, 1)
    while not match.over:
        survey, side = nodes.Survey(), match.decider
        afterstates.survey_afterstates(match.view(side), MODEL, survey)
        begins = match.table.pending.step == Step.ACTION
        match.step(agent.decide(match))
        while begins and survey.chosen.has_goals and match.table.pending.step > Step.ACTION:
            assert agent.decide(match) == agent.decide(match)
            match.step(agent.decide(match))
        if begins and survey.chosen.has_goals:
            assert list(match.table.hexes) == list(survey.chosen.goals)
            checked += 1
    assert checked > 5


@pytest.mark.parametrize("seed", range(12))
def test_it_wins_every_small_endgame_that_can_be_won(seed):
    match, agent = endgame(seed), tactical(effort=10.0)
    winner = winner_of(match.table)
    while not match.over:
        match.step(agent.decide(match))
    assert match.core.outcome == winner


@pytest.mark.extras
def test_looking_ahead_gains():
    def wins(effort):
        agents = {"dragon": "neural_v2", "dwarves": tactical(effort)}
        return Job(SETUP, agents, 0).play(0, 1000)["outcome"].mean()

    assert wins(10.0) > wins(0.0) + 0.03


def test_it_sees_nothing_hidden():
    check_blindness(drakosim.env(), tactical(effort=20.0), games=2)


def test_its_games_depend_on_its_effort_and_not_on_threads():
    def digest(agent, threads):
        return simulate("drako", games=10, agents=agent, threads=threads).digest

    assert digest(AGENT, 1) == digest(AGENT, 3) != digest(tactical(effort=0.0), 1)


@pytest.mark.filterwarnings("ignore:the option .* does nothing")
def test_it_plays_any_variant_to_its_end():
    rng = np.random.default_rng(5)
    variants = [random_variant(SETUP, rng).options.plain() for _ in range(25)]
    decks = {"dwarf_deck": {"two_axe3+two_move3": 80}, "dragon_deck": {"fire3+move3": 80}}
    for variant in (*variants, decks | {"hand_limit": 12, "free_setup": True, "mulligan": True}):
        assert simulate("drako", games=2, agents=AGENT, threads=1, **variant).truncated == 0


def test_each_array_is_checked_before_compiled_code_reads_it():
    damaged = [("effort", np.array([effort])) for effort in (-1.0, 1e9, np.nan)]
    for name, array in AGENT.checkpoint.arrays.items():
        damaged += [(name, each) for each in (array[1:], array[..., 1:], array.astype(np.float32))]
    for name, array in damaged:
        checkpoint = Checkpoint(AGENT.checkpoint.about, AGENT.checkpoint.arrays | {name: array})
        with pytest.raises(InputError, match="mine is damaged"):
            NetworkAgent(checkpoint, "mine").policy(SETUP)
