"""What users keep on disk must open in every later release, and what was begun must go on.

The oldest samples are opened by the tests of the code that reads them.
"""

import json
import shutil
import tomllib

import polars as pl
import pytest

from simcore.play.replay import Replay
from tablesim.agents import batched, text_agent
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.analysis import analyse
from tablesim.experiments import arena, exploit, load_run, simulate, study, train
from tablesim.experiments.runs.store import kept_replies
from tablesim.experiments.runs.store.replays import replay_of
from tablesim.play.live_game import LiveGame
from tablesim.viewer.recording import recording_of
from tests.support import SAMPLES

STOPPED_STUDIES = {
    "study_skill_v1": ("drako", {"games": 4, "skill": True, "stronger_games": 2}),
    "study_cards_v1": ("cards", {"games": 2, "agents": "random_v1", "num_players": 4}),
    "study_ranges_v1": (SAMPLES / "study-ranges-v1.toml", {}),
}
"""Of each, only a run or two are kept, as if it had been stopped."""
TRAININGS = {
    "training_td_v2": ("drako", "td", {"games": 16, "hidden": 1, "second": 2}),
    "training_policy_iteration_v2": (
        "bang",
        "policy_iteration",
        {"games": 16, "hidden": 1, "code": 1},
    ),
    "training_td_v3": ("drako", "td_v3", {"games": 16, "hidden": 1, "second": 2, "lookahead": 0}),
    "training_policy_iteration_v3": (
        "bang",
        "policy_iteration_v3",
        {"games": 16, "hidden": 1, "code": 1},
    ),
}


