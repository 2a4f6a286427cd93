"""The study of the cards, and the swap that it rests on."""

import pickle
from collections import Counter

import polars as pl
import pytest

from drakosim.content.cards import DRAGON_DECK
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents.failure import let_move
from tablesim.agents.seating import Seating
from tablesim.experiments import load_run, simulate, study
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.runs.play.swaps import SwappedSetup, swaps_of
from tablesim.experiments.studies.builtin.card_fates import Fate
from tablesim.experiments.studies.tables import only
from tablesim.games import game_named, own_part
from tests.support import small_decks

pytestmark = pytest.mark.usefixtures("no_charts")
BIG_SUPPLY = {"big_supply": {"like": "supply_2", "copies": 4, "amount": 8, "name": "Big Supply"}}
SMALL_DECKS = small_decks(dragon_deck={"bite3": 6, "move1": 6}, dwarf_deck={"axe2": 9, "move1": 9})
SCRIPTED = {"agents": "scripted", "stronger": [], "threads": 1}


def hands(game, log):
    return own_part(game_named(game), "experiments.studies:CARDS").hands(log)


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
    for number, swap in enumerate(swaps_of(setup)):
        usual = Match(setup, 5, number)
        swapped = Match(SwappedSetup(setup.game, setup.options.plain(), swap), 5, number)
        first = next(card for seat, card in first_draws(swapped) if seat == swap.seat)
        assert first.partition(":")[0] == swap.card
        moved = sum(a != b for a, b in zip(places(usual), places(swapped), strict=True))
        assert moved in (0, 2)
        assert list(usual.core.roles) == list(swapped.core.roles)


def test_swapped_deals_are_those_that_begin_with_the_card_by_chance():
    """With 1 shield in 4 cards on top, each other place has the second one a third of the time."""
    options = small_decks(dragon_deck={"shield": 2, "fly": 2}) | {"starting_hand": 4}
    setup = Setup(game_named("drako"), options)
    swap = next(each for each in swaps_of(setup) if each.card == "shield")
    swapped = SwappedSetup(setup.game, options, swap)
    hands = ([card for _, card in first_draws(Match(swapped, 0, n))[:4]] for n in range(600))
    second = Counter(hand.index("shield", 1) for hand in hands)
    assert [second[place] for place in (1, 2, 3)] == pytest.approx([200] * 3, abs=35)


def test_a_swap_reaches_a_worker():
    setup = Setup(game_named("drako"), {})
    swapped = SwappedSetup(setup.game, {}, swaps_of(setup)[0])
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
        position, held = match.position(), hands(game, match.log()).held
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
    assert hands("bang", log).at_the_end() == {
        (0, "cover", Fate.PLAYED): 1,
        (0, "duel", Fate.THROWN_AWAY): 1,
        (0, "rob", Fate.LOST): 1,
        (0, "bang", Fate.PLAYED): 1,
        (0, "jail", Fate.KEPT): 1,
        (1, "rob", Fate.KEPT): 1,
    }


def test_a_cards_figures_are_those_of_the_stored_games(tmp_path):
    options = {"num_players": 4, "new_cards": BIG_SUPPLY, **SMALL_DECKS}
    result = study("cards", games=24, out=tmp_path, **options, **SCRIPTED)
    worth, by_role, usage = (result.tables[name] for name in ("worth", "by_role", "usage"))
    assert Counter(worth["role"]) == {"any": 23, "dragon": 2, "dwarves": 2}
    seats = load_run(tmp_path).seats.filter(seat=0)
    wins = {
        card: seats.filter(variant=f"scripted/bang/{card}")["won"].cast(int) * 1.0
        for card in worth.filter(game="bang")["card"]
    }
    copies = dict(worth.filter(game="bang").select("card", "copies").iter_rows())
    gain = wins["duel"] - sum(wins[card] * copies[card] for card in wins) / sum(copies.values())
    assert only(worth, card="duel")["effect"] == pytest.approx(gain.mean())
    as_federation = gain.filter(seats.filter(variant="scripted/bang")["role"] == "federation")
    row = only(by_role, card="duel", role="federation")
    assert (row["games"], row["effect"]) == (
        len(as_federation),
        pytest.approx(as_federation.mean()),
    )
    totals = usage.select(pl.sum_horizontal("^.*_share$")).to_series()
    assert totals.to_list() == pytest.approx([1] * 27)
    assert only(usage, card="big_supply")["played_share"] > only(usage, card="nuke")["played_share"]
    by_copies = {8: [], 10: []}
    for variant in result.tables["runs"].filter(pl.col("variant").str.contains("drako/copies"))[
        "variant"
    ]:
        run = load_run(tmp_path, variant)
        by_copies.get(run.manifest["options"]["dwarf_deck"]["axe2"], []).append(run.games)
    fewer, more = (pl.concat(games) for games in by_copies.values())
    change = ((more["outcome"] == "dragon").mean() - (fewer["outcome"] == "dragon").mean()) / 2
    assert only(result.tables["copies"], card="axe2")["difference"] == pytest.approx(change)
    longer = (more["turns"].mean() - fewer["turns"].mean()) / 2
    assert only(result.tables["length"], card="axe2")["turns_gained"] == pytest.approx(longer)


@pytest.mark.extras
def test_a_strong_card_stands_out_and_a_copy_does_what_one_deck_shows():
    result = study("cards", games=1000, num_players=4, new_cards=BIG_SUPPLY, **SCRIPTED)
    assert "As a starting card in BANG!, the best is Big Supply" in " ".join(result.answer)
    fewer, more = (
        simulate("drako", games=6000, agents="scripted", dragon_deck=DRAGON_DECK | {"shield": n})
        for n in (4, 6)
    )
    alone = (more.outcomes["dragon"]["rate"] - fewer.outcomes["dragon"]["rate"]) / 2
    row = only(result.tables["copies"], role="dragon", card="shield")
    assert 0 < row["difference_low"] < alone < row["difference_high"]
