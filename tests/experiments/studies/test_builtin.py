"""The built-in studies, at a small size, against figures worked out from their own rows."""

import json
import re
from collections import Counter

import polars as pl
import pytest

from drakosim.content.cards import DWARF_DECK
from simcore.inputs.errors import InputError
from tablesim.experiments import load_run, simulate, study
from tablesim.experiments.bang.studies import nuke_odds
from tablesim.experiments.bang.studies.nuke_decks import Faces
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.studies.tables import only
from tests.support import SAMPLES

pytestmark = pytest.mark.usefixtures("no_charts")
RANDOM = {"agents": "random", "stronger": [], "threads": 1}
SCRIPTED = RANDOM | {"agents": "scripted"}


@pytest.mark.parametrize(
    ("deck", "fatal", "cards"),
    [("one_eighth", 12, 97), ("even", 15, 97), ("one_eighth", 15, 121), ("even", 19, 121)],
)
def test_the_exact_share_of_each_table_of_faces(deck, fatal, cards):
    shares = Faces({"faces": deck, "advanced_cards": cards > 97}).shares()
    assert (shares["deck_share"], shares["check_share"]) == (fatal / cards, fatal / (cards - 1))


def test_the_other_decks_have_even_suits_and_ranks_and_span_all_that_those_allow():
    fatal = {}
    for name, table in Faces({}).obeying().items():
        faces = [face for copies in table.values() for face in copies]
        suits, ranks = Counter(face[0] for face in faces), Counter(face[1:] for face in faces)
        assert (set(suits.values()), set(ranks.values())) == ({24, 25}, {7, 8})
        fatal[name] = Faces({"faces": table}).shares()["fatal_cards"]
    assert fatal == {"fewest": 0, "most": suits["S"], "on_blue": 12, "on_bang": 12}
    assert list(Faces({"faces": Faces({}).obeying()["on_bang"]}).fatal()) == ["bang"]


@pytest.mark.parametrize(
    ("low", "high", "verdict", "odds"),
    [
        (0.120, 0.126, "1 in 8", "about 1 time in 8"),
        (0.115, 0.126, "undecided", "about 1 time in 8 or 9"),
        (0.127, 0.15, "above 1 in 8", "about 1 time in 7 or 8"),
        (0.135, 0.2, "above 1 in 8", "between 1 time in 7 and 1 time in 5"),
        (0.1, 0.104, "below 1 in 8", "about 1 time in 10"),
    ],
)
def test_the_odds_are_as_exact_as_their_interval(low, high, verdict, odds):
    row = {"rate": (low + high) / 2, "rate_low": low, "rate_high": high}
    row |= {"games": 99, "fatal_cards": 12}
    assert (nuke_odds.verdict(row), nuke_odds.one_in(Wording(), row)) == (verdict, odds)


def brief(result):
    """The same, once its first paragraph is seen to have at most four sentences."""
    assert len(re.findall(r"\.(?: |$)", result.answer[0])) <= 4
    return result


def test_nuke(tmp_path):
    result = brief(study("nuke", games=64, out=tmp_path, **RANDOM))
    games = load_run(tmp_path, "random/one_eighth/basic").games
    row = only(result.tables["rates"], deck="one_eighth/basic")
    assert row["rate"] == games["nuke_explosions"].sum() / games["nuke_checks"].sum()
    assert result.answer[0].startswith("It depends on which cards get the spades 2 to 9")
    assert "print the spades 2 to 9 on 12 of the 97" in result.answer[1]
    causes = result.tables["causes"].filter(deck="one_eighth/basic")
    assert causes["contribution"].sum() == pytest.approx(row["rate"] - 12 / 96)
    for table in ("fates", "victims"):
        assert result.tables[table]["share"].sum() == pytest.approx(1)
    for variant in ("random/fatal_spades=0", "random/fewest"):
        assert load_run(tmp_path, variant).games["nuke_explosions"].sum() == 0


