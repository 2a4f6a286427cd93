"""The cards that can be swapped into a starting hand."""

from simcore.setup import Setup
from tablesim.experiments.runs.play.swaps import Swap, swaps_in


def swaps(setup: Setup) -> list[Swap]:
    table, found = setup.template, []
    for seat in range(len(setup.game.roles)):
        cards = table.sides[seat]
        ids = [setup.options.slots[cards.deck[place]] for place in range(cards.deck_size)]
        found += swaps_in(table, cards.deck, ids, seat)
    return found
