"""Any game with decks: what a copy of a card does, what starting with it is worth, and its fate."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.linalg import block_diag, hadamard

from simcore.game import Game, Plain
from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.experiments.reports.content import columns
from tablesim.experiments.runs.play.swaps import Swap, swaps_of
from tablesim.experiments.stats import estimates
from tablesim.experiments.stats.estimates import Difference, Values
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.studies.builtin import cards_report
from tablesim.experiments.studies.builtin.card_fates import Fate, Hands
from tablesim.experiments.studies.builtin.definition import Builtin
from tablesim.experiments.studies.ladder import Figure, Ladder, Sizes
from tablesim.experiments.studies.names import ANY_ROLE
from tablesim.experiments.studies.runs import Runs, Sample
from tablesim.experiments.studies.tables import Rows, noted, telling_outcomes, tested
from tablesim.games import own_part

_MOST_FOLLOWED = 500  # games whose logs are read, which is done in Python
_COPIES_SEED = 100  # added to the study's, for the first pair of decks
_COPIES_GAMES = 20  # all the pairs of decks together get this many times `games` deals
Pair = tuple[Sample, Sample]


class Deck(NamedTuple):
    role: str
    """Who draws from it, or `ANY_ROLE`."""
    option: str
    """The table that has its cards' copies."""


class Cards(NamedTuple):
    """A game's `CARDS`."""

    decks: Sequence[Deck]
    """By the seat that gets their first card."""
    hands: type[Hands]
    check: Callable[[Setup], None]
    """Refuses the options with which a starting card cannot be swapped."""
    together: int
    """How many cards' copies change in one deck. Their effects must be small enough to add up."""


class Holding(NamedTuple):
    deck: Deck
    swap: Swap

    @property
    def keys(self) -> Plain:
        return {"role": self.deck.role, "card": self.swap.card}


def _cards_of(game: Game) -> Cards:
    cards: Cards = own_part(game, "experiments.studies:CARDS")
    return cards


def _holdings(setup: Setup) -> list[Holding]:
    return [Holding(_cards_of(setup.game).decks[swap.seat], swap) for swap in swaps_of(setup)]


def _steps(game: Game, cards: int) -> Values:
    """For each pair of decks, which cards have a copy more in the first, and so fewer in the other.

    The columns are orthogonal, so one game tells of several cards. Their signs are flipped at
    random, or the first deck would have more of everything.
    """
    dice, together = random.Random(0), _cards_of(game).together
    sizes = [min(together, cards - start) for start in range(0, cards, together)]
    steps = block_diag(*(hadamard(1 << (size - 1).bit_length())[:, :size] for size in sizes))
    return np.asarray(steps * [1 if dice.random() < 0.5 else -1 for _ in range(cards)])


def _with_steps(setup: Setup, cards: Sequence[Holding], steps: Values) -> Plain:
    settings = [
        (f"{card.deck.option}.{card.swap.card}", card.swap.copies + step)
        for card, step in zip(cards, steps.tolist(), strict=True)
    ]
    return setup.game.with_settings(setup.options.plain(), settings)


def _check(setup: Setup) -> None:
    _cards_of(setup.game).check(setup)
    cards = _holdings(setup)
    try:
        for steps in (sign * row for row in _steps(setup.game, len(cards)) for sign in (1, -1)):
            setup.game.parse_options(_with_steps(setup, cards, steps))
    except InputError as error:
        raise InputError(f"the study cards also plays a copy more and fewer: {error}") from None


def _pair(runs: Runs, name: str, cards: Sequence[Holding], steps: Values) -> Pair:
    one, other = (
        runs.play(f"{runs.game.id}/{name}{half}", _with_steps(runs.setup, cards, sign * steps))
        for half, sign in (("a", 1), ("b", -1))
    )
    return one, other


def _per_copy(gains: Values) -> Difference:
    """From pairs of decks that are two copies apart."""
    (value, low, high), p = estimates.mean_difference(gains)
    return Difference(Interval(value / 2, low / 2, high / 2), p)


def _gains(pair: Pair, values: str | pl.Expr) -> Values:
    return np.asarray(pair[0][values].astype(int) - pair[1][values])


