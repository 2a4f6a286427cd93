import itertools
from collections import Counter

from scipy import stats

from simcore.streams import Purpose, Stream, game_key, next_word, open_stream, shuffle
from tablesim.experiments.runs.play.job import Job


def stream_for(seed, number, purpose):
    stream = Stream()
    open_stream(stream, game_key(seed, number), purpose)
    return stream


def test_each_seed_game_and_purpose_has_a_stream_of_its_own():
    keys = list(itertools.product(range(10), range(10), Purpose))
    streams = [stream_for(*key) for key in keys]
    assert len({next_word(stream) for stream in streams for _ in range(5)}) == 5 * len(keys)


def test_a_shuffle_makes_every_order_equally_likely():
    orders = Counter()
    for number in range(4800):
        items = [0, 1, 2, 3]
        shuffle(stream_for(0, number, Purpose.DECK), items, 4)
        orders[tuple(items)] += 1
    assert len(orders) == 24
    assert stats.chisquare(list(orders.values())).pvalue > 0.001


def test_roles_and_characters_are_dealt_evenly_and_independently():
    rows = Job.of("bang", "random", 0, {"max_decisions": 1}).play(0, 20_000)
    pairs = Counter(
        zip(rows["roles"][:, :7].argmin(1), rows["tally"]["seats"]["character"][:, 0], strict=True)
    )
    assert len(pairs) == 7 * 16
    assert stats.chisquare(list(pairs.values())).pvalue > 0.001


def test_two_variants_meet_the_same_deal():
    one, other = (
        Job.of("bang", "random", 3, options).play(0, 50) for options in ({}, {"bounty": 0})
    )
    assert (one["roles"] == other["roles"]).all()
    assert (one["tally"]["seats"]["character"] == other["tally"]["seats"]["character"]).all()
    assert (one["digest"] != other["digest"]).any()
