import pytest

from tests.drakosim.board import DEAD, board
from tools import audit_drako
from tools.audit_drako import IDLE_NET, MISSED, PUZZLES, SUICIDE, WASTED_CARD


class Told:
    """It gives these answers, and then the first legal one."""

    def __init__(self, *answers):
        self.answers = list(answers)

    def decide(self, match):
        return match.action_number(self.answers.pop(0)) if self.answers else match.legal[0]


def found_in(game, *answers):
    return set(+audit_drako.audit(game.env.unwrapped.match, Told(*answers), []))


@pytest.mark.parametrize(("dragon", "is_idle"), [("bite3", True), ("fly", False)])
def test_a_net_is_idle_only_if_the_dragon_will_never_move(dragon, is_idle):
    game = board("dwarves", dragon, "two_move1+net", actions=1, fury=False)
    assert (IDLE_NET in found_in(game, "card:two_move1+net", "use:net")) == is_idle


@pytest.mark.parametrize(("hand", "is_wasted"), [("shield", True), ("shield" + " fly" * 5, False)])
def test_a_card_is_wasted_only_with_room_to_draw(hand, is_wasted):
    game = board("dragon", hand, "shield", dwarf_pile="", actions=1)
    assert (WASTED_CARD in found_in(game, "card:shield")) == is_wasted


def test_a_fury_that_kills_the_last_dwarf_is_counted():
    game = board("dwarves", "", "axe1", berserker={"life": 1}, archer=DEAD, hunter=DEAD)
    assert SUICIDE in found_in(game, "fury")


@pytest.mark.parametrize(("card", "is_missed"), [("axe2", False), ("net", True)])
def test_a_certain_win_is_a_puzzle(card, is_missed):
    life = {"armour": 0, "legs": 2, "fire": 0, "wings": 0}
    figures = {"hex": (0, 0), "life": life, "archer": (0, 1), "dragon_pile": "fly"}
    game = board("dwarves", "fly", "axe2 net", actions=1, fury=False, **figures)
    found = found_in(game, f"card:{card}")
    assert (PUZZLES in found, MISSED in found) == (True, is_missed)


def test_it_prints_each_kind_and_the_chances(capsys):
    audit_drako.main("neural_v2", games=2)
    printed = capsys.readouterr().out
    assert all(kind in printed for kind in (*audit_drako.KINDS, MISSED, "given "))
