"""Who is probably what, and so whose losses the decider wants."""

from typing import Annotated

from bangsim.content.characters import Role
from bangsim.state import State
from simcore.native import F64, Array, Record, bits, count, rule, scratch
from simcore.state import MAX_SEATS
from tablesim.agents.bang.script.evidence import Evidence, survey, weigh
from tablesim.agents.bang.script.weights import ScriptWeights

_SOUND_COLONY = 3
_LEAST_ENMITY = 0.2
_PATIENT_ROUNDS = 25
_IMPATIENCE = 0.05


class Beliefs(Record):
    """By seat. The first two are chances."""

    federation: Annotated[Array[F64], MAX_SEATS]
    zeon: Annotated[Array[F64], MAX_SEATS]
    enmity: Annotated[Array[F64], MAX_SEATS]  # below 0 for a friend, and for the decider


class _Attitude(Record):
    """The decider's enmity towards each role."""

    himself: F64
    colony: F64
    zeon: F64
    federation: F64
    cima: F64


class _Sums(Record):
    """For each k, the odds of all ways to pick k Federation players, added up."""

    of: Annotated[Array[F64], MAX_SEATS + 1]


@rule
def form_beliefs(game: State, weights: ScriptWeights, beliefs: Beliefs) -> None:
    evidence, attitude = scratch(Evidence), scratch(_Attitude)
    survey(game, evidence)
    federation, zeon = evidence.federation_left, evidence.zeon_left
    for seat in bits(game.living & ~evidence.hidden):
        role = game.core.roles[seat]
        beliefs.federation[seat] = 1.0 * (role == Role.FEDERATION)
        beliefs.zeon[seat] = 1.0 * (role == Role.ZEON)
        federation += role == Role.FEDERATION
        zeon += role == Role.ZEON
    _infer(game, weights, evidence, beliefs)
    _take_sides(game, weights, federation, zeon, attitude)
    for seat in range(MAX_SEATS):
        beliefs.enmity[seat] = (
            attitude.cima
            + beliefs.federation[seat] * (attitude.federation - attitude.cima)
            + beliefs.zeon[seat] * (attitude.zeon - attitude.cima)
        )
    if game.round > _PATIENT_ROUNDS:  # else a table of doubters might wait for ever
        for seat in bits(evidence.hidden):
            beliefs.enmity[seat] += _IMPATIENCE * (game.round - _PATIENT_ROUNDS)
    beliefs.enmity[game.colony] = attitude.colony
    beliefs.enmity[game.core.decider] = 0.0 if game.core.decider == game.ghost else attitude.himself


@rule
def _infer(game: State, weights: ScriptWeights, evidence: Evidence, beliefs: Beliefs) -> None:
    hidden = evidence.hidden
    if count(hidden) in (evidence.federation_left, evidence.zeon_left, evidence.cima_left):
        for seat in bits(hidden):
            beliefs.federation[seat] = 1.0 * (evidence.federation_left > 0)
            beliefs.zeon[seat] = 1.0 * (evidence.zeon_left > 0)
        return
    weigh(game, weights, evidence)
    if evidence.federation_left:
        _find_federation(evidence, beliefs)
    if evidence.zeon_left:
        _find_zeon(evidence, beliefs)


@rule
def _find_federation(evidence: Evidence, beliefs: Beliefs) -> None:
    """Each seat's share in the ways to pick the Federation, with Zeon and Cima taken as one."""
    wanted, sums, odds = evidence.federation_left, scratch(_Sums).of, evidence.federation_odds
    sums[0] = 1.0
    for seat in bits(evidence.hidden):
        odds[seat] /= evidence.zeon_left + evidence.cima_left * evidence.cima_odds[seat]
        for picked in range(wanted, 0, -1):
            sums[picked] += odds[seat] * sums[picked - 1]
    for seat in bits(evidence.hidden):
        without_him = 1.0
        for picked in range(1, wanted):
            without_him = sums[picked] - odds[seat] * without_him
        beliefs.federation[seat] = max(0.0, min(odds[seat] * without_him / sums[wanted], 1.0))


@rule
def _find_zeon(evidence: Evidence, beliefs: Beliefs) -> None:
    """Share out the Cima among those who are not Federation. What is left is Zeon."""
    total = 1e-9
    for seat in bits(evidence.hidden):
        total += (1.0 - beliefs.federation[seat]) * evidence.cima_odds[seat]
    share = evidence.cima_left / total
    for seat in bits(evidence.hidden):
        cima = min(share * evidence.cima_odds[seat], 1.0)
        beliefs.zeon[seat] = (1.0 - beliefs.federation[seat]) * (1.0 - cima)


@rule
def _take_sides(
    game: State, weights: ScriptWeights, federation: int, zeon: int, to: _Attitude
) -> None:
    """`federation` and `zeon` are how many of them live."""
    match game.core.roles[game.core.decider]:
        case Role.COLONY:
            to.himself = weights.colony_to_self
            to.zeon = weights.colony_to_zeon
            to.federation = 1.0
            to.cima = weights.colony_to_cima if federation else weights.loyal_to_last_cima
        case Role.ZEON:
            to.himself = weights.zeon_to_self
            to.colony = weights.zeon_to_colony
            to.zeon = weights.zeon_to_zeon
            to.federation = 1.0
            to.cima = weights.zeon_to_cima if federation else weights.loyal_to_last_cima
        case Role.FEDERATION:
            to.himself = weights.federation_to_self
            to.colony = weights.federation_to_colony
            to.zeon = weights.federation_to_zeon
            to.federation = weights.federation_to_federation
            to.cima = weights.federation_to_cima
        case _:
            _take_cimas_side(game, weights, federation, zeon, to)


@rule
def _take_cimas_side(
    game: State, weights: ScriptWeights, federation: int, zeon: int, to: _Attitude
) -> None:
    """Cima wears down the stronger side, and needs the Colony alive until all others are dead."""
    to.himself = weights.cima_to_self
    if count(game.alive) == 2:
        to.colony = 1.0
    elif game.seats[game.colony].life < _SOUND_COLONY:
        to.colony = weights.cima_to_weak_colony
    else:
        to.colony = weights.cima_to_colony if federation else weights.cima_to_colony_late
    if federation == 0:
        to.zeon = to.cima = 1.0
        return
    lean = (
        weights.cima_lean
        + weights.cima_lean_per_player * (federation - zeon)
        + weights.cima_lean_per_life * (game.seats[game.colony].life - _SOUND_COLONY)
    )
    to.cima = weights.cima_to_others
    to.zeon = weights.cima_to_others - lean
    to.federation = weights.cima_to_others + lean
    if zeon == 0:
        to.federation = max(to.federation, _LEAST_ENMITY)
