"""Everything that a game depends on besides its players and its number."""

import functools
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from simcore.game import Game, Plain
from simcore.inputs.errors import listed, whole_number
from simcore.inputs.to_json import to_json
from simcore.streams import MAX_SEED

if TYPE_CHECKING:
    from simcore.display.interface import Display


def check_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, MAX_SEED)


def check_game_number(number: object) -> int:
    return whole_number("the game number", number, 0, MAX_SEED)


class Setup:
    """A game with checked options and, perhaps, a position to start from."""

    def __init__(
        self, game: Game, options: Mapping[str, Any], position: Mapping[str, Any] | None = None
    ) -> None:
        self.game = game
        self.options = game.parse_options(options, position)
        self.template = game.template(self.options, position)
        for sentence in self.options.idle(from_position=position is not None):
            warnings.warn(sentence, stacklevel=1)
        self.position: Plain | None = None if position is None else to_json(position)
        self.agent_names = game.agent_names(self.options)
        self.action_names = game.encoding.action_names(self.options)
        self.allows_talk: bool = getattr(self.options, "table_talk", False)
        self._public: Setup | None = None

    @functools.cached_property
    def display(self) -> "Display":
        return self.game.display(self.options)

    def public(self) -> "Setup":
        """Without the secrets that a position or the option `roles` tells."""
        if self.position is None and getattr(self.options, "roles", None) is None:
            return self
        if self._public is None:
            options = self.options.plain()
            options.pop("roles", None)
            self._public = Setup(self.game, options)
        return self._public

    def starting_from(self, position: Mapping[str, Any] | None) -> "Setup":
        if position is None and self.position is None:
            return self
        return Setup(self.game, self.options.plain(), position)

    def position_of(self, table: Any) -> Plain:
        """A table or a view as plain data."""
        return self.game.position(self.options, table)

    def name_actions(self, actions: Iterable[int]) -> str:
        return listed([f"{action} ({self.action_names[action]})" for action in actions]) or "none"

    def __deepcopy__(self, memo: Any) -> "Setup":
        return self  # it never changes

    def __reduce__(self) -> tuple[Any, ...]:
        return Setup, (self.game, self.options.plain(), self.position)
