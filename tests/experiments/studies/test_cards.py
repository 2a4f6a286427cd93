"""The study of the cards, and the swap that it rests on."""

import pickle
from collections import Counter

import polars as pl
import pytest

from simcore.inputs.errors import InputError
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents.failure import let_move
from tablesim.agents.seating import Seating
from tablesim.experiments import load_run, study
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.runs.play.swaps import SwappedSetup
from tablesim.experiments.runs.store.replays import replay_of
from tablesim.experiments.studies.builtin.card_fates import Fate, Hands, fates_in
from tablesim.experiments.studies.builtin.cards import holdings
from tablesim.experiments.studies.variants import only
from tablesim.games import game_named

pytestmark = pytest.mark.usefixtures("no_charts")
BIG_SUPPLY = {"big_supply": {"like": "supply_2", "copies": 4, "amount": 8, "name": "Big Supply"}}
SMALL_DECKS = {"dragon_deck": {"bite3": 6, "move1": 6}, "dwarf_deck": {"axe2": 9, "move1": 9}}


def first_draws(match):
    return [(event["seat"], event["card"]) for event in match.log() if event["event"] == "draw"]


def places(match):
    """The card at each place of the hands as dealt, and of the decks."""
    table = match.table
    if match.game.id == "bang":
        return [card for _, card in first_draws(match)] + list(table.piles[: table.deck_size])
    decks = [card for side in table.sides for card in side.deck[: side.deck_size]]
    return [card for _, card in first_draws(match)] + decks


def test_a_swap_deals_its_card_first_and_moves_at_most_one_other(game):
    setup = Setup(
        game_named(game),
        {"character_pool": ["none"], "new_cards": BIG_SUPPLY} if game == "bang" else {},
    )
    for number, holding in enumerate(holdings(setup)):
        usual = Match(setup, 5, number)
        swapped = Match(SwappedSetup(setup.game, setup.options.plain(), holding.swap), 5, number)
        first = next(card for seat, card in first_draws(swapped) if seat == holding.seat)
        assert first.partition(":")[0] == holding.swap.card
        moved = sum(a != b for a, b in zip(places(usual), places(swapped), strict=True))
        assert moved in (0, 2)
        assert list(usual.core.roles) == list(swapped.core.roles)


def test_swapped_deals_are_those_that_begin_with_the_card_by_chance():
    """With 1 shield in 4 cards on top, each other place has the second one a third of the time."""
    options = {"dragon_deck": {"shield": 2, "fly": 2}, "starting_hand": 4}
    setup = Setup(game_named("drako"), options)
    swap = next(each.swap for each in holdings(setup) if each.swap.card == "shield")
    swapped = SwappedSetup(setup.game, options, swap)
    hands = ([card for _, card in first_draws(Match(swapped, 0, n))[:4]] for n in range(600))
    second = Counter(hand.index("shield", 1) for hand in hands)
    assert [second[place] for place in (1, 2, 3)] == pytest.approx([200] * 3, abs=35)


def test_a_swap_reaches_a_worker():
    setup = Setup(game_named("drako"), {})
    swapped = SwappedSetup(setup.game, {}, holdings(setup)[0].swap)
    here, there, usual = (
        Job(each, "random", 0).play(0, 20)["digest"].tolist()
        for each in (swapped, pickle.loads(pickle.dumps(swapped)), setup)
    )
    assert here == there != usual


@pytest.mark.parametrize("games", [4, pytest.param(150, marks=pytest.mark.extras)])
def test_the_hands_that_a_log_gives_are_the_real_ones(game, options, games):
    setup = Setup(game_named(game), options)
    seating = Seating(setup, "random")
    for number in range(games):
        match = Match(setup, 0, number)
        while not match.over:
            let_move(match, seating)
        position, held = match.position(), Hands(match.log()).held
        seats = position.get("seats") or [position["dragon"], position["dwarves"]]
        for seat, player in enumerate(seats):
            if game == "drako" or player["life"] > 0:
                assert sorted(held[seat]) == sorted(player["hand"]), (number, seat)


def test_each_card_in_a_hand_meets_one_fate():
    def event(kind, card=None, seat=0, **more):
        return {"event": kind, "seat": seat, "card": card, **more}

    log = [
        *(event("draw", card) for card in ("bang:S2", "cover:S3", "duel:S4", "rob:S5", "jail:S6")),
        event("lay", "cover:S3", other=0),
        event("discard", "cover:S3"),
        event("discard", "duel:S4"),
        event("take", "rob:S5", seat=1, other=0, **{"from": "hand"}),
        event("play", "bang:S2", other=1),
        event("death"),
        event("discard", "jail:S6"),
    ]
    assert fates_in(log) == {
        (0, "cover", Fate.PLAYED): 1,
        (0, "duel", Fate.THROWN_AWAY): 1,
        (0, "rob", Fate.LOST): 1,
        (0, "bang", Fate.PLAYED): 1,
        (0, "jail", Fate.KEPT): 1,
        (1, "rob", Fate.KEPT): 1,
    }


def test_a_cards_worth_is_a_paired_difference_of_stored_games(tmp_path):
    options = {"num_players": 4, "new_cards": BIG_SUPPLY, **SMALL_DECKS}
    result = study("cards", games=24, out=tmp_path, threads=1, **options)
    worth, by_role, usage = (result.tables[name] for name in ("worth", "by_role", "usage"))
    assert Counter(worth["role"]) == {"any": 23, "dragon": 2, "dwarves": 2}
    with_it, without = (
        load_run(tmp_path, variant).seats.filter(seat=0)
        for variant in ("scripted/bang/duel", "scripted/bang")
    )
    gain = with_it["won"].cast(int) - without["won"].cast(int)
    assert only(worth, card="duel")["effect"] == pytest.approx(gain.mean())
    as_federation = gain.filter(without["role"] == "federation")
    row = only(by_role, card="duel", role="federation")
    assert (row["games"], row["effect"]) == (
        len(as_federation),
        pytest.approx(as_federation.mean()),
    )
    dwarves = load_run(tmp_path, "scripted/dwarves/axe2").games["outcome"] == "dwarves"
    assert only(worth, card="axe2")["rate"] == pytest.approx(dwarves.mean())
    totals = usage.select(pl.sum_horizontal("^.*_share$")).to_series()
    assert totals.to_list() == pytest.approx([1] * 27)
    assert only(usage, card="big_supply")["played_share"] > only(usage, card="nuke")["played_share"]
    with pytest.raises(InputError, match="swapped card"):
        replay_of(tmp_path, 0, "scripted/bang/duel")


@pytest.mark.extras
def test_worths_weighted_by_copies_add_up_to_nothing_and_a_strong_card_stands_out():
    decks = {"dragon_deck": {"bite3": 10, "move1": 20}, "dwarf_deck": {"axe2": 15, "move1": 15}}
    result = study("cards", games=1500, num_players=4, new_cards=BIG_SUPPLY, **decks)
    worth = result.tables["worth"]
    means = worth.group_by("role").agg(
        (pl.col("effect") * pl.col("copies")).sum() / pl.sum("copies")
    )
    assert means["effect"].abs().max() < 0.02
    assert "BANG! the best card to start with is Big Supply" in result.answer[0]
    assert "For Drako's dragon the best card to start with is Bite 3" in result.answer[0]
