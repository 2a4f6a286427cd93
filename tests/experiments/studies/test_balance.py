"""The balance finder."""

import re
import shlex

import numpy as np
import pytest
from scipy.special import expit

from simcore.inputs.errors import InputError
from tablesim.cli.common import game_options
from tablesim.experiments import load_run, simulate, study
from tablesim.experiments.studies.balance.finder import BalanceStudy
from tablesim.experiments.studies.balance.search import Search
from tablesim.experiments.studies.plan import read_plan
from tests.support import SAMPLES

pytestmark = pytest.mark.usefixtures("no_charts")

DRAKO = {"game": "drako", "agents": "random", "stronger": [], "target": {"dragon": "50%"}}
CLEAN = """game = "bang"
agents = "random"
stronger = []
players = [4, 5]
[ranges]
card_counts.nuke = [0, 3]
reveal_roles = ["none", "all"]
[target]
cima = [0.05, 0.2]
[target.4]
colony_side = 0.33
"""
AS_TYPED = """Game = "BANG"
Agents =\xa0" Random"
Stronger = []
Players\u3000= [5, 4]
Target.4.Colony_Side = "33 %"
Target.CIMA = ["５％", "20%"]
[Ranges]
Card_Counts.核彈運送 = [0, 3]
Reveal_Roles = ["None", "ALL"]
"""


def planned(**more):
    return BalanceStudy(read_plan(DRAKO | more))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, encoding):
    (tmp_path / "typed.toml").write_bytes(AS_TYPED.replace("\n", "\r\n").encode(encoding))
    (tmp_path / "clean.toml").write_text(CLEAN)
    typed, clean = (BalanceStudy(read_plan(tmp_path / f"{n}.toml")) for n in ("typed", "clean"))
    assert typed.identity() == clean.identity()
    assert typed.goals == [
        (4, "colony_side", 0.3, 0.36),
        (4, "cima", 0.05, 0.2),
        (5, "cima", 0.05, 0.2),
    ]


def test_a_change_is_measured_from_what_the_game_has_even_outside_its_range():
    ranges = {"dragon_deck.fly": [7, 8], "dragon_deck.fire3": [0, 1], "fury": [True, False]}
    space = planned(ranges=ranges, options={"dragon_deck.fly": 4}).space
    assert {knob.path: (knob.usual, knob.values) for knob in space.knobs} == {
        "fury": (True, [False]),
        "dragon_deck.fly": (4, [7, 8]),
        "dragon_deck.fire3": (0, [1]),
    }
    assert sorted(map(space.steps, space.variants)) == [0, 1, 1, 2, 3, 4, 4, 4, 5, 5]


def searched(log_odds, seed, budget=60_000):
    """A search in which no game is played: each variant's true rate is known."""
    ranges = {f"dwarf_life.{id}": [1, 9] for id in ("berserker", "archer", "hunter")}
    ranges |= {"hand_limit": [4, 8], "starting_hand": [2, 6], "fury": [True, False]}
    finder, rng, spent = planned(ranges=ranges), np.random.default_rng(seed), []
    space = finder.space

    def truth(variant):
        steps = {space.knobs[k].path: space.knobs[k].steps(i) for k, i in space.variants[variant]}
        return expit(log_odds(lambda name: steps.get(name, steps.get(f"dwarf_life.{name}", 0))))

    def play(number, variant, games):
        assert space.is_valid(space.variants[variant])
        spent.append(games)
        return [(rng.binomial(games, truth(variant)), games, 0)]

    search = Search(space, finder.goals)
    search.run(play, budget)
    assert 0.99 * budget < sum(spent) <= budget
    best = search.finalists()[0]
    return space.settings(space.variants[best]), truth(best)


@pytest.mark.parametrize("seed", range(3))
def test_the_search_prefers_one_small_change_to_two_or_a_large_one(seed):
    def log_odds(steps):
        return -1 - steps("archer") - 0.25 * steps("berserker") + 0.5 * steps("fury")

    assert searched(log_odds, seed)[0] == {"dwarf_life.archer": 4}


