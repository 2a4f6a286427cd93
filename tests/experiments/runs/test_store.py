"""Stored runs: what they hold, how they resume, and what is refused."""

import errno
import json
import shutil
from pathlib import Path

import polars as pl
import pytest

from simcore.inputs.errors import InputError
from simcore.inputs.locks import locked
from tablesim.experiments import load_run, simulate
from tablesim.experiments.runs.play.chunks import Pace
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.runs.store.replays import replay_of
from tests.support import SAMPLES


def run(out=None, game="drako", **more):
    given = {"games": 100, "agents": "random", "chunk_size": 20, "threads": 1} | more
    return simulate(game, out=out, **given)


def same(first, second):
    return first.to_dict() | {"seconds": 0} == second.to_dict() | {"seconds": 0}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def played(monkeypatch):
    """The numbers of the games that are played from now on."""
    numbers, play = [], Job.fill

    def recording(job, rows, part, *more):
        numbers.extend(number for each in part for number in each)
        return play(job, rows, part, *more)

    monkeypatch.setattr(Job, "fill", recording)
    return numbers


def test_the_rows_add_up_to_the_result(tmp_path):
    result = run(tmp_path, "bang", num_players=5, first_game=7, max_decisions=150)
    stored = load_run(tmp_path)
    games, seats = stored.games, stored.seats
    assert games["game"].to_list() == list(range(7, 107))
    counts = {id: won["count"] for id, won in result.outcomes.items() if won["count"]}
    assert dict(games["outcome"].value_counts().iter_rows()) == counts
    assert counts["truncated"] > 0
    assert {name: games[name].sum() for name in result.totals} == result.totals
    assert f"{sum(games['digest']) % 2**64:016x}" == result.digest
    assert seats["seat"].to_list() == list(range(5)) * 100
    assert seats.filter(role="colony")["won"].equals(games["outcome"] == "colony_side")
    assert (seats["died_in_round"] > 0).sum() == result.totals["deaths"]
    assert same(run(tmp_path, "bang", num_players=5, first_game=7, max_decisions=150), result)


def test_the_manifest_alone_plays_any_game_again(tmp_path):
    position = {"seats": [{"role": "colony", "character": "gato"}, {}, {}, {}]}
    run(tmp_path, "bang", seed=5, agents="random,cima=scripted", position=position, bounty=1)
    stored = load_run(tmp_path)
    assert len(replay_of(tmp_path, 63).actions) == stored.games["decisions"][63]
    assert set(stored.seats.filter(seat=0)["character"]) == {"gato"}


def test_a_run_plays_again_only_what_is_missing_or_damaged(tmp_path, played):
    whole = run(tmp_path)
    rows = load_run(tmp_path).games, load_run(tmp_path).seats
    games, seats = (sorted((tmp_path / table).iterdir()) for table in ("games", "seats"))
    games[0].unlink()
    seats[2].write_bytes(seats[2].read_bytes()[:50])
    shutil.copy(games[3], games[4])
    (tmp_path / "games" / f".{games[0].name}.123.tmp").write_bytes(b"PAR1")
    with pytest.raises(InputError, match="damaged"):
        load_run(tmp_path).seats  # noqa: B018
    played.clear()
    assert same(run(tmp_path, chunk_size=7), whole)
    assert played == [*range(20), *range(40, 60), *range(80, 100)]
    assert load_run(tmp_path).games.equals(rows[0])
    assert load_run(tmp_path).seats.equals(rows[1])
    assert not list(tmp_path.rglob("*.tmp"))


@pytest.mark.parametrize("writes", [2, 3])
def test_a_full_disk_is_one_line_and_the_run_resumes(tmp_path, monkeypatch, writes):
    write, left = Path.write_bytes, iter(range(writes))

    def until_full(path, data):
        if next(left, None) is None:
            write(path, data[:40])
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", until_full)
        with pytest.raises(InputError, match="No space left"):
            run(tmp_path)
    assert (len(load_run(tmp_path).games), len(load_run(tmp_path).seats)) == (20, 40)
    assert same(run(tmp_path), run())


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seed": 1}, "seed is 0, not 1"),
        ({"games": 101}, "games"),
        ({"fury": False}, "options.fury"),
        ({"agents": "scripted"}, "agents"),
        ({"game": "bang"}, "game is 'drako'"),
    ],
)
def test_a_folder_with_another_run_is_refused_and_untouched(tmp_path, change, named):
    run(tmp_path, chunk_size=100)
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"different run .*{named}"):
        run(tmp_path, **change)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["manifest.json", "result.json", "games"])
