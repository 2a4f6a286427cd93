"""A user's own study."""

import re

import pytest

from bangsim.options import Options
from drakosim.content.cards import DRAGON_DECK
from simcore.inputs.errors import InputError
from tablesim.experiments import load_run, simulate, study
from tablesim.experiments.runs.store.replays import job_of
from tablesim.experiments.studies.balance.finder import BalanceStudy
from tablesim.experiments.studies.from_file import CustomStudy
from tablesim.experiments.studies.plan import SearchPlan, read_plan
from tests.support import ROOT, SAMPLES

pytestmark = pytest.mark.usefixtures("no_charts")

CLEAN = """game = "bang"
agents = "random"
games = 50
[options]
ruleset = "full"
card_counts = { nuke = 3, jail = 1 }
[grid]
card_counts.nuke = [0, 3]
reveal_roles = ["none", "all"]
[target]
outcome = "cima"
rate = 0.1
"""
AS_TYPED = """Game = "BANG"
agents =\xa0" Random"
games\u3000= 50
target.Outcome = "Cima"
target.rate = "10 %"
[Options]
RuleSet = "Full"
card_counts = { "核彈運送" = 3, JAIL = 1 }
[Grid]
Card_Counts.核彈運送 = [0, 3]
reveal_roles = ["None", "ALL"]
"""
DRAKO = {"game": "drako", "agents": "random", "games": 200}


def checked(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "study.toml"
    path.write_bytes(text.encode(encoding))
    return CustomStudy(read_plan(path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, encoding):
    typed = checked(tmp_path, AS_TYPED.replace("\n", "\r\n"), encoding)
    assert typed.identity() == checked(tmp_path, CLEAN).identity()
    assert typed.plan.agents == ["random"]
    assert typed.baseline.name == "reveal_roles=none,card_counts.nuke=3"
    assert typed.variants[0].options["card_counts"] == {"nuke": 0, "jail": 1}


def test_a_dotted_key_changes_one_card_and_a_table_is_the_whole_deck(tmp_path):
    def deck(lines):
        variant = checked(tmp_path, f'game = "drako"\n{lines}').variants[-1]
        return variant.options["dragon_deck"]

    assert deck("[options]\ndragon_deck.bite1+move2 = 1") == DRAGON_DECK | {"bite1+move2": 1}
    assert deck('options.dragon_deck."fly" = 1') == DRAGON_DECK | {"fly": 1}
    assert deck("[grid.dragon_deck]\nfly = [1]") == DRAGON_DECK | {"fly": 1}
    assert deck("[options]\ndragon_deck.fly = 1\ndragon_deck = { fly = 9 }") == {"fly": 1}
    assert deck("[options.dragon_deck]\nfly = 9") == {"fly": 9}
    assert deck("[grid]\ndragon_deck = [{ fire1 = 9 }, { fly = 9 }]") == {"fly": 9}


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ("gmaes = 5", "gmaes.*did you mean 'games'"),
        ("games = -5", "games.*whole number"),
        ("games = 5\nprecision = 0.01", "not both"),
        ("games = 5\nGames = 6", "TOML|twice"),
        ("precision = 5", "precision.*from 0.0001 to 0.2"),
        ("precision = nan", "precision"),
        ("agents = []", "agents"),
        ('agents = ["random", "scirpted"]', "unknown agent 'scirpted'"),
        ('agents = ["random", "Random"]', "random_v1 twice"),
        ("[options]\nfurry = true", "furry.*did you mean 'fury'"),
        ("[grid]\nhand_limit = [6, 99]", "variant hand_limit=99: .*1 to 12"),
        ("[grid]\nhand_limit = 6", "hand_limit needs a list"),
        ("[grid]\nhand_limit = []", "hand_limit needs a list"),
        ("[grid]\nhand_limit = [6, 6]", "twice"),
        ("[grid]\ndwarf_life.wizard = [1]", "wizard"),
        ("[grid]\ndwarf_life.archer = [1]\ndwarf_life.弓箭手 = [2]", "archer twice"),
        (f"[grid]\nhand_limit = {[6] * 99}\nstarting_hand = {[4] * 99}", "9801 variants"),
        ("games = 900_000_000", "1,800,000,000 games"),
        ('[target]\noutcome = "cima"\nrate = 0.5', "target outcome 'cima'"),
        ('[target]\noutcome = "dragon"\nrate = 50', 'rate.*"100%"'),
        ('stronger = "sarch"\n[target]\noutcome = "dragon"\nrate = 0.5', "sarch"),
        ("[grid", "not valid TOML"),
    ],
)
def test_a_mistake_is_named_before_anything_is_played(tmp_path, lines, problem):
    path = tmp_path / "study.toml"
    path.write_text(f'game = "drako"\n{lines}\n', encoding="utf-8")
    with pytest.raises(InputError, match=problem):
        study(path, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("question", "more", "problem"),
    [
        ("nukes", {}, "did you mean 'nuke'"),
        ("missing.toml", {}, "cannot read"),
        (5, {}, "a name, a path or a dict"),
        ({}, {}, "game: it is missing"),
        ("drako", {"games": 0}, "games"),
        ("drako", {"stronger": "sarch"}, "sarch"),
        (DRAKO, {"skill": True}, "built-in"),
        (DRAKO, {"fury": False}, r"put 'fury' in the file's \[options\]"),
        (DRAKO, {"stronger": "search"}, "has no target"),
        (DRAKO | {"format_version": 2, "new_key": 1}, {}, "format version 2.*upgrade"),
    ],
)
def test_a_wrong_question_is_refused(question, more, problem):
    with pytest.raises(InputError, match=problem):
        study(question, **more)


