"""The cards that can be swapped into a starting hand."""

from bangsim.rows import title_of
from simcore.setup import Setup
from tablesim.experiments.runs.play.swaps import Swap, swaps_in


def swaps(setup: Setup) -> list[Swap]:
    table, cards = setup.template, setup.options.catalog.cards
    ids = [cards[title_of(table, table.piles[place])].id for place in range(table.deck_size)]
    return swaps_in(table, table.piles, ids, 0)
