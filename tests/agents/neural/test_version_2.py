"""`neural_v2`: its spec, its temperature, what its weights depend on, and its beliefs."""

import dataclasses
import pickle
from collections import Counter

import numpy as np
import pytest

from bangsim.content.characters import Role
from bangsim.game import GAME as BANG
from drakosim.game import GAME as DRAKO
from drakosim.state import Step
from simcore.inputs.errors import InputError
from simcore.native import NOBODY
from simcore.play.match import Match
from simcore.setup import Setup
from simcore.streams import Stream
from tablesim.agents import make_agent
from tablesim.agents.bang.neural import model as bang
from tablesim.agents.drako.neural import afterstates as drako
from tablesim.agents.neural.agent import NetworkAgent, shipped
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.agents.neural.evaluator import WIN, Scores
from tablesim.experiments import arena, simulate
from tablesim.experiments.training.variants import random_variant
from tablesim.games import game_named

EVALUATORS = {"bang": bang, "drako": drako}
NEURAL = make_agent("neural_v2")


def model_of(match):
    return NEURAL.policy(match.setup).parameters.model


def scores_at(match):
    scores = Scores()
    EVALUATORS[match.game.id].prior(match.view(match.decider), model_of(match), scores)
    return np.array([scores.of[action] for action in match.legal])


def digest(game, agent, **options):
    return simulate(game, games=10, agents=agent, **options).digest


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ("neural", "neural_v3"),
        ("neural:temperature=0", "neural_v3"),
        ("Neural_v2: Temperature = 2.0", "neural_v2:temperature=2"),
        ("neural:temperature=0.25", "neural_v3:temperature=0.25"),
    ],
)
def test_its_name_gives_the_same_agent_again(spec, name):
    assert make_agent(spec).name == make_agent(name).name == name


@pytest.mark.parametrize(
    "argument", ["2", "temperature=-1", "temperature=nan", "temperature=", "heat=1"]
)
def test_a_bad_argument_is_refused(argument):
    with pytest.raises(InputError, match="temperature=T, from 0 to 1000"):
        make_agent(f"neural:{argument}")


def test_threads_and_pickling_do_not_change_its_games(game, options):
    agent = make_agent("neural:temperature=1")
    one = digest(game, agent, threads=1, **options)
    assert one == digest(game, pickle.loads(pickle.dumps(agent)), threads=3, **options)
    assert one != digest(game, "neural", **options)


def test_a_temperature_draws_from_the_softmax(game):
    match, warm = Match(Setup(game_named(game), {}), 0), make_agent("neural_v2:temperature=5")
    while len(match.legal) < 4:
        match.step(NEURAL.decide(match))
    odds = np.exp((scores_at(match) - scores_at(match).max()) / 5)
    chosen = Counter(warm.decide(match) for _ in range(2000))
    shares = [chosen[action] / 2000 for action in match.legal]
    assert shares == pytest.approx(odds / odds.sum(), abs=0.035)


def test_a_temperature_weakens_it():
    (matchup,) = arena("drako", "neural:temperature=5", against="neural", deals=60).matchups
    assert matchup.scores["all"].win_rate.high < 0.5


def test_the_order_of_a_checkpoints_inputs_does_not_matter(game, tmp_path):
    checkpoint, rng = shipped(game_named(game), 2), np.random.default_rng(0)
    inputs = {
        layer: rng.permutation(names).tolist() for layer, names in checkpoint.about.inputs.items()
    }
    outputs = {layer: names[::-1] for layer, names in checkpoint.about.outputs.items()}
    shuffled = checkpoint.arranged(inputs, outputs)
    shuffled.save(tmp_path / "agent.npz")
    assert shuffled.digest() != checkpoint.digest()
    assert digest(game, tmp_path) == digest(game, NEURAL)


def test_an_input_that_a_checkpoint_lacks_does_nothing_and_an_unknown_one_is_refused():
    checkpoint = shipped(DRAKO, 2)
    names, matrix = (
        checkpoint.about.inputs["dragon.first"],
        checkpoint.arrays["dragon.first.matrix"],
    )

    def agent(names, matrix):
        about = dataclasses.replace(
            checkpoint.about, inputs=checkpoint.about.inputs | {"dragon.first": names}
        )
        return NetworkAgent(
            Checkpoint(about, checkpoint.arrays | {"dragon.first.matrix": matrix}), "mine"
        )

    zeroed = np.concatenate([matrix[:900], np.zeros_like(matrix[900:])])
    shorter = digest("drako", agent(names[:900], matrix[:900]))
    assert shorter == digest("drako", agent(names, zeroed)) != digest("drako", NEURAL)
    with pytest.raises(InputError, match="mine is damaged"):
        digest("drako", agent([*names[:-1], "mood"], matrix))


