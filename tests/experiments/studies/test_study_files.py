"""A user's own study."""

import json
import re
import shutil

import pytest

from bangsim.options import Options
from drakosim.content.cards import DRAGON_DECK
from simcore.inputs.errors import InputError
from tablesim.experiments import load_run, simulate, study
from tablesim.experiments.runs.store.replays import replay_of
from tablesim.experiments.studies.balance.finder import BalanceStudy
from tablesim.experiments.studies.from_file import Comparison
from tablesim.experiments.studies.plan import SearchPlan, read_plan
from tablesim.experiments.studies.tables import only
from tests.support import ROOT, SAMPLES, tablesim

pytestmark = pytest.mark.usefixtures("no_charts")

CLEAN = """game = "bang"
agents = "random"
stronger = []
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
Stronger = []
target.Outcome = "Cima"
target.rate = "10 %"
[Options]
RuleSet = "Full"
card_counts = { "核彈運送" = 3, JAIL = 1 }
[Grid]
Card_Counts.核彈運送 = [0, 3]
reveal_roles = ["None", "ALL"]
"""
DRAKO = {"game": "drako", "agents": "random", "games": 200, "stronger": []}


def checked(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "study.toml"
    path.write_bytes(text.encode(encoding))
    return (
        BalanceStudy(plan) if isinstance(plan := read_plan(path), SearchPlan) else Comparison(plan)
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, encoding):
    typed = checked(tmp_path, AS_TYPED.replace("\n", "\r\n"), encoding)
    assert typed.identity() == checked(tmp_path, CLEAN).identity()
    assert typed.ladder.main.agents == "random"
    options = typed.identity()["variants"]["reveal_roles=none,card_counts.nuke=0"]
    assert options["card_counts"] == {"nuke": 0, "jail": 1}


def test_a_dotted_key_changes_one_card_and_a_table_is_the_whole_deck(tmp_path):
    def deck(lines):
        variant = checked(
            tmp_path, f'game = "drako"\nagents = "random"\nstronger = []\n{lines}'
        ).variants[-1]
        return variant.options["dragon_deck"]

    assert deck("[options]\ndragon_deck.bite1+move2 = 1") == DRAGON_DECK | {"bite1+move2": 1}
    assert deck('options.dragon_deck."fly" = 1') == DRAGON_DECK | {"fly": 1}
    assert deck("[grid.dragon_deck]\nfly = [1]") == DRAGON_DECK | {"fly": 1}
    assert deck("[options]\ndragon_deck.fly = 1\ndragon_deck = { fly = 9, fire1 = 19 }") == {
        "fly": 1,
        "fire1": 19,
    }
    assert deck("[options.dragon_deck]\nfly = 19") == {"fly": 19}
    assert deck("[grid]\ndragon_deck = [{ fire1 = 19 }, { fly = 19 }]") == {"fly": 19}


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
        ("games = 900_000_000\n[options]\nfury = false", "1,800,000,000 games"),
        ('[target]\noutcome = "cima"\nrate = 0.5', "target outcome 'cima'"),
        ('[target]\noutcome = "dragon"\nrate = 50', 'dragon.*"100%"'),
        ("[options.dragon_deck]\nfly = 6", "would leave 6 of 38"),
        ("variants.calm = 1", "variants.'calm' needs a name .* and a table"),
        ("[variants.calm]\nfurry = false", "variant 'calm': .*did you mean 'fury'"),
        ("[variants.a]\nfury = false\n[variants.b]\nFury = false", "variant a twice"),
        ("[variants.a]\nfury = false\n[grid]\nhand_limit = [5]", "not both"),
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
        (DRAKO, {"fury": False}, r"put 'fury' in the file's \[options\]"),
        (DRAKO | {"format_version": 2, "new_key": 1}, {}, "format version 2.*upgrade"),
    ],
)
def test_a_wrong_question_is_refused(question, more, problem):
    with pytest.raises(InputError, match=problem):
        study(question, **more)


def test_the_sample_of_a_study_file_is_played(tmp_path):
    study(SAMPLES / "study-v1.toml", out=tmp_path)
    manifest = load_run(tmp_path, "round-1/random_v1/dragon_life.armour=3").manifest
    assert (manifest["seed"], manifest["options"]["fury"]) == (17, False)


