import pytest

from tools.calibration import binned, main


def test_a_bin_has_the_chances_nearest_its_tenth():
    low, high = binned([(0.66, True), (0.74, False), (0.7, True), (0.64, False)])
    assert (low.positions, low.won.estimate) == (1, 0)
    assert (high.given, high.won.estimate) == pytest.approx((0.7, 2 / 3))


@pytest.mark.extras
def test_it_draws_both_games(tmp_path):
    main(tmp_path / "a.svg", games=6, budget=16)
    assert all(f">{game}, " in (tmp_path / "a.svg").read_text() for game in ("bang", "drako"))
