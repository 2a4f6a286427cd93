"""What the tally says of nukes is what the log says."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from bangsim.content.cards import Card
from bangsim.tally import Cause, Fate
from simcore.play.match import Match
from tablesim.experiments.bang.studies.nuke import ideal_share
from tablesim.experiments.runs.play.job import Job

BENDERS = ["keith", "seabook", "garahau", "lockon", "delaz"]


def tally_of(games, **options):
    return Job.of("bang", "random", 0, options).play(0, games)["tally"]


def nukes_in(log, players):
    """Fates, and explosions by seat. Each nuke has a face of its own."""
    fates, seats, holder, layer = Counter(), Counter(), {}, {}
    ends = {
        "nuke_explodes": "exploded",
        "destroy": "destroyed",
        "take": "taken",
        "discard": "discarded",
    }
    for event in log:
        kind, card = event["event"], event.get("card") or ""
        if kind == "lay" and card.startswith("nuke:"):
            holder[card] = layer[card] = event["seat"]
        elif kind == "nuke_holds":
            holder[card] = event["other"]
        elif kind in ends and card in holder:
            fates[ends[kind]] += 1
            seats[(holder.pop(card) - layer[card]) % players] += kind == "nuke_explodes"
        elif kind in ("death", "ghost_leaves"):
            for held in [card for card, seat in holder.items() if seat == event["seat"]]:
                fates["holder_died"] += 1
                del holder[held]
    fates["game_over"] = len(holder)
    return [fates[fate] for fate in Fate.ids()], [seats[seat] for seat in range(8)]


def test_fates_and_victims_are_those_of_the_log():
    options = {"ruleset": "full", "characters": BENDERS, "card_counts": {"nuke": 6}}
    job = Job.of("bang", "random", 0, options)
    tallies = job.play(0, 40)["tally"]
    for number, tally in enumerate(tallies):
        match = Match(job.setup, 0, number)
        while not match.over:
            match.step(job.seating.decide(match))
        assert (list(tally["nukes"]), list(tally["explosions_at"])) == nukes_in(match.log(), 7)
    assert tallies["nukes"].sum(axis=0).all()


def test_the_parts_add_up_in_every_game_also_a_truncated_one():
    tally = tally_of(1000, ruleset="full", characters=BENDERS, max_decisions=200)
    assert (tally["nukes"].sum(axis=1) == tally["nukes_laid"]).all()
    assert (tally["checks_by"].sum(axis=1) == tally["nuke_checks"]).all()
    assert (tally["explosions_by"].sum(axis=1) == tally["nuke_explosions"]).all()
    assert (tally["seats"]["turns"].sum(axis=1) == tally["turns"]).all()


@pytest.mark.parametrize("character", ["none", "keith", "seabook", "garahau"])
def test_a_cause_is_counted_only_where_it_is_at_the_table(character):
    checks = tally_of(200, characters=[character], character_pool=["none"])["checks_by"].sum(axis=0)
    assert {cause.id for cause in Cause if checks[cause]} == {"plain", character} - {"none"}


def test_loyalty_never_and_misfortune_always_gives_a_spade():
    tally = tally_of(300, events=True, nuke_ranks=list(range(1, 14)))
    checks, explosions = tally["checks_by"].sum(axis=0), tally["explosions_by"].sum(axis=0)
    assert explosions[Cause.LOYALTY] == 0 < checks[Cause.LOYALTY]
    assert explosions[Cause.MISFORTUNE] == checks[Cause.MISFORTUNE] > 0


def test_a_lone_undisturbed_nuke_explodes_as_the_formula_says():
    """Nothing can kill or take, and hands hold few of the cards, so checks are nearly fair."""
    counts = dict.fromkeys(Card.ids(), 0) | {"nuke": 1, "missed": 52, "shield": 0, "evade": 52}
    tally = tally_of(
        300,
        num_players=4,
        card_counts=counts,
        shuffle_faces=True,
        character_pool=["none"],
        nuke_damage=0,
        max_decisions=1500,
    )
    p = tally["nuke_explosions"].sum() / tally["nuke_checks"].sum()
    seen = tally["explosions_at"].sum(axis=0)[:4]
    ideal = np.array([ideal_share(p, seat, 4) for seat in range(4)])
    assert seen / seen.sum() == pytest.approx(ideal, abs=0.035)
    assert stats.chisquare(seen).pvalue < 0.001  # there are enough of them to tell it from flat
