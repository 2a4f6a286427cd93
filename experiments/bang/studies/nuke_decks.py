"""BANG!: other ways to print the cards, which keep every suit's and every rank's count."""

import statistics
from collections.abc import Callable

from bangsim.content.card_types import Border, Card, CardSpec
from bangsim.content.faces import FACE_NAMES, faces_for
from bangsim.options import Options
from simcore.game import Plain

Table = dict[str, list[str]]
"""As the option `faces` takes it."""


class Faces:
    """The cards of a deck, with a face for each."""

    def __init__(self, given: Plain) -> None:
        options = Options.parse(given, "option")
        by_title = faces_for(options.catalog.cards, options.deck, options.faces)
        self._ranks = options.nuke_ranks
        self._cards = [
            options.catalog.cards[title] for title, each in by_title.items() for _ in each
        ]
        self._faces = [FACE_NAMES[face] for each in by_title.values() for face in each]

    def _is_fatal(self, face: str) -> bool:
        return face[0] == "S" and face[1:] in self._ranks

    def shares(self) -> Plain:
        """Of all cards, and of those that a check can turn: the nuke itself lies on the table."""
        fatal = list(map(self._is_fatal, self._faces))
        nuke = statistics.fmean(
            is_fatal
            for card, is_fatal in zip(self._cards, fatal, strict=True)
            if card.model == Card.NUKE
        )
        return {
            "cards": len(fatal),
            "fatal_cards": sum(fatal),
            "deck_share": sum(fatal) / len(fatal),
            "check_share": (sum(fatal) - nuke) / max(1, len(fatal) - 1),
        }

    def fatal(self) -> Table:
        table = {
            id: list(filter(self._is_fatal, each)) for id, each in self._table(self._faces).items()
        }
        return {id: faces for id, faces in table.items() if faces}

    def obeying(self) -> dict[str, Table]:
        return {
            "fewest": self._with_ranks_swapped(fatal=False),
            "most": self._with_ranks_swapped(fatal=True),
            "on_blue": self._with_fatal_on(lambda card: card.row.border == Border.BLUE),
            "on_bang": self._with_fatal_on(lambda card: card.model == Card.BANG),
        }

    def _with_ranks_swapped(self, *, fatal: bool) -> Table:
        """Spades trade ranks with other suits, until all of them are fatal, or none."""
        faces = list(self._faces)
        wrong = [
            n for n, face in enumerate(faces) if face[0] == "S" and self._is_fatal(face) != fatal
        ]
        right = [n for n, f in enumerate(faces) if f[0] != "S" and (f[1:] in self._ranks) == fatal]
        for spade, other in zip(wrong, right, strict=False):
            faces[spade], faces[other] = "S" + faces[other][1:], faces[other][0] + faces[spade][1:]
        return self._table(faces)

    def _with_fatal_on(self, is_chosen: Callable[[CardSpec], bool]) -> Table:
        faces = list(self._faces)
        kinds = [
            (self._is_fatal(f), is_chosen(card)) for card, f in zip(self._cards, faces, strict=True)
        ]
        here, there = (
            [n for n, kind in enumerate(kinds) if kind == (x, not x)] for x in (True, False)
        )
        for one, other in zip(here, there, strict=False):
            faces[one], faces[other] = faces[other], faces[one]
        return self._table(faces)

    def _table(self, faces: list[str]) -> Table:
        table: Table = {}
        for card, face in zip(self._cards, faces, strict=True):
            table.setdefault(card.id, []).append(face)
        return table
