import json
import shutil
from collections import Counter

import numpy as np
import pytest

from bangsim.content.cards import CARDS, Effect
from bangsim.content.characters import Role
from bangsim.game import GAME as BANG
from drakosim.game import GAME as DRAKO
from simcore.inputs.errors import InputError
from simcore.native import Entry, address_of, members
from simcore.play.match import Match
from simcore.play.policy import Policy
from simcore.setup import Setup
from simcore.state import Legal
from simcore.streams import Stream
from tablesim.agents.bang.turn_value import WEIGHTS
from tablesim.agents.bang.turn_value.network import estimate, network_of
from tablesim.agents.neural.agent import shipped
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.agents.neural.evaluator import WIN
from tablesim.agents.registry import is_built_in, make_agent
from tablesim.agents.search.playout import Playouts, World, determinize, play_out
from tablesim.analysis import analyse
from tablesim.experiments import exploit, load_run, simulate
from tablesim.experiments.runs.store.replays import replay_of
from tablesim.games import game_named
from tests.agents.neural.support import random_checkpoint
from tests.support import SAMPLES, tablesim


def settings_of(spec, setup):
    """A copy of an agent's settings to tamper with, and a policy that uses it."""
    policy = make_agent(spec).make_policy(setup)
    settings = policy.parameters.copy()
    return settings, Policy(policy.act, settings, keeps=policy.keeps)


def choice(spec, match):
    return match.setup.action_names[make_agent(spec).decide(match)]


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ("search", "search_v3"),
        ("search:2000", "search_v3:2000"),
        ("search_v1:2000", "search_v1:2000"),
        ("search:5:rollout=scripted", "search_v1:5"),
        ("search:rollout=random", "search_v1:rollout=random"),
        ("SEARCH_v1:2000:Rollout=Random", "search_v1:2000:rollout=random"),
    ],
)
def test_its_name_gives_the_same_agent_again(spec, name):
    assert make_agent(spec).name == make_agent(name).name == name


@pytest.mark.parametrize(
    "argument", ["0", "-1", "1.5", "1000001", "9" * 5000, "many", "5:5", "5:", "rollout=best"]
)
def test_a_bad_argument_is_refused(argument):
    with pytest.raises(InputError, match="1 to 1,000,000 iterations"):
        make_agent(f"search:{argument}")


def test_only_version_1_has_rollouts():
    with pytest.raises(InputError, match="only search_v1 takes rollout=random"):
        make_agent("search_v2:5:rollout=random")


@pytest.mark.parametrize(
    "spec", ["search_v1:200", "search_v2", "search_v3", "search:1000:rollout=random"]
)
def test_it_finds_the_only_line_that_wins(spec):
    dragon = {"hex": [0, 0], "life": {"armour": 2, "legs": 0, "fire": 0, "wings": 0}}
    dwarves = {"hand": ["axe2", "move1+shield"], "deck": [], "fury": False}
    position = {"dragon": dragon | {"deck": []}, "dwarves": dwarves, "turn": "dwarves"}
    result = simulate("drako", games=20, agents=spec, position=position, threads=1)
    assert result.outcomes["dwarves"]["count"] == 20


@pytest.mark.parametrize("spec", ["search_v1:60", "search_v2:60", "search_v3:60"])
def test_a_zeon_shoots_the_last_foe(spec):
    seats = [
        {"role": "colony", "character": "gato", "life": 1},
        {"role": "zeon", "character": "bete", "hand": ["bang"]},
        {"role": "federation", "character": "delaz", "life": 1},
        {"role": "federation", "character": "mora", "life": 0},
        {"role": "cima", "character": "keith", "life": 0},
    ]
    position = {"seats": seats, "turn": 1, "phase": "play"}
    result = simulate("bang", games=10, agents=spec, position=position, threads=1)
    assert result.outcomes["colony_side"]["count"] == 10


@pytest.mark.parametrize("spec", ["search_v1:30", "search_v2:30", "search:30:rollout=random"])
def test_its_choice_does_not_depend_on_what_it_cannot_see(game, options, spec):
    agent, script = make_agent(spec), make_agent("scripted")
    match = Match(Setup(game_named(game), options), 3)
    for turn in range(60):
        twin, other = match.resample(turn), match.resample(turn + 100)
        other.seed = twin.seed  # the same dice for the agent
        assert agent.decide(twin) == agent.decide(other)
        match.step(script.decide(match))
        if match.over:
            break


