"""The optional tables of a run: its decisions, and what a Python agent notes."""

import shutil

import numpy as np
import polars as pl
import pytest

from simcore.inputs.errors import InputError
from tablesim.agents import AgentError, batched, seat_agents
from tablesim.agents.base import PythonAgent
from tablesim.experiments import load_run, simulate
from tablesim.experiments.runs.play.chunks import Pace
from tablesim.experiments.runs.store.replays import replay_of
from tests.support import SAMPLES


@batched
def last_legal(observations, masks):
    return [np.flatnonzero(mask)[-1] for mask in masks]


class Diarist(PythonAgent):
    name, batch_size, counts = "diarist", 3, ("calls",)
    given_name, is_repeatable = "diarist", False
    tables = {"diary": {"action": int, "words": str}}

    def __init__(self, stop=None, fails_in=None):
        self.stop, self.fails_in, self.games = stop, fails_in, set()

    def choose(self, decisions):
        actions = decisions.masks.argmax(axis=1).tolist()
        for context, action in zip(decisions.contexts, actions, strict=True):
            if context.number == self.fails_in:
                raise self.stop
            self.games.add(context.number)
            context.counts["calls"] += 1
            context.rows["diary"].append({"action": action, "words": f"I chose {action}"})
        return actions


def run(out, **more):
    given = {"games": 6, "agents": "random", "chunk_size": 2, "decisions": True} | more
    return simulate("drako", out=out, **given)


def table(folder, name="decisions"):
    return load_run(folder).scan(name).collect()


@pytest.mark.parametrize("second", ["scripted", last_legal], ids=["compiled", "mixed"])
def test_the_rows_are_what_the_env_shows(tmp_path, game, package, second):
    agents = {"default": "random", 1: second}
    options = {"num_players": 4, "max_decisions": 60} if game == "bang" else {}
    given = {"games": 4, "seed": 5, "agents": agents, **options}
    result = simulate(game, out=tmp_path, decisions=True, threads=2, **given)
    assert result.digest == simulate(game, **given).digest
    env, expected = package.env(**options), []
    players = seat_agents(env, agents)
    for number in range(4):
        env.reset(seed=5 if number == 0 else None)
        match, rows = env.unwrapped.match, []
        while not match.over:
            seat, seen, action = match.decider, env.last()[0], players.act(env)
            who = seat, match.role(seat), players.agent_of(match, seat).name
            arrays = seen["observation"].tolist(), seen["action_mask"].tolist()
            rows.append((number, len(rows), *who, *arrays, action))
            env.step(action)
        expected += [(*row, match.reward(row[2])) for row in rows]
    stored = table(tmp_path)
    assert " ".join(stored.columns) == "game step seat role agent observation mask action reward"
    assert stored.rows() == expected
    assert len(stored) == result.decisions
    assert stored["observation"].to_numpy().dtype == np.uint8


def test_a_damaged_or_missing_file_of_decisions_is_noticed_and_repaired(tmp_path):
    run(tmp_path)
    whole, files = table(tmp_path), sorted((tmp_path / "decisions").iterdir())
    data = bytearray(files[0].read_bytes())
    data[len(data) // 2] ^= 4
    files[0].write_bytes(data)
    files[2].unlink()
    with pytest.raises(InputError, match=f"{files[0].name} .* is damaged"):
        table(tmp_path)
    assert len(load_run(tmp_path).games) == 6
    run(tmp_path)
    assert table(tmp_path).equals(whole)
    assert files[1].exists()


def test_what_cannot_be_stored_or_read_is_refused(tmp_path):
    with pytest.raises(InputError, match="--out"):
        run(None)
    with pytest.raises(InputError, match="True or False"):
        run(tmp_path, decisions="no")
    with pytest.raises(InputError, match="at most 100,000"):
        simulate("bang", agents="random", out=tmp_path, decisions=True, max_decisions=10**6)
    old = shutil.copytree(SAMPLES / "run_v1", tmp_path / "old")
    with pytest.raises(InputError, match="no decisions"):
        table(old)
    with pytest.raises(InputError, match=r"different run .*decisions"):
        simulate("bang", games=5, agents="random", num_players=4, out=old, decisions=True)
    run(tmp_path / "new")
    with pytest.raises(InputError, match=r"different run .*decisions"):
        run(tmp_path / "new", decisions=False)


def test_tables_that_are_made_on_threads_are_the_same_and_outlive_ctrl_c(tmp_path):
    given = {"games": 10, "threads": 3}  # in chunks of 3, as the agent's batches are
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "cut", agents=Diarist(KeyboardInterrupt, fails_in=9), **given)
    assert load_run(tmp_path / "cut").games["game"].to_list() == list(range(9))
    run(tmp_path / "cut", agents=Diarist(), **given)
    run(tmp_path / "whole", agents=Diarist(), games=10, threads=1)
    assert table(tmp_path / "cut").equals(table(tmp_path / "whole"))


def test_chunks_with_large_tables_stay_small():
    pace = Pace(100_000)
    for _ in range(4):
        games = len(next(pace.cut([range(10**9)]))[0])
        pace.learn(games, 1e-6, games * 2**17)
    assert games == 256


def test_an_agents_rows_and_counts_are_stored_and_resumed(tmp_path):
    result = run(tmp_path, agents=["random", Diarist()])
    stored, asked = load_run(tmp_path), table(tmp_path).filter(seat=1)
    diary = table(tmp_path, "diary")
    assert diary.drop("words").equals(asked.select("game", "seat", "action"))
    assert diary["words"][0] == f"I chose {asked['action'][0]}"
    assert result.totals["calls"] == stored.games["calls"].sum() == len(asked)
    assert stored.seats.filter(pl.col("calls") > 0)["seat"].to_list() == [1] * 6
    assert run(None, agents=["random", Diarist()], decisions=False).totals == result.totals
    max((tmp_path / "diary").iterdir()).unlink()
    assert run(tmp_path, agents=["random", again := Diarist()]).totals == result.totals
    assert again.games == {3, 4, 5}
    assert table(tmp_path, "diary").equals(diary)


@pytest.mark.parametrize("stop", [KeyboardInterrupt, ConnectionError])
def test_the_finished_games_of_such_an_agent_outlive_a_stop(tmp_path, stop):
    given = {"games": 8, "chunk_size": 8}
    with pytest.raises((KeyboardInterrupt, AgentError)):
        run(tmp_path / "cut", agents=Diarist(stop, fails_in=7), **given)
    kept = set(load_run(tmp_path / "cut").games["game"])
    assert len(kept) >= 5
    run(tmp_path / "cut", agents=(again := Diarist()), **given)
    assert again.games == set(range(8)) - kept
    run(tmp_path / "whole", agents=Diarist(), **given)
    for name in ("diary", "decisions"):
        assert table(tmp_path / "cut", name).equals(table(tmp_path / "whole", name))


def test_the_log_has_a_row_for_each_event(tmp_path, game, options):
    simulate(game, games=5, first_game=2, agents="random", out=tmp_path, log=True, **options)
    rows, columns = table(tmp_path, "log"), ["event", "seat", "other", "card", "amount"]
    expected = []
    for number in range(2, 7):
        for event in replay_of(tmp_path, number).log:
            card = event.get("card") and event["card"].partition(":")[0]
            expected.append((number, *map((event | {"card": card}).get, columns)))
    assert (rows.columns, rows.rows()) == (["game", *columns], expected)
    with pytest.raises(InputError, match="--out"):
        simulate(game, agents="random", log=True)
