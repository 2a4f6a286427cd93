"""How often each 95% interval holds the truth, with few games and extreme rates.

All repeats are drawn at once. Small samples repeat themselves, so each is worked out only once.
Counts are discrete, so no interval of this kind holds 95% at every rate: each estimator must do so
on average, and stay above a floor everywhere.
"""

import itertools

import numpy as np
import pytest
from scipy import stats

from tablesim.experiments.stats import estimates
from tablesim.experiments.stats.paired import Moments

REPEATS = 2000
SIZES = (2, 4, 10, 30, 100)
RATES = (0.01, 0.04, 0.15, 0.5, 0.9, 0.99)
OTHERS = 300  # games outside a cell


def rate(p):
    return [1, 0], [p, 1 - p], p, lambda won: estimates.rate(won)


def paired(p):
    def interval(gains):
        return estimates.paired_difference(gains > 0, gains < 0).interval

    return [1, -1, 0], [p * 0.9, p * 0.1, 1 - p], p * 0.8, interval


def arena_difference(p):
    return [-1, 0], [p, 1 - p], -p, lambda gains: Moments().add(gains).difference_interval()


def arena_difference_of_seats(p):
    values, chances = [1, 1 / 7, -0.5], [p / 2, 1 - p, p / 2]
    return (
        values,
        chances,
        np.dot(values, chances),
        lambda x: Moments().add(x).difference_interval(),
    )


def arena_rate_near_a_half(p):
    """Most deals go to one side whoever plays it, so nearly every deal scores the same."""
    return [1, 0.5], [p, 1 - p], 0.5 + p / 2, lambda won: Moments().add(won).share_interval()


def arena_rate_of_a_team(p):
    values, chances = [1, 1 / 3, 0], [p / 2, p / 2, 1 - p]
    return values, chances, p * 2 / 3, lambda won: Moments().add(won).share_interval()


def mean_count(p):
    return (
        [0, 1, 2],
        [1 - p, p * 0.8, p * 0.2],
        p * 1.2,
        lambda x: Moments().add(x).count_interval(),
    )


def share_of_checks(p):
    """A game is (explosions, checks). A nuke is checked until it explodes, up to 3 times."""
    games = [(1, 1), (1, 2), (1, 3), (0, 3)]
    chances = [p, (1 - p) * p, (1 - p) ** 2 * p, (1 - p) ** 3]
    return games, chances, p, lambda games: estimates.share(*games.T)


def share_of_teams(p):
    """Teams of one or of four win together."""
    games, chances = [(1, 1), (0, 1), (4, 4), (0, 4)], [p / 2, (1 - p) / 2] * 2
    return games, chances, p, lambda games: estimates.share(*games.T)


def cause_test(exploded, usual):
    hits, checks = (np.pad(each, (0, OTHERS)) for each in (exploded, np.ones_like(exploded)))
    return estimates.contribution(hits, checks, usual, np.ones(len(checks)))


def cause(p):
    def interval(exploded):
        weight = len(exploded) / (len(exploded) + OTHERS)
        return np.divide(cause_test(exploded, 0.125).interval, weight)

    return [1, 0], [p, 1 - p], p - 0.125, interval


def character_test(won, usual):
    column = np.append(won > 0, np.arange(OTHERS) < usual * OTHERS)[:, None]
    chosen = np.arange(len(column))[:, None] < len(won)
    return estimates.WithinRoles(column, np.zeros(column.shape, int)).effect(chosen)


def character(p):
    def interval(won):
        return np.divide(character_test(won, 0.45).interval, OTHERS / (len(won) + OTHERS))

    return [1, 0], [p, 1 - p], p - 0.45, interval


def samples(values, chances, games):
    """Each distinct sample, and its share of the repeats."""
    drawn = np.random.default_rng(0).multinomial(games, chances, REPEATS)
    distinct, times = np.unique(drawn, axis=0, return_counts=True)
    return [np.repeat(values, counts, axis=0) for counts in distinct], times / REPEATS


@pytest.mark.parametrize(
    "estimator",
    [
        *(rate, paired, arena_difference, arena_difference_of_seats, arena_rate_near_a_half),
        *(arena_rate_of_a_team, mean_count, share_of_checks, share_of_teams, cause, character),
    ],
)
def test_an_interval_covers_and_never_shrinks_to_nothing(estimator):
    coverage = []
    for games, p in itertools.product(SIZES, RATES):
        values, chances, truth, interval_of = estimator(p)
        drawn, shares = samples(values, chances, games)
        estimate, low, high = np.array([interval_of(sample) for sample in drawn]).T
        assert ((low <= estimate) & (estimate <= high) & (high - low > 1 / games)).all()
        coverage.append(shares @ ((low <= truth) & (truth <= high)))
    # Wilson's plain interval is known to dip to 84% where a sixth of one event is expected.
    average, floor = (0.94, 0.84) if estimator is rate else (0.95, 0.89)
    assert np.mean(coverage) > average
    assert min(coverage) > floor


def test_with_many_deals_a_difference_is_no_wider_than_it_must_be():
    deals = np.random.default_rng(0).choice([-0.5, 0, 1], (REPEATS, 500), p=[0.2, 0.6, 0.2])
    _, low, high = np.array([Moments().add(gains).difference_interval() for gains in deals]).T
    assert 0.935 < np.mean((low <= 0.1) & (high >= 0.1)) < 0.965


@pytest.mark.parametrize("test", [character_test, cause_test])
def test_no_effect_is_found_no_more_often_than_the_level(test):
    """Holm's correction for hundreds of cells relies on the far tail, so the sum is exact."""
    levels = np.array([0.05, 0.001, 0.0001])
    for games, p in itertools.product((30, 50, 100), RATES):
        found = np.array([test(np.arange(games) < won, p).p for won in range(games + 1)])
        chances = stats.binom.pmf(range(games + 1), games, p)
        assert (chances @ (found[:, None] < levels) <= levels).all()


def test_a_cards_worth_keeps_its_level_where_wins_are_rare():
    levels = np.array([0.05, 0.001, 0.0001])
    for games, p in itertools.product((30, 100, 400), RATES):
        gains = ((np.arange(games) < won) - p for won in range(games + 1))
        found = np.array([estimates.mean_difference(each, games * p * (1 - p)).p for each in gains])
        chances = stats.binom.pmf(range(games + 1), games, p)
        assert (chances @ (found[:, None] < levels) <= levels).all()
