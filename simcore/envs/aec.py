"""The PettingZoo environment of any game."""

import copy
import operator
import secrets
from collections.abc import Iterator, Mapping
from typing import Any, Self

import numpy as np
import numpy.typing as npt
from pettingzoo import AECEnv

from simcore.envs import spaces
from simcore.envs.rendering import (
    RENDER_FPS,
    RENDER_KEYS,
    RENDER_MODES,
    Frame,
    Renderer,
    check_render_mode,
    warn_of_no_mode,
)
from simcore.envs.resetting import reset_options
from simcore.features import layout_of
from simcore.game import Game, Plain
from simcore.inputs.errors import InputError, known_id, unknown
from simcore.inputs.files import PathLike
from simcore.native import NOBODY
from simcore.play.match import Match
from simcore.play.replay import Replay
from simcore.setup import Setup


class _NotResetError(InputError, AttributeError):
    """To `hasattr`, with which PettingZoo's tools probe an env, it is a missing attribute."""


class _SetByReset:
    """An attribute that an env has once it has been reset."""

    def __get__(self, env: object, owner: type) -> Any:
        if env is None:
            return self
        raise _NotResetError("call reset() first")


class _Turns:
    def __init__(self, env: "TableEnv", most: int) -> None:
        self._env, self._most = env, most

    def __iter__(self) -> Iterator[str]:
        env, left, last = self._env, self._most, None
        while env.agents and left > 0:
            if last == env._changes:
                raise InputError("call step() before agent_iter() gives the next agent")
            last, left = env._changes, left - 1
            yield env.agent_selection


