"""What the public record of harm and help says about each hidden role."""

from typing import Annotated

from bangsim.content.characters import Role
from bangsim.state import State
from simcore.native import (
    F64,
    I64,
    NOBODY,
    U8,
    Array,
    Record,
    Word,
    address_of,
    bits,
    constants,
    copy_bytes,
    count,
    rule,
    scratch,
)
from simcore.state import MAX_SEATS
from tablesim.agents.bang.script.weights import ScriptWeights

_MOST_DEEDS = 15
_TELLING = constants(F64, (n / (abs(n) + 1) for n in range(-_MOST_DEEDS, _MOST_DEEDS + 1)))
_LARGEST_LOG_ODDS = 12.0

_ALL_SEATS = (1 << MAX_SEATS) - 1
_BYTES_OF = constants(
    I64, (sum(0xFF << 8 * seat for seat in bits(seats)) for seats in range(_ALL_SEATS + 1))
)
_EVEN_BYTES = 0x00FF_00FF_00FF_00FF
_EACH_PAIR = 0x0001_0001_0001_0001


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
def _total(counts: Array[int], seats: int) -> int:
    """Of the counts for some seats. They are eight bytes, so they are added up as one word."""
    copy = scratch(Word)  # the counts need not lie at a multiple of 8, as a word must
    copy_bytes(address_of(copy), address_of(counts), len(counts))
    word = copy.value & _BYTES_OF[seats]
    pairs = (word & _EVEN_BYTES) + (word >> 8 & _EVEN_BYTES)
    return pairs * _EACH_PAIR >> 48 & 0xFFFF


@rule
def read_deeds(game: State, seat: int, suspects: int, deeds: Deeds) -> None:
    player = game.seats[seat]
    on_all = _total(player.harmed, _ALL_SEATS) - _total(player.helped, _ALL_SEATS)
    on_suspects = _total(player.harmed, suspects) - _total(player.helped, suspects)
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
    odds = root * root
    inverse = 1.0 / odds  # always, since a branch here is hard to predict
    return odds if log_odds >= 0.0 else inverse


@rule
def weigh(game: State, weights: ScriptWeights, evidence: Evidence) -> None:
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