@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_two_changes_that_do_not_simply_add_up(seed):
    def log_odds(steps):
        hunter, limit = steps("hunter"), steps("hand_limit")
        return -1.6 - 0.8 * np.tanh(hunter) + 0.3 * limit - 0.05 * hunter * limit

    settings, rate = searched(log_odds, seed)
    assert (set(settings), rate) == (
        {"hand_limit", "dwarf_life.hunter"},
        pytest.approx(0.5, abs=0.03),
    )


def test_a_proposal_is_confirmed_on_fresh_seeds(tmp_path):
    plan = DRAKO | {"ranges": {"dragon_life.armour": [0, 4]}, "budget": 3000}
    plan |= {"target": {"dragon": ["50%", "62%"]}}
    result = study(plan, out=tmp_path, threads=1)
    (_, before, after), *others = result.tables["proposal"].rows()
    assert (before, others) == ("4", [])
    assert result.answer[0].startswith(
        "The target is 50% to 62% of games for the dragon. "
        f"Change the dragon's armour from 4 to {after}."
    )
    assert ": that is on target." in result.answer[0]
    assert result.answer[1].endswith(f"--set dragon_life.armour={after}")
    best = result.tables["confirmation"].row(0, named=True)
    life = {"armour": int(after)}
    alone = simulate("drako", games=best["games"], seed=2, agents="random", dragon_life=life)
    assert (best["rate"], best["verdict"]) == (alone.outcomes["dragon"]["rate"], "on target")
    searching = result.tables["runs"].filter(result.tables["runs"]["seed"] != 2)
    assert searching["games"].sum() == result.tables["ranking"]["games"].sum() <= 3000
    stored = len(load_run(tmp_path).games)
    again = study(plan, out=tmp_path)
    assert (again.answer, len(load_run(tmp_path).games)) == (result.answer, stored)


def test_a_change_that_stronger_players_contradict_is_not_recommended():
    """Between random players the dragon needs less armour, and between scripted ones not."""
    plan = DRAKO | {"grid": {"dragon_life.armour": [0, 1, 4]}, "target": {"dragon": ["50%", "62%"]}}
    result = study(plan | {"budget": 1000}, stronger="scripted", stronger_games=200, threads=1)
    assert result.tables["proposal"].is_empty()
    assert "; no change can be recommended: changing the dragon's armour" in result.answer[0]
    assert "or search with --agents scripted." in result.answer[0]
    assert "is still" not in result.answer[0]  # which would be of the unchanged game
    assert "--set" not in " ".join(result.answer)
    assert "unchanged" in result.tables["confirmation"].filter(agents="scripted")["variant"]


def test_a_change_that_gains_nothing_is_left_out_also_if_the_target_is_missed():
    grid = {
        "dragon_life.armour": [2, 4],
        "crossbow_blocked": [False, True],
        "mulligan": [False, True],
    }
    result = study(
        DRAKO | {"grid": grid, "target": {"dragon": "20%"}, "budget": 2000, "games": 500}
    )
    assert result.tables["proposal"].rows() == [("dragon_life.armour", "4", "2")]
    assert "No variant that was tried is shown to reach it; the nearest" in result.answer[0]
    assert "that misses the target" in result.answer[0]
    assert "Next, allow a wider choice" in result.answer[0]


def test_the_answer_names_the_flag_of_the_players_whose_games_cannot_tell():
    plan = DRAKO | {"ranges": {"dragon_life.armour": [3, 4]}, "budget": 2000, "agents": "scripted"}
    plan |= {"target": {"dragon": ["40%", "70%"]}, "stronger": "scripted:dwarf_fury=-100"}
    top = study(plan, stronger_games=30, games=500, threads=1).answer[0]
    assert re.findall(r"In (\d+) games", top) == ["500", "30"]
    assert re.search(r"try --stronger-games \d00\.$", top)


def test_the_answer_says_so_if_nothing_is_needed():
    target = {"target": {"outcome": "dragon", "rate": "85%"}, "tolerance": "7%"}
    result = study(DRAKO | {"ranges": {"dragon_life.armour": [3, 4]}, "budget": 2000} | target)
    assert "Change nothing." in result.answer[0]


