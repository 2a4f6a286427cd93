"""Leduc hold'em's invariants."""

from leducsim.rules import BOARD, CARDS, MOST_RAISES, Kind, State
from simcore.log import Log
from simcore.native import NOBODY, Entry, at, count
from tests.battery.audit import Audit

WITHOUT_EFFECT = ()
_CARDS = len(CARDS)


def subjects(setup):
    return Kind.ids()


@Entry
def check(game: State) -> None:
    table, dealt = game.table, 0
    for place in range(BOARD + table.round):
        assert table.cards[place] < _CARDS, "a card is missing"
        dealt |= 1 << table.cards[place]
    assert count(dealt) == BOARD + table.round, "a card must be in exactly one place"
    assert table.raises <= MOST_RAISES, "too many raises"
    if not game.core.over:
        owed = table.stakes[1 - game.core.decider] - table.stakes[game.core.decider]
        assert owed == (2 << table.round if table.raises else 0), "only a raise is owed"
    assert game.core.over == (game.core.legal.size == 0), "a game that goes on has a move"


@Entry
def watch(game: State, audit: Audit, action: int) -> None:
    log = at(Log, game.log)
    for index in range(log.count if action == NOBODY else 0):
        audit.effects[log.events[index].kind] += 1
