import dataclasses

import pytest

from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.experiments import arena, load_run, simulate, study
from tablesim.experiments.runs.play import gpu
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.runs.play.swaps import SwappedSetup, swaps_of
from tablesim.games import game_named
from tests.bangsim.later import ABILITIES, EVERYTHING

pytestmark = pytest.mark.extras


def timeless(result):
    return dataclasses.replace(result, seconds=0)


@pytest.mark.parametrize(
    ("game", "agents", "options"),
    [
        ("leduc", "random", {}),
        ("drako", "scripted", {"mulligan": True, "free_setup": True}),
        ("bang", "scripted", ABILITIES),
        ("bang", "scripted", EVERYTHING),
    ],
)
def test_the_games_and_their_counts_are_the_cpus(cupy, game, agents, options):
    run = {"agents": agents, "games": 150, "first_game": 2**40, "seed": 2**62, **options}
    played = simulate(game, device="cuda", chunk_size=64, **run)
    assert timeless(played) == timeless(simulate(game, **run))


def test_a_deal_with_a_swapped_card_is_the_cpus(cupy):
    drako = game_named("drako")
    job = Job(SwappedSetup(drako, {}, swaps_of(Setup(drako, {}))[3]), "random", 1)
    [chunk] = gpu.play_on_gpu(job, [range(5, 45)], 100, int)
    assert chunk.rows.tobytes() == job.play(5, 40).tobytes()


@pytest.mark.parametrize("devices", [("cuda", "cpu"), ("cpu", "cuda")])
def test_a_run_resumes_on_the_other_device(cupy, tmp_path, devices):
    run = {"agents": "random", "games": 200, "chunk_size": 32, "out": tmp_path}
    whole = simulate("leduc", device=devices[0], **run)
    games = load_run(tmp_path).games
    for path in sorted(tmp_path.glob("games/*.parquet"))[1::2]:
        path.unlink()
    assert timeless(simulate("leduc", device=devices[1], **run)) == timeless(whole)
    assert load_run(tmp_path).games.equals(games)


def test_an_arena_gives_the_cpus_standings(cupy):
    league = {"agents": "scripted,random", "deals": 30}
    on_gpu = arena("drako", device="cuda", **league).matchups
    assert [each.scores for each in on_gpu] == [e.scores for e in arena("drako", **league).matchups]


def test_a_study_says_whose_games_the_cpu_plays(cupy, capsys, monkeypatch):
    asked, play = set(), gpu.play_on_gpu
    monkeypatch.setattr(
        gpu, "play_on_gpu", lambda job, *rest: asked.add(job.seating.name) or play(job, *rest)
    )
    plan = {"game": "drako", "agents": "scripted", "stronger": ["neural_v2"], "games": 60}
    assert study(plan, device="cuda").tables["ladder"].equals(study(plan).tables["ladder"])
    assert asked == {"scripted_v1"}
    assert "the games of neural_v2 are played on the CPU" in capsys.readouterr().err


def test_what_a_gpu_cannot_do_is_refused_before_any_writing(cupy, tmp_path):
    given = {"device": "cuda", "out": tmp_path / "run"}
    refusals = {
        "search_v3 does not play": lambda: simulate(
            "drako", agents="random,dragon=search", **given
        ),
        "neural_v3 does not play": lambda: arena("drako", "scripted", **given),
        "neural_v2 does not play": lambda: study("drako", agents="neural_v2", **given),
        "the table log": lambda: simulate("drako", agents="random", log=True, **given),
        "--threads does nothing": lambda: simulate("drako", agents="random", threads=2, **given),
        "takes no --device": lambda: simulate("drako", cluster="127.0.0.1:1", **given),
    }
    for words, call in refusals.items():
        with pytest.raises(InputError, match=words):
            call()
    assert not given["out"].exists()
