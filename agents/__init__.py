"""Players: the built-in ones by name, and a user's own."""

from simcore.streams import below, uniform
from tablesim.agents.base import Agent
from tablesim.agents.failure import AgentError
from tablesim.agents.gym import register_envs
from tablesim.agents.mixing import mix
from tablesim.agents.python.forms import batched, compiled
from tablesim.agents.registry import make_agent
from tablesim.agents.seating import seat_agents
from tablesim.agents.text import text_agent

register_envs()

__all__ = [
    "Agent",
    "AgentError",
    "batched",
    "below",
    "compiled",
    "make_agent",
    "mix",
    "seat_agents",
    "text_agent",
    "uniform",
]
