"""BANG!'s deck and log, for the study of the cards."""

from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.experiments.studies.builtin.card_fates import Fate, Hands
from tablesim.experiments.studies.builtin.cards import Cards, Deck
from tablesim.experiments.studies.names import ANY_ROLE

_REFUSED = {
    "roles": "gives the card to a player whose role is dealt at random",
    "characters": "gives the card to a player whose character is dealt at random",
    "shuffle_faces": "needs a card to have one face in both games of a pair",
}
# By event: the key of the seat whose hand the card enters, or leaves.
_ENTERS = dict.fromkeys(("keep", "salvage", "take", "inherit", "collect"), "seat")
_ENTERS |= {"give": "other"}
_LEAVES = {
    **dict.fromkeys(("lay", "answer", "rescue", "show"), ("seat", Fate.PLAYED)),
    "pay": ("seat", Fate.THROWN_AWAY),
    "collect": ("other", Fate.THROWN_AWAY),
    **dict.fromkeys(("take", "destroy"), ("other", Fate.LOST)),
}
_EMPTIES = {"death": Fate.KEPT, "ghost_leaves": Fate.KEPT, "penalty": Fate.LOST}


def _check(setup: Setup) -> None:
    for name, reason in _REFUSED.items():
        if getattr(setup.options, name):
            raise InputError(f"the study cards {reason}, so {name} cannot be set")


class _Hands(Hands):
    _checking: int | None = None

    def follow(self, event: Plain) -> None:
        kind = event["event"]
        if kind in ("ability", "check"):  # only Seabook's check takes a shown card from the hand
            self._checking = event["seat"] if event.get("character") == "seabook" else None
        if event["seat"] == self._checking if kind == "show" else event.get("from") != "table":
            super().follow(event)
            if kind in _LEAVES:
                key, fate = _LEAVES[kind]
                self.leave(event[key], event["card"], fate)
        if kind in _ENTERS:
            self.held[event[_ENTERS[kind]]].append(event["card"])
        elif kind in _EMPTIES and "seat" in event:
            self.empty(event["seat"], _EMPTIES[kind])


CARDS = Cards([Deck(ANY_ROLE, "card_counts")], _Hands, _check, together=64)
