"""Which bytes of each game's observation PPO's networks read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from bangsim.actions import Action as BangAction
from bangsim.content.cards import Card
from drakosim.actions import Action as DrakoAction
from drakosim.content.cards import Figure
from simcore.features import layout_of
from simcore.game import Game
from simcore.state import MAX_SEATS

Columns = npt.NDArray[np.int32]


@dataclass(frozen=True)
class Recipe:
    table_columns: Columns
    item_columns: Columns
    item_action: int

    @property
    def columns(self) -> Columns:
        return np.concatenate([self.table_columns, self.item_columns.ravel()])


class _Layout:
    def __init__(self, game: Game) -> None:
        self.parts = {
            name: np.arange(where.start, where.stop, dtype=np.int32)
            for name, where in layout_of(game.encoding.observation).items()
        }

    def only(self, names: Sequence[str], prefix: str = "") -> Columns:
        return np.concatenate([self.parts[prefix + name] for name in names])

    def all_but(self, *prefixes: str) -> Columns:
        return self.only([name for name in self.parts if not name.startswith(prefixes)])


def _bang_seat(layout: _Layout, seat: int) -> Columns:
    """What means the same for any seat. The counts by victim do not, but for the observer's."""
    prefix, long = f"seats[{seat}].", ("hand", "harmed", "helped")
    names = [name.removeprefix(prefix) for name in layout.parts if name.startswith(prefix)]
    hand, harmed, helped = (layout.parts[prefix + name] for name in long)
    rest = layout.only([name for name in names if name not in long], prefix)
    return np.concatenate(
        [rest, hand[[Card.BANG, Card.MISSED, Card.REPAIR]], harmed[:1], helped[:1]]
    )


def _bang(layout: _Layout) -> Recipe:
    own = ["life", "lost", "hand_size", "turn", "role", "character", "table", "hand"]
    rare = ["copy_of", "character", "hearts", "diamonds", "nukes"]
    unread = ["seats", "options", "deck_top", "discard", "copied", "events_left"]
    middle = layout.all_but(*unread, *(f"decision.{name}" for name in rare))
    return Recipe(
        table_columns=np.concatenate([layout.only(own, "seats[0]."), middle]),
        item_columns=np.stack([_bang_seat(layout, seat) for seat in range(MAX_SEATS)]),
        item_action=BangAction.SEAT,
    )


def _drako(layout: _Layout) -> Recipe:
    hints = ["by_dragon", "dragon_line", "archer_line", "by_dwarves"]
    hints = [f"board.{name}" for name in (*hints, "to_dragon", "to_dwarves", "fire_from")]
    figures = ["board.dragon", *(f"dwarves[{dwarf}].hex" for dwarf in range(Figure.DRAGON))]
    by_card = [f"{side}.unplayed" for side in ("own", "other")] + ["other.hand"]
    return Recipe(
        table_columns=layout.only([n for n in layout.parts if n not in (*hints, *by_card)]),
        item_columns=np.stack([layout.parts[name] for name in (*figures, *hints)], axis=1),
        item_action=DrakoAction.HEX,
    )


def recipe_for(game: Game) -> Recipe:
    return {"bang": _bang, "drako": _drako}[game.id](_Layout(game))
