import warnings

import pytest

from simcore.setup import Setup
from tablesim.games import game_named

NO_NUKE, NUKE = {"card_counts": {"nuke": 0}}, {"card_counts": {"nuke": 1}}


@pytest.mark.parametrize(
    ("game", "option", "idle_beside", "at_work_beside"),
    [
        ("bang", {"event_counts": {"titans": 3}}, {}, {"events": True}),
        (
            "bang",
            {"event_counts": {"titans": 3}},
            {"ruleset": "full", "events": False},
            {"ruleset": "full"},
        ),
        ("bang", {"guest_characters": True}, {"character_pool": ["none"]}, {}),
        ("bang", {"nuke_damage": 5}, NO_NUKE, NUKE),
        ("bang", {"nuke_ranks": ["A"]}, NO_NUKE, NUKE),
        (
            "bang",
            {"point_blank_is_gun": True},
            {"card_counts": {"point_blank": 0}},
            {"ruleset": "full"},
        ),
        ("bang", {"all_jails": True}, {"card_counts": {"jail": 1}}, {"num_players": 4}),
        ("bang", {"character_life": {"char": 5}}, {}, {"characters": ["char"]}),
        ("drako", {"crossbow_blocked": True}, {"dwarf_deck": {"axe1": 30}}, {}),
    ],
)
def test_an_option_that_can_do_nothing_is_warned_of(game, option, idle_beside, at_work_beside):
    with pytest.warns(UserWarning, match=f"{next(iter(option))}.* does nothing, since"):
        Setup(game_named(game), option | idle_beside)
    with warnings.catch_warnings(action="error"):
        Setup(game_named(game), option | at_work_beside)
        Setup(game_named(game), Setup(game_named(game), idle_beside).options.plain())
