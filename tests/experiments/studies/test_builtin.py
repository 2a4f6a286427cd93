"""The built-in studies, at a small size, against figures worked out from their own rows."""

import polars as pl
import pytest

from drakosim.content.cards import DWARF_DECK
from simcore.inputs.errors import InputError
from tablesim.experiments import load_run, simulate, study
from tablesim.experiments.bang.studies import nuke_odds
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.runs.store.replays import job_of
from tablesim.experiments.stats.estimates import Difference
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.studies import skill
from tablesim.experiments.studies.variants import only
from tests.support import SAMPLES

pytestmark = pytest.mark.usefixtures("no_charts")


@pytest.mark.parametrize(
    ("deck", "fatal", "cards"),
    [("one_eighth", 12, 97), ("even", 15, 97), ("one_eighth", 15, 121), ("even", 19, 121)],
)
def test_the_exact_share_of_each_table_of_faces(deck, fatal, cards):
    shares = nuke_odds.exact_shares({"faces": deck, "advanced_cards": cards > 97})
    assert (shares["deck_share"], shares["check_share"]) == (fatal / cards, fatal / (cards - 1))


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (0.121, 0.123, "1 in 8"),
        (0.119, 0.126, "undecided"),
        (0.128, 0.14, "undecided"),
        (0.131, 0.14, "above 1 in 8"),
        (0.1, 0.119, "below 1 in 8"),
    ],
)
def test_a_rate_is_judged_against_the_margin(low, high, verdict):
    assert nuke_odds.verdict(Interval((low + high) / 2, low, high), 10) == verdict
    assert nuke_odds.verdict(Interval((low + high) / 2, low, high), 9) == "too few games"


def test_nuke(tmp_path):
    result = study("nuke", games=32, out=tmp_path, threads=1)
    games = load_run(tmp_path, "scripted/even/basic").games
    row = only(result.tables["rates"], deck="even/basic", agents="scripted")
    assert row["rate"] == games["nuke_explosions"].sum() / games["nuke_checks"].sum()
    assert f"1 time in {1 / row['rate']:.1f}." in result.answer[0]
    assert f"{row['rate']:.2%}" in result.answer[2]
    causes = result.tables["causes"].filter(deck="even/basic", agents="scripted")
    assert causes["contribution"].sum() == pytest.approx(row["rate"] - 15 / 96)
    for table in ("fates", "victims"):
        assert result.tables[table].filter(agents="random")["share"].sum() == pytest.approx(1)
    assert set(result.tables["fatal_spades"]["fatal_spades"]) == set(range(14))
    assert load_run(tmp_path, "random/fatal_spades=0").games["nuke_explosions"].sum() == 0
    first, second = (job_of(tmp_path, f"scripted/even/table-{n}").setup.options for n in (1, 2))
    assert first.faces != second.faces
    assert nuke_odds.exact_shares(first.plain())["fatal_cards"] == 15


def test_factions(tmp_path):
    tables = study("factions", games=32, out=tmp_path, threads=1).tables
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
    tables = study("characters", games=300, out=tmp_path, threads=1).tables
    seats = load_run(tmp_path, "random/full").seats
    surplus = seats.with_columns(surplus=pl.col("won") - pl.col("won").mean().over("role"))
    expected = dict(surplus.group_by("character").agg(pl.col("surplus").mean()).iter_rows())
    effects = tables["characters"].filter(agents="random", ruleset="full")
    assert dict(effects.select("character", "effect").iter_rows()) == pytest.approx(expected)
    assert len(expected) == 34
    row = only(tables["by_role"], agents="random", ruleset="full", character="gato", role="zeon")
    zeon = surplus.filter(character="gato", role="zeon")
    assert row["effect"] == pytest.approx(zeon["surplus"].mean())


