"""A small trial of the review as a detector. The margins allow for other weights."""

from itertools import chain, islice

import pytest

from tools.review_trial import Trial


@pytest.mark.extras
@pytest.mark.parametrize("name", ["bang", "drako"])
def test_planted_blunders_are_marked_and_marks_hold(name):
    trial = Trial(name, seed=7, players="neural_v2")
    assert sum(blunder.is_marked for blunder in islice(trial.blunders(), 4)) >= 3
    marks = chain.from_iterable(map(trial.marks, range(5)))
    assert sum(mark.holds for mark in islice(marks, 3)) >= 2
