"""`tablesim replay --review`."""

import pytest

import bangsim
from simcore.inputs.errors import InputError
from tablesim.analyst import mistakes
from tablesim.viewer import show
from tests.tablesim.viewer.support import (
    SHOOT,
    bitten,
    data_of,
    edited,
    hit,
    last_chance,
    missed_win,
    played,
)


def review_of(env, seat=None):
    return data_of(show(env, seat=seat, review=True).html)["reviews"][0]


def test_a_blunder_is_marked_with_the_better_move_and_its_worth(cli):
    review = review_of(missed_win())
    (mistake,) = review["mistakes"]
    played = "Play BANG! ♠5, at yourself. You attack yourself: unless you dodge, you lose 1 life"
    better = "Play BANG! ♠5, at player_1. Unless he dodges, player_1 loses 1 life"
    played, better = (f"{words}, which is fatal." for words in (played, better))
    assert mistake["played"] == {"words": played, "chance": 0}
    assert mistake["better"] == {"words": better, "chance": 1}
    assert review["points"][-1]["chances"] == [0, 1, 0]
    assert sum(review["points"][0]["chances"]) == pytest.approx(1, abs=0.001)
    missed_win().save_replay("a.json")
    assert cli("replay", "a.json", "--review").out.splitlines()[1:] == [
        "1. Step 1, player_0: Your turn. What do you play?",
        f"   Played (0%): {played}",
        f"   Better (100%): {better}",
    ]


@pytest.mark.parametrize(("chance", "text"), [(0.9997, ">99%"), (0.0003, "<1%")])
def test_only_a_certain_chance_reads_as_certain(cli, monkeypatch, chance, text):
    compared = mistakes._compared
    monkeypatch.setattr(mistakes, "_compared", lambda *a: compared(*a)._replace(chance=chance))
    missed_win().save_replay("a.json")
    assert f"Played ({text})" in cli("replay", "a.json", "--review").out


def test_bad_luck_is_no_mistake():
    """The shot is judged as if the hidden card were any card, although it is a Missed."""
    unlucky = review_of(missed_win(["missed:H7"]), seat=0)
    assert unlucky == review_of(missed_win(["hangar:C9"]), seat=0)
    assert unlucky["mistakes"][0]["better"]["chance"] > 0.5
    dodged = played(bangsim, last_chance(["missed:H7"]), *SHOOT, "card:missed")
    assert review_of(dodged, seat=0)["mistakes"] == []


@pytest.mark.parametrize(("game", "seat"), [(hit, 0), (hit, 2), (bitten, "dragon")])
def test_a_seats_review_is_the_same_whatever_another_held(game, seat):
    assert show(game(True), seat=seat, review=True) == show(game(False), seat=seat, review=True)


def test_a_game_that_no_longer_plays_the_same_has_no_review(tmp_path):
    path = edited(missed_win(), tmp_path / "a.json", actions=["pass"])
    with pytest.raises(InputError, match="there is no review: event"):
        show(path, review=True)