def test_the_sample_of_a_study_file_is_played(tmp_path):
    study(SAMPLES / "study-v1.toml", out=tmp_path)
    job = job_of(tmp_path, "random_v1/dragon_life.armour=3")
    assert (job.seed, job.setup.options.fury) == (7, False)


@pytest.mark.parametrize(
    "path", sorted((ROOT / "experiments").glob("*.toml")), ids=lambda p: p.name
)
def test_an_example_file_is_a_valid_study(path):
    plan = read_plan(path).model_copy(update={"agents": ["random"], "stronger": []})
    planned = BalanceStudy(plan).space if isinstance(plan, SearchPlan) else CustomStudy(plan)
    assert len(planned.variants) > 1


def test_variants_are_the_games_of_simulate_compared_one_by_one(tmp_path):
    plan = DRAKO | {"seed": 3, "grid": {"dragon_life.armour": [0, 4]}}
    outcomes = study(plan, out=tmp_path).tables["outcomes"]
    weak, usual = outcomes.filter(outcome="dragon").to_dicts()
    alone = simulate("drako", games=200, seed=3, agents="random", dragon_life={"armour": 0})
    assert weak["rate"] == alone.outcomes["dragon"]["rate"]
    assert weak["difference"] == pytest.approx(weak["rate"] - usual["rate"])
    assert weak["difference_high"] < 0
    assert weak["p"] < weak["p_holm"] < 0.05
    assert usual["difference"] is None
    row = load_run(tmp_path).games.row(250, named=True)
    assert job_of(tmp_path, row["variant"]).play(row["game"], 1)["digest"][0] == row["digest"]
    assert study(plan, out=tmp_path).tables["outcomes"].equals(outcomes)
    with pytest.raises(InputError, match=r"different study .*fury"):
        study(plan | {"options": {"fury": False}}, out=tmp_path)


def test_a_pilot_on_its_own_seed_fixes_the_number_of_games():
    result = study({"game": "drako", "agents": "random", "precision": 0.02})
    pilot, main = result.tables["runs"].to_dicts()
    assert pilot["seed"] != main["seed"]
    row = result.tables["outcomes"].row(0, named=True)
    assert 0.016 < (row["rate_high"] - row["rate_low"]) / 2 <= 0.02


