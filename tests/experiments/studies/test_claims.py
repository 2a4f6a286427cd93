"""Each kind of claim, and how often a whole report makes one where nothing differs."""

import re
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from scipy import stats

from bangsim.content.characters import Character
from bangsim.tally import Cause, Fate
from tablesim.experiments.bang.studies.nuke_decks import Faces
from tablesim.experiments.reports import sentences
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats import claims
from tablesim.experiments.stats.estimates import Difference, paired_difference
from tablesim.experiments.stats.intervals import Interval, Z, wilson
from tablesim.experiments.studies import api
from tablesim.experiments.studies.runs import Runs, Sample


def row(value, half, p_holm=1.0, name="difference", **more):
    ends = {name: value, f"{name}_low": value - half, f"{name}_high": value + half}
    return ends | {"p_holm": p_holm, "games": 1000} | more


@pytest.mark.parametrize(
    ("found", "lead", "trend"),
    [
        (row(0.2, 0.05, 0.01), "leads", "rising"),
        (row(0.02, 0.01, 0.01), "even", "settled"),
        (row(0.05, 0.045, 0.2), "undecided", "undecided"),
        (row(0, 0.01, None, note="unfinished games"), "unfinished games", "unfinished games"),
    ],
)
def test_a_verdict_needs_a_test_or_a_whole_interval(found, lead, trend):
    assert (claims.lead(found), claims.trend(found, 0.05)) == (lead, trend)


def test_a_hint_needs_a_low_p_and_many_games():
    rows = ({"p": p, "games": games} for p, games in ((0.02, 300), (0.2, 300), (0.02, 30)))
    assert [claims.is_hinted(each) for each in rows] == [True, False, False]


def test_the_games_that_would_tell_a_lead_mostly_do():
    games, rng = claims.games_to_tell(row(0.08, 0.14, games=200)), np.random.default_rng(0)
    wins = [rng.random(games) < 0.54 for _ in range(200)]
    level = claims.MAIN_SHARE * 0.05 / 2
    assert 0.65 < np.mean([paired_difference(won, ~won).p < level for won in wins]) < 0.95


@pytest.mark.parametrize(
    ("rate", "truncated", "verdict"),
    [(0.5, 0, "on target"), (0.5, 8, "undecided"), (0.56, 0, "off target"), (0.44, 8, "undecided")],
)
def test_a_target_is_met_or_missed_whoever_would_have_won_unfinished_games(
    rate, truncated, verdict
):
    found = row(rate, 0.025, name="rate", truncated=truncated)
    assert claims.against_band(found, 0.47, 0.53) == verdict


def test_unfinished_games_cannot_make_an_effect():
    clear = Difference(Interval(-0.005, -0.007, -0.003), 1e-6)
    assert claims.allowing_for(clear, 0) == clear
    assert claims.allowing_for(clear, 0.005).p == 1


def test_no_effect_needs_the_margin_and_else_says_what_could_hide():
    def said(*rows):
        return sentences.no_effect(Wording(), rows, "difference")

    assert said(row(0.005, 0.01)).startswith("it hardly matters")
    assert said(row(0.005, 0.01), row(0.041, 0.03)).endswith("rule out one of up to 8 points")


def test_a_winner_is_named_only_with_a_lead_over_all_others():
    def said(*values):
        rows = [row(v, 0.01, 0.01 if v else 1, card=f"c{n}") for n, v in enumerate(values)]
        return sentences.ranking(Wording(), rows, "difference", "card")

    assert said(0.07, 0.03, 0, 0) == "the best is c0 (+7 points)"
    assert said(0.07, 0.06, 0, 0) == "c0 (+7 points) and c1 (+6 points) share the top"
    assert said(0, 0, 0, 0).startswith("it hardly matters")
    assert said(*[0.07] * 7, *[0] * 7).endswith("c1 (+7 points) share the top with 5 others")
    assert said(0.02, 0, 0, 0, 0, -0.02) == (
        "those shown to be better than average include c0 (+2 points); those shown to be worse "
        "than average include c5 (-2 points); these games cannot tell which is best or worst"
    )


@pytest.mark.parametrize("tied", [2, 5, 16])
def test_the_best_are_seldom_parted_by_luck(tied):
    rng, parted = np.random.default_rng(tied), 0
    for _ in range(400):
        values = rng.normal(0, 0.01, 16) + 0.1 * (np.arange(16) < tied)
        rows = [row(value, Z * 0.01, 0.001) for value in values]
        parted += len(claims.top_group(rows, "difference", 1)) < tied
    assert parted / 400 <= 0.025


