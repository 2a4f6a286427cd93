"""A copy on the GPU of all the memory that a record leads to."""

import functools
import gc
import inspect
from collections.abc import Iterator, Mapping
from types import FunctionType, ModuleType
from typing import Any, cast, get_args

import numpy as np
import numpy.typing as npt

from simcore.native.compiling import Entry
from simcore.native.gpu.building import number_of
from simcore.native.gpu.driver import cupy
from simcore.native.gpu.kernel import Kernel
from simcore.native.layout import Address, Record, RecordType, ctype_of, offset_of, size_of
from simcore.native.primitives import CACHE_LINE

Addresses = npt.NDArray[np.int64]

_BLOCK = 64  # threads
_GAP = 256  # bytes after each part, since vectors are read whole


def _bytes_of(part: Any) -> npt.NDArray[np.uint8]:
    return np.frombuffer(part, np.uint8)


def _parts_of(owner: object) -> Iterator[Any]:
    """The records and arrays that it keeps alive, and that have memory of their own."""
    left, seen = [owner], set()
    while left:
        each: Any = left.pop()
        if id(each) in seen or isinstance(each, type | ModuleType | FunctionType | Entry):
            continue
        seen.add(id(each))
        if isinstance(each, np.ndarray) and each.base is not None:
            left.append(each.base)
        elif isinstance(each, np.ndarray) or (isinstance(each, Record) and each._b_needsfree_):  # type: ignore[attr-defined]
            yield each
        left += gc.get_referents(each)


@functools.cache
def _addresses_in(kind: Any, name: str = "") -> list[tuple[str, int]]:
    """The name and offset of each `Address` in a type of record or field, however deep."""
    if kind == Address:
        return [(name, 0)]
    if isinstance(kind, RecordType):
        return [
            (inner, offset_of(kind, field) + offset)  # type: ignore[arg-type]
            for field, annotation in inspect.get_annotations(kind).items()
            for inner, offset in _addresses_in(annotation, field)
        ]
    base, length, *_ = get_args(kind)
    if not get_args(base):
        return _addresses_in(base) if isinstance(base, RecordType) else []
    [item] = get_args(base)
    return [
        (inner, index * size_of(ctype_of(item)) + offset)
        for inner, offset in _addresses_in(item, name)
        for index in range(length)
    ]


class Mirror:
    """Copies what `root` holds the address of, however indirectly. `owner` keeps all that alive.

    In the copies every `Address` leads to a copy, and so does each of `addresses`, which are
    those that no record declares.
    """

    def __init__(self, root: Record, owner: object, addresses: Mapping[str, Addresses]) -> None:
        self.card = cupy().cuda.Device()
        self._callees: dict[str, list[Entry]] = {}
        self._kernels: dict[Kernel, Any] = {}
        self._parts = sorted(_parts_of((root, owner)), key=lambda part: _bytes_of(part).ctypes.data)
        self._starts = np.array([_bytes_of(part).ctypes.data for part in self._parts])
        self._sizes = np.array([_bytes_of(part).size for part in self._parts])
        self._copies: dict[int, Any] = {}
        """By a part's index."""
        self._failed = cupy().zeros(1, np.int64)
        self.root = int(self.array(_bytes_of(root)).data.ptr)
        for name, cells in addresses.items():
            self._redirect(name, cells)

    def array(self, original: npt.NDArray[Any]) -> Any:
        """The copy of a contiguous array, as one of CuPy's."""
        [index], [offset] = self._located(np.array([original.ctypes.data]))
        memory = self._copy(int(index)).data + int(offset)
        return cupy().ndarray(original.shape, original.dtype, memory)

    def fetch(self, original: npt.NDArray[Any]) -> None:
        """Give a contiguous array what its copy now holds."""
        memory = original.reshape(-1).view(np.uint8)
        self.array(memory).get(out=memory)

    def word(self, record: Record, field: str) -> Any:
        """The copy of a 64-bit field, as an array of one."""
        return self.array(np.frombuffer(record, np.int64, 1, offset_of(type(record), field)))  # type: ignore[call-overload]

    def compile(self, kernel: Kernel) -> Any:
        if kernel not in self._kernels:
            self._kernels[kernel] = kernel.linked_to(self._callees)
        return self._kernels[kernel]

    def launch(self, kernel: Kernel, threads: int) -> None:
        """It does nothing if an earlier one has raised, until `has_failed` is asked."""
        arguments = np.int64(self.root), np.int64(threads), self._failed
        self.compile(kernel)((-(-threads // _BLOCK),), (_BLOCK,), arguments)

    def has_failed(self) -> bool:
        """Waits for all launches. Whether any thread raised an exception."""
        if has_failed := bool(self._failed.get()[0]):
            self._failed.fill(0)
        return has_failed

    def _located(self, addresses: Addresses) -> tuple[Addresses, Addresses]:
        """For each, its part and its offset there."""
        indices = np.searchsorted(self._starts, addresses, "right") - 1
        offsets = addresses - self._starts[indices]
        if ((offsets < 0) | (offsets >= self._sizes[indices])).any():
            raise ValueError("a record points at memory that its owner does not keep")
        return indices, offsets

    def _moved(self, addresses: Addresses) -> Addresses:
        indices, offsets = self._located(addresses)
        parts, which = np.unique(indices, return_inverse=True)
        starts = np.array([self._copy(int(part)).data.ptr for part in parts], np.int64)
        return starts[which] + offsets

    def _copy(self, index: int) -> Any:
        """A part is copied when it is first pointed at, and is aligned as it was."""
        if index not in self._copies:
            part, start = self._parts[index], self._starts[index] % CACHE_LINE
            room = cupy().empty(int(start + self._sizes[index]) + _GAP, np.uint8)
            self._copies[index] = room[start:-_GAP]
            self._copies[index].set(_bytes_of(self._translated(part)))
        return self._copies[index]

    def _translated(self, part: Any) -> Any:
        if isinstance(part, Record):
            part, kind = part.copy(), cast(Any, type(part))
            for name, offset in _addresses_in(kind):
                self._translate(name, np.frombuffer(part, np.int64, 1, offset))
        return part

    def _translate(self, name: str, cells: Addresses) -> None:
        if entry := Entry.by_address.get(int(cells[0])):
            cells[:], named = number_of(entry), self._callees.setdefault(name, [])
            named += [entry] * (entry not in named)
        elif cells[0]:
            cells[:] = self._moved(cells)

    def _redirect(self, name: str, cells: Addresses) -> None:
        """`cells` may be one field of an array of records."""
        [index], [offset] = self._located(np.array([cells.ctypes.data]))
        memory = self._copy(int(index)).get()
        self._translate(name, np.ndarray(cells.shape, np.int64, memory, offset, cells.strides))
        self._copies[index].set(memory)