def test_the_variant_nearest_the_target_is_confirmed_on_fresh_seeds_and_by_stronger_agents():
    grid = {"dragon_life.armour": [30, 0, 20, 10]}
    target = {"outcome": "dragon", "rate": 0}
    result = study(DRAKO | {"grid": grid, "target": target}, stronger="scripted", stronger_games=30)
    assert result.tables["ranking"]["distance"].is_sorted()
    assert "0.0% for the dragon is “the dragon's armour = 0”" in result.answer[0]
    assert "misses" in result.answer[2]
    last = result.tables["confirmation"].row(-1, named=True)
    assert (last["agents"], last["variant"], last["games"]) == (
        "scripted",
        "dragon_life.armour=0",
        30,
    )
    assert result.tables["runs"]["seed"].to_list() == [0] * 4 + [2] * 4


def test_truncated_games_are_shown_apart():
    result = study(
        {"game": "bang", "agents": "random", "games": 9, "options": {"max_decisions": 1}}
    )
    changed = result.tables["outcomes"].filter(variant="changed")
    assert changed.select("rate", "truncated").rows() == [(0, 9)] * 3
    assert result.answer[-1].startswith("Truncated games")


def test_the_baseline_is_the_printed_game_wherever_the_grid_lists_it():
    grid = {"card_counts.bang": [24, 29], "character_life.mora": [3, 4]}
    baseline = CustomStudy(read_plan({"game": "bang", "agents": "random", "grid": grid})).baseline
    assert baseline.name == "card_counts.bang=29,character_life.mora=4"


def test_options_without_a_grid_are_compared_with_the_default_game(tmp_path):
    result = study(DRAKO | {"options": {"dragon_life.armour": 20}}, out=tmp_path)
    usual = simulate("drako", games=200, agents="random").outcomes["dragon"]["rate"]
    assert f"changed game. The win rate of the dragon goes from {usual:.1%} to" in result.answer[0]
    assert result.answer[2] == "Here the changed game has the dragon's armour = 20."
    assert re.search(r"\+.* for the dragon and -.* for the dwarves.*games last", result.answer[3])
    assert [variant.name for variant in CustomStudy(read_plan(DRAKO)).variants] == ["default"]


@pytest.mark.filterwarnings("ignore:the option .* does nothing")
def test_a_change_that_touches_no_game_is_pointed_out(tmp_path):
    grid = {"character_life": [{}, {"char": 12}]}
    result = study(DRAKO | {"game": "bang", "grid": grid}, out=tmp_path)
    assert result.answer[-1].endswith("goes differently with “each character's life = #2”.")
    assert "#2 stands for Char Aznable&#39;s life = 12" in result.report.read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "table"),
    [
        ({"num_players": 4, "colony_bonus": 3}, (4, "basic")),
        ({"Ruleset": "Full", "num_players": 5, "bounty": 0}, (5, "full")),
        ({"num_players": 4, "card_counts.bang": 29}, (4, "basic")),
        ({"num_players": 4}, (7, "basic")),
        ({"num_players": 4, "ruleset": "full"}, (7, "basic")),
        ({"bounty": 0}, (7, "basic")),
    ],
)
def test_the_baseline_keeps_the_table_unless_that_is_the_whole_change(options, table):
    planned = CustomStudy(read_plan({"game": "bang", "agents": "random", "options": options}))
    expected = Options(num_players=table[0], ruleset=table[1])
    assert [variant.name for variant in planned.variants] == ["default", "changed"]
    assert planned.baseline.setup.options == expected


@pytest.mark.parametrize("baseline", ["default", "baseline"], ids=["new folder", "older folder"])
def test_a_change_is_compared_at_its_own_table(tmp_path, monkeypatch, baseline):
    plan = DRAKO | {"game": "bang", "options": {"num_players": 4, "colony_bonus": 3}}
    if baseline == "baseline":
        with monkeypatch.context() as as_released:
            as_released.setattr("tablesim.experiments.studies.grid._TABLE", ())
            study(plan, out=tmp_path)
    for _ in range(2):
        result = study(plan, out=tmp_path)
        usual, changed = result.tables["outcomes"].filter(outcome="colony_side").to_dicts()
        four = simulate("bang", games=200, agents="random", num_players=4)
        assert (usual["variant"], usual["rate"]) == (baseline, four.outcomes["colony_side"]["rate"])
        assert changed["difference"] == pytest.approx(changed["rate"] - usual["rate"])
        assert "Here the default game has players = 4." in result.answer


