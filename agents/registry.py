"""From a spec to an agent: `search:2000`, `my_module:my_agent`, `my_file.py:my_agent`."""

import contextlib
import contextvars
import os
import pkgutil
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from simcore.inputs.errors import InputError, folded, unknown
from tablesim.agents.base import Agent
from tablesim.agents.python.forms import as_agent
from tablesim.agents.python.importing import import_agent

# Each class takes what follows the colon of the spec. A released version never changes its play.
_BUILT_IN = {
    "random_v1": "tablesim.agents.random_agent:RandomAgent",
    "scripted_v1": "tablesim.agents.scripted.agent:ScriptedAgent",
    "search_v1": "tablesim.agents.search.agent:SearchV1",
    "search_v2": "tablesim.agents.search.agent:SearchV2",
    "search_v3": "tablesim.agents.search.agent:SearchV3",
    "neural_v1": "tablesim.agents.neural.agent:NeuralV1",
    "neural_v2": "tablesim.agents.neural.agent:NeuralV2",
    "neural_v3": "tablesim.agents.neural.agent:NeuralV3",
    "openspiel_ismcts_v1": "tablesim.agents.openspiel.agent:IsmctsAgent",
}
_CHECKPOINT = "tablesim.agents.neural.agent:CheckpointAgent"
_MIX = "tablesim.agents.mixing:weighted"
_LATEST = {name.rpartition("_v")[0]: name for name in _BUILT_IN}
_earlier = contextvars.ContextVar[Mapping[str, str] | None]("earlier", default=None)


def bare_names() -> dict[str, str]:
    """The version that each bare name, such as `search`, stands for."""
    return {**_LATEST, **(_earlier.get() or {})}


@contextlib.contextmanager
def bare_names_as(earlier: Mapping[str, str]) -> Iterator[None]:
    """Read specs as they were read when `bare_names()` gave `earlier`, so that old work resumes."""
    token = _earlier.set(earlier)
    try:
        yield
    finally:
        _earlier.reset(token)


def without_network(spec: str) -> tuple[str, str | None]:
    """What comes before `:network=PATH`; and that path, if it is there."""
    before, *path = re.split(r"(?i)(?:^|:)\s*network=", spec, maxsplit=1)
    return before, path[0].strip() if path else None


def _mixed(spec: str) -> list[tuple[str, Any]]:
    """The members and weights of `mix:random@1+neural@3`; none for any other spec."""
    name, _, argument = spec.partition(":")
    if folded(name) != "mix" or not set(argument) & set("+@"):  # else a user's module, mix
        return []
    return [_weighted(part) for part in re.split(r"(?<!\de)\+", argument)]  # but not in 1e+20


def _weighted(part: str) -> tuple[str, Any]:
    spec, at, weight = part.rpartition("@")
    try:
        return (spec, float(weight)) if at else (part, 1)
    except ValueError:
        return spec, weight


def is_built_in(spec: str) -> bool:
    """Whether it names an agent of ours, so that making it loads no file and no user's code."""
    return all(
        each.partition(":")[0] in _LATEST | _BUILT_IN and without_network(each)[1] is None
        for each, _ in _mixed(spec) or [(spec, 1)]
    )


def is_versioned(agent: Agent) -> bool:
    """Whether its name says all about its play. A user's agent may have any name."""
    kind = f"{type(agent).__module__}:{type(agent).__name__}"
    return kind in _BUILT_IN.values() and agent.content() is None


def make_agent(spec: Any) -> Agent:
    """One agent, from a built-in's name, an import path, or a user's function or object."""
    if isinstance(spec, str) and (entries := _mixed(spec)):
        mixed: Agent = pkgutil.resolve_name(_MIX)(entries)
        return mixed
    if isinstance(spec, str | os.PathLike) and str(spec).strip().endswith(".py"):
        raise InputError(f"name the agent in the file too, as in {str(spec).strip()}:my_agent")
    if isinstance(spec, os.PathLike) or (isinstance(spec, str) and _is_checkpoint(spec.strip())):
        checkpoint: Agent = pkgutil.resolve_name(_CHECKPOINT)(Path(os.fspath(spec).strip()))
        return checkpoint
    if not isinstance(spec, str):
        return as_agent(spec)
    name, _, argument = spec.strip().partition(":")
    versioned = bare_names().get(folded(name), folded(name))
    if folded(name) == "search" and "rollout=" in folded(without_network(argument)[0]):
        versioned = "search_v1"  # only that has any
    if versioned in _BUILT_IN:
        agent: Agent = pkgutil.resolve_name(_BUILT_IN[versioned])(argument)
        return agent
    if not argument:
        raise unknown(
            "agent", spec, [*_LATEST, *_BUILT_IN, "mix:A+B", "module:name", "path/to/checkpoint"]
        )
    agent = as_agent(import_agent(spec.strip(), list(_LATEST)))
    agent.name = spec.strip()
    return agent


def _is_checkpoint(spec: str) -> bool:
    """Any path. A file that is named like a built-in agent needs its folder: ./search"""
    name = spec.partition(":")[0]
    if folded(name) in _LATEST | _BUILT_IN or re.fullmatch(r".+:[\w.]+", spec):
        return False
    return bool(set(spec) & set("./\\")) or os.path.exists(spec)  # noqa: PTH110 - never raises
