"""`search_v2` and `_v3`, for any game with an evaluator: sequential halving among the prior's best.

This is one step of policy improvement at decision time (arXiv 2304.13138).
"""

from simcore.native import (
    F64,
    I64,
    NOBODY,
    Address,
    Entry,
    Record,
    call,
    remove,
    rule,
    scratch,
)
from simcore.state import Legal, allow
from simcore.streams import Stream
from tablesim.agents.neural.evaluator import Evaluator, Scores, best_action
from tablesim.agents.search.halving import Halving, SearchSettings


class GuidedSettings(Record):
    search: SearchSettings
    evaluator: Evaluator
    solve: Address  # (view, step, nodes, scores, candidates): a sure win, or NOBODY; or 0
    nodes: I64  # that the solver may visit
    rivals: I64  # at most
    window: F64  # how far below the favourite's score a rival's may be
    trust: F64  # a point of score outweighs this many won playouts


@Entry
def act(view: int, legal: Legal, settings: GuidedSettings, memory: int, stream: Stream) -> int:
    if legal.size == 1:
        return legal.first
    scores, candidates, halving = scratch(Scores), scratch(Legal), scratch(Halving)
    call(settings.evaluator.prior, view, settings.evaluator.model, scores)
    candidates.words = legal.words
    if settings.solve:
        step = settings.search.playouts.step
        winning = call(settings.solve, view, step, settings.nodes, scores, candidates)
        if winning != NOBODY:
            return winning
    _pick_rivals(settings, scores, candidates, halving)
    if halving.rivals.size == 0:
        return halving.favourite
    return call(settings.search.halve, view, settings.search, halving, stream)


@rule
def _pick_rivals(
    settings: GuidedSettings, scores: Scores, candidates: Legal, halving: Halving
) -> None:
    halving.favourite = best_action(scores, candidates)
    remove(candidates.words, halving.favourite)
    while candidates.size and halving.rivals.size < settings.rivals:
        rival = best_action(scores, candidates)
        remove(candidates.words, rival)
        behind = scores.of[halving.favourite] - scores.of[rival]
        if behind <= settings.window:
            allow(halving.rivals, rival)
            halving.leads[rival].handicap = settings.trust * behind
