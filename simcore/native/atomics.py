"""A counter that threads share. Only compiled code is atomic."""

from typing import Annotated, Any

from numba.core import types

from simcore.native.layout import I64, U8, Array, Record
from simcore.native.pointers import WORD
from simcore.native.primitives import CACHE_LINE, primitive


class Counter(Record):
    value: I64
    padding: Annotated[Array[U8], CACHE_LINE - 8]  # so that two never share a line


def _word(builder: Any, counter: Any) -> Any:
    return builder.bitcast(counter, WORD.as_pointer())


def _build_read(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load_atomic(_word(builder, values[0]), "acquire", 8)


@primitive(types.int64, _build_read)
def read(counter: Counter) -> int:
    return counter.value


def _build_write(context: Any, builder: Any, signature: Any, values: Any) -> None:
    builder.store_atomic(values[1], _word(builder, values[0]), "release", 8)


@primitive(types.none, _build_write)
def write(counter: Counter, value: int) -> None:
    counter.value = value


def _build_add_to(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.atomic_rmw("add", _word(builder, values[0]), values[1], "acq_rel")


@primitive(types.int64, _build_add_to)
def add_to(counter: Counter, amount: int) -> int:
    """Returns the value before."""
    counter.value += amount
    return counter.value - amount
