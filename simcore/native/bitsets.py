"""Sets of small numbers, as the bits of one 64-bit word or of an array of words."""

import ctypes
from collections.abc import Iterable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import models, register_model

from simcore.machine import bit_instruction
from simcore.native.compiling import rule
from simcore.native.layout import Array
from simcore.native.pointers import WORD, build_call
from simcore.native.primitives import primitive

_UNSIGNED = (1 << 64) - 1
_DEFINED_AT_ZERO = ir.IntType(1)(0)


def mask_of(numbers: Iterable[int]) -> int:
    """The word that holds these numbers. For Python alone."""
    return sum(1 << number for number in set(numbers))


@rule
def has(word: int, number: int) -> bool:
    return (word >> number) & 1 != 0


@primitive(types.int64, lambda context, builder, signature, values: builder.ctpop(*values))
def count(word: int) -> int:
    return (word & _UNSIGNED).bit_count()


@primitive(types.int64, lambda context, builder, _, values: builder.cttz(*values, _DEFINED_AT_ZERO))
def lowest(word: int) -> int:
    """The smallest member; 64 if there is none."""
    return (word & -word).bit_length() - 1 if word else 64


def _instruction(context: Any, builder: Any, name: str) -> Any:
    """None if the processor lacks it."""
    known_as = bit_instruction(context.codegen()._tm_features, name)
    kind = ir.FunctionType(WORD, [WORD, WORD])
    return known_as and cgutils.get_or_insert_function(builder.module, kind, known_as)


