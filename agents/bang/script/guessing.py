"""Dealing the hidden roles by the evidence, for agents that search."""

from bangsim.content.characters import Role
from bangsim.state import State
from simcore.native import Array, Entry, bits, count, has, rule, scratch
from simcore.streams import Stream, uniform
from tablesim.agents.bang.script.evidence import Evidence, survey, weigh
from tablesim.agents.bang.script.weights import ScriptWeights


@rule
def next_subset(seats: int, size: int, last: int) -> int:
    """The next smaller subset of that size; -1 after the last. Start from `seats + 1`."""
    subset = last
    while subset > 0:
        subset = (subset - 1) & seats
        if count(subset) == size:
            return subset
    return -1


@rule
def product_over(odds: Array[float], seats: int) -> float:
    product = 1.0
    for seat in bits(seats):
        product *= odds[seat]
    return product


@Entry
def guess_roles(view: State, weights: ScriptWeights, stream: Stream) -> None:
    evidence = scratch(Evidence)
    survey(view, evidence)
    weigh(view, weights, evidence)
    deal_by_odds(view, evidence, stream)


@rule
def deal_by_odds(view: State, evidence: Evidence, stream: Stream) -> None:
    """Go through every deal that fits the role counts, and keep one in proportion to its odds."""
    hidden, total, kept_federation, kept_cima = evidence.hidden, 0.0, 0, 0
    federation = next_subset(hidden, evidence.federation_left, hidden + 1)
    while federation >= 0:
        rest, federation_odds = (
            hidden ^ federation,
            product_over(evidence.federation_odds, federation),
        )
        cima = next_subset(rest, evidence.cima_left, rest + 1)
        while cima >= 0:
            odds = federation_odds * product_over(evidence.cima_odds, cima)
            total += odds
            if uniform(stream) * total <= odds:
                kept_federation, kept_cima = federation, cima
            cima = next_subset(rest, evidence.cima_left, cima)
        federation = next_subset(hidden, evidence.federation_left, federation)
    for seat in bits(hidden):
        other_role = Role.CIMA if has(kept_cima, seat) else Role.ZEON
        view.core.roles[seat] = Role.FEDERATION if has(kept_federation, seat) else other_role
