"""Drako's decks and log, for the study of the cards."""

from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.experiments.studies.builtin.card_fates import Fate, Hands
from tablesim.experiments.studies.builtin.cards import Cards, Deck


def _check(setup: Setup) -> None:
    if setup.options.starting_hand == 0:
        raise InputError("the study cards swaps a card of the starting hand, which cannot be empty")


class _Hands(Hands):
    def follow(self, event: Plain) -> None:
        super().follow(event)
        if event["event"] == "shield":
            self.leave(event["seat"], event["card"], Fate.PLAYED)
        elif event["event"] == "mulligan":
            self.empty(event["seat"], Fate.THROWN_AWAY)


CARDS = Cards(
    [Deck("dragon", "dragon_deck"), Deck("dwarves", "dwarf_deck")], _Hands, _check, together=2
)