def _build_nth(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    word, index = values
    if deposit := _instruction(context, builder, "pdep"):  # no branch to mispredict
        return builder.cttz(
            builder.call(deposit, [builder.shl(WORD(1), index), word]), _DEFINED_AT_ZERO
        )
    left = cgutils.alloca_once_value(builder, word)
    with cgutils.for_range(builder, index):
        builder.store(_without_lowest(builder, builder.load(left)), left)
    return builder.cttz(builder.load(left), _DEFINED_AT_ZERO)


def _without_lowest(builder: Any, word: Any) -> Any:
    return builder.and_(word, builder.sub(word, WORD(1)))


@primitive(types.int64, _build_nth)
def nth(word: int, index: int) -> int:
    """The member that has `index` smaller ones. There must be one."""
    for _ in range(index):
        word &= word - 1
    return lowest(word)


@rule
def _places_one_by_one(some: int, word: int) -> int:
    found = 0
    for number in bits(some & word):
        found |= 1 << count(word & (1 << number) - 1)
    return found


def _build_places(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    if extract := _instruction(context, builder, "pext"):
        return builder.call(extract, values)
    return build_call(context, builder, _places_one_by_one, signature.args, values)


@primitive(types.int64, _build_places)
def places(some: int, word: int) -> int:
    """The set of each i for which `nth(word, i)` is among `some`."""
    return _places_one_by_one(some, word)


@rule
def first_from(word: int, start: int) -> int:
    """The first member at or after `start`, going round."""
    later = word >> start
    return start + lowest(later) if later else lowest(word)


@rule
def contains(words: Array[int], number: int) -> bool:
    return has(words[number >> 6], number & 63)


@rule
def insert(words: Array[int], number: int) -> None:
    words[number >> 6] |= 1 << (number & 63)


@rule
def remove(words: Array[int], number: int) -> None:
    words[number >> 6] &= ~(1 << (number & 63))


@rule
def nth_member(words: Array[int], index: int) -> int:
    word = 0
    for _ in range(len(words) - 1):
        is_later = index >= count(words[word])
        index -= count(words[word]) * is_later
        word += is_later
    return 64 * word + nth(words[word], index)


@rule
def window(words: Array[int], first: int, size: int) -> int:
    """The members from `first` on, `size` (at most 62) of them, counted from `first`."""
    word, shift = first >> 6, first & 63
    here = min(size, 64 - shift)
    found = (words[word] >> shift) & ((1 << here) - 1)
    if here < size:
        found |= (words[word + 1] & ((1 << (size - here)) - 1)) << here
    return found


def _build_add_members(context: Any, builder: Any, signature: Any, values: Any) -> None:
    assert signature.args[0].ctype._type_ is ctypes.c_uint8, "the counts are bytes"
    length = signature.args[0].ctype._length_
    row = ir.VectorType(cgutils.int8_t, length)
    # A cast of the word to a vector of bits is shorter, but aborts LLVM at odd lengths under AVX2.
    octets = builder.bitcast(values[1], ir.VectorType(cgutils.int8_t, 8))
    octet_of = ir.VectorType(cgutils.int32_t, length)([member // 8 for member in range(length)])
    own_bits = builder.and_(
        builder.shuffle_vector(octets, octets, octet_of),
        row([1 << member % 8 for member in range(length)]),
    )
    ones = builder.zext(builder.icmp_unsigned("!=", own_bits, row(None)), row)
    place = builder.bitcast(values[0], row.as_pointer())
    builder.store(builder.add(builder.load(place, align=1), ones), place, align=1)


@primitive(types.none, _build_add_members)
def add_members(counts: Array[int], word: int) -> None:
    """Add 1 to each member's count, all at once. There are at most 64 counts, each a byte."""
    for number in bits(word & ((1 << len(counts)) - 1)):
        counts[number] += 1


class _Members(types.SimpleIteratorType):
    """Walks a private copy of some words, so the loop's body may change the set."""

    def __init__(self, length: int) -> None:
        self.length = length
        super().__init__(f"members({length})", types.int64)


@register_model(_Members)
class _MembersModel(models.StructModel):
    def __init__(self, manager: Any, kind: _Members) -> None:
        fields = [("words", types.EphemeralPointer(types.int64)), ("turned", types.int64)]
        super().__init__(manager, kind, fields)


def _iterate(context: Any, builder: Any, signature: Any, words: list[Any], turned: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.words = cgutils.alloca_once(builder, WORD, size=len(words))
    iterator.turned = turned
    for index, word in enumerate(words):
        builder.store(word, builder.gep(iterator.words, [WORD(index)]))
    return iterator._getvalue()


@lower_builtin("iternext", _Members)
@iternext_impl(RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    length = signature.args[0].length
    iterator = context.make_helper(builder, signature.args[0], values[0])
    found, number = cgutils.false_bit, WORD(0)
    for index in range(length):
        place = builder.gep(iterator.words, [WORD(index)])
        word = builder.load(place)
        here = builder.add(builder.cttz(word, _DEFINED_AT_ZERO), WORD(64 * index))
        number = builder.select(found, number, here)
        builder.store(builder.select(found, word, _without_lowest(builder, word)), place)
        found = builder.or_(found, builder.icmp_unsigned("!=", word, WORD(0)))
    if length == 1:
        number = builder.and_(builder.add(number, iterator.turned), WORD(63))
    result.set_valid(found)
    result.yield_(number)


def _build_bits(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _iterate(context, builder, signature, list(values), WORD(0))


@primitive(_Members(1), _build_bits)
def bits(word: int) -> list[int]:
    """The members of a word, rising."""
    found = []
    word &= _UNSIGNED
    while word:
        found.append(lowest(word))
        word &= word - 1
    return found


def _build_bits_from(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    word, start = values
    wrapped = builder.shl(word, builder.and_(builder.neg(start), WORD(63)))
    turned = builder.or_(builder.lshr(word, start), wrapped)
    return _iterate(context, builder, signature, [turned], start)


@primitive(_Members(1), _build_bits_from)
def bits_from(word: int, start: int) -> list[int]:
    """The members of a word from `start` on, going round."""
    return sorted(bits(word), key=lambda number: number < start)


def _build_members(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    first = builder.bitcast(values[0], WORD.as_pointer())
    places = [builder.gep(first, [WORD(index)]) for index in range(signature.return_type.length)]
    return _iterate(context, builder, signature, [builder.load(p) for p in places], WORD(0))


@primitive(lambda _, kinds: _Members(kinds[0].ctype._length_), _build_members)
def members(words: Array[int]) -> list[int]:
    """The members of an array of words, rising."""
    return [64 * index + number for index, word in enumerate(words) for number in bits(word)]
