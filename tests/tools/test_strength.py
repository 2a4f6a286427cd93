import pytest

from tools import strength
from tools.strength import ROWS, measure


def between(row, challenger, field, **changes):
    return ROWS[row]._replace(challenger=challenger, field=field, deals=40, **changes)


@pytest.mark.extras
def test_the_mean_of_four_tables_has_half_the_interval_of_one(tmp_path):
    row = between("bang-search", "scripted", "random")
    one = measure(row, tmp_path / "one", 1)
    four = measure(row._replace(tables=row.tables * 4), tmp_path / "four", 1)
    assert four.estimate != one.estimate
    assert 0.3 < four.low < four.estimate < four.high < 0.5
    assert four.high - four.low == pytest.approx((one.high - one.low) / 2, rel=0.2)


@pytest.mark.extras
@pytest.mark.parametrize(("row", "even"), [("drako-variants", 0.5), ("bang-designs", 0)])
def test_on_drawn_tables_an_agent_is_even_with_itself(tmp_path, monkeypatch, row, even):
    monkeypatch.setattr(strength, "DRAWN", 3)
    assert measure(between(row, "scripted", "scripted"), tmp_path / "a", 1) == (even,) * 3
    assert measure(between(row, "scripted", "random"), tmp_path / "b", 1).low > even
