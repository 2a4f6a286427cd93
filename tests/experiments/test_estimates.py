"""The statistics agree with SciPy, and 95% intervals cover the truth 95 times in 100."""

import numpy as np
import pytest
from scipy import stats

from tablesim.experiments.stats import estimates
from tablesim.experiments.stats.intervals import Interval, wilson

REPEATS = 1500  # the coverage is then known to within 0.006


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def coverage(draw, truth):
    return np.mean([low <= truth <= high for _, low, high in (draw() for _ in range(REPEATS))])


@pytest.mark.parametrize(("hits", "games"), [(0, 10), (3, 10), (10, 10), (1250, 10_000)])
def test_a_rate_has_scipys_wilson_interval(hits, games):
    happened = np.arange(games) < hits
    expected = pytest.approx(
        (hits / games, *stats.binomtest(hits, games).proportion_ci(0.95, "wilson"))
    )
    assert estimates.rate(happened) == expected
    assert estimates.share(happened, np.ones(games)) == expected


@pytest.mark.parametrize("truth", [0.03, 0.125, 0.5])
def test_a_rate_covers(rng, truth):
    assert 0.93 < coverage(lambda: estimates.rate(rng.random(400) < truth), truth) < 0.975


def test_a_share_covers_where_trials_of_a_game_go_together_and_plain_wilson_does_not(rng):
    def games():
        trials = rng.poisson(8, 300)
        return rng.binomial(trials, rng.beta(0.25, 1.75, 300)), trials

    assert 0.93 < coverage(lambda: estimates.share(*games()), 0.125) < 0.97
    assert coverage(lambda: wilson(*map(np.sum, games())), 0.125) < 0.8


def test_a_share_covers_when_checks_stop_at_an_explosion(rng):
    def draw():
        needed, allowed = rng.geometric(0.125, 300), rng.integers(0, 12, 300)
        return estimates.share(needed <= allowed, np.minimum(needed, allowed))

    assert 0.93 < coverage(draw, 0.125) < 0.97


def test_teammates_count_as_one_game():
    won = np.arange(1000) < 400
    assert estimates.share(3 * won, np.full(1000, 3)) == pytest.approx(wilson(400, 1000), abs=1e-4)


def test_a_share_of_nothing_or_of_no_hits_keeps_its_width():
    assert estimates.share(np.zeros(5), np.zeros(5))[1:] == (0, 1)
    assert estimates.share(np.zeros(50), np.full(50, 4)) == wilson(0, 50)


@pytest.mark.parametrize("cells", [(0.4, 0.15, 0.1, 0.35), (0.5, 0.02, 0.005, 0.475)])
def test_a_paired_difference_covers(rng, cells):
    def draw():
        cell = rng.choice(4, 400, p=cells)
        return estimates.paired_difference(cell < 2, cell % 2 == 0).interval

    assert 0.935 < coverage(draw, cells[1] - cells[2]) < 0.98


@pytest.mark.parametrize(("gained", "lost"), [(0, 1), (30, 12), (7, 7), (4900, 5100)])
def test_a_paired_test_is_the_binomial_test_of_the_games_that_differ(gained, lost):
    cell = np.repeat([1, 2, 0], [gained, lost, 50])
    p = estimates.paired_difference(cell < 2, cell % 2 == 0).p
    assert p == pytest.approx(stats.binomtest(gained, gained + lost).pvalue)


def test_identical_games_differ_by_nothing_but_not_certainly():
    won = np.arange(100) < 40
    (estimate, low, high), p = estimates.paired_difference(won, won)
    assert (estimate, p) == (0, 1)
    assert low < 0 < high


def test_a_ratio_over_single_trials_has_the_error_of_a_mean(rng):
    values = rng.normal(0.3, 1, 40)
    assert estimates.ratio(values, np.ones(40)).standard_error == pytest.approx(stats.sem(values))


@pytest.mark.parametrize("games", [29, 30])
def test_fewer_than_thirty_games_have_no_test(games):
    some, every = np.arange(300) < games, np.ones(300, bool)
    won = (np.arange(300) < 140)[:, None]
    tests = [
        estimates.paired_difference(every[:games], ~every[:games]),
        estimates.mean_difference(np.ones(games)),
        estimates.contribution(some, some, 0.125, every),
        estimates.WithinRoles(won, np.zeros((300, 1), int)).effect(some[:, None]),
    ]
    assert [test.p is None for test in tests] == [games < 30] * 4
    assert all(high - low > 0.005 for (_, low, high), _ in tests)


def test_holm_steps_down_and_keeps_the_order():
    adjusted = estimates.holm([0.04, 0.01, 0.03, np.nan, 0.005])
    assert adjusted == pytest.approx([0.09, 0.04, 0.09, 1, 0.025])
    assert estimates.holm([0.04, None, 0.01]) == [0.04, None, 0.02]


def test_the_effect_of_a_character_covers_although_it_favours_a_strong_role(rng):
    """Role 1 is a team of two. The character sits in it three times in four, and does nothing."""
    roles = np.tile([0, 1, 1], (400, 1))

    def draw():
        team_wins = rng.random(400) < 0.8
        won = np.stack([~team_wins, team_wins, team_wins], axis=1)
        chosen = rng.choice(4, (400, 1), p=[0.1, 0.15, 0.15, 0.6]) == np.arange(3)
        return estimates.WithinRoles(won, roles).effect(chosen).interval

    assert 0.93 < coverage(draw, 0) < 0.97


def test_the_effect_of_a_character_is_its_surplus_over_its_role():
    won = np.array([[1, 0], [1, 0], [0, 1], [1, 0]], bool)
    chosen = np.array([[1, 0], [0, 0], [0, 1], [0, 0]], bool)
    effect = estimates.WithinRoles(won, np.tile([0, 1], (4, 1))).effect(chosen)
    assert effect.interval.estimate == pytest.approx(((1 - 0.75) + (1 - 0.25)) / 2)


def test_the_games_for_a_precision_allow_for_the_pilots_error():
    assert estimates.games_for(0.01, Interval(0.47, 0.42, 0.52)) == 9604
    assert estimates.games_for(0.01, Interval(0.07, 0.05, 0.1)) == 3458


def test_a_mean_gain_is_covered_and_tested_as_students_would_be(rng):
    def draw():
        return estimates.mean_difference(rng.poisson(3, 400) - rng.poisson(2.5, 400)).interval

    assert 0.93 < coverage(draw, 0.5) < 0.98
    gains = rng.normal(0.1, 2, 3000)
    assert estimates.mean_difference(gains).p == pytest.approx(
        stats.ttest_1samp(gains, 0).pvalue, rel=0.2
    )
