import json

import numpy as np
import pytest

from tablesim import InputError, __version__
from tablesim.agents import batched
from tablesim.cli.commands.bench import bench
from tablesim.experiments import arena, suite
from tablesim.experiments.bench import papers
from tablesim.experiments.bench.suite import BUILT_IN, SEED, TASKS
from tablesim.experiments.bench.tasks import Row
from tablesim.experiments.stats.paired import across_seeds
from tests.support import ROOT, SAMPLES

TASK = "drako-scripted-v1"


@pytest.fixture
def short(monkeypatch):
    monkeypatch.setitem(TASKS, TASK, TASKS[TASK]._replace(deals=20))


def lowest(observation, mask):
    return mask.argmax()


def test_it_scores_an_agent_on_fixed_deals():
    (row,) = suite("scripted", tasks="drako-random-v1").table().to_dicts()
    assert (row["method"], row["seeds"], row["games"]) == ("scripted_v1", 1, 4000)
    assert row["low"] > 0.99


@pytest.mark.extras
def test_a_methods_row_is_the_mean_of_its_seeds_in_the_arena(short):
    seeds = ["scripted", "neural_v1", lowest]
    scores = suite({"mine": seeds, "one": "neural_v1"}, tasks=[TASK])
    found = arena("drako", seeds, against="scripted", deals=20, seed=SEED).matchups
    rates = [matchup.scores["all"].win_rate for matchup in found]
    mine, one = scores.table().rows()
    assert mine[2] == pytest.approx(np.mean([rate.estimate for rate in rates]))
    assert mine[4] - mine[3] > 2 * (rates[1].high - rates[1].low)
    assert (mine[:2], mine[5:]) == (("mine", TASK), (3, 120, 0, False))
    assert one[2:5] == rates[1]


@pytest.mark.parametrize(("seeds", "by_seed", "by_deal"), [(3, 0.05, 0.1), (10, 0.002, 0.3)])
def test_the_interval_covers_both_the_seeds_and_the_deals(seeds, by_seed, by_deal):
    rng, covered = np.random.default_rng(0), 0
    for _ in range(500):
        chances = 0.5 + rng.normal(0, by_seed, (seeds, 1)) + rng.uniform(-by_deal, by_deal, 300)
        _, low, high = across_seeds(rng.binomial(2, chances) / 2)
        covered += low < 0.5 < high
    assert 0.93 < covered / 500 < 0.995


@pytest.mark.extras
def test_a_folder_resumes_takes_a_new_seed_and_gets_the_tables(short, tmp_path):
    suite({"mine": ["scripted", lowest]}, tasks=TASK, out=tmp_path)
    written = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.parquet")}
    given = {"mine": ["random", lowest, "scripted"]}
    stored, fresh = suite(given, tasks=TASK, out=tmp_path), suite(given, tasks=TASK)
    assert written == {path: path.stat().st_mtime_ns for path in written} != {}
    assert stored.to_dict() == fresh.to_dict()
    assert list(fresh.table(built_in=True)["method"]) == ["mine", *BUILT_IN]
    assert (tmp_path / "suite.md").read_text() == stored.markdown() == fresh.markdown()
    assert (tmp_path / "suite.tex").read_text() == fresh.latex()
    assert all(each in fresh.markdown() for each in (*BUILT_IN, "drako_v0", __version__))
    other = suite({"other": "random"}, tasks=TASK, out=tmp_path)
    assert (tmp_path / "suite.md").read_text() == fresh.markdown()
    assert (tmp_path / "suite-2.md").read_text() == other.markdown()


@pytest.mark.extras
def test_the_table_marks_a_method_whose_agent_has_changed(short, tmp_path):
    suite({"mine": lambda o, mask: mask.argmax()}, tasks=TASK, out=tmp_path)
    later = {"mine": lambda o, mask: mask.nonzero()[0][-1]}
    with pytest.warns(UserWarning, match="played by another"):
        scores = suite(later, tasks=TASK, out=tmp_path, allow_changed_agents=True)
    assert scores.markdown().count("by changed agents") == 1


def test_the_command_is_the_same_code(short, capsys):
    agents = ["mine=scripted", "mine=random"]
    bench(agent=agents, task=[TASK], as_json=True)
    expected = suite({"mine": ["scripted", "random"]}, tasks=TASK).to_dict()
    assert json.loads(capsys.readouterr().out) == expected
    bench(agent=agents, task=[TASK])
    assert f"{expected['table'][0]['win_rate']:.1%}" in capsys.readouterr().out.split("seeds")[1]


def test_a_methods_name_stays_text():
    rows = [Row(r"[a_b|<i>*50% \x_ &", TASK, 0.5, 0.4, 0.625, 3, 9, 0)]
    assert r"| \[a_b\|\<i\>\*50% \\x\_ \& | 3 | 50.0 (40.0 to 62.5) |" in papers.markdown(rows)
    name = r"{[}a\_b\textbar{}\textless{}i\textgreater{}{*}50\% \textbackslash{}x\_ \&"
    assert name + r" & 3 & 50.0 (40.0 to 62.5) \\" in papers.latex(rows)


@pytest.mark.parametrize(
    ("agents", "tasks", "message"),
    [
        ({}, TASK, "at least one agent"),
        ({"mine": []}, TASK, "has no agent"),
        ({"": "random"}, TASK, "printable"),
        ({"scripted_v1": "random"}, TASK, "a built-in agent"),
        ({"search_v2": "random"}, TASK, "a built-in agent"),
        ("random", [], "at least one task"),
        (lambda seen, mask: mask.reshape(93).argmax(), None, "cannot play bang.*--task"),
        (
            {"a": ["random"], "a: random_v1": batched(lowest, name="a: random_v1")},
            TASK,
            "two agents named",
        ),
        ("random", "roles-v2", "has no win rate"),
        ("random", 7, "unknown task"),
        (SAMPLES / "drako-checkpoint.npz", ["drako", "bang"], "cannot play bang"),
    ],
)
def test_bad_input_is_refused_before_any_game(agents, tasks, message, tmp_path):
    with pytest.raises(InputError, match=message):
        suite(agents, tasks=tasks, out=tmp_path)
    assert not any(tmp_path.iterdir())


def test_a_users_own_file_is_not_written_over(tmp_path):
    (tmp_path / "suite.tex").write_text("mine")
    papers.keep_tables(tmp_path, [Row("mine", TASK, 0.5, 0.4, 0.6, 1, 9, 0)])
    assert (tmp_path / "suite.tex").read_text() == "mine"
    assert {path.name for path in tmp_path.iterdir()} == {"suite.tex", "suite-2.md", "suite-2.tex"}


def test_the_citation_has_this_version():
    assert f"\nversion: {__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