@Entry
def counting_player(view: int, legal: Legal, calls: Stream, memory: int, stream: Stream) -> int:
    calls.drawn += 1
    return legal.first


@pytest.mark.parametrize("iterations", [1, 2, 7, 2000])
def test_random_playouts_use_the_whole_budget(iterations):
    """Whichever card the dwarves spend first, a playout has one more decision: the other card."""
    dwarves = {"hand": ["shield", "axe1"], "deck": [], "fury": False}
    setup = Setup(DRAKO, {}, {"dwarves": dwarves, "turn": "dwarves"})
    settings, policy = settings_of(f"search:{iterations}:rollout=random", setup)
    calls = Stream()
    settings.playouts.act, settings.playouts.parameters = counting_player.address, address_of(calls)
    Match(setup, 0).ask(policy)
    assert calls.drawn == 1 + iterations


@Entry
def spying_player(view: DRAKO.table, legal: Legal, seen: Stream, memory: int, _: Stream) -> int:
    seen.drawn += 1
    seen.key += view.sides[1 - view.core.decider].kinds != 0
    return legal.first


def playouts_in(settings):
    return getattr(settings, "search", settings).playouts


@pytest.mark.parametrize("spec", ["search_v1:20", "search_v2:2000", "search_v3:2000"])
def test_simulated_players_see_only_their_own_views(spec):
    setup = Setup(DRAKO, {})
    settings, policy = settings_of(spec, setup)
    seen, playouts = Stream(), playouts_in(settings)
    settings.window = 1000  # so that version 2 has rivals to play out
    playouts.act, playouts.parameters = spying_player.address, address_of(seen)
    Match(setup, 0).ask(policy)
    assert seen.drawn > 500
    assert seen.key == 0


@Entry
def imagine_one(playouts: Playouts, view: int, stream: Stream, world: World) -> None:
    determinize(playouts, view, stream, world)


@pytest.mark.parametrize("spec", ["search_v1", "search_v2", "search_v3"])
def test_roles_are_sampled_by_the_evidence(spec):
    setup = Setup(BANG, {"roles": ["colony", *[None] * 6]})
    settings, _policy = settings_of(spec, setup)
    view, stream, world = Match(setup, 0).view(0), Stream(), World()
    view.seats[1].harmed[0] = view.seats[2].helped[0] = 3
    federation = Counter()
    for _ in range(400):
        imagine_one(playouts_in(settings), view, stream, world)
        roles = BANG.table.from_address(address_of(world.start)).core.roles
        federation.update(seat for seat in (1, 2) if roles[seat] == Role.FEDERATION)
    assert federation[1] > 300 > 100 > federation[2]


def test_imagined_hands_fit_the_view_and_hold_what_real_ones_do():
    setup, network = Setup(BANG, {"ruleset": "full"}), make_agent("neural_v3")
    settings, _policy = settings_of("search_v3", setup)
    stream, world, seen, held = Stream(), World(), BANG.table(), Counter()
    imagined = BANG.table.from_address(address_of(world.start))
    for number in range(150):
        match = Match(setup, 4, number)
        while not match.over and len(match.actions) < 120:
            match.step(network.decide(match))
            if len(match.actions) % 40 == 0 and not match.over:
                view = match.view(match.decider)
                imagine_one(playouts_in(settings), view, stream, world)
                BANG.view(imagined, match.decider, seen)
                assert (bytes(seen.seats), seen.piles[:]) == (bytes(view.seats), view.piles[:])
                for name, table in enumerate((match.table, imagined, match.resample(number).table)):
                    hands = (table.seats[seat].hand for seat in {*range(7)} - {match.decider})
                    cards = (card for hand in hands for card in members(hand.words))
                    held.update((name, CARDS[table.kind[card]].effect) for card in cards)
    for effects in ((Effect.DODGE, Effect.HEAL), (Effect.DRAW, Effect.TAKE, Effect.DESTROY)):
        real, guessed, fair = (sum(held[name, each] for each in effects) for name in range(3))
        assert abs(guessed - real) < 0.4 * abs(fair - real)


