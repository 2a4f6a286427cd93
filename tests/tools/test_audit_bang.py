import pytest

from tests.bangsim.table import DEAD, EMPTY, seat, table
from tools import audit_bang
from tools.audit_bang import CERTAIN, IDLE_HEAL, LIKELY, MISSED, SELF_SHOT, SUICIDE, WORSE_GUN


class Told:
    """It gives these answers, and then the last legal one, which is to pass."""

    def __init__(self, game, answers):
        self.game, self.answers = game, answers.split()

    def decide(self, match):
        if self.answers:
            return match.action_number(self.game._action(self.answers.pop(0)))
        return match.legal[-1]


def found_in(answers, *seats, **more):
    game = table(*seats, max_decisions=8, **more)
    return set(+audit_bang.audit(game.env.unwrapped.match, Told(game, answers), []))


@pytest.mark.parametrize(
    ("own", "answers", "found"),
    [
        (seat(hand="bang"), "bang seat:0", {SELF_SHOT}),
        (seat(hand="bang"), "bang seat:1", set()),
        (seat("mora", hand="bang"), "bang seat:0", set()),
        (seat(hand="beam_saber"), "beam_saber", set()),
        (seat(hand="gun_2", table="gun_3"), "gun_2", {WORSE_GUN}),
        (seat(hand="gun_4", table="gun_3"), "gun_4", set()),
        (seat(hand="repair"), "repair", {IDLE_HEAL}),
        (seat(hand="repair", life=3), "repair", set()),
        (seat(hand="bang", life=1), "bang seat:0", {SELF_SHOT, SUICIDE}),
    ],
)
def test_a_folly_is_counted_only_where_it_gains_nothing(own, answers, found):
    assert found_in(answers, own) == found


@pytest.mark.parametrize(
    ("hand", "missed", "puzzle"), [("", 0, CERTAIN), ("jail", 1, LIKELY), ("jail", 20, None)]
)
def test_a_win_in_this_turn_is_a_puzzle(hand, missed, puzzle):
    seats = seat(life=1, hand=hand), EMPTY, seat(hand="bang gun_2"), DEAD
    given = {"turn": 2, "deck": "missed " * missed}
    assert found_in("gun_2 bang seat:3", *seats, **given) == {puzzle} - {None}
    assert found_in("pass", *seats, **given) == {puzzle, MISSED.get(puzzle)} - {None}


@pytest.mark.extras
def test_it_prints_each_kind_and_the_chances(capsys):
    audit_bang.main("neural_v2", games=2)
    printed = capsys.readouterr().out
    assert all(kind in printed for kind in (*audit_bang.KINDS, *MISSED.values(), "given "))