def _copy_rows(runs: Runs, cards: Sequence[Holding]) -> Rows:
    steps = _steps(runs.game, len(cards))
    runs = replace(runs, games=max(2, _COPIES_GAMES * runs.games // len(steps)))
    pairs = [
        _pair(runs.on_seed(_COPIES_SEED + number), f"copies-{number + 1}", cards, row)
        for number, row in enumerate(steps)
    ]
    signs = np.repeat(steps, [one.games for one, _ in pairs], axis=0).T
    worst = max(pairs, key=lambda pair: sum(sample.unfinished for sample in pair))

    def rows(name: str, values: str | pl.Expr, **keys: str) -> Iterator[Plain]:
        gains = np.concatenate([_gains(pair, values) for pair in pairs])
        for card, sign in zip(cards, signs, strict=True):
            own = (sign * gains)[sign != 0]
            row = card.keys | {"copies": card.swap.copies, **keys, "games": 2 * len(own)}
            yield row | tested(name, _per_copy(own), len(own), *worst)

    outcomes = telling_outcomes(runs.game)
    wins = [
        row for id in outcomes for row in rows("difference", pl.col("outcome") == id, outcome=id)
    ]
    return {"copies": wins, "length": list(rows("turns_gained", "turns"))}


def _swapped(runs: Runs, card: Holding) -> Sample:
    owner = runs.game.id if card.deck.role == ANY_ROLE else card.deck.role
    return runs.play(f"{owner}/{card.swap.card}", {}, card.swap)


def _worth_rows(runs: Runs, cards: Sequence[Holding], usual: Sample) -> Rows:
    """An average card's wins are those of all the deck's cards, on the same deal."""
    samples = [_swapped(runs, card) for card in cards]
    seat, worst = cards[0].swap.seat, max(samples, key=lambda sample: sample.unfinished)
    wins = np.array([sample.seats("won")[:, seat] for sample in samples])
    average = np.average(wins, axis=0, weights=[card.swap.copies for card in cards])
    roles = usual.seats("role")[:, seat]

    def rows(chosen: Values, keys: Plain) -> Iterator[Plain]:
        luck = float((average * (1 - average))[chosen].sum())
        for card, won, sample in zip(cards, wins[:, chosen], samples, strict=True):
            worth = estimates.mean_difference(won - average[chosen], luck)
            yield (
                card.keys
                | {**keys, "copies": card.swap.copies, "games": len(won)}
                | columns("rate", estimates.rate(won))
                | tested("effect", worth, len(won), sample, worst)
            )

    dealt = [role for role in runs.game.roles if role in roles and cards[0].deck.role == ANY_ROLE]
    by_role = [row for role in dealt for row in rows(roles == role, {"role": role})]
    return {"worth": list(rows(np.ones(len(roles), bool), {})), "by_role": by_role}


def _usage_rows(runs: Runs, cards: Sequence[Holding], usual: Sample) -> Iterator[Plain]:
    games, hands = min(usual.games, _MOST_FOLLOWED), _cards_of(runs.game).hands
    is_shared = cards[0].deck.role == ANY_ROLE
    counts: dict[tuple[int, str], Values] = defaultdict(lambda: np.zeros((len(Fate), games), int))
    for number, log in enumerate(runs.logs(usual, games)):
        for (seat, id, fate), times in hands(log).at_the_end().items():
            counts[0 if is_shared else seat, id][fate, number] += times
    for card in cards:
        by_fate = counts[card.swap.seat, card.swap.card]
        held = by_fate.sum(axis=0)
        row = card.keys | {"games": games, "held_per_game": float(held.mean())}
        for fate in Fate:
            row |= columns(f"{fate.id}_share", estimates.share(by_fate[fate], held))
        yield row | noted(int(np.count_nonzero(held)))


def _measure(runs: Runs, ladder: Ladder) -> Rows:
    cards, usual = _holdings(runs.setup), runs.play(runs.game.id, {})
    rows: Rows = defaultdict(list, _copy_rows(runs, cards))
    for seat in dict.fromkeys(card.swap.seat for card in cards):
        for name, table in _worth_rows(
            runs, [c for c in cards if c.swap.seat == seat], usual
        ).items():
            rows[name] += table
    rows["usage"] = list(_usage_rows(runs, cards, usual))
    largest = max(rows["copies"], key=lambda row: abs(row["difference"]))
    card = next(card for card in cards if card.keys.items() <= largest.items())

    def figures(runs: Runs) -> list[Figure]:
        """Of the card whose copies seem to matter most."""
        name = "/".join(card.keys.values())
        pair = _pair(runs.fresh(), f"{name}-", [card], np.ones(1, int))
        effect = _per_copy(_gains(pair, pl.col("outcome") == largest["outcome"]))
        return [Figure(f"{name}/{largest['outcome']}", effect.interval, 2 * pair[0].games, pair)]

    rows |= ladder.climb(runs, "effect", figures)
    return {name: [{"game": runs.game.id} | row for row in table] for name, table in rows.items()}


STUDY = Builtin(
    _measure,
    cards_report.report,
    main_tables=("copies", "worth"),
    sizes=Sizes(1600, search=80),
    quick_sizes=Sizes(50, search=15),
    margin=0.03,
    check=_check,
)