class Dice:
    """In place of a study's folder: every game is a throw of dice, whatever the rules and players.

    `tilt` gives the first outcome that much more, in every run but the first.
    """

    def __init__(self, seed, tilt):
        self.rng, self.tilt, self.samples = np.random.default_rng(seed), tilt, {}
        self.runner = SimpleNamespace(changed_agents=[])

    def sample(self, variant, job, agents, games):
        key = (
            str(job.setup.options.plain()),
            job.seating.name,
            job.seed,
            getattr(job.setup, "swap", 0),
        )
        if key not in self.samples:
            self.samples[key] = self._thrown(variant, job, games)
        return self.samples[key]

    def _thrown(self, variant, job, games):
        rng, ids, seats = self.rng, job.game.outcomes, len(job.setup.agent_names)
        outcome = rng.integers(len(ids), size=games) * (
            rng.random(games) >= self.tilt * bool(self.samples)
        )
        counts = {name: rng.poisson(2, games) for name in ("turns", "nuke_checks")}
        share = (
            Faces(job.setup.options.plain()).shares()["check_share"] if job.game.id == "bang" else 0
        )
        explosions = rng.binomial(counts["nuke_checks"], share)
        counts |= {"checks_by_plain": counts["nuke_checks"], "nuke_explosions": explosions}
        counts |= {"explosions_by_plain": explosions}
        zeros = dict.fromkeys(OTHER_COUNTS[job.game.id], np.zeros(games, int))
        frames = {
            "games": pl.DataFrame(zeros | counts | {"outcome": pl.Series(ids).gather(outcome)})
        }
        roles = rng.random((games, seats)).argsort() % len(job.game.roles)
        dealt = rng.random((games, len(CHARACTERS))).argsort()[:, :seats]
        frames["seats"] = pl.DataFrame(
            {
                "role": pl.Series(job.game.roles).gather(roles.ravel()),
                "character": CHARACTERS.gather(dealt.ravel()),
                "won": (roles % len(ids) == outcome[:, None]).ravel(),
            }
        ).with_columns(died_in_round=0, turns=1)
        wins = {id: int((outcome == number).sum()) for number, id in enumerate(ids)}
        rates = {
            id: dict(zip(("count", "rate", "low", "high"), (won, *wilson(won, games)), strict=True))
            for id, won in wins.items()
        }
        totals = {name: int(column.sum()) for name, column in (zeros | counts).items()}
        result = SimpleNamespace(env="", agents=job.seating.name, seed=job.seed, digest=variant)
        vars(result).update(
            games=games,
            truncated=0,
            outcomes=rates,
            totals=totals,
            options=job.setup.options.plain(),
        )
        return Sample(
            variant, result, SimpleNamespace(scan=lambda table="games": frames[table].lazy())
        )


CHARACTERS = pl.Series(Character.ids()[1:17])
OTHER_COUNTS = {
    "drako": ["escaped", "slain"],
    "bang": [
        *("rounds", "deaths", "nukes_laid", "nuke_kills"),
        *(f"{count}_by_{cause}" for count in ("checks", "explosions") for cause in Cause.ids()),
        *(f"nukes_{fate}" for fate in Fate.ids()),
        *(f"explosions_at_{seat}" for seat in range(8)),
    ],
}
CLAIM = re.compile(
    r"(is|are) ahead|the (best|worst) is|share the|shown to (be|move)|is still|is reversed"
    r"|takes the win rate|changes .* by [+-]|Change the|nearest changes"
)
GRID = {"game": "drako", "grid": {"hand_limit": [4, 5, 6], "fury": [True, False]}}


def share_with_a_claim(monkeypatch, question, reports, quick, tilt=0.0):
    monkeypatch.setattr(Runs, "logs", lambda *_: [])
    flags = {"agents": "random", "stronger": "scripted"} | ({"quick": True} if quick else {})
    chosen, claimed = api._choose(question, flags, {}, {}), 0
    for seed in range(reports):
        report = api._report(chosen, Dice(seed, tilt), Wording())
        frames = [table.frame for section in report.sections for table in section.tables]
        is_marked = any((frame["p_holm"] < 0.05).any() for frame in frames if "p_holm" in frame)
        claimed += is_marked or bool(CLAIM.search(" ".join(report.answer)))
    return claimed / reports


def test_where_nothing_differs_at_most_one_report_in_twenty_claims_anything(monkeypatch):
    assert share_with_a_claim(monkeypatch, "drako", 40, quick=True) <= 0.05


@pytest.mark.extras
def test_so_it_is_over_every_kind_of_study(monkeypatch):
    """The dear ones are too few to judge alone, unless one of them is far off."""
    studies = [(name, 40, True) for name in ("characters", "factions", "nuke", "cards")]
    studies += [
        ("drako", 100, False),
        (GRID, 200, True),
        (GRID | {"target": {"dragon": "60%"}}, 100, True),
    ]
    reports = np.array([study[1] for study in studies])
    claimed = reports * [share_with_a_claim(monkeypatch, *study) for study in studies]
    assert claimed.sum() <= 0.05 * reports.sum()
    assert (claimed <= stats.binom.ppf(0.95, reports, 0.05)).all()


def test_where_something_differs_the_same_simulation_sees_the_claims(monkeypatch):
    assert share_with_a_claim(monkeypatch, "drako", 5, quick=True, tilt=0.4) == 1