class TableEnv(AECEnv):  # type: ignore[misc]
    """Every seat stays in `agents` to the end, and all are paid in one step.

    It checks the order of calls itself, which is several times as fast as PettingZoo's wrappers.
    """

    agents: Any = _SetByReset()
    agent_selection: Any = _SetByReset()
    rewards: Any = _SetByReset()
    terminations: Any = _SetByReset()
    truncations: Any = _SetByReset()
    infos: Any = _SetByReset()

    def __init__(
        self, game: Game, render_mode: str | None, illegal: str, options: Mapping[str, Any]
    ) -> None:
        super().__init__()
        self.setup = Setup(game, {k: v for k, v in options.items() if k not in RENDER_KEYS})
        self._match: Match | None = None
        self._changes = 0
        self.illegal = known_id("illegal mode", illegal, ("raise", "lose"))
        self.render_mode = check_render_mode(render_mode)
        self._renderer = Renderer(self.setup.agent_names, options)
        self.metadata = {
            "name": game.env_id,
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
            "render_fps": RENDER_FPS,
        }
        self.options: Plain = self.setup.options.plain()
        self.action_names = list(self.setup.action_names)
        self.possible_agents = list(self.setup.agent_names)
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {agent: spaces.observation_space(game) for agent in self._seats}
        self.action_spaces = {agent: spaces.action_space(game) for agent in self._seats}
        self.state_space = spaces.feature_space(game.encoding.full_state)

    @property
    def match(self) -> Match:
        if self._match is None:
            raise InputError("call reset() first")
        return self._match

    @property
    def observation_layout(self) -> dict[str, slice]:
        """Where each named feature lies in an observation."""
        return layout_of(self.setup.game.encoding.observation)

    @property
    def state_layout(self) -> dict[str, slice]:
        return layout_of(self.setup.game.encoding.full_state)

    @property
    def winner(self) -> str | None:
        return self.match.winner

    @property
    def winners(self) -> list[str]:
        return [self.possible_agents[seat] for seat in self.match.winners]

    def observation_space(self, agent: str) -> Any:
        self._seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        self._seat(agent)
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal game 0 of `seed`, or without a seed the next game of the last one.

        `options` may give a `position` to start from, and the `game` number.
        """
        position, wanted = reset_options(self.setup.game, options)
        number = 0
        if seed is None and self._match is None:
            seed = secrets.randbits(63)
        elif seed is None:
            seed, number = self.match.seed, self.match.number + 1
        setup = self.setup.starting_from(position)
        self._begin(Match(setup, seed, number if wanted is None else wanted))

    def _begin(self, match: Match) -> None:
        self._match = match
        self._ended, self._changes = False, self._changes + 1
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"seat": seat, "won": 0} for agent, seat in self._seats.items()}
        self._select(match)

    def agent_iter(self, max_iter: int = 2**63) -> _Turns:
        if self._match is None:
            raise InputError("call reset() first")
        return _Turns(self, max_iter)

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        agent = self.agent_selection
        if not self.agents:
            raise InputError("the game is over; call reset()")
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def step(self, action: Any) -> None:
        """Play an action, given by number or by name."""
        match = self._match or self.match
        self._changes += 1
        if self._ended:
            if not self.agents:
                raise InputError("the game is over; call reset()")
            if action is not None:
                raise InputError("the game is over; call step(None) for each agent, or reset()")
            self._was_dead_step(action)
        elif self.illegal == "lose" and _is_foul(match, action):
            self._end({self.agent_selection: -1.0}, truncated=False)
        else:
            match.step(action)
            self._select(match)

    def _select(self, match: Match) -> None:
        decider = match.core.decider
        if decider != NOBODY:
            self.agent_selection = self.possible_agents[decider]
        else:
            rewards = {agent: match.reward(seat) for agent, seat in self._seats.items()}
            self._end(rewards, match.truncated)
        if self.render_mode == "human" and self._renderer.may_pause_at(match):
            self.render()

    def _end(self, rewards: dict[str, float], truncated: bool) -> None:
        self._ended = True
        self.rewards.update(rewards)
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, not truncated)
        self.truncations = dict.fromkeys(self.agents, truncated)
        for agent in self.winners:
            self.infos[agent] = self.infos[agent] | {"won": 1}
        self.agent_selection = self.agents[0]

    def _seat(self, agent: str) -> int:
        try:
            return self._seats[agent]
        except (KeyError, TypeError):
            raise unknown("agent", agent, self.possible_agents) from None

    def observe(self, agent: str) -> dict[str, npt.NDArray[Any]]:
        return (self._match or self.match).observe(self._seat(agent))

    def state(self) -> npt.NDArray[np.uint8]:
        """The whole table, secrets included, for a central critic."""
        return self.match.full_state()

    def position(self, agent: str | None = None) -> Plain:
        """The table as plain data: with its secrets, or as one agent sees it."""
        return self.match.position(None if agent is None else self._seat(agent))

    def log(self, agent: str | None = None) -> list[Plain]:
        """The events so far: all of them, or as one agent saw them."""
        return self.match.log(None if agent is None else self._seat(agent))

    def say(self, text: str) -> None:
        """Speak for the deciding seat, in a game with `table_talk`. Every seat's log has it."""
        if self.match.core.decider != NOBODY and self._ended:
            raise InputError("the game is over, so nobody decides")
        self.match.say(text)

    def save_replay(self, path: PathLike) -> None:
        """Write the game so far, for `tablesim replay`."""
        Replay.of(self.match).save(path)

    def clone(self) -> Self:
        """An independent env that continues identically."""
        return copy.deepcopy(self, {id(self.setup): self.setup, id(self.match): self.match.clone()})

    def resample(self, seed: int) -> Self:
        """A clone in which all that the deciding seat cannot know is dealt anew."""
        twin = {id(self.setup): self.setup, id(self.match): self.match.resample(seed)}
        return copy.deepcopy(self, twin)

    def at(self, match: Match) -> Self:
        """An env like this one, that goes on with `match`. Only the fixed spaces are shared."""
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | dict):
                setattr(twin, name, copy.copy(value))
        twin.action_spaces = {agent: spaces.action_space(match.game) for agent in self._seats}
        twin._begin(match)
        return twin

    def render(self) -> Frame:
        """The table as `render_view` sees it: by default, the selected agent."""
        if self.render_mode is None:
            warn_of_no_mode()
            return None
        match = self.match
        return self._renderer.render(self.render_mode, match, self._seat(self.agent_selection))

    def close(self) -> None:
        """There is nothing to release."""


def _is_foul(match: Match, action: Any) -> bool:
    """Any whole number that is not legal. What is no number and no action's name is a mistake."""
    try:
        if not isinstance(action, bool):
            return operator.index(action) not in match.legal
    except TypeError:
        pass
    return not match.allows(match.action_number(action))
