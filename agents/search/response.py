"""A search that knows its opponents' policy, but not their secrets (arXiv 2004.09677).

It is `search`, in whose playouts every other seat is played by that policy.
"""

from simcore.inputs.errors import InputError
from simcore.native import I64, Address, Entry, Record, address_of, call, scratch, wipe_bytes
from simcore.play.policy import Policy
from simcore.setup import Setup
from simcore.state import MAX_SEATS, Core, Legal
from simcore.streams import Stream
from tablesim.agents.base import Agent, CompiledAgent
from tablesim.agents.mixing import CompiledMix
from tablesim.agents.neural.agent import NeuralAgent
from tablesim.agents.neural.evaluator import Memory
from tablesim.agents.registry import make_agent
from tablesim.agents.scripted.agent import ScriptedAgent
from tablesim.agents.search.agent import SearchV1, SearchV2
from tablesim.agents.search.guided import GuidedSettings
from tablesim.games import has_network


class _Players(Record):
    """Who plays in a playout."""

    searcher: I64
    own_act: Address
    own_parameters: Address
    act: Address
    parameters: Address
    memory: Address  # for each seat
    memory_size: I64


class _Settings(Record):
    search: Address
    guided: GuidedSettings
    players: _Players


@Entry
def _simulate(view: Core, legal: Legal, players: _Players, memory: Memory, stream: Stream) -> int:
    if view.decider == players.searcher:
        return call(players.own_act, view, legal, players.own_parameters, memory, stream)
    room = players.memory + view.decider * players.memory_size
    if not memory.words[0]:  # what he remembers from before this playout is his secret
        wipe_bytes(room, players.memory_size)
        memory.words[0] = 1
    return call(players.act, view, legal, players.parameters, room, stream)


@Entry
def _act(view: Core, legal: Legal, shared: _Settings, memory: int, stream: Stream) -> int:
    own = scratch(_Settings)
    own.guided, own.players = shared.guided, shared.players
    own.players.searcher, own.players.memory = view.decider, memory
    own.guided.search.playouts.parameters = address_of(own.players)
    return call(shared.search, view, legal, own.guided, 0, stream)


def simulated(agent: Agent) -> CompiledAgent | None:
    """Who stands for an agent in playouts. A search is too slow, and Python cannot be called."""
    if isinstance(agent, CompiledMix):
        return CompiledMix([simulated(each) or each for each in agent.members], agent.weights)
    if isinstance(agent, SearchV2):
        return agent.network
    if isinstance(agent, SearchV1):
        return ScriptedAgent()
    return agent if isinstance(agent, CompiledAgent) else None


class Response(CompiledAgent):
    def __init__(self, opponent: Agent, playouts: int, network: NeuralAgent | None = None) -> None:
        search = make_agent(f"search:{playouts}")  # by its bare name, so that old work resumes
        assert isinstance(search, SearchV2)
        self._search = search
        self._search.network = network or self._search.network
        self.opponent = simulated(opponent) or self._search.network
        self.name = "answer"

    def content(self) -> str | None:
        return self._search.content()

    def make_policy(self, setup: Setup) -> Policy:
        if not has_network(setup.game):
            raise InputError(f"{setup.game.id} has no network for a best response to search with")
        search, opponent = self._search.policy(setup), self.opponent.policy(setup)
        assert isinstance(search.parameters, GuidedSettings)
        playouts = search.parameters.search.playouts
        players = _Players(
            own_act=playouts.act,
            own_parameters=playouts.parameters,
            act=opponent.act.address,
            parameters=opponent.parameters_address,
            memory_size=opponent.memory_size,
        )
        settings = _Settings(search=search.act.address, guided=search.parameters, players=players)
        settings.guided.search.playouts.act = _simulate.address
        return Policy(_act, settings, MAX_SEATS * opponent.memory_size, keeps=(search, opponent))