def test_factions(tmp_path):
    tables = brief(study("factions", games=32, out=tmp_path, **RANDOM)).tables
    keys = {"agents": "random", "rules": "basic", "players": 8}
    run = load_run(tmp_path, "random/8/basic")
    for role, won in run.seats.group_by("role").agg(pl.col("won").mean()).iter_rows():
        assert only(tables["roles"], **keys, role=role)["rate"] == pytest.approx(won)
    colony = pl.col("seat").filter(pl.col("role") == "colony").first().over("game")
    next_to_him = run.seats.filter((pl.col("seat") - colony) % 8 == 1, role="federation")
    row = only(tables["seats"], **keys, role="federation", seats_after_the_colony=1)
    assert row["rate"] == pytest.approx(next_to_him["won"].mean())
    early = run.seats.filter(pl.col("died_in_round").is_in([1, 2]))["game"].n_unique()
    row = only(tables["length"], **keys)
    assert (row["turns"], row["death_by_round_2_rate"]) == (run.games["turns"].mean(), early / 32)
    events, basic = (
        only(tables["factions"], **keys | {"rules": rules}, outcome="federation")["rate"]
        for rules in ("events", "basic")
    )
    row = only(tables["parts"], **keys | {"rules": "events"}, outcome="federation")
    assert row["difference"] == pytest.approx(events - basic)


def test_characters(tmp_path):
    tables = brief(study("characters", games=600, out=tmp_path, **RANDOM)).tables
    seats = load_run(tmp_path, "random/full").seats
    surplus = seats.with_columns(surplus=pl.col("won") - pl.col("won").mean().over("role"))
    expected = dict(surplus.group_by("character").agg(pl.col("surplus").mean()).iter_rows())
    effects = tables["characters"].filter(agents="random", ruleset="full")
    assert dict(effects.select("character", "effect").iter_rows()) == pytest.approx(expected)
    assert len(expected) == 34
    cells, is_small = tables["by_role"], pl.col("games") < 30
    row = only(cells, agents="random", ruleset="full", character="gato", role="zeon")
    zeon = surplus.filter(character="gato", role="zeon")
    assert row["effect"] == pytest.approx(zeon["surplus"].mean())
    said = cells.filter(is_small).select("p", "p_holm", "note").unique().rows()
    assert said == [(None, None, "too few games")]
    others = cells.filter(~is_small)
    assert (others["p_holm"].null_count(), others["note"].count()) == (0, 0)
    assert tables["runs"]["seed"].to_list() == [0, 0, 2]  # the best and the worst, played afresh


def test_drako(tmp_path):
    result = brief(study("drako", games=800, out=tmp_path, **SCRIPTED))
    assert result.tables["endings"]["rate"].sum() == pytest.approx(1)
    assert load_run(tmp_path, "scripted/no_nets").games["nets"].sum() == 0
    deck = load_run(tmp_path, "scripted/no_nets").manifest["options"]["dwarf_deck"]
    assert sum(deck.values()) == sum(DWARF_DECK.values())
    calm, usual = (load_run(tmp_path, f"scripted/{each}").games for each in ("no_fury", "default"))
    assert (calm["furies"].sum(), len(calm), len(usual)) == (0, 200, 800)
    gain = (calm["outcome"] == "dragon").mean() - (usual["outcome"][:200] == "dragon").mean()
    assert only(result.tables["worth"], change="no_fury")["difference"] == pytest.approx(gain)
    assert "it is known only for scripted players" in result.answer[0]


@pytest.mark.parametrize(
    "name",
    [
        "characters",
        "drako",
        *(pytest.param(n, marks=pytest.mark.extras) for n in ("nuke", "factions")),
    ],
)
def test_a_study_of_a_few_games_draws_no_conclusion_and_quotes_nothing(tmp_path, name):
    result = study(name, games=2, agents="random", stronger="scripted", threads=1, out=tmp_path)
    tested = [table for table in result.tables.values() if "p" in table.columns]
    assert {table[column].count() for table in tested for column in ("p", "p_holm")} == {0}
    assert set(result.tables["settled"]["verdict"]) == {"too few games"}
    assert "too few games" in result.answer[0]
    assert "%" not in " ".join(result.answer[:-1])


def test_a_study_is_played_at_the_table_that_options_give(tmp_path):
    options = {"num_players": 5, "colony_bonus": 0}
    result = study(
        "characters", games=40, out=tmp_path, **options, **RANDOM, **{"Card_Counts.NUKE": 4}
    )
    alone = simulate(
        "bang", games=40, agents="random", ruleset="full", card_counts={"nuke": 4}, **options
    )
    assert only(result.tables["runs"], variant="random/full")["digest"] == alone.digest
    assert "between 5 random players" in result.answer[0]
    assert "the Colony's extra life = 0, copies of Nuke = 4" in result.answer[-1]
    with pytest.raises(InputError, match=r"different study .*options"):
        study("characters", games=40, out=tmp_path, **RANDOM)