@pytest.mark.parametrize(
    "path", sorted((ROOT / "experiments").glob("*.toml")), ids=lambda p: p.name
)
def test_an_example_file_is_a_valid_study(path):
    plan = read_plan(path).model_copy(update={"agents": ["random"], "stronger": []})
    planned = BalanceStudy(plan).space if isinstance(plan, SearchPlan) else Comparison(plan)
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
    assert len(replay_of(tmp_path, row["game"], row["variant"]).actions) == row["decisions"]
    assert study(plan, out=tmp_path).tables["outcomes"].equals(outcomes)
    with pytest.raises(InputError, match=r"different study .*fury"):
        study(plan | {"options": {"fury": False}}, out=tmp_path)


def test_a_pilot_on_its_own_seed_fixes_the_number_of_games():
    result = study({"game": "drako", "agents": "random", "precision": 0.02}, stronger=[])
    pilot, main = result.tables["runs"].to_dicts()
    assert pilot["seed"] != main["seed"]
    row = result.tables["outcomes"].row(0, named=True)
    assert 0.016 < (row["rate_high"] - row["rate_low"]) / 2 <= 0.02


def test_named_designs_add_to_the_options_and_go_by_their_names(tmp_path):
    path = tmp_path / "designs.toml"
    path.write_text(
        """game = "drako"
agents = "scripted"
stronger = []
games = 300
variants.Calm.fury = false
[options.dragon_life]
legs = 2
[variants."Thick skin".dragon_life]
armour = 7
""",
        encoding="utf-8",
    )
    result = study(path, threads=1)
    assert result.tables["length"]["variant"].to_list() == ["default", "Thick skin", "Calm"]
    alone = simulate("drako", games=300, agents="scripted", dragon_life={"legs": 2, "armour": 7})
    assert result.tables["length"]["digest"][1] == alone.digest
    assert "“Thick skin” takes the win rate of the dragon from about" in result.answer[0]
    assert "Here “Thick skin” has the dragon's armour = 7." in result.answer


def test_a_new_character_gets_a_verdict_in_each_design():
    ace = {"new_characters.ace": {"like": "uraki", "life": 4}}
    pool = {"num_players": 4, "character_pool": ["ace", "uraki", "none"]}
    designs = {
        "tough": {"new_characters": {"ace": {"life": 9}}},
        "frail": {"new_characters.ace.life": 1},
    }
    plan = {"game": "bang", "games": 400, "options": ace | pool, "variants": designs}
    result = study(plan, agents="scripted", stronger=[], threads=1)
    assert re.search(
        r"“tough”, ace is too strong by .*“frail”, ace is too weak by", result.answer[0]
    )
    assert result.tables["characters"]["variant"].to_list() == ["default", "tough", "frail"]


def test_new_content_is_counted_and_what_never_took_effect_is_said_first():
    ace = {"life": 4, "ability": [{"when": "turn_starts", "do": "draw", "amount": 1}]}
    options = {"new_characters": {"ace": ace}, "characters": ["ace"]}
    options |= {"new_cards": {"ghost": {"like": "bang", "copies": 0}}}
    result = study(DRAKO | {"game": "bang", "games": 40, "options": options}, threads=1)
    assert result.answer[0].startswith("Ghost never took effect in 40 games")
    alone = simulate("bang", games=40, agents="random", **options).totals["took_effect:ace.1"]
    assert only(result.tables["took_effect"], content="ace.1")["times_per_game"] == alone / 40
    assert "turn_starts" not in " ".join(result.answer)


def test_an_ability_is_counted_in_the_games_in_which_its_character_was_dealt(tmp_path):
    ace = {"life": 4, "ability": [{"when": "turn_starts", "do": "draw", "amount": 1}]}
    options = {"new_characters": {"ace": ace}, "new_cards": {"shot": {"like": "bang", "copies": 9}}}
    plan = DRAKO | {"game": "bang", "games": 80, "options": options, "stronger": []}
    tables = study(plan, threads=1, out=tmp_path).tables
    dealt = only(tables["characters"], character="ace")["games"]
    total = simulate("bang", games=80, agents="random", **options).totals["took_effect:ace.1"]
    row = only(tables["took_effect"], content="ace.1")
    assert row["games"] == dealt < only(tables["took_effect"], content="shot")["games"] == 80
    assert row["times_per_game"] == pytest.approx(total / dealt)
    assert "each of these programs" not in (tmp_path / "report.html").read_text("utf-8")