def test_each_array_is_checked_before_compiled_code_reads_it(game):
    checkpoint = shipped(game_named(game), 2)
    setup = Setup(game_named(game), {})
    for name, array in checkpoint.arrays.items():
        for damaged in (array[1:], array[..., 1:], array.astype(np.float64), array * np.nan):
            agent = NetworkAgent(
                Checkpoint(checkpoint.about, checkpoint.arrays | {name: damaged}), "mine"
            )
            with pytest.raises(InputError, match="mine is damaged"):
                agent.policy(setup)


@pytest.mark.filterwarnings("ignore:the option .* does nothing")
def test_it_plays_any_variant_to_its_end(game, options):
    rng, setup = np.random.default_rng(5), Setup(game_named(game), options)
    variants = [random_variant(setup, rng).options.plain() for _ in range(25)]
    assert len({str(variant) for variant in variants}) > 20
    for variant in variants:
        assert simulate(game, games=2, agents=NEURAL, threads=1, **variant).truncated == 0


def test_it_plays_the_longest_action_that_a_deck_allows():
    """Two axes of 3 ask for six wounds."""
    options = {
        "dwarf_deck": {"two_axe3+move3": 19},
        "dragon_life": {"armour": 0, "legs": 3, "fire": 3, "wings": 3},
    }
    dwarves = {"berserker": {"hex": [1, 0]}, "archer": {"hex": [0, 1]}, "hand": ["two_axe3+move3"]}
    position = {"dragon": {"hex": [0, 0], "hand": []}, "dwarves": dwarves, "turn": "dwarves"}
    match = Match(Setup(DRAKO, options, position), 0)
    assert np.isfinite(scores_at(match)).all()
    for action in ("card:two_axe3+move3", "use:two_axe"):
        match.step(action)
    while match.table.pending.step == Step.WOUND:
        match.step(NEURAL.decide(match))
    assert match.table.dragon_total == 3


def test_a_turned_board_has_the_same_scores():
    def scores(turn):
        places = [[1, 0], [2, -1], [-1, 2], [0, -2]]
        dragon, *dwarves = [turn(*place) for place in places]
        figures = {
            id: {"hex": hex}
            for id, hex in zip(("berserker", "archer", "hunter"), dwarves, strict=True)
        }
        position = {"dragon": {"hex": dragon, "hand": ["fly", "bite2+move1"]}, "dwarves": figures}
        return scores_at(Match(Setup(DRAKO, {}, position), 0))

    straight = scores(lambda q, r: [q, r])
    assert scores(lambda q, r: [-r, q + r]) == pytest.approx(straight, abs=1e-3)
    assert scores(lambda q, r: [r, q]) == pytest.approx(straight, abs=1e-3)
    assert np.ptp(straight) > 0.1


def test_its_value_foretells_its_own_games(game):
    setup, foretold, won = Setup(game_named(game), {}), [], []
    for number in range(100):
        match, turns, chance = Match(setup, 0, number), 0, None
        while not match.over:
            turn = match.table.turn
            match.step(NEURAL.decide(match))
            turns += match.table.turn != turn
            if chance is None and turns == 20 and not match.over:
                chance = EVALUATORS[game].value(match.table, 0, model_of(match)) / WIN
        if chance is not None:
            foretold.append(chance)
            won.append(0 in match.winners)
    assert np.mean((np.array(foretold) - won) ** 2) < 0.85 * np.var(won)


def test_it_reads_the_roles_from_a_typed_in_position():
    seats = [{"role": "colony"}, {"harmed": [3]}, {"helped": [1], "harmed": [0, 3]}, *[{}] * 4]
    match = Match(Setup(BANG, {}, {"seats": seats, "turn": 0, "phase": "play", "round": 3}), 0)
    stream, federation = Stream(), Counter()
    for _ in range(300):
        view = match.view(0)
        assert view.core.roles[1] == NOBODY
        bang.guess_roles(view, model_of(match), stream)
        assert sorted(view.core.roles[:7]) == sorted(match.core.roles[:7])
        federation.update(seat for seat in (1, 2) if view.core.roles[seat] == Role.FEDERATION)
    assert federation[1] > 200 > 100 > federation[2]
