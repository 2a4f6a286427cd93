import numpy as np
import pytest

from simcore.native import NOBODY
from simcore.state import TRUNCATED, reward


@pytest.mark.parametrize(
    ("outcome", "expected"), [(0, [1, -1, 1]), (TRUNCATED, [0, 0, 0]), (NOBODY, [0, 0, 0])]
)
def test_only_a_decided_game_pays_and_arrays_are_paid_like_numbers(outcome, expected):
    assert [reward(outcome, 0b101, seat) for seat in range(3)] == expected
    assert reward(np.uint8([outcome]), np.uint8([0b101]), np.arange(3)).tolist() == expected