@Entry
def value_by_round(table: BANG.table, seat: int, model: int) -> int:
    return 1000 * (table.round * 10 + table.turn)


@Entry
def play_one(playouts: Playouts, world: World, action: int) -> int:
    return play_out(playouts, world, action)


def test_a_deeper_playout_is_worth_the_mean_of_its_turns():
    setup = Setup(BANG, {"roles": ["colony", *[None] * 6]})
    settings, _policy = settings_of("search_v3:2000", setup)
    playouts, world, view = playouts_in(settings).copy(), World(), Match(setup, 0).view(0)
    playouts.value = value_by_round.address
    imagine_one(playouts, view, Stream(), world)
    mean, horizon, last = play_one(playouts, world, view.core.legal.first), playouts.horizon, []
    playouts.averages = False
    for playouts.horizon in range(1, horizon + 1):
        last.append(play_one(playouts, world, view.core.legal.first))
    assert len(set(last)) == horizon > playouts_in(settings_of("search_v3", setup)[0]).horizon
    assert mean == sum(last) // horizon


def test_the_estimate_foretells_scripted_games():
    judge, script, setup = (
        network_of(Checkpoint.load(WEIGHTS)),
        make_agent("scripted"),
        Setup(BANG, {}),
    )
    foretold, won = [], []
    for number in range(150):
        match, chance = Match(setup, 0, number), None
        while not match.over:
            if chance is None and match.table.round == 4:
                chance = estimate(match.table, match.table.colony, judge) / WIN
            match.step(script.decide(match))
        if chance is not None:
            foretold.append(chance)
            won.append(match.table.colony in match.winners)
    assert np.mean((np.array(foretold) - won) ** 2) < 0.85 * np.var(won)


@pytest.mark.parametrize("spec", ["search_v1:60", "search_v2:20"])
def test_it_beats_the_script_at_drako(spec):
    wins = [
        simulate("drako", games=15, agents=f"scripted,{side}={spec}", threads=1).outcomes[side]
        for side in ("dragon", "dwarves")
    ]
    assert sum(side["count"] for side in wins) > 0.6 * 30


@pytest.mark.parametrize("spec", ["search_v1:8", "search_v2:8", "search_v3:8"])
def test_threads_do_not_change_its_games(game, spec):
    one, three = (simulate(game, games=6, agents=spec, threads=n).digest for n in (1, 3))
    assert one == three


@pytest.mark.extras
@pytest.mark.parametrize(
    ("game", "digest"), [("bang", "65d2557dec87f092"), ("drako", "57257d2f0260fb3b")]
)
def test_version_1_plays_as_it_was_released_compiled_or_not(game, digest):
    arguments = ["simulate", game, "--games", 1, "--agents", "search_v1:6", "--json"]
    interpreted = json.loads(tablesim(*arguments, env={"NUMBA_DISABLE_JIT": "1"}).stdout)
    assert interpreted["digest"] == simulate(game, games=1, agents="search_v1:6").digest == digest


@pytest.mark.extras
@pytest.mark.parametrize("spec", ["search_v2:4", "search_v3:4"])
def test_later_versions_play_the_same_compiled_or_not(game, spec):
    agents = f"scripted,{game_named(game).roles[0]}={spec}"
    arguments = ["simulate", game, "--games", 1, "--agents", agents, "--json"]
    interpreted = json.loads(tablesim(*arguments, env={"NUMBA_DISABLE_JIT": "1"}).stdout)
    assert interpreted["digest"] == simulate(game, games=1, agents=agents).digest


