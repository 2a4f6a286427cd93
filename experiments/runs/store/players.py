"""Whether the agents that go on with a stored run are those that began it.

A checkpoint is known by its weights. Any other agent is asked some of the stored decisions again.
One that cannot be judged so is known by the name that its user gave it.
"""

import contextlib
import hashlib
import time
from collections.abc import Iterator
from pathlib import Path

import pydantic

from simcore.inputs.errors import InputError
from simcore.play.match import Match
from tablesim.agents.base import Agent
from tablesim.agents.failure import AgentError
from tablesim.agents.registry import is_versioned
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.runs.store import folders
from tablesim.experiments.runs.store.layout import GAMES, chunks_in
from tablesim.experiments.runs.store.replays import StoredGame, games_in

_CHUNKS, _GAMES = 4, 32  # a sample has up to so many games of each of so many chunks
_SECONDS = 2  # after which no further game is tried
_REPEATS = 8


class _Signatures(pydantic.BaseModel):
    """Keys of the manifest, each by the agent's name."""

    agent_hashes: dict[str, list[str]] = {}
    agent_labels: dict[str, str] = {}
    changed_agents: list[str] = []
    """Those of which more than one version has played."""


def _signatures(run: Path) -> _Signatures:
    try:
        return _Signatures.model_validate(folders.begun_as(run))
    except pydantic.ValidationError as error:
        key = error.errors()[0]["loc"][0]
        raise InputError(f"{run / folders.MANIFEST} is damaged: it has no valid {key}") from None


def _hash_of(agent: Agent) -> str | None:
    if (weights := agent.content()) is None:
        return None
    quoted = repr(weights).encode()
    return hashlib.sha256(len(quoted).to_bytes(8) + quoted).hexdigest()[:16]


def _labels(job: Job) -> dict[str, str]:
    labels: dict[str, dict[str, None]] = {}
    for agent in job.seating.members:
        if label := agent.label():
            labels.setdefault(agent.name, {})[label] = None
    return {name: " and ".join(each) for name, each in labels.items()}


def spec_in(run: Path, job: Job) -> str:
    """The job's agents as the folder calls them, where one may have had no name when it began."""
    stored, labelled = folders.begun_as(run).get("agents"), _signatures(run).agent_labels
    earlier = {
        agent.name: agent.code_name
        for agent in job.seating.members
        if agent.given_name == agent.name and agent.code_name and agent.code_name not in labelled
    }
    now, then = job.seating.name.split(","), str(stored).split(",")
    entries = [entry.rpartition("=") for entry in now]
    before = [f"{place}{equals}{earlier.get(name, name)}" for place, equals, name in entries]
    fits = len(then) == len(now) and all(
        old in new for old, *new in zip(then, now, before, strict=True)
    )
    return str(stored) if fits else job.seating.name


def sign(run: Path, job: Job, changed: list[str], is_begun: bool) -> None:
    """Note in the manifest that the job's agents play."""
    stored, before = folders.read_manifest(run), _signatures(run)
    signed = before.model_copy(deep=True) if is_begun else _Signatures()
    for agent in job.seating.members:
        if now := _hash_of(agent):
            earlier = signed.agent_hashes.get(agent.name, [])
            signed.agent_hashes[agent.name] = list(dict.fromkeys([*earlier, now]))
    signed.agent_labels |= _labels(job)
    signed.changed_agents = sorted({*signed.changed_agents, *changed})
    if signed != before or stored["agents"] != job.seating.name:
        manifest = stored | signed.model_dump() | {"agents": job.seating.name}
        folders.write_json(run / folders.MANIFEST, manifest)


def doubtful(run: Path, job: Job) -> tuple[list[str], list[str]]:
    """The names of the agents that have changed, and of those of which nobody can tell."""
    signed, labels = _signatures(run), _labels(job)

    def is_same(agent: Agent) -> bool | None:
        if agent.name in signed.changed_agents:
            return False
        if (now := _hash_of(agent)) and agent.name in signed.agent_hashes:
            return signed.agent_hashes[agent.name] == [now]
        if agent.is_repeatable and (verdict := _plays_as_stored(run, job, agent)) is not None:
            return verdict
        if not agent.label():
            return None
        return signed.agent_labels.get(agent.name) in (None, labels[agent.name])

    found = [(each.name, is_same(each)) for each in job.seating.members if not is_versioned(each)]
    return [name for name, same in found if same is False], [
        name for name, same in found if same is None
    ]


def _plays_as_stored(run: Path, job: Job, agent: Agent) -> bool | None:
    """None if it disagrees with itself."""
    job.compile()
    trials, deadline = [], time.monotonic() + _SECONDS
    chunks: dict[int, list[StoredGame]] = {}
    for game, chunk in _sample(run):
        chunks[game.number] = chunk
        trials.append((game, _trial(job, agent, game)))
        if time.monotonic() > deadline and any(answers for _, (answers, _) in trials):
            break
    if not (differing := [(game, trial) for game, trial in trials if not trial[1]]):
        return True
    if _agrees_in_a_batch(job, agent, chunks[differing[0][0].number]):
        return True
    deadline = time.monotonic() + _SECONDS
    for _ in range(_REPEATS):
        if any(_trial(job, agent, game) != trial for game, trial in differing):
            return None
        if time.monotonic() > deadline:
            break
    return False


def _sample(run: Path) -> Iterator[tuple[StoredGame, list[StoredGame]]]:
    """Games, each with its whole chunk."""
    names = [name for name, _ in chunks_in(run / GAMES)]
    names = names[:: -(-len(names) // _CHUNKS) or 1]
    for name in names:
        chunk = games_in(run, name)
        yield from ((game, chunk) for game in chunk[:_GAMES])


def _agrees_in_a_batch(job: Job, agent: Agent, chunk: list[StoredGame]) -> bool:
    """A network's last digits depend on the size of its batch, and may tip a close choice."""
    if getattr(agent, "batch_size", 1) == 1 or job.calls_at_once:
        return False
    with contextlib.suppress(AgentError):
        digests = job.play(chunk[0].number, len(chunk))["digest"]
        return bool(digests.tolist() == [game.digest for game in chunk])
    return False


def _trial(job: Job, agent: Agent, game: StoredGame) -> tuple[list[int], bool]:
    """Its answers in a stored game, and whether they are the stored ones."""
    match, answers, agrees = Match(job.setup, job.seed, game.number), [], True
    with contextlib.suppress(Exception, SystemExit):  # it played this game without a fault
        for action in game.moves(match):
            player = job.seating.member_of(match, match.decider)
            if player is agent:
                answers.append(agent.decide(match))
                agrees &= action in (None, answers[-1])
            if action is None and not player.is_repeatable:
                break
            if action is None:
                action = answers[-1] if player is agent else player.decide(match)
            match.step(action)
    return answers, agrees and game.is_played_by(match)