def test_drako_with_a_stronger_agent(tmp_path):
    stronger = {"stronger": "scripted_v1", "stronger_games": 10}
    result = study("drako", games=32, out=tmp_path, threads=1, **stronger)
    assert result.tables["endings"].filter(agents="scripted")["rate"].sum() == pytest.approx(1)
    assert load_run(tmp_path, "scripted/no_nets").games["nets"].sum() == 0
    assert load_run(tmp_path, "scripted/no_fury").games["furies"].sum() == 0
    deck = job_of(tmp_path, "scripted/no_nets").setup.options.dwarf_deck
    assert sum(deck.values()) == sum(DWARF_DECK.values())
    sides = result.tables["sides"]
    assert sides["games"].to_list() == [32, 32, 10, 32, 32, 10, 10, 10, 10]
    assert only(sides, played_by="scripted", against="random")["rate"] > 0.8
    assert only(sides, played_by="random", against="scripted")["rate"] < 0.3
    assert "With scripted_v1 players" in result.answer[-1]


def test_a_claim_needs_to_pass_holms_correction():
    down, up = Interval(-0.1, -0.2, -0.01), Interval(0.1, 0.01, 0.2)
    family = {"a": Difference(down, 0.001), "b": Difference(up, 0.03), "c": Difference(up, 0.04)}
    verdicts = [claim.verdict for claim in skill.signed_claims(family)]
    assert verdicts == ["negative", "undecided", "undecided"]


def test_the_answer_tells_a_changed_conclusion_from_too_few_games():
    verdicts = pl.DataFrame(
        {
            "claim": ["a", "b", "c"] * 2,
            "agents": ["scripted"] * 3 + ["search"] * 3,
            "verdict": ["positive"] * 3 + ["negative", "positive", "undecided"],
            "games": 400,
            "detectable": 0.07,
        }
    )
    assert skill.what_changes(Wording(), verdicts, "search") == (
        "With search players in place of scripted ones, the conclusion changes for a (negative, "
        "not positive); the conclusion holds for b; 400 games cannot decide c (7.0 "
        "percentage points could be missed)."
    )


def test_an_open_claim_is_told_with_its_own_number_of_games():
    verdicts = pl.DataFrame(
        {
            "claim": ["a", "b"] * 2,
            "agents": ["scripted"] * 2 + ["search"] * 2,
            "verdict": ["positive", "positive", "undecided", "positive"],
            "games": [400, 600] * 2,
            "detectable": 0.07,
        }
    )
    assert "; 400 games cannot decide a" in skill.what_changes(Wording(), verdicts, "search")


def test_deciding_what_scripted_games_left_open_is_no_changed_conclusion():
    verdicts = pl.DataFrame(
        {"agents": ["scripted", "search"], "verdict": ["undecided", "positive"]}
    ).with_columns(claim=pl.lit("a"), games=400, detectable=0.07)
    assert skill.what_changes(Wording(), verdicts, "search").endswith(
        "first reached for a (positive)."
    )


def test_a_cell_of_a_few_games_says_so_and_establishes_nothing(tmp_path):
    result = study("characters", quick=True, out=tmp_path, threads=1)
    cells, is_small = result.tables["by_role"], pl.col("games") < 10
    said = cells.filter(is_small).select("p", "p_holm", "note").unique().rows()
    assert said == [(None, None, "too few games")]
    others = cells.filter(~is_small)
    assert (others["p_holm"].null_count(), others["note"].count()) == (0, 0)
    alike = cells.filter(pl.col("rate").is_in([0.0, 1.0]), pl.col("games") < 20)
    assert (alike["effect_high"] - alike["effect_low"]).min() > 0.15
    assert "too few games" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name",
    [
        "characters",
        "drako",
        *(pytest.param(n, marks=pytest.mark.extras) for n in ("nuke", "factions")),
    ],
)
def test_a_study_of_a_few_games_draws_no_conclusion(name):
    result = study(name, games=4, stronger="scripted_v1", stronger_games=4, threads=1)
    tested = [table for table in result.tables.values() if "p" in table.columns]
    assert {table[column].count() for table in tested for column in ("p", "p_holm")} == {0}
    verdicts = {*result.tables["skill"]["verdict"], *result.tables["settled"]["verdict"]}
    assert verdicts == {"too few games"}


