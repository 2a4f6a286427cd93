"""Which agent plays which role or seat: `scripted,cima=search`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from simcore.inputs.errors import InputError, known_id
from simcore.play.lineup import Lineup
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents.base import Agent, CompiledAgent, table_of
from tablesim.agents.mixing import Mix, members_of
from tablesim.agents.registry import make_agent

DEFAULT = "default"


class Players(NamedTuple):
    indices: npt.NDArray[np.int64]
    """Into `names`, by game and seat."""
    names: list[str]


class Seating(Agent):
    """Agents for a whole table. It acts as the agent of whichever seat must decide.

    `spec` is one agent for all; text such as `scripted,cima=search,player_2=random`; a dict with
    those keys and `default`; or a list by seat. A seat's agent goes before its role's.
    """

    def __init__(self, setup: Setup, spec: Any) -> None:
        self.setup = setup
        roles, seats = setup.game.roles, setup.agent_names
        self.agents: list[Agent] = []
        places: dict[str, int] = {}
        for place, given in places_in(spec, setup).items():
            agent = make_agent(given)
            if agent not in self.agents:
                self.agents.append(agent)
            places[place] = self.agents.index(agent)
        self.members = list(dict.fromkeys(m for each in self.agents for m in members_of(each)))
        """All who may play: in the place of a mix, its members."""
        for member in self.members:
            setup.game.encoding_named(member.encoding)  # refuses one that the game lacks
        self._by_seat = {seat: places[name] for seat, name in enumerate(seats) if name in places}
        missing = [role for role in roles if role not in places]
        if missing and DEFAULT not in places and len(self._by_seat) < len(seats):
            raise InputError(
                f"agents: none is given for {missing[0]}; add a default, as in random,..."
            )
        self._by_role = [places.get(role, places.get(DEFAULT, 0)) for role in roles]
        self.name = ",".join(
            f"{place}={self.agents[places[place]].name}".removeprefix(f"{DEFAULT}=")
            for place in (DEFAULT, *roles, *seats)
            if place in places
        )

    def agent_of(self, match: Match, seat: int) -> Agent:
        return self.agents[self._by_seat.get(seat, self._by_role[match.core.roles[seat]])]

    def member_of(self, match: Match, seat: int) -> Agent:
        """The same; but of a mix, the member who plays."""
        if isinstance(agent := self.agent_of(match, seat), Mix):
            return agent.members[agent.drawn(match.seed, match.number, seat)]
        return agent

    def players(self, seed: int, games: range, roles: npt.NDArray[Any]) -> Players:
        """Who played these games, whose `roles` are by game and seat."""
        agents = np.array(self._by_role)[roles]
        for seat, index in self._by_seat.items():
            agents[:, seat] = index
        names, indices = list[str](), np.zeros_like(agents)
        for index, agent in enumerate(self.agents):
            drawn = agent.all_drawn(seed, games, roles.shape[1]) if isinstance(agent, Mix) else 0
            indices = np.where(agents == index, len(names) + drawn, indices)
            names += agent.labels if isinstance(agent, Mix) else [agent.name]
        return Players(indices, names)

    def names(self, match: Match) -> list[str]:
        return [self.member_of(match, seat).name for seat in range(match.core.seats)]

    def decide(self, match: Match) -> int:
        return self.agent_of(match, match.decider).decide(match)

    def lineup(self) -> Lineup:
        for member in self.members:
            if isinstance(member, CompiledAgent):
                member.policy(self.setup)  # refuses one that cannot play this game
        policies = [
            agent.policy(self.setup) if isinstance(agent, CompiledAgent) else None
            for agent in self.agents
        ]
        logs = any(agent.reads_log for agent in self.agents)
        return Lineup(policies, self._by_role, self._by_seat, logs)


def seat_agents(env: Any, spec: Any) -> Seating:
    """The agents of a batch, for a PettingZoo env: `env.step(players.act(env))`."""
    return Seating(table_of(env).setup, spec)


def _entries(spec: Any, seats: list[str]) -> list[tuple[Any, Any]]:
    if isinstance(spec, Mapping):
        return [(seats[key] if key in range(len(seats)) else key, spec[key]) for key in spec]
    if isinstance(spec, list | tuple):
        if len(spec) != len(seats):
            raise InputError(f"agents: the list has {len(spec)}, but there are {len(seats)} seats")
        return list(zip(seats, spec, strict=True))
    if not isinstance(spec, str):
        return [(DEFAULT, spec)]
    return [_entry(part) for part in spec.split(",")]


def places_in(spec: Any, setup: Setup) -> dict[str, Any]:
    """A spec as a dict by role, seat or `default`. No agent is made."""
    seats = setup.agent_names
    places: dict[str, Any] = {}
    for key, given in _entries(spec, seats):
        place = known_id("role or seat", key, [DEFAULT, *setup.game.roles, *seats])
        if place in places:
            raise InputError(
                f"agents: there are two for {place!r}; write the others as ROLE=AGENT, "
                "or a pool as mix:A+B"
            )
        places[place] = given
    return places


def _entry(text: str) -> tuple[str, str]:
    key, equals, agent = text.partition("=")
    is_keyed = equals and not set(key) & set(":/\\")  # else the = is in an argument or a path
    return (key, agent) if is_keyed else (DEFAULT, text)