@pytest.mark.parametrize("usual", [10_000, 60])
def test_no_proposal_rests_on_games_that_never_ended(usual):
    """The Federation wins no game that is cut off."""
    plan = {"game": "bang", "agents": "random", "stronger": [], "budget": 400, "games": 150}
    plan |= {"options": {"max_decisions": usual}, "grid": {"max_decisions": [40, 50]}}
    result = study(plan | {"target": {"federation": ["0%", "10%"]}}, threads=1)
    assert result.tables["proposal"].is_empty()
    assert "on target" not in result.tables["confirmation"]["verdict"]
    assert "were cut off unfinished" in " ".join(result.answer)


def test_the_sample_with_two_tables_is_played():
    result = study(SAMPLES / "study-ranges-v1.toml", threads=1)
    rows = result.tables["confirmation"].select("players", "outcome", "target").rows()
    assert rows[:4] == [
        (4, "colony_side", 0.33),
        (4, "cima", 0.15),
        (5, "colony_side", 0.45),
        (5, "cima", 0.15),
    ]
    alone = simulate("bang", games=20, seed=9, agents="random", num_players=5, bounty=2)
    assert alone.digest in result.tables["runs"]["digest"]


@pytest.mark.parametrize(
    ("more", "problem"),
    [
        ({"ranges": {}}, "ranges.*at least 1"),
        ({"ranges": {"hand_limit": [4, 5, 6]}}, r"\[lowest, highest\]"),
        ({"ranges": {"hand_limit": [8, 4]}}, r"\[lowest, highest\]"),
        ({"ranges": {"hand_limit": [4, 10**12]}}, "less than 400 apart"),
        ({"ranges": {"hand_limit": [4.5, 6]}}, "whole numbers"),
        ({"ranges": {"hand_limit": [4, 13]}}, "hand_limit = 13: .*1 to 12"),
        ({"ranges": {"hand_limit": [6, 6]}}, "changes nothing"),
        ({"ranges": {"fury": [False, False]}}, "twice"),
        ({"ranges": {"furry": [False]}}, "did you mean 'fury'"),
        ({"grid": {"fury": [False]}}, "a grid or ranges, not both"),
        ({"budget": 50}, "budget must be at least 139"),
        ({"stronger": "sarch"}, "sarch"),
        ({"players": 4}, "one size of table"),
        ({"target": {}}, "needs the rate of an outcome"),
        ({"target": {"cima": 0.5}}, "target outcome 'cima'"),
        ({"target": {"dragon": 50}}, 'target dragon: .*"100%"'),
        ({"target": {"dragon": [0.6, 0.4]}}, r"\[lowest, highest\]"),
        ({"target": {"dragon": 0.7, "dwarves": 0.7}}, "add up to at least 134%"),
        ({"target": {"dragon": 0.2, "dwarves": 0.2}}, "add up to at most 46%"),
        ({"game": "bang", "players": 4, "target": {"5": {"cima": 0.1}}}, "players does not list"),
        (
            {"game": "bang", "target": {"cima": 0.1}, "ranges": {"num_players": [4, 8]}},
            "as players",
        ),
        (
            {
                "ranges": {f"dwarf_life.{id}": [1, 30] for id in ("archer", "hunter", "berserker")}
                | {"dragon_life.armour": [0, 30]},
                "max_changes": 4,
            },
            "more than 50,000 variants",
        ),
    ],
)
def test_a_mistake_is_named_before_anything_is_played(tmp_path, more, problem):
    with pytest.raises(InputError, match=problem):
        study(DRAKO | {"ranges": {"fury": [False]}} | more, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_proposed_flags_play_the_proposed_game_with_the_files_own_options():
    options = {"new_cards.shot": {"like": "bang"}, "new_cards.shot.name": "Far, far", "Bounty": 1}
    plan = {"game": "bang", "agents": "random", "stronger": [], "players": 4, "options": options}
    plan |= {"ranges": {"new_cards.shot.copies": [1, 2], "colony_bonus": [7, 8]}}
    result = study(plan | {"target": {"colony_side": "99%"}, "budget": 400, "games": 99}, threads=1)
    flags = shlex.split(result.answer[1].removeprefix("To play it, add: "))
    typed = game_options("bang", None, flags[1::2])
    played = simulate("bang", games=99, seed=2, agents="random", **typed)
    assert played.outcomes["colony_side"]["rate"] == result.tables["confirmation"]["rate"][0]
    assert (typed["num_players"], typed["bounty"]) == (4, 1)
    assert typed["new_cards"]["shot"]["name"] == "Far, far"
