"""The whole moves that are worth playing out. One card may be played in hundreds of ways."""

import heapq
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from simcore.play.match import Match
from simcore.play.showing import move_goes_on

MAX_PARTS = 12
Actions = tuple[int, ...]
Scorer = Callable[[Any], dict[int, float]]
"""From the decider's view to a score for each legal action."""


class Candidate(NamedTuple):
    actions: Actions
    last_view: Any
    """What the seat sees when the last part is due."""


class _Branch(NamedTuple):
    """They sort in the order in which they are tried."""

    detour: float
    """0 while each later part is the scorer's favourite; else more than `regret`."""
    regret: float
    """How far its parts score below the favourites, in all."""
    actions: Actions
    before: Match
    view: Any


def candidates(world: Match, scorer: Scorer, most: int) -> list[Candidate]:
    """Each legal action with its favourite ending, and other endings until there are `most`.

    The scorer's favourite is first. Of moves that leave the same table, one is kept.
    `world` is determinized from the decider's view, and has an empty log.
    """
    seat, found = world.decider, dict[bytes, _Branch]()
    waiting = sorted(_branches(None, world, scorer))
    while waiting and (len(found) < most or not waiting[0].detour):
        branch = heapq.heappop(waiting)
        after = after_move(branch.before, branch.actions[-1:])
        if len(branch.actions) < MAX_PARTS and move_goes_on(after, seat, after.log()):
            for child in _branches(branch, after, scorer):
                heapq.heappush(waiting, child)
        else:
            after.core.decisions = 0
            found.setdefault(bytes(after.table)[: world.game.state_size], branch)
    ranked = sorted(found.values(), key=lambda branch: (branch.regret, branch.detour))
    return [Candidate(branch.actions, branch.view) for branch in ranked]


def _branches(stem: _Branch | None, world: Match, scorer: Scorer) -> Iterator[_Branch]:
    view = world.view(world.decider)
    scores = scorer(view)
    favourite = max(scores, key=scores.__getitem__)
    for action, score in scores.items():
        regret = (stem.regret if stem else 0) + scores[favourite] - score
        is_detour = stem and (stem.detour or action != favourite)
        actions = (*(stem.actions if stem else ()), action)
        yield _Branch(1 + regret if is_detour else 0, regret, actions, world, view)


def make_move(match: Match, choose: Callable[[Match], int]) -> Actions:
    """With all its parts."""
    seat, told, made = match.decider, match.num_events, len(match.actions)
    while len(match.actions) == made or move_goes_on(match, seat, match.log()[told:]):
        match.step(choose(match))
    return tuple(match.actions[made:])


def after_move(world: Match, actions: Actions) -> Match:
    world = world.clone()
    for action in actions:
        if not world.allows(action):  # a guessed world may cut a move short
            break
        world.step(action)
    return world