def test_somebody_elses_file_is_not_overwritten(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(InputError, match=name):
        run(tmp_path)
    assert contents(tmp_path) == {tmp_path / name: b"{}"}


def test_a_folder_that_is_being_written_is_refused(tmp_path):
    with locked(tmp_path), pytest.raises(InputError, match="another process"):
        run(tmp_path)


def test_a_place_that_cannot_be_a_folder_is_refused_before_any_game(tmp_path, played):
    (tmp_path / "file").write_text("")
    for out in (tmp_path / "file", tmp_path / "file" / "inside", tmp_path / ("x" * 300), "", 5):
        with pytest.raises(InputError, match="folder"):
            run(out)
    assert not played


def test_a_folders_name_is_no_pattern(tmp_path):
    out = tmp_path / "火龍 [1]*" / "game=2"
    run(out)
    assert load_run(out).games["game"].to_list() == list(range(100))


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"format_version": 3}, "upgrade"),
        ({"env": "drako_v9"}, "differ"),
        ({"options": 3}, "damaged"),
    ],
)
def test_a_manifest_that_cannot_be_played_says_why(tmp_path, change, problem):
    manifest = json.loads((SAMPLES / "run_v1" / "manifest.json").read_text())
    (tmp_path / "manifest.json").write_text(json.dumps(manifest | change))
    with pytest.raises(InputError, match=problem):
        replay_of(tmp_path, 0)


def test_slow_games_get_small_chunks_and_quick_ones_large():
    for seconds_a_game, size in ((1, 32), (0.01, 1000), (1e-6, 50_000)):
        pace = Pace(50_000)
        for _ in range(4):
            games = len(next(pace.cut([range(10**9)]))[0])
            pace.learn(games, games * seconds_a_game)
        assert games == size


def test_the_sample_of_a_run_is_read_and_resumed(tmp_path, played):
    out = shutil.copytree(SAMPLES / "run_v1", tmp_path / "run")
    stored = load_run(out)
    assert (stored.games.height, stored.seats.height) == (5, 20)
    assert len(replay_of(out, 0).seats) == 4
    digest = json.loads((out / "result.json").read_text())["digest"]
    assert run(out, "bang", games=5, num_players=4).digest == digest
    assert not played


def test_the_sample_of_a_study_is_read():
    folder = SAMPLES / "study_v1"
    rows = load_run(folder).games.group_by("variant").agg(pl.len())
    assert dict(rows.iter_rows()) == {"random/fury=true": 5, "random/fury=false": 5}
    assert len(load_run(folder, "random/fury=true").seats) == 10
    assert replay_of(folder, 0, "random/fury=false").options["fury"] is False
    for variant in (None, "fury"):
        with pytest.raises(InputError, match="random/fury=false"):
            replay_of(folder, 0, variant)


@pytest.mark.parametrize("table", ["games", "seats"])
def test_any_flipped_bit_is_noticed_and_repaired(tmp_path, table):
    whole = run(tmp_path)
    for share in (0.01, 0.2, 0.4, 0.6, 0.99):
        path = sorted((tmp_path / table).iterdir())[1]
        data = bytearray(path.read_bytes())
        data[int(share * len(data))] ^= 4
        path.write_bytes(data)
        with pytest.raises(InputError, match=f"{path.name} .* is damaged"):
            load_run(tmp_path).scan()
        assert same(run(tmp_path), whole)
        assert len(load_run(tmp_path).seats) == 200


def test_a_finished_run_that_lacks_a_chunk_is_not_read_as_a_shorter_one(tmp_path):
    run(tmp_path)
    sorted((tmp_path / "games").iterdir())[1].unlink()
    with pytest.raises(InputError, match="holds 80 of its 100 games"):
        load_run(tmp_path).scan()


def test_a_study_that_lacks_a_manifest_is_not_read_as_a_smaller_one(tmp_path):
    folder = shutil.copytree(SAMPLES / "study_v1", tmp_path / "study")
    next(folder.glob("runs/*/manifest.json")).unlink()
    with pytest.raises(InputError, match="cannot read the manifest"):
        load_run(folder)


def test_ctrl_c_keeps_the_finished_games_of_its_chunk(tmp_path):
    begun = []

    def impatient(observation, mask, memory):
        if not memory:
            memory["begun"] = begun.append(1)
            if len(begun) == 6:
                raise KeyboardInterrupt
        return int(mask.argmax())

    run = {"games": 10, "agents": ["random", impatient]}
    with pytest.raises(KeyboardInterrupt):
        simulate("drako", out=tmp_path, **run)
    assert load_run(tmp_path).games["game"].to_list() == list(range(5))
    assert simulate("drako", out=tmp_path, **run).digest == simulate("drako", **run).digest


def test_chunks_that_lack_a_designers_counts_give_nulls_and_no_total(tmp_path, monkeypatch):
    given = {"games": 40, "new_cards": {"big": {"like": "supply_2", "amount": 4, "copies": 3}}}
    with monkeypatch.context() as released:
        released.setattr(Job, "effects_in", lambda *_: {})
        run(tmp_path, "bang", **given)
    max(tmp_path.glob("games/*")).unlink()
    assert "took_effect:big" in run(None, "bang", **given).totals
    assert "took_effect:big" not in run(tmp_path, "bang", **given).totals
    assert load_run(tmp_path).games["took_effect:big"].null_count() == 20
