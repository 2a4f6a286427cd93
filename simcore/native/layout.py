"""Flat records, declared once as annotated classes.

A record is a ctypes structure in Python and a bare pointer in compiled code (see `pointers`). On
both sides a field reads as a plain `int`, `bool` or `float` and wraps when it is written, so a rule
means the same compiled and interpreted.
"""

import ctypes
import enum
import functools
import inspect
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, Protocol, Self, TypeVar, get_args, get_origin

import numpy as np

T = TypeVar("T")

U8 = Annotated[int, ctypes.c_uint8]
I8 = Annotated[int, ctypes.c_int8]
I16 = Annotated[int, ctypes.c_int16]
I32 = Annotated[int, ctypes.c_int32]
I64 = Annotated[int, ctypes.c_int64]
F32 = Annotated[float, ctypes.c_float]
F64 = Annotated[float, ctypes.c_double]
Bool = Annotated[bool, ctypes.c_bool]
Address = Annotated[int, ctypes.c_int64]
"""Where a record, an array or an entry point lies; 0 for none."""

NOBODY = 255
"""No seat, no card, or one that is hidden. Not -1, which Python would accept as an index."""


class Array(Protocol[T]):
    """A field of fixed length, written `Annotated[Array[U8], 8]`."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]:
        """In Python only; compiled code loops over indices."""


def ctype_of(annotation: Any) -> Any:
    """The ctypes type that a field's annotation stands for."""
    if get_origin(annotation) is not Annotated:
        return annotation
    base, detail, *_ = get_args(annotation)
    if get_origin(base) is Array:
        return ctype_of(get_args(base)[0]) * detail
    return base if isinstance(base, RecordType) else detail


if TYPE_CHECKING:  # the stubs of ctypes allow any attribute, which would hide misspelt fields

    class RecordType(type): ...

    class _Structure(metaclass=RecordType):
        def __init__(self, *fields: Any, **named: Any) -> None: ...
        @classmethod
        def from_buffer_copy(cls, source: Any, /) -> Self: ...
        @classmethod
        def from_address(cls, address: int, /) -> Self: ...
        def __bytes__(self) -> bytes: ...

else:

    class RecordType(type(ctypes.Structure)):
        def __init__(cls, name, bases, namespace):
            super().__init__(name, bases, namespace)
            if fields := inspect.get_annotations(cls):
                cls._fields_ = [(field, ctype_of(kind)) for field, kind in fields.items()]

    class _Structure(ctypes.Structure, metaclass=RecordType):
        pass


class Record(_Structure):
    """Base of all records. Properties compile like rules; methods are for Python alone."""

    def copy(self) -> Self:
        return type(self).from_buffer_copy(self)


class Word(Record):
    value: I64


def size_of(kind: Any) -> int:
    return ctypes.sizeof(kind)


def offset_of(kind: type[Record], field: str) -> int:
    return int(getattr(kind, field).offset)


@functools.cache
def dtype_of(kind: type[Record]) -> np.dtype[Any]:
    return np.dtype(kind)


def constants(kind: Any, rows: Iterable[T]) -> Array[T]:
    """A read-only table of numbers or records, which compiled code indexes as Python does."""
    values = list(rows)
    table: Array[T] = (ctype_of(kind) * len(values))(*values)
    return table


class IdType(enum.EnumType):
    """Marks the enums whose members compile to plain integers."""


class Id(enum.IntEnum, metaclass=IdType):
    """An enum that counts from 0, so that it indexes tables. Users know a member by its `id`."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> int:
        return count

    @property
    def id(self) -> str:
        return self.name.lower()

    @classmethod
    def ids(cls) -> list[str]:
        return [member.id for member in cls]

    @classmethod
    def of(cls, id: str) -> Self:
        return cls[id.upper()]
