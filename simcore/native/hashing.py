"""The one hash behind random streams and digests: SplitMix64 (Steele, Lea and Flood, 2014)."""

from typing import Any

from numba.core import types

from simcore.native.pointers import WORD
from simcore.native.primitives import primitive

_GAMMA = 0x9E3779B97F4A7C15
_ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))
_UNSIGNED = (1 << 64) - 1


def _build_mix(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    word = builder.add(values[0], builder.mul(builder.add(values[1], WORD(1)), WORD(_GAMMA)))
    for shift, factor in _ROUNDS:
        word = builder.mul(builder.xor(word, builder.lshr(word, WORD(shift))), WORD(factor))
    return word


@primitive(types.int64, _build_mix)
def mix(key: int, index: int) -> int:
    """Output number `index` of the generator seeded with `key`, as a signed word."""
    word = (key + (index + 1) * _GAMMA) & _UNSIGNED
    for shift, factor in _ROUNDS:
        word = ((word ^ (word >> shift)) * factor) & _UNSIGNED
    return word - (word >> 63 << 64)
