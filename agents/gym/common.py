"""What the single and the vector Gymnasium env have in common: settings, pictures and copies."""

import copy
from collections.abc import Sequence
from typing import Any, Self

from gymnasium.vector.utils import CloudpickleWrapper

from simcore.envs.rendering import RENDER_KEYS, Frame, Renderer, check_render_mode, warn_of_no_mode
from simcore.features import layout_of
from simcore.inputs.errors import InputError
from simcore.native import NOBODY
from tablesim.agents.gym.tables import LearnerTables
from tablesim.agents.python.importing import files_of

SETTABLE = ("opponents", "role", "illegal")
_FIXED = ("threads", "position", "encoding", "autoreset_mode", "render_mode", *RENDER_KEYS)


class LearnerBase:
    render_mode: str | None

    def __init__(
        self, game: str, size: int, render_mode: str | None, settings: dict[str, Any]
    ) -> None:
        self.render_mode = check_render_mode(render_mode)
        others = {key: value for key, value in settings.items() if key not in RENDER_KEYS}
        self._tables = LearnerTables(game, size, render_mode is not None, **others)
        setup = self._tables.setup
        self._renderer = Renderer(setup.agent_names, settings)
        self.action_names = list(setup.action_names)
        self.observation_layout = layout_of(setup.game.encoding.observation)
        self._fixed = {*_FIXED, *setup.game.options.model_fields}

    def __setattr__(self, name: str, value: Any) -> None:
        self.check_settable(name)
        super().__setattr__(name, value)

    def check_settable(self, name: str) -> None:
        if name in getattr(self, "_fixed", ()):
            raise InputError(
                f"{name} is fixed once the env is made; these can be set: {', '.join(SETTABLE)}"
            )

    @property
    def opponents(self) -> Any:
        """New ones take over at once, in the games in progress too."""
        return self._tables.opponents

    @opponents.setter
    def opponents(self, opponents: Any) -> None:
        with self._tables.lock:
            self._tables.set_opponents(opponents)

    @property
    def role(self) -> str:
        """A new one holds from the next deal."""
        return self._tables.role

    @role.setter
    def role(self, role: str) -> None:
        with self._tables.lock:
            self._tables.set_role(role)

    @property
    def illegal(self) -> str:
        return self._tables.illegal

    @illegal.setter
    def illegal(self, illegal: str) -> None:
        with self._tables.lock:
            self._tables.set_illegal(illegal)

    def frame(self, index: int) -> Frame:
        """Render one game, by default as its learner sees it."""
        if self.render_mode is None:
            warn_of_no_mode()
            return None
        with self._tables.lock:
            batch = self._tables.batch
            if batch.learners[index] == NOBODY:
                raise InputError("call reset() first")
            match, learner = batch.match(index), int(batch.learners[index])
        return self._renderer.render(self.render_mode, match, learner)

    def _show(self, slots: Sequence[int] | None = None) -> None:
        """In the mode "human", print these games, or all."""
        if self.render_mode == "human":
            for index in slots or range(self._tables.size):
                if self._renderer.may_pause_at(self._tables.batch.match(index)):
                    self.frame(index)

    def __getstate__(self) -> tuple[object, CloudpickleWrapper]:
        """Plain pickle refuses a lambda as an opponent, and a decorated function too."""
        state: Any = vars(self)
        return files_of(self._tables.agents()), CloudpickleWrapper(state)

    def __setstate__(self, state: Any) -> None:
        vars(self).update(state[1].fn)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        with self._tables.lock:
            vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin
