"""The agents of an arena, their names, and who meets whom."""

import itertools
import os
from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from simcore.inputs.errors import InputError, folded, shown
from simcore.setup import Setup
from tablesim.agents import Agent, make_agent
from tablesim.experiments.stats.ratings import Pair

_LONGEST_NAME = 100


class Entrant(NamedTuple):
    name: str
    """Numbered if an earlier entrant has it too, as two lambdas do."""
    agent: Agent
    spec: Any
    """What a cluster's workers make the agent of."""


def entered(
    agents: Any, against: Any, default: str, setup: Setup
) -> tuple[list[Entrant], list[Pair]]:
    """`default` is the field of a single agent, if `against` names none."""
    entrants: list[Entrant] = []
    places = (*setup.game.roles, *setup.agent_names)
    for name, spec in _named_specs(agents):
        if name is not None and folded(name) in places:  # as `simulate` would seat an agent
            raise InputError(
                f"in the arena every agent plays every seat, so {shown(name)}, a role or a seat, "
                "cannot be an agent's name; to mix agents at one table, use simulate"
            )
        if name is not None and name in (entrant.name for entrant in entrants):
            raise InputError(f"the arena has two agents named {shown(name)}")
        entrants.append(_entrant(name, spec, entrants))
    if not entrants:
        raise InputError("the arena needs at least one agent")
    challengers = range(len(entrants))
    if against is None and len(entrants) > 1:
        return entrants, list(itertools.permutations(challengers, 2))
    field = _field(default if against is None else against, entrants)
    if field not in entrants:
        entrants.append(field)
    return entrants, [(challenger, entrants.index(field)) for challenger in challengers]


def _named_specs(agents: Any) -> list[tuple[str | None, Any]]:
    if isinstance(agents, Mapping):
        return [(checked_name(name), spec) for name, spec in agents.items()]
    if isinstance(agents, str):
        return [named_spec(text) for text in agents.split(",")]
    return [(None, spec) for spec in (agents if isinstance(agents, list | tuple) else [agents])]


def named_spec(text: str) -> tuple[str | None, str]:
    """`NAME=SPEC`, unless the = is in an argument or a path."""
    name, equals, spec = text.partition("=")
    is_path = os.path.exists(text.strip().partition(":")[0])  # noqa: PTH110 - never raises
    if not equals or set(name) & set(":/\\") or is_path:
        return None, text
    return checked_name(name.strip()), spec


def checked_name(name: object) -> str:
    if isinstance(name, str) and name.strip() and name.isprintable() and len(name) <= _LONGEST_NAME:
        return name
    raise InputError(
        f"an agent's name must be 1 to {_LONGEST_NAME} printable characters, not {shown(name)}"
    )


def _entrant(name: str | None, spec: Any, earlier: list[Entrant]) -> Entrant:
    agent = make_agent(spec)
    return Entrant(numbered(name or agent.name, {each.name for each in earlier}), agent, spec)


def numbered(name: str, taken: Container[str]) -> str:
    names = itertools.chain([name], (f"{name} #{number}" for number in itertools.count(2)))
    return next(each for each in names if each not in taken)


def _field(against: Any, entrants: list[Entrant]) -> Entrant:
    """One of the entrants, if `against` is his name or the same agent."""
    for entrant in entrants:
        if against is entrant.spec or (isinstance(against, str) and against == entrant.name):
            return entrant
    field = _entrant(None, against, entrants)
    by_spec = [each for each in entrants if isinstance(each.spec, str | os.PathLike)]
    is_settled_by_name = isinstance(against, str | os.PathLike)
    same = (each for each in by_spec if is_settled_by_name and each.agent.name == field.agent.name)
    return next(same, field)