def test_content_that_is_idle_in_one_design_is_pointed_out():
    designs = {"none": {"new_cards.shot": {"like": "bang", "copies": 0}}}
    options = {"new_cards": {"shot": {"like": "bang", "copies": 9}}}
    result = study(DRAKO | {"game": "bang", "games": 9, "options": options, "variants": designs})
    assert result.answer[0].startswith("With “none”, shot never took effect in 9 games")
    assert "Here “none” has new cards = shot (like BANG!, copies 0)." in result.answer


@pytest.mark.parametrize(
    "lines",
    [
        'deck = "d.csv"',
        '[options]\nDeck = "d.csv"',
        'variants.a.deck = "d.csv"',
        'grid.deck = ["d.csv"]',
    ],
)
def test_a_deck_sheet_lies_beside_its_study_file(tmp_path, lines):
    deck = DRAGON_DECK | {"fly": 9}
    (tmp_path / "d.csv").write_text(tablesim("deck", "drako", "--set", "dragon_deck.fly=9").stdout)
    planned = checked(tmp_path, f'game = "drako"\nagents = "random"\nstronger = []\n{lines}')
    assert planned.variants[-1].options["dragon_deck"] == deck


def test_games_for_no_stronger_agent_are_refused():
    with pytest.raises(InputError, match="stronger_games does nothing"):
        study(DRAKO, games=2, stronger_games=5)


def test_truncated_games_are_shown_apart():
    result = study(DRAKO | {"game": "bang", "games": 40, "options": {"max_decisions": 1}})
    changed = result.tables["outcomes"].filter(variant="changed")
    assert changed.select("rate", "truncated").rows() == [(0, 40)] * 3
    assert (changed["p"].count(), result.truncated) == (0, 40)
    assert "too many games never ended to tell" in result.answer[0]
    assert "40 of them were cut off unfinished" in result.answer[0]


def test_the_baseline_is_the_printed_game_wherever_the_grid_lists_it():
    grid = {"card_counts.bang": [24, 29], "character_life.mora": [3, 4]}
    baseline = Comparison(read_plan(DRAKO | {"game": "bang", "grid": grid})).baseline
    assert baseline.name == "card_counts.bang=29,character_life.mora=4"


def test_options_without_a_grid_are_compared_with_the_default_game(tmp_path):
    result = study(DRAKO | {"options": {"dragon_life.armour": 20}}, out=tmp_path)
    usual = simulate("drako", games=200, agents="random").outcomes["dragon"]["rate"]
    said = re.search(
        r"the changed game takes the win rate of the dragon from about (\d+)% to", result.answer[0]
    )
    assert int(said[1]) == pytest.approx(100 * usual, abs=2.5)
    assert result.answer[1] == "Here the changed game has the dragon's armour = 20."
    assert [variant.name for variant in Comparison(read_plan(DRAKO)).variants] == ["default"]


@pytest.mark.filterwarnings("ignore:the option .* does nothing")
def test_a_change_that_touches_no_game_is_pointed_out(tmp_path):
    grid = {"character_life": [{}, {"char": 12}]}
    result = study(DRAKO | {"game": "bang", "grid": grid}, out=tmp_path)
    assert result.answer[-2].endswith("goes differently with “each character's life = #2”.")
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
    planned = Comparison(read_plan(DRAKO | {"game": "bang", "options": options}))
    expected = Options(num_players=table[0], ruleset=table[1])
    assert [variant.name for variant in planned.variants] == ["default", "changed"]
    assert planned.baseline.setup.options == expected