def test_a_few_games_neither_tell_variants_apart_nor_miss_a_target():
    grid, target = {"dragon_life.armour": [0, 30]}, {"outcome": "dragon", "rate": 0}
    result = study(DRAKO | {"games": 9, "grid": grid, "target": target, "stronger": []})
    assert result.tables["confirmation"]["misses_target"].to_list() == [None, None]
    assert all("too few games" in line for line in result.answer[2:])


def test_a_target_gives_the_tables_that_it_gave_when_it_was_released():
    grid = {"dragon_life.armour": [3, 4, 5], "dwarf_life.berserker": [5, 6]}
    plan = DRAKO | {"grid": grid, "target": {"outcome": "dragon", "rate": "80%"}}
    tables = study(plan, stronger="scripted_v1", stronger_games=20).tables
    assert tables["confirmation"].select("variant", "rate", "misses_target").rows() == [
        ("dragon_life.armour=3,dwarf_life.berserker=5", 0.805, False),
        ("dragon_life.armour=3,dwarf_life.berserker=6", 0.79, False),
        ("dragon_life.armour=4,dwarf_life.berserker=6", 0.8, False),
        ("dragon_life.armour=3,dwarf_life.berserker=5", 0.6, True),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        '[options.new_cards.大補給]\nlike = "supply_2"\nname = { en = "Big" }',
        '[Options.New_Cards.大補給] # mine\nLike = "Supply_2"\nname.en = "Big"',
        '[options.new_cards]\n大補給.like = "supply_2"\n大補給.name.en = "Big"',
        '[options]\nnew_cards.大補給.like = "supply_2"\nnew_cards.大補給.name.en = "Big"',
    ],
)
def test_a_file_defines_a_card_and_varies_it(tmp_path, lines):
    path, grid = tmp_path / "study.toml", "[grid]\nnew_cards.大補給.amount = [2, 6]"
    path.write_text(f'game = "bang"\nagents = "random"\ngames = 10\n{lines}\n{grid}', "utf-8")
    result = study(path, threads=1)
    card = {"like": "supply_2", "amount": 6}
    alone = simulate("bang", games=10, agents="random", new_cards={"大補給": card})
    assert result.tables["runs"]["digest"][-1] == alone.digest
    assert "new cards = Big (like Supply 2)" in result.answer[1]
    assert "“Big's amount = 2”" in result.answer[2]


@pytest.mark.extras
def test_a_bare_name_is_the_latest_version_and_the_report_says_which():
    plan = DRAKO | {
        "games": 2,
        "grid": {"fury": [False]},
        "target": {"outcome": "dragon", "rate": 0},
    }
    result = study(plan, stronger=["neural", "neural_v1"], stronger_games=2, threads=1)
    assert result.tables["runs"]["agents"].to_list()[-2:] == ["neural_v2", "neural_v1"]
    assert "neural_v2 is a trained neural network" in result.answer[1]


@pytest.mark.parametrize(
    "question",
    ["drako", DRAKO, DRAKO | {"target": {"outcome": "dragon", "rate": 0.5}, "stronger": []}],
)
def test_games_for_no_stronger_agent_get_a_warning(question):
    with pytest.warns(UserWarning, match="stronger_games does nothing"):
        study(question, games=2, quick=True, stronger_games=5)


def test_stronger_agents_in_a_file_without_a_target_get_a_warning():
    with pytest.warns(UserWarning, match="without a target"):
        study(DRAKO | {"games": 2, "stronger": "search"})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("gams = 4", r"a\.toml: unknown key 'gams'"),
        ("agents = []", r"a\.toml: agents: it must have at least 1 entry, not \[\]$"),
    ],
)
def test_a_fault_in_a_file_is_named_in_plain_words(tmp_path, line, message):
    (tmp_path / "a.toml").write_text(f'game = "drako"\n{line}\n')
    with pytest.raises(InputError, match=message):
        read_plan(tmp_path / "a.toml")
