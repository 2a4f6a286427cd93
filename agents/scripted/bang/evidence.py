"""What the public record of harm and help says about each hidden role."""

from typing import Annotated

from bangsim.cast import Role
from bangsim.state import State
from simcore.native import (
    F64,
    NOBODY,
    U8,
    Array,
    Record,
    bits,
    constants,
    count,
    has,
    rule,
    scratch,
)
from simcore.table import MAX_SEATS
from tablesim.agents.scripted.bang.weights import Weights

_MOST_DEEDS = 15
_TELLING = constants(F64, (n / (abs(n) + 1) for n in range(-_MOST_DEEDS, _MOST_DEEDS + 1)))
_LARGEST_LOG_ODDS = 12.0


class Deeds(Record):
    """One player's, each from -1 to 1. Help counts as negative harm."""

    harms_colony: F64
    harms_suspects: F64
    harms_others: F64
    spares_colony: F64  # as his neighbour


class Evidence(Record):
    hidden: U8  # seats
    suspects: U8  # seats: known Federation players, and whoever has harmed the Colony
    federation_left: U8  # among the hidden
    cima_left: U8
    federation_odds: Annotated[Array[F64], MAX_SEATS]  # against being Zeon
    cima_odds: Annotated[Array[F64], MAX_SEATS]

    @property
    def zeon_left(self) -> int:
        return count(self.hidden) - self.federation_left - self.cima_left


@rule
def survey(game: State, evidence: Evidence) -> None:
    """Fill in all but the odds."""
    hidden = suspects = 0
    federation, cima = game.rules.role_counts[Role.FEDERATION], game.rules.role_counts[Role.CIMA]
    for seat in range(game.core.seats):
        role = game.core.roles[seat]
        hidden |= int(role == NOBODY) << seat
        suspects |= (
            int((role == Role.FEDERATION) | (game.seats[seat].harmed[game.colony] > 0)) << seat
        )
        federation -= role == Role.FEDERATION
        cima -= role == Role.CIMA
    evidence.hidden = hidden
    evidence.suspects = suspects
    evidence.federation_left = federation
    evidence.cima_left = cima


@rule
def _telling(deeds: int) -> float:
    """Each further deed of a sort tells less."""
    return _TELLING[max(-_MOST_DEEDS, min(deeds, _MOST_DEEDS)) + _MOST_DEEDS]


@rule
def read_deeds(game: State, seat: int, suspects: int, deeds: Deeds) -> None:
    player = game.seats[seat]
    on_all = on_suspects = 0
    for other in range(MAX_SEATS):
        harm = player.harmed[other] - player.helped[other]
        on_all += harm
        on_suspects += harm * has(suspects, other)
    on_colony = player.harmed[game.colony] - player.helped[game.colony]
    apart = abs(seat - game.colony)
    spares = (on_colony <= 0) & ((apart == 1) | (apart == game.core.seats - 1))
    deeds.harms_colony = _telling(on_colony)
    deeds.harms_suspects = _telling(on_suspects)
    deeds.harms_others = _telling(on_all - on_suspects - on_colony)
    deeds.spares_colony = _telling(spares * (on_all + game.round - 1))


@rule
def odds_of(log_odds: float) -> float:
    """Near to exp, whose last digits would depend on the machine."""
    half = min(abs(log_odds), _LARGEST_LOG_ODDS) * 0.5
    root = 1.0 + half + 0.5 * half * half
    return root * root if log_odds >= 0.0 else 1.0 / (root * root)


@rule
def weigh(game: State, weights: Weights, evidence: Evidence) -> None:
    """Fill in the odds of a surveyed table."""
    deeds = scratch(Deeds)
    for seat in bits(evidence.hidden):
        read_deeds(game, seat, evidence.suspects, deeds)
        evidence.federation_odds[seat] = odds_of(
            weights.federation_harms_colony * deeds.harms_colony
            + weights.federation_harms_suspects * deeds.harms_suspects
            + weights.federation_harms_others * deeds.harms_others
            + weights.federation_spares_colony * deeds.spares_colony
        )
        evidence.cima_odds[seat] = odds_of(
            weights.cima_harms_colony * deeds.harms_colony
            + weights.cima_harms_suspects * deeds.harms_suspects
            + weights.cima_harms_others * deeds.harms_others
            + weights.cima_spares_colony * deeds.spares_colony
        )