def test_a_study_is_played_at_the_table_that_options_give(tmp_path):
    options = {"num_players": 5, "colony_bonus": 0}
    result = study("characters", games=40, out=tmp_path, **options, **{"Card_Counts.NUKE": 4})
    alone = simulate("bang", games=40, ruleset="full", card_counts={"nuke": 4}, **options)
    assert only(result.tables["runs"], variant="scripted/full")["digest"] == alone.digest
    assert result.answer[0].startswith("Among 5 scripted players")
    assert "the Colony's extra life = 0, copies of Nuke = 4" in result.answer[1]
    with pytest.raises(InputError, match=r"different study .*options"):
        study("characters", games=40, out=tmp_path)


def test_a_table_without_a_role_has_no_rows_for_it():
    result = study("characters", games=12, num_players=4, character_pool=["gato", "none"])
    assert set(result.tables["by_role"]["role"]) == {"colony", "federation", "cima"}
    assert set(result.tables["characters"]["games"]) == {12}


def test_a_new_character_is_ranked_among_the_others():
    giant = {"giant": {"like": "uraki", "life": 12, "name": {"en": "Tough {Uraki}"}}}
    result = study("characters", games=500, num_players=4, new_characters=giant, threads=1)
    effects = result.tables["characters"].filter(agents="scripted", ruleset="basic")
    assert (len(effects), effects.sort("effect")["character"][-1]) == (17, "giant")
    assert "the best character to be dealt is Tough {Uraki}," in result.answer[0]
    assert "new characters = Tough {Uraki} (like Kuo Uraki, life 12)" in result.answer[1]


@pytest.mark.extras
def test_the_nuke_is_followed_at_another_table():
    deck = {"card_counts": {"bang": 20, "nuke": 0}, "new_cards": {"bomb": {"like": "nuke"}}}
    tables = study("nuke", games=24, num_players=4, **deck).tables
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


@pytest.mark.parametrize(
    ("name", "table"),
    [("nuke", "rates"), ("factions", "factions"), ("characters", "characters"), ("drako", "worth")],
)
def test_other_agents_give_the_answer_beside_the_usual_ones(name, table):
    found = study(name, agents="neural", games=2, threads=1)
    agents = found.tables[table]["agents"].unique(maintain_order=True)
    assert agents.to_list() == ["neural", "scripted", "random"]
    assert "neural_v2" in found.answer[1]
    assert any(" neural play" in line for line in found.answer)


@pytest.mark.extras
def test_a_chart_is_a_file_of_its_folder_also_if_the_agent_is_a_path(tmp_path):
    found = study("factions", agents=str(SAMPLES / "bang-checkpoint.npz"), games=2, out=tmp_path)
    assert {path.stem for path in (tmp_path / "charts").iterdir()} == found.charts.keys()
    assert all(name.isidentifier() for name in found.charts)
    assert "factions_scripted" in found.charts


def test_the_answer_is_from_the_games_of_its_agents(tmp_path):
    found = study("drako", agents="neural_v1", games=20, out=tmp_path, stronger="neural_v1")
    rate = simulate("drako", games=20, agents="neural_v1").outcomes["dragon"]["rate"]
    assert f"Between neural_v1 players the dragon wins {rate:.0%}" in found.answer[0]
    assert only(found.tables["ladder"], agents="neural_v1")["estimate"] == rate
    with pytest.raises(InputError, match="it was begun with agents = 'neural_v1'"):
        study("drako", games=20, out=tmp_path, stronger="neural_v1")


@pytest.mark.parametrize(
    ("agents", "cause"), [(["neural", "search"], "one agent"), ("nerual", "nerual")]
)
def test_wrong_agents_are_refused_before_anything_is_written(tmp_path, agents, cause):
    with pytest.raises(InputError, match=cause):
        study("drako", agents=agents, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