@pytest.mark.extras
def test_the_compiled_network_is_the_one_that_was_fitted(tmp_path):
    import torch

    from bangsim.content.characters import Outcome
    from simcore.native import bits, dtype_of
    from tablesim.agents.bang.turn_value.traits import describe
    from tablesim.experiments.bang import search_value as fit

    network = fit.fit(steps=3)
    network.export().save(tmp_path / "model.npz")
    judge, table, turn = (
        network_of(Checkpoint.load(tmp_path / "model.npz")),
        Match(Setup(BANG, {}), 0).table,
        fit.Turn(),
    )
    for seat in bits(table.living):
        turn.roles[seat] = table.core.roles[seat]
        describe(table, seat, turn.seats[seat])
    with torch.no_grad():
        chances = network(np.frombuffer(turn, dtype_of(fit.Turn))).softmax(1)[0]
    compiled = estimate(table, table.colony, judge) / WIN
    assert compiled == pytest.approx(float(chances[Outcome.COLONY_SIDE]), abs=0.002)


def test_a_copy_of_the_shipped_network_searches_as_the_built_in_agent_does(game, tmp_path):
    shipped(game_named(game), 2).save(path := tmp_path / "Rollout=Mine.npz")
    own, usual = (
        simulate(game, games=1, agents=f"scripted,{game_named(game).roles[0]}={spec}")
        for spec in (f"Search_v2:4:Network={path}", "search_v2:4")
    )
    assert own.digest == usual.digest
    assert own.agents.endswith(f"=search_v2:4:network={path}")


def test_a_folder_knows_a_searchs_network_by_its_weights_and_never_loads_it(tmp_path):
    path, out = tmp_path / "mine.npz", tmp_path / "out"
    shutil.copy(SAMPLES / "drako-checkpoint-v2.npz", path)
    given = {"games": 1, "agents": f"random,dragon=search:2:network={path}", "out": out}
    simulate("drako", **given)
    shipped(DRAKO, 2).save(path)
    with pytest.raises(InputError, match="has changed"):
        simulate("drako", **given)
    path.unlink()
    assert replay_of(out, 0).players[0].endswith(f"network={path}")
    assert not is_built_in(f"search_v2:2:network={path}")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("search:network=", "then perhaps network=PATH"),
        ("search:5:network=nowhere", "cannot read the tablesim checkpoint nowhere"),
        ("search:network=neural_v1", "a checkpoint of tablesim train, and neither"),
        ("search_v1:network=a.npz", "search_v1 has no network"),
        (f"search:network={SAMPLES / 'bang-checkpoint.npz'}", "cannot play drako"),
    ],
)
def test_a_bad_network_is_refused(spec, message):
    with pytest.raises(InputError, match=message):
        simulate("drako", games=1, agents=spec)


@pytest.mark.extras
def test_search_improves_a_network_that_has_no_value(tmp_path):
    random_checkpoint("drako").save(path := tmp_path / "ppo.npz")
    dragon = {"hex": [0, 0], "life": {"armour": 2, "legs": 0, "fire": 0, "wings": 0}, "deck": []}
    dwarves = {"hand": ["axe2", "move1+shield"], "deck": [], "fury": False}
    position = {"dragon": dragon, "dwarves": dwarves, "turn": "dwarves"}
    alone, searching = (
        simulate("drako", games=20, agents=spec, position=position).outcomes["dwarves"]["count"]
        for spec in (path, f"search:network={path}")
    )
    assert alone < searching


@pytest.mark.extras
def test_the_analysis_the_review_and_exploit_take_a_network(tmp_path):
    network = SAMPLES / "drako-checkpoint-v2.npz"
    spec, replay = f"search:9:network={network}", tmp_path / "game.json"
    assert tablesim("replay", "drako", "--game", 0, "--save", replay).returncode == 0
    own, usual = (analyse(replay, after=0, agent=each) for each in (spec, "search:9"))
    assert own.agent == make_agent(spec).name
    assert own.moves != usual.moves
    own, usual = (
        tablesim("replay", replay, "--review", "--seat", 0, "--agent", each)
        for each in (spec, "search:9")
    )
    assert (own.returncode, usual.returncode) == (0, 0)
    assert own.stdout != usual.stdout
    small = {"budget": 2, "deals": 2, "role": "dragon"}
    assert exploit("drako", spec, **small).simulated == str(network)
    for name, given in (("own", network), ("usual", None)):
        exploit("drako", "random", network=given, out=tmp_path / name, **small)
    own, usual = (load_run(tmp_path / name).games["digest"] for name in ("own", "usual"))
    assert set(own) != set(usual)
