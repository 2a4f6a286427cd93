import json

import pytest
from scipy import stats

import bangsim
from simcore.inputs.errors import InputError
from simcore.native import mix
from tablesim.agents import seat_agents
from tablesim.experiments import simulate
from tests.support import finish, tablesim


def test_the_digest_is_the_same_for_any_threads_and_chunks(game, options):
    results = [
        simulate(game, games=500, agents="random", threads=threads, chunk_size=chunk, **options)
        for threads, chunk in [(1, 500), (2, 500), (2, 37), (3, 1)]
    ]
    assert len({(r.digest, r.decisions, str(r.totals), str(r.outcomes)) for r in results}) == 1
    assert simulate(game, games=500, agents="random", seed=1, **options).digest != results[0].digest


@pytest.mark.parametrize("agents", ["random", "scripted"])
def test_a_game_stepped_through_the_env_is_the_batchs_game(game, package, options, agents):
    env, total = package.env(**options), 0
    players = seat_agents(env, agents)
    for number in range(3):
        env.reset(seed=7 if number == 0 else None)
        finish(env, players.act)
        digest = number
        for word in (*env.match.actions, env.match.core.outcome, env.match.core.winners):
            digest = mix(digest, word)
        alone = simulate(game, games=1, seed=7, first_game=number, agents=agents, **options)
        assert int(alone.digest, 16) == digest % 2**64
        assert (alone.outcomes[env.winner]["count"], alone.decisions) == (1, len(env.match.actions))
        total += digest
    assert (
        int(simulate(game, games=3, seed=7, agents=agents, **options).digest, 16) == total % 2**64
    )


def test_the_totals_count_what_the_logs_show():
    env, events = bangsim.env(), []
    for number in range(20):
        env.reset(seed=0, options={"game": number})
        finish(env, seat_agents(env, "random").act)
        events += [event["event"] for event in env.log()]
    totals = simulate("bang", games=20, agents="random").totals
    assert totals["nuke_explosions"] == events.count("nuke_explodes") > 0
    assert totals["nuke_checks"] == events.count("nuke_explodes") + events.count("nuke_holds")
    assert (totals["turns"], totals["deaths"]) == (events.count("turn"), events.count("death"))


def test_compiled_and_interpreted_runs_play_the_same_games(game, options):
    settings = [f"--set={name}={value}" for name, value in options.items()]
    agents = "scripted," + ("federation" if game == "bang" else "dragon") + "=random"
    done = tablesim(
        "simulate",
        game,
        "--games=25",
        f"--agents={agents}",
        "--json",
        *settings,
        env={"NUMBA_DISABLE_JIT": "1"},
    )
    interpreted, compiled = (
        json.loads(done.stdout),
        simulate(game, games=25, agents=agents, **options),
    )
    assert (interpreted["digest"], interpreted["totals"]) == (compiled.digest, compiled.totals)


def test_rates_have_wilson_intervals_and_truncated_games_are_counted_apart():
    result = simulate("bang", games=300, agents="random", max_decisions=150)
    assert 0 < result.truncated == result.outcomes["truncated"]["count"] < 300
    assert sum(outcome["count"] for outcome in result.outcomes.values()) == 300
    for outcome in result.outcomes.values():
        expected = stats.binomtest(outcome["count"], 300).proportion_ci(method="wilson")
        assert (outcome["low"], outcome["high"]) == pytest.approx(tuple(expected))


def test_a_position_asks_who_wins_from_here():
    position = {
        "dragon": {"life": {"armour": 0, "legs": 1, "fire": 0, "wings": 0}, "deck": []},
        "dwarves": {"berserker": {"hex": [1, 0]}, "hand": ["axe1"], "deck": []},
        "turn": "dwarves",
    }
    assert (
        simulate("drako", games=20, agents="random", position=position).outcomes["dwarves"]["rate"]
        == 1
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 1.5}, "games must be"),
        ({"seed": -1}, "seed must be"),
        ({"first_game": 2**63}, "first_game must be"),
        ({"threads": 0}, "threads must be"),
        ({"agents": "randon"}, "did you mean 'random'"),
        ({"agents": "random,cimma=random"}, "did you mean 'cima'"),
        ({"agents": "cima=random"}, "none is given for colony"),
        ({"agents": "random,scripted"}, "there are two"),
        ({"agents": ["random"] * 3}, "7 seats"),
        ({"agents": 5}, "not an agent"),
        ({"num_player": 5}, "did you mean 'num_players'"),
        ({"num_players": 9}, "num_players: .* from 4 to 8, not 9"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        simulate("bang", **{"games": 1, "agents": "random"} | arguments)