def as_version_1(folder, **keys):
    """Its own manifest as the first release wrote it."""
    path = folder / "manifest.json"
    manifest = json.loads(path.read_text("utf-8")) | {"format_version": 1, "target": None}
    manifest = {key: manifest[key] for key in manifest.keys() - {"defaults", "skill", "quick"}}
    path.write_text(json.dumps(manifest | keys), "utf-8")


def test_an_older_folder_whose_baseline_sat_at_another_table_gets_the_right_one(
    tmp_path, monkeypatch
):
    plan = {"game": "bang", "agents": "random", "games": 20}
    plan |= {"options": {"num_players": 4, "colony_bonus": 3}}
    with monkeypatch.context() as as_released:
        as_released.setattr("tablesim.experiments.studies.grid._TABLE", ())
        study(plan, out=tmp_path)
    as_version_1(tmp_path)
    for _ in range(2):
        result = study(plan, out=tmp_path)
        usual, changed = result.tables["outcomes"].filter(outcome="colony_side").to_dicts()
        four = simulate("bang", games=20, agents="random", num_players=4)
        assert (usual["variant"], usual["rate"]) == (
            "baseline",
            four.outcomes["colony_side"]["rate"],
        )
        assert changed["difference"] == pytest.approx(changed["rate"] - usual["rate"])
        assert "Here the default game has players = 4." in result.answer


def test_an_older_folder_resumes_with_the_agents_and_sizes_that_were_its_defaults(tmp_path):
    plan = {"game": "drako", "options": {"fury": False}}
    begun = study(plan | {"agents": ["scripted", "random"], "games": 12}, out=tmp_path / "file")
    as_version_1(tmp_path / "file")
    plan |= {"stronger": [], "stronger_games": 9}  # which did nothing without a target
    assert study(plan, out=tmp_path / "file").tables["runs"].equals(begun.tables["runs"])
    begun = study("drako", agents="scripted", games=12, out=tmp_path / "drako")
    as_version_1(tmp_path / "drako", agents=None)
    assert study("drako", out=tmp_path / "drako").tables["runs"].equals(begun.tables["runs"])
    with pytest.raises(InputError, match="its agents is 'scripted', not 'neural'"):
        study("drako", agents="neural", out=tmp_path / "drako")


def test_a_folder_names_no_code_to_run(tmp_path):
    (tmp_path / "theirs.py").write_text("raise SystemExit")
    study({"game": "drako", "games": 2}, agents="random", out=tmp_path / "out")
    path = tmp_path / "out" / "manifest.json"
    theirs = {"defaults": {"stronger": [f"{tmp_path / 'theirs.py'}:agent"]}}
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | theirs), "utf-8")
    result = study({"game": "drako", "games": 2}, agents="random", out=tmp_path / "out")
    assert result.tables["runs"]["agents"].to_list() == ["random_v1"]


def test_an_older_grid_with_a_target_goes_on_as_a_search(tmp_path):
    plan = DRAKO | {"games": 12, "grid": {"fury": [True, False]}}
    study(plan, out=tmp_path)
    target = {"outcome": "dragon", "rate": 0.85}
    as_version_1(tmp_path, target=target, stronger={"agents": [], "games": 200})
    assert "proposal" in study(plan | {"target": target}, out=tmp_path).tables
    assert len(load_run(tmp_path, "random/fury=false").games) == 12


def test_the_sample_of_todays_folder_goes_on(tmp_path):
    out = shutil.copytree(SAMPLES / "study_v2", tmp_path / "study")
    digest = load_run(out).games["digest"].to_list()
    study({"game": "drako", "agents": "random_v1", "games": 3}, out=out)
    assert load_run(out).games["digest"].to_list() == digest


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
    path.write_text(
        f'game = "bang"\nagents = "random"\ngames = 10\nstronger = []\n{lines}\n{grid}', "utf-8"
    )
    result = study(path, threads=1, out=tmp_path / "out")
    card = {"like": "supply_2", "amount": 6}
    alone = simulate("bang", games=10, agents="random", new_cards={"大補給": card})
    assert result.tables["runs"]["digest"][-1] == alone.digest
    assert "new cards = Big (like Supply 2)" in result.answer[-1]
    assert "Big&#39;s amount = 6" in result.report.read_text("utf-8")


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