def stored(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture
def copy_of(tmp_path):
    """A sample to write to. None of its games may be played again."""
    written = {}

    def copy(name):
        folder = shutil.copytree(SAMPLES / name, tmp_path / name)
        written.update({path: path.stat().st_mtime_ns for path in folder.rglob("*.parquet")})
        return folder

    yield copy
    assert {path: path.stat().st_mtime_ns for path in written} == written


def test_a_checkpoints_run_with_decisions(copy_of, tmp_path, monkeypatch):
    monkeypatch.chdir(SAMPLES)  # the run names its checkpoint by a relative path
    given = {"games": 2, "agents": "drako-checkpoint-v2.npz", "decisions": True}
    out, today = copy_of("run_decisions_v1"), tmp_path / "today"
    assert (
        simulate("drako", out=out, **given).digest == simulate("drako", out=today, **given).digest
    )
    rows = load_run(out).scan("decisions").collect()
    assert rows.equals(load_run(today).scan("decisions").collect())
    assert len(rows) == load_run(out).games["decisions"].sum()
    assert load_run(out).manifest["agent_hashes"] == load_run(today).manifest["agent_hashes"]


def test_a_text_agents_run(copy_of):
    out = copy_of("run_text_v1")
    run, totals = load_run(out), stored(out / "result.json")["totals"]
    prompts, answers = (run.scan(table).collect() for table in ("prompts", "answers"))
    assert len(prompts) == run.seats["calls"].sum() == totals["calls"]
    assert prompts["prompt"].str.len_chars().sum() == totals["prompt_characters"]
    assert prompts["move"].null_count() == totals["unreadable"] > 0
    lines = [said.text for said in replay_of(out, 0).talk]
    assert lines == answers["line"].drop_nulls().to_list() != []
    agents = {"default": "scripted_v1", "colony": text_agent(pytest.fail, name="model")}
    given = {"games": 1, "num_players": 4, "table_talk": True}
    assert simulate("bang", agents=agents, out=out, **given).totals == totals


def lowest_of_each(observations, masks):
    return masks.argmax(axis=1)


def test_a_stopped_run_of_a_users_agents(copy_of):
    agents = [
        text_agent(lambda prompt: "MOVE: 1", name="model"),
        batched(lowest_of_each, name="low"),
    ]
    out = copy_of("run_v2")
    assert len(replay_of(out, 0).actions) == load_run(out).games["decisions"].item()
    assert [reply for _, _, reply in kept_replies.read(out)][-1] == "MOVE: 1"
    whole = simulate("drako", games=2, agents=agents)
    assert simulate("drako", games=2, agents=agents, out=out).digest == whole.digest


def test_an_arena(copy_of):
    out = copy_of("arena_v2")
    recorded = stored(out / "result.json")["matchups"][0]["scores"]["all"]["difference"]
    agents = {"low": batched(lowest_of_each, name="low")}
    (matchup,) = arena("drako", agents, against="random_v1", deals=2, out=out).matchups
    assert matchup.scores["all"].difference._asdict() == pytest.approx(recorded)


def test_a_replay_with_a_swapped_card():
    recording = recording_of(SAMPLES / "drako-replay-v3.json")
    assert recording.replay.swap.card == "net"
    assert recording.replay.first_difference(recording.game) is None


@pytest.mark.parametrize("name", ["exploit_v1", "exploit_v2"])
def test_an_exploit(copy_of, name):
    out, variant = copy_of(name), "dwarves,seat=1,answer"
    assert replay_of(out, 1, variant).winner == load_run(out, variant).games["outcome"][1]
    recorded = stored(out / "result.json")["roles"]["dwarves"]
    found = exploit("drako", "random_v1", role="dwarves", budget=4, deals=3, out=out).to_dict()
    for name, interval in recorded.items():
        assert found["roles"]["dwarves"][name] == pytest.approx(interval)
    assert (len(load_run(out).games), len(load_run(out).seats)) == (6, 12)


@pytest.mark.parametrize("name", STOPPED_STUDIES)
def test_a_stopped_study_is_read(name):
    runs = [stored(path) for path in (SAMPLES / name).glob("runs/*/manifest.json")]
    rows = load_run(SAMPLES / name)
    games = rows.games.group_by("variant").agg(pl.len())
    assert dict(games.iter_rows()) == {run["variant"]: run["games"] for run in runs}
    assert set(rows.seats["variant"]) == set(games["variant"])


@pytest.mark.extras
@pytest.mark.parametrize("name", STOPPED_STUDIES)
def test_a_stopped_study_goes_on(copy_of, name):
    (question, given), out = STOPPED_STUDIES[name], copy_of(name)
    begun = set(load_run(out).games["variant"])
    study(question, out=out, **given)
    assert begun < set(load_run(out).games["variant"])


def test_a_study_file_with_a_designers_content():
    file = SAMPLES / "study-designs-v1.toml"
    options = tomllib.loads(file.read_text(encoding="utf-8"))["options"]
    alone = simulate("bang", games=4, agents="scripted_v1", **options)
    assert alone.digest in study(file).tables["runs"]["digest"]


def test_a_saved_game_with_a_designers_content(tmp_path):
    file = shutil.copy(SAMPLES / "bang-saved-game-v2.json", tmp_path)
    saved, live = Replay.load(file), LiveGame.continued(file, None, None, None)
    assert live.replay().log == saved.log
    assert (live.seat, live.match.decider) == (0, 0)
    assert all(id in json.dumps(saved.log) for id in ("big_supply", "long_shot", "tough_uraki"))


def test_a_position_as_one_player_knows_it(game):
    position = stored(SAMPLES / f"{game}-known-position.json")
    analysis = analyse(game, position=position, agent="random", budget=8)
    first = {move.actions[0] for move in analysis.moves}
    assert (analysis.seat, {"bang": "card:bang", "drako": "card:fly"}[game] in first) == (0, True)


@pytest.mark.parametrize("name", TRAININGS)
def test_the_checkpoint_of_each_method_plays(name):
    game, method, _ = TRAININGS[name]
    assert (
        f"--method {method}"
        in Checkpoint.load(SAMPLES / name / "agent.npz").about.training["command"]
    )
    assert simulate(game, games=2, agents=SAMPLES / name).games == 2


@pytest.mark.extras
@pytest.mark.parametrize("name", TRAININGS)
def test_the_training_of_each_method_goes_on(copy_of, name):
    (game, method, knobs), out = TRAININGS[name], copy_of(name)
    given = {"out": out, "method": method, "imitate": 1, "knobs": knobs}
    begun = train(game, steps=1, **given)
    assert (
        Checkpoint.load(begun.agent).digest()
        == Checkpoint.load(SAMPLES / name / "agent.npz").digest()
    )
    longer = train(game, steps=begun.curve[-1]["steps"], **given)
    assert longer.curve[:-1] == begun.curve