def test_a_table_without_a_role_has_no_rows_for_it():
    result = study("characters", games=12, num_players=4, character_pool=["gato", "none"], **RANDOM)
    assert set(result.tables["by_role"]["role"]) == {"colony", "federation", "cima"}
    assert set(result.tables["characters"]["games"]) == {12}


def test_a_new_character_is_ranked_among_the_others():
    giant = {"giant": {"like": "uraki", "life": 12, "name": {"en": "Tough {Uraki}"}}}
    result = study("characters", games=2000, num_players=4, new_characters=giant, **SCRIPTED)
    effects = result.tables["characters"].filter(ruleset="basic")
    assert (len(effects), effects.sort("effect")["character"][-1]) == (17, "giant")
    assert "the best is Tough {Uraki} (" in result.answer[0]
    assert "new characters = Tough {Uraki} (like Kuo Uraki, life 12)" in result.answer[-1]


@pytest.mark.extras
def test_the_nuke_is_followed_at_another_table():
    deck = {"card_counts": {"bang": 20, "nuke": 0}, "new_cards": {"bomb": {"like": "nuke"}}}
    tables = study("nuke", games=24, num_players=4, **deck, **RANDOM).tables
    assert tables["victims"]["seats_after_the_layer"].max() == 3
    assert only(tables["rates"], deck="even/basic", agents="random")["cards"] == 97 - 9 - 2


@pytest.mark.parametrize(
    ("name", "options", "problem"),
    [
        ("factions", {"num_players": 5}, "factions varies num_players itself"),
        ("factions", {"reveal_roles": "all"}, "varies reveal_roles"),
        ("factions", {"role_counts": {"zeon": 1, "cima": 2}}, "also plays .*num_players=5: role_c"),
        ("characters", {"Ruleset": "full"}, "varies ruleset"),
        ("characters", {"guest_characters": True}, "varies guest_characters"),
        ("characters", {"characters": ["gato"]}, "deals them at random"),
        ("characters", {"num_players": 9}, "4 to 8"),
        ("nuke", {"nuke_damage": 5}, "varies nuke_damage"),
        ("nuke", {"card_counts.nuke": 0}, "needs a nuke"),
        ("drako", {"dragon_life.armour": 5}, "varies dragon_life"),
        ("drako", {"num_players": 5}, "unknown option 'num_players'"),
        ("cards", {"shuffle_faces": True}, "one face in both games"),
        ("cards", {"roles": ["colony"]}, "role is dealt at random"),
        ("cards", {"starting_hand": 0}, "cannot be empty"),
        ("cards", {"lang": "fr"}, "unknown language"),
    ],
)
def test_an_option_that_a_study_cannot_honour_is_refused(tmp_path, name, options, problem):
    with pytest.raises(InputError, match=problem):
        study(name, out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


@pytest.mark.extras
def test_a_chart_is_a_file_of_its_folder_also_if_the_agent_is_a_path(tmp_path):
    found = study("factions", agents=str(SAMPLES / "bang-checkpoint.npz"), games=2, out=tmp_path)
    assert {path.stem for path in (tmp_path / "charts").iterdir()} == found.charts.keys()
    assert all(name.isidentifier() for name in found.charts)


def test_the_network_answers_by_default_and_a_folder_keeps_its_defaults(tmp_path):
    found = study("drako", games=2, out=tmp_path)
    assert set(found.tables["runs"]["agents"]) == {"neural_v3"}
    manifest = json.loads((tmp_path / "manifest.json").read_text("utf-8"))
    assert manifest["defaults"] == {"agents": ["neural"]}


@pytest.mark.parametrize(
    "other",
    [
        {"agents": "scripted"},
        {"games": 5},
        {"seed": 1},
        {"stronger": None},
        {"skill": True},
        {"quick": True},
    ],
    ids=str,
)
def test_a_call_with_other_flags_overwrites_nothing(tmp_path, other):
    flags = RANDOM | {"games": 2, "out": tmp_path}
    page = study("characters", **flags).report
    before = page.read_bytes()
    with pytest.raises(InputError, match="holds a different study"):
        study("characters", **flags | other)
    assert page.read_bytes() == before


@pytest.mark.parametrize(
    ("agents", "cause"), [(["neural", "search"], "one agent"), ("nerual", "nerual")]
)
def test_wrong_agents_are_refused_before_anything_is_written(tmp_path, agents, cause):
    with pytest.raises(InputError, match=cause):
        study("drako", agents=agents, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
