"""All the memory that a record leads to, as one block that can lie at any address."""

import gc
from collections.abc import Iterator, Sequence
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
import numpy.typing as npt

from simcore.native import CACHE_LINE, Entry, Record, dtype_of
from simcore.state import Core
from tools.gpu.build import number_of

Bytes = npt.NDArray[np.uint8]
Cells = npt.NDArray[np.int64]

_LOWEST_ADDRESS = 2**20  # an `Address` and an `I64` have one type, so only the value tells
_GAP = 256  # bytes after each part, since vectors are read whole


def _bytes_of(part: Any) -> Bytes:
    return np.frombuffer(part, np.uint8)


def _parts_of(owner: object) -> list[Any]:
    """The records and arrays that it keeps alive, and that have memory of their own."""
    parts, left, seen = [], [owner], set()
    while left:
        each = left.pop()
        if id(each) in seen or isinstance(each, type | ModuleType | FunctionType | Entry):
            continue
        seen.add(id(each))
        if isinstance(each, np.ndarray) and each.base is not None:
            left.append(each.base)
        elif isinstance(each, np.ndarray) or (isinstance(each, Record) and each._b_needsfree_):
            parts.append(each)
        left += gc.get_referents(each)
    return parts


def _words_in(rows: npt.NDArray[Any]) -> Iterator[tuple[str, Cells]]:
    """Each field of 64-bit integers, however deep, with its name."""
    for name in rows.dtype.names or ():
        if rows.dtype[name] == np.int64:
            yield name, rows[name]
        yield from _words_in(rows[name])


class Image:
    """A copy of what `root` holds the address of, however indirectly. `owner` keeps all that alive.

    Addresses are looked for in records, and in the arrays `tables`. Its first word is `failed`.
    """

    def __init__(self, root: Record, owner: object, tables: Sequence[Cells] = ()) -> None:
        self.callees: dict[str, Entry] = {}
        self._entries = {
            entry.address: entry
            for entry in gc.get_objects()
            if type(entry) is Entry and "address" in vars(entry)
        }
        self._parts = sorted(_parts_of((root, owner)), key=lambda part: _bytes_of(part).ctypes.data)
        self._starts = np.array([_bytes_of(part).ctypes.data for part in self._parts])
        self._sizes = np.array([_bytes_of(part).size for part in self._parts])
        self._places: dict[int, int] = {}  # in the image, by a part's index
        self._pointers: list[tuple[Cells, Cells]] = []  # where they lie, and where they point
        self._numbers: list[tuple[Cells, int]] = []  # of entry points
        self.size = _GAP
        self.root = self.place_of(root)
        for cells in tables:
            self._follow("a table", cells)

    def place_of(self, value: Record | npt.NDArray[Any]) -> int:
        """Of a record or an array, counted from the image's start."""
        array = value if isinstance(value, np.ndarray) else _bytes_of(value)
        return int(self._moved("an array", np.array([array.ctypes.data]))[0])

    def at(self, base: int) -> Bytes:
        """Its bytes, if it lies at this address."""
        memory = np.zeros(-(-self.size // 8), np.int64)
        for index, place in self._places.items():
            memory.view(np.uint8)[place:][: self._sizes[index]] = _bytes_of(self._parts[index])
        for places, targets in self._pointers:
            memory[places // 8] = base + targets
        for places, number in self._numbers:
            memory[places // 8] = number
        return memory.view(np.uint8)[: self.size]

    def _moved(self, name: str, addresses: Cells) -> Cells:
        """Their places. A part is taken in when it is first pointed at."""
        indices = np.searchsorted(self._starts, addresses, "right") - 1
        offsets = addresses - self._starts[indices]
        if ((offsets < 0) | (offsets >= self._sizes[indices])).any():
            raise ValueError(f"{name} points at memory that its owner does not keep")
        for index in set(indices.tolist()):
            if index not in self._places:
                self._take_in(index)
            offsets[indices == index] += self._places[index]
        return offsets

    def _take_in(self, index: int) -> None:
        part = self._parts[index]
        self._places[index] = self.size + (self._starts[index] - self.size) % CACHE_LINE
        self.size = int(self._places[index] + self._sizes[index] + _GAP)
        is_state = isinstance(getattr(part, "core", None), Core)  # flat, and full of large numbers
        if isinstance(part, Record) and not is_state:
            for name, cells in _words_in(np.frombuffer(part, dtype_of(type(part)))):
                self._follow(name, cells)

    def _follow(self, name: str, cells: Cells) -> None:
        found = np.nonzero(cells >= _LOWEST_ADDRESS)
        values = cells[found]
        places = self._moved(name, cells.ctypes.data + np.dot(cells.strides, found))
        if len(values) and (entry := self._entries.get(values[0])):
            if self.callees.setdefault(name, entry) is not entry or (values != values[0]).any():
                raise ValueError(f"two entry points are called {name}")
            self._numbers.append((places, number_of(entry)))
        else:
            self._pointers.append((places, self._moved(name, values)))
